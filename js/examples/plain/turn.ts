// One round from its answer to its end: the show, the skips and the end-round call.
import type { Options } from './options.js';
import { Pace } from './pace.js';
import type { Round, Server } from './server.js';
import { Show } from './show.js';
import type { Stage } from './stage.js';

const LATE_TIMER_MS = 1000;

export class Turn {
  private readonly pace = new Pace();
  private round: Round | null = null;
  private skipped = false;
  private endedBySkip: Promise<number | null> | null = null;

  constructor(
    private readonly options: Options,
    private readonly server: Server,
    private readonly stage: Stage,
  ) {}

  get answered(): boolean {
    return this.round !== null;
  }

  /** May come before the answer. */
  skip(): void {
    this.skipped = true;
    this.pace.skip();
    if (this.options.bug === 'skip-ends-round') this.endOnSkip();
    if (this.options.bug === 'skip-throws') throw new TypeError('skipSound.play is not a function');
  }

  async play(round: Round): Promise<void> {
    const { stage } = this;
    const { bug, settle } = this.options;
    this.round = round;
    if (bug === 'skip-ends-round' && this.skipped) this.endOnSkip();

    // The balance would give the win away, so it waits for the show in either order.
    let balance = stage.balance;
    if (round.active && settle === 'before') balance = await this.end();
    await new Show(round, stage, this.pace, bug).play();
    if (round.active && settle === 'after') balance = await this.end();
    stage.balance = balance;

    if (bug === 'skip-doubles-win' && this.skipped) stage.win.set(round.payout * 2);
    if (bug === 'late-win-timer' && round.payout > 0) setTimeout(() => stage.win.set(round.payout), LATE_TIMER_MS);
  }

  private async end(): Promise<number> {
    if (this.options.bug === 'skip-drops-end' && this.skipped) return this.stage.balance;
    if (this.options.bug === 'swallows-lost-end') return this.server.endRound().catch(() => this.stage.balance);
    const paid = await this.endedBySkip;
    // A refusal of the second call is passed over, so that ending twice stays the only mistake.
    return paid === null ? this.server.endRound() : this.server.endRound().catch(() => paid);
  }

  private endOnSkip(): void {
    if (this.round?.active) this.endedBySkip ??= this.server.endRound().catch(() => null);
  }
}
