// The plain slot, joined to a stage, a recorder and a server.
import { gsap } from 'gsap';
import { Log, type ClientEvent, type Recorder } from 'reelcheck';
import { allCells, roundIdOf, type Outcome } from '../evidence.js';
import type { Scene } from '../scene.js';
import type { Show } from '../show.js';
import { Slot } from '../slot.js';
import { recall, remember } from './memory.js';
import { record } from './record.js';
import type { Opening, Server } from './server.js';
import type { Stage } from './stage.js';

const ASK_AGAIN_MS = 500;
const REMEMBERED_ROUNDS = 20;

interface Parts extends Opening {
  stage: Stage;
  recorder: Recorder;
  server: Server;
  Show: typeof Show;
}

export class Machine {
  private readonly slot: Slot;
  private memory = recall();

  constructor(private readonly parts: Parts) {
    const { game, stage, recorder } = parts;
    const { memory } = this;
    // The symbols at rest are staggered, so that they make no line.
    const atRest = allCells(game).map((_, i) => game.symbols[(i * 5 + 7) % game.symbols.length]?.name ?? '');
    const grid = memory?.grid ?? atRest;
    stage.reels.set(grid);
    if (memory) recorder.reconnect();

    class PixiSlot extends Slot {
      protected override grid = grid;

      protected override createShow(receipt: Outcome, scene: Scene, log: Log): Show {
        return new parts.Show(game, receipt, scene, log);
      }
    }
    this.slot = new PixiSlot({
      game,
      // The server's wallet may hold a win that the player has yet to see.
      balance: memory?.balance ?? parts.balance,
      log: new Log({ client: (event) => this.carryOut(event), outside: () => undefined }),
      animate: (ms, onDone) => void gsap.delayedCall(ms / 1000, onDone),
    });
    if (memory) this.slot.reconnect();
    else recorder.spinButton(true);
  }

  pressSpin(): void {
    this.slot.pressSpin();
  }

  pressSkip(): void {
    this.slot.pressSkip();
  }

  closePopup(): void {
    this.slot.closePopup();
  }

  /** The stage draws the very event that is recorded, so the two cannot differ. */
  private carryOut(event: ClientEvent): void {
    if (event.type === 'wager') this.rememberBet();
    this.parts.stage.draw(event);
    record(this.parts.recorder, event);
    if (event.type === 'wager' || event.type === 'reconcile') void this.ask(event.type);
  }

  private rememberBet(): void {
    const { balance, reels } = this.parts.stage;
    const { earlier = [], roundId = [] } = this.memory ?? {};
    this.memory = { balance, grid: reels.symbols, earlier: earlier.concat(roundId).slice(-REMEMBERED_ROUNDS) };
    remember(this.memory);
  }

  private async ask(route: 'wager' | 'reconcile'): Promise<void> {
    const { recorder, server } = this.parts;
    const answer = await server.ask(route);
    if (answer && 'refused' in answer) {
      recorder.refused(answer.refused);
      this.slot.refused();
      return;
    }
    if (answer) recorder.receipt(answer.receipt);
    if (answer && this.claim(answer.receipt)) await this.slot.receipt(answer.receipt);
    else gsap.delayedCall(ASK_AGAIN_MS / 1000, () => this.carryOut({ type: 'reconcile' }));
  }

  /** Takes a receipt as this round's, unless it is that of an earlier one. */
  private claim(receipt: unknown): boolean {
    const roundId = roundIdOf(receipt);
    if (typeof roundId !== 'string' || !this.memory) return true;
    if (this.memory.earlier.includes(roundId)) return false;
    this.memory.roundId = roundId;
    remember(this.memory);
    return true;
  }
}
