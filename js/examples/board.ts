// One showing of a Pick & Click bonus, from its board to the wallet. Every figure on it is the server's.
import type { Bonus, BonusState, Game, Log } from 'reelcheck';
import { isBonusState, tilesOn } from './evidence.js';
import type { Scene } from './scene.js';

const DEAL_MS = 600;
const TURN_MS = 500;
const TOTAL_MS = 1500;
const RETRY_MS = 2000;
/** The narrowest screen that the game supports. */
const SCREEN_PX = 320;
const GAP_PX = 8;

export class Board {
  /** The furthest that the server is known to have got. */
  private latest: BonusState | undefined;
  private onState: (() => void) | undefined;
  private onPress: ((tile: number) => void) | undefined;

  constructor(
    private readonly game: Game,
    private readonly roundId: string,
    private readonly bonus: Bonus,
    private readonly scene: Scene,
    private readonly log: Log,
  ) {}

  async play(): Promise<void> {
    const { context, level, picks } = this.bonus;
    const start = { opened: [], level: level ?? 1, picksLeft: picks, total: 0, ended: false };
    await this.playFrom({ roundId: this.roundId, context, ...start });
  }

  /** After a reconnect, only the state that follows the receipt says how far the bonus has got. */
  async restore(): Promise<void> {
    await this.playFrom(await this.stateAfter(0, () => this.log.reconcile()));
  }

  press(tile: number): void {
    this.onPress?.(tile);
  }

  hear(answer: unknown): void {
    if (!isBonusState(answer) || answer.roundId !== this.roundId) return;
    if (answer.opened.length < (this.latest?.opened.length ?? 0)) return;
    this.latest = answer;
    this.onState?.();
  }

  private async playFrom(start: BonusState): Promise<void> {
    let state = start;
    await this.deal(state);
    while (!state.ended) {
      const next = await this.pick(state);
      await this.turnOver(state, next);
      if (next.level !== state.level && !next.ended) await this.deal(next);
      state = next;
    }
    this.log.bonusTotal(state.total);
    await this.scene.play(TOTAL_MS);
    this.log.bonusEnd();
    if (typeof state.balance === 'number') this.log.balance(state.balance);
  }

  private async deal({ level, opened, total, picksLeft }: BonusState): Promise<void> {
    const tiles = tilesOn(this.game, this.bonus, level);
    const targetPx = Math.floor(SCREEN_PX / Math.ceil(Math.sqrt(tiles))) - GAP_PX;
    const open = opened.filter((each) => each.level === level);
    this.log.bonusBoard({ tiles, level, opened: open, total, picksLeft, targetPx });
    await this.scene.play(DEAL_MS);
  }

  /** Waits for a click on a closed tile, and then for what the server makes of it. */
  private async pick({ level, opened }: BonusState): Promise<BonusState> {
    const isOpen = (tile: number) => opened.some((each) => each.level === level && each.tile === tile);
    this.log.picking(true);
    const tile = await this.scene.until<number>((settle) => {
      this.onPress = (pressed) => {
        if (pressed < tilesOn(this.game, this.bonus, level) && !isOpen(pressed)) settle(pressed);
      };
    });
    this.log.picking(false);

    const request = { nth: opened.length + 1, tile };
    this.log.pick(request);
    return this.stateAfter(request.nth, () => this.log.pick(request));
  }

  private async turnOver(before: BonusState, after: BonusState): Promise<void> {
    for (const { tile, prize, award } of after.opened.slice(before.opened.length)) {
      this.log.tileOpen({ tile, prize, award, total: after.total });
      await this.scene.play(TURN_MS);
    }
  }

  /** Waits for a state with so many picks, or one that has ended. A repeated request is harmless, so it keeps asking. */
  private async stateAfter(picks: number, askAgain: () => void): Promise<BonusState> {
    for (;;) {
      const state = this.latest;
      if (state && (state.opened.length >= picks || state.ended)) return state;
      if (!(await this.hearsWithin(RETRY_MS))) askAgain();
    }
  }

  private hearsWithin(ms: number): Promise<boolean> {
    return this.scene.until((settle) => {
      const timeout = setTimeout(() => settle(false), ms);
      this.onState = () => {
        clearTimeout(timeout);
        settle(true);
      };
    });
  }
}
