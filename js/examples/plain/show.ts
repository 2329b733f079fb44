// Presents one round's book.
import { visibleBoard, visiblePosition, type Board, type BookEvent, type Position } from './book.js';
import type { Bug } from './bugs.js';
import { announceFreeSpins } from './notices.js';
import { sleep, type Pace } from './pace.js';
import type { Round } from './server.js';
import type { Stage } from './stage.js';

const PAID_SPIN = { spinMs: 700, gapMs: 200, lightMs: 300, countMs: 800 };
const FREE_SPIN = { spinMs: 300, gapMs: 100, lightMs: 100, countMs: 300 };
const TRIGGER_MS = 500;
/** No skip shortens this, so that the whole win is seen before the next bet clears it. */
const WIN_HOLD_MS = 300;

export class Show {
  private timing: typeof PAID_SPIN;

  constructor(
    private readonly round: Round,
    private readonly stage: Stage,
    private readonly pace: Pace,
    private readonly bug: Bug | null,
  ) {
    this.timing = stage.isTurbo ? FREE_SPIN : PAID_SPIN;
  }

  async play(): Promise<void> {
    const { round, stage } = this;
    for (const event of round.state) await this.present(event);
    await this.countTo(round.payout);
    if (round.payout > 0 && this.bug !== 'spin-during-count') await sleep(WIN_HOLD_MS);
    stage.reels.stop(null);
    stage.reels.light([]);
    stage.caption = '';
  }

  private async present(event: BookEvent): Promise<void> {
    switch (event.type) {
      case 'reveal':
        return this.spinTo(visibleBoard(event.board));
      case 'winInfo':
        return this.light(event.wins.flatMap((win) => win.positions), this.timing.lightMs);
      case 'setTotalWin':
        return this.countTo(Math.round((this.round.amount * event.amount) / 100));
      case 'freeSpinTrigger':
        await this.light(event.positions, TRIGGER_MS);
        return announceFreeSpins(event.totalFs);
      case 'updateFreeSpin':
        this.timing = FREE_SPIN;
        this.stage.caption = `FREE SPIN ${event.amount + 1} / ${event.total}`;
        return;
      default:
      // A book may have events that this game does not know.
    }
  }

  private async spinTo(board: Board): Promise<void> {
    const { reels } = this.stage;
    // A paid spin has been turning since the press, and may have been skipped already.
    if (!reels.spinning) {
      this.pace.endSkip();
      reels.start();
    }
    await reels.land(board, this.timing, this.pace);
  }

  private light(positions: Position[], ms: number): Promise<void> {
    this.stage.reels.light(positions.map(visiblePosition));
    return this.pace.wait(ms);
  }

  private async countTo(total: number): Promise<void> {
    if (this.bug === 'turbo-hides-win' && this.stage.isTurbo) return;
    const counting = this.stage.win.countTo(total, this.timing.countMs, this.pace);
    if (this.bug !== 'spin-during-count') await counting;
  }
}
