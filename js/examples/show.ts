// What the player sees of a good receipt, from the first reel stop to the wallet.
import type { Cell, Game, LineWin, Log, Phase, PhaseHandle, Receipt } from 'reelcheck';
import { allCells, sevensIn, symbolAt, type Outcome } from './evidence.js';
import type { Scene } from './scene.js';

const STOP_MS = 300;
const TEASE_MS = 1200;
const MISS_MS = 600;
const MISS_VOLUME = 0.4;
const COUNT_MS = 900;
const LINE_MS = 700;
const TOTAL_MS = 1500;

export class Show {
  constructor(
    protected readonly game: Game,
    protected readonly receipt: Outcome,
    protected readonly scene: Scene,
    protected readonly log: Log,
  ) {}

  async play(): Promise<void> {
    const teased = await this.stopReels();
    if (teased && !this.jackpot) await this.phase({ phase: 'miss', volume: MISS_VOLUME }, MISS_MS);
    await this.results();
  }

  /** After a reconnect the grid comes back at once, with no suspense. */
  async restore(): Promise<void> {
    this.land(allCells(this.game));
    await this.results();
  }

  /** The jackpot, if one is won. */
  private get jackpot(): Outcome['jackpot'] {
    return this.receipt.jackpot?.tier === 'none' ? undefined : this.receipt.jackpot;
  }

  /** Lands the grid, and says whether anticipation ran. */
  private async stopReels(): Promise<boolean> {
    const { game, receipt } = this;
    const oneShort = (game.jackpot?.tiers[0]?.count ?? Infinity) - 1;
    const steps = receipt.reveal.filter((step) => step.length > 0);
    let tease: PhaseHandle | undefined;
    let sevens = 0;
    while (steps.length > 0) {
      if (sevens === oneShort) tease ??= this.log.phase({ phase: 'anticipation', cells: steps.flat() });
      const outcome = await this.scene.play(sevens === oneShort ? TEASE_MS : STOP_MS);
      const cells = steps.splice(0, outcome === 'skipped' ? steps.length : 1).flat();
      this.land(cells);
      sevens += sevensIn(game, receipt, cells).length;
      if (sevens > oneShort || steps.length === 0) tease?.end();
    }
    return tease !== undefined;
  }

  protected async results(): Promise<void> {
    const { jackpot } = this;
    const { lineWins, payout, balance } = this.receipt;
    if (jackpot) await this.phase({ phase: 'count', count: jackpot.count, cells: jackpot.cells }, COUNT_MS);
    for (const win of lineWins) await this.line(win);
    if (jackpot) await this.popup(jackpot);
    if (payout > 0) await this.phase({ phase: 'total', amount: payout }, TOTAL_MS);
    this.log.balance(balance);
  }

  /** A skip shortens a line, but never to less than can be read. */
  private async line({ lineId, award, cells }: LineWin): Promise<void> {
    const readableAt = performance.now() + this.game.limits.readableMs;
    const line = this.log.phase({ phase: 'line', lineId, award, cells });
    await this.scene.play(LINE_MS);
    await this.scene.hold(Math.ceil(readableAt - performance.now()));
    line.end();
  }

  private async popup({ tier, award }: Receipt['jackpot']): Promise<void> {
    const popup = this.log.phase({ phase: 'jackpot', tier, award });
    await this.scene.popup();
    popup.end();
  }

  private async phase(phase: Phase, ms: number): Promise<void> {
    const shown = this.log.phase(phase);
    await this.scene.play(ms);
    shown.end();
  }

  protected land(cells: readonly Cell[]): void {
    this.log.cellsLand(
      cells,
      cells.map((cell) => symbolAt(this.receipt, cell)),
    );
  }
}
