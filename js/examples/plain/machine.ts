// Takes presses, places bets, and recovers from what goes wrong.
import { lastBoard } from './book.js';
import { askForReload, closeAnnouncement, reportRefusal } from './notices.js';
import type { Options } from './options.js';
import { sleep } from './pace.js';
import { byId } from './page.js';
import type { Played, Round, Server } from './server.js';
import type { Settings } from './settings.js';
import type { Stage } from './stage.js';
import { Turn } from './turn.js';
import { Refusal } from './wire.js';

const RESEND_MS = 500;

type State = 'ready' | 'blocked' | Turn;

export class Machine {
  private state: State = 'blocked';

  constructor(
    private readonly options: Options,
    private readonly server: Server,
    private readonly stage: Stage,
    private readonly settings: Settings,
  ) {}

  /** Starts from the round that the server has, which is open or is the last one. */
  open(round: Round | null): void {
    const { stage } = this;
    if (round?.active && this.options.bug !== 'ignores-open-round') {
      this.run((turn) => this.resume(turn, round));
      return;
    }
    if (round && !round.active) {
      stage.reels.stop(lastBoard(round.state));
      stage.win.set(round.payout);
    }
    this.enter('ready');
  }

  press(): void {
    const { state, options } = this;
    if (closeAnnouncement() || state === 'blocked') return;
    if (state === 'ready') this.run((turn) => this.spin(turn));
    else if (options.bug === 'second-press-bets' && !state.answered) void this.server.play(this.stage.bet).catch(() => null);
    else if (options.skip === 'on') state.skip();
  }

  changeSetting(code: string): void {
    this.settings.take(code, this.state !== 'ready');
    this.playOn();
  }

  private playOn(): void {
    if (this.state === 'ready' && this.settings.isAutoplaying) this.run((turn) => this.spin(turn));
  }

  private run(play: (turn: Turn) => Promise<State>): void {
    const turn = new Turn(this.options, this.server, this.stage);
    this.enter(turn);
    play(turn).then(
      (next) => this.enter(next),
      () => {
        if (this.options.bug === 'spins-on-after-loss') return;
        this.stage.reels.stop(null);
        this.enter('blocked');
        askForReload();
      },
    );
  }

  private async resume(turn: Turn, round: Round): Promise<State> {
    const { stage } = this;
    if (this.options.bug !== 'resumes-at-opening-bet') stage.bet = round.amount;
    if (this.options.bug === 'ends-without-showing') {
      stage.balance = await this.server.endRound();
    } else {
      stage.reels.start();
      await turn.play(round);
    }
    return 'ready';
  }

  private async spin(turn: Turn): Promise<State> {
    const { stage, options } = this;
    const balanceBefore = stage.balance;
    if (options.debit === 'press' && stage.balance >= stage.bet) stage.balance -= stage.bet;
    stage.win.set(0);
    stage.reels.start();

    let played: Played;
    try {
      played = await this.placeBet();
    } catch (error) {
      const refused = error instanceof Refusal;
      if (!(refused && options.bug === 'keeps-refused-stake')) stage.balance = balanceBefore;
      if (refused) return this.recover(error);
      throw error;
    }
    stage.balance = played.balance.amount;
    await turn.play(played.round);
    return 'ready';
  }

  private async placeBet(): Promise<Played> {
    try {
      return await this.server.play(this.settings.bet);
    } catch (error) {
      if (error instanceof Refusal || this.options.bug !== 'resends-bet') throw error;
      await sleep(RESEND_MS);
      return this.server.play(this.stage.bet);
    }
  }

  private async recover({ message }: Refusal): Promise<State> {
    this.settings.isAutoplaying = false;
    this.stage.reels.stop(null);
    this.enter('blocked');
    await reportRefusal(message);
    return this.options.bug === 'busy-after-refusal' ? 'blocked' : 'ready';
  }

  private enter(state: State): void {
    this.state = state;
    const skips = state instanceof Turn && this.options.skip === 'on';
    const button = byId('spin');
    button.textContent = skips ? 'SKIP' : 'SPIN';
    button.ariaDisabled = String(state !== 'ready' && !skips);
    this.playOn();
  }
}
