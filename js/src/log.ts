import { clickOf } from './click.js';
import type { ControlEvent, ControlInput, ControlPress, Jurisdiction } from './controls.js';
import type { BonusBoard, Cell, ClientEvent, InfoClick, InfoView, Money, OpenTile, OutsideEvent, Phase } from './events.js';
import type { Counters, SteppedClientEvent, SteppedPhase } from './steps.js';

export interface PhaseHandle {
  /** Logs the end of the phase, once. For a `total`, `amount` is the figure left on screen. */
  end(shown?: { amount: Money }): void;
}

/** Where a `Log` sends its events. */
export interface Sink {
  /** In a game that logs steps, declare `event` a `SteppedClientEvent`. */
  client(event: ClientEvent): void;
  outside(event: OutsideEvent): void;
}

interface SteppedSink extends Sink {
  client(event: SteppedClientEvent): void;
  outside(event: OutsideEvent | ControlInput): void;
}

/** The calls that a game is instrumented with. A `Recorder` is one, and `serve` provides another. */
export class Log {
  readonly #sink: SteppedSink;

  constructor(sink: Sink) {
    this.#sink = sink;
  }

  /** A view of this log whose client events name a round, so that a stale completion is reported as stale. */
  forRound(roundId: string): Log {
    return new Log({
      client: (event: SteppedClientEvent) => this.#sink.client({ roundId, ...event }),
      outside: (event) => this.#sink.outside(event),
    });
  }

  /** A bet request was sent. */
  wager(): void {
    this.#sink.client({ type: 'wager' });
  }

  /** A request to buy the bonus was sent, in place of a bet. It is a `wager` with `purchase`. */
  purchase(): void {
    this.#sink.client({ type: 'wager', purchase: true });
  }

  /** In place of `wager` or `purchase`, in a game with `playControls`: the request was sent with this bet. */
  wagerOf(bet: Money, { purchase }: { purchase?: boolean } = {}): void {
    this.#sink.client({ type: 'wager', bet, purchase });
  }

  /** The speed, autoplay or the bet was set, or the game celebrated, or gave up waiting for an answer. */
  control(event: ControlEvent): void {
    this.#sink.client(event);
  }

  /** The player used the speed, autoplay or bet controls, or the space bar. Log it even when it does nothing. */
  pressControl(press: ControlPress): void {
    this.#sink.outside(press);
  }

  /** Stake Engine's server sent these flags. */
  jurisdiction(flags: Jurisdiction): void {
    this.#sink.outside({ ...flags, type: 'jurisdiction' });
  }

  /** The server was asked for the round again. */
  reconcile(): void {
    this.#sink.client({ type: 'reconcile' });
  }

  /** The server was asked for the round's steps from this index on. The answer is a receipt. */
  nextStep(step: number): void {
    this.#sink.client({ type: 'nextStep', step });
  }

  /** The game turned to the step with this index, from 0. Call it before the cells move, and again after a reconnect. */
  stepStart(step: number): void {
    this.#sink.client({ type: 'stepStart', step });
  }

  /** Some of the counters were set. One that is left out has not changed. */
  counters({ spinsLeft, multiplier, total, featureWin }: Counters): void {
    this.#sink.client({ type: 'counters', spinsLeft, multiplier, total, featureWin });
  }

  spinButton(enabled: boolean): void {
    this.#sink.client({ type: 'spinButton', enabled });
  }

  /** The cells began to move or blur. */
  cellsSpin(cells: readonly Cell[]): void {
    this.#sink.client({ type: 'cellsSpin', cells });
  }

  /** The cells became readable, with one symbol each. Call it before any bounce. */
  cellsLand(cells: readonly Cell[], symbols: readonly string[]): void {
    this.#sink.client({ type: 'cellsLand', cells, symbols });
  }

  /** Starts a phase. Pass the figures that are drawn, which may not be the receipt's. */
  phase(phase: SteppedPhase): PhaseHandle;
  /** `Parameters<Log['phase']>` reads the last signature, so that one keeps to the phases of a version 1 game. */
  // eslint-disable-next-line @typescript-eslint/unified-signatures
  phase(phase: Phase): PhaseHandle;
  phase(phase: SteppedPhase): PhaseHandle {
    const name = nameOf(phase);
    let running = true;
    this.#sink.client({ type: 'phaseStart', ...phase });
    return {
      end: (shown) => {
        // `end` gets passed as a callback, so its argument may be anything.
        if (running) this.#sink.client({ type: 'phaseEnd', ...name, amount: shown?.amount });
        running = false;
      },
    };
  }

  /** Ends a phase without its handle. For `line`, no `lineId` means every line, and for `win`, no `index` every win. */
  endPhase(phase: SteppedPhase['phase'], detail?: { lineId?: number; index?: number; amount?: Money }): void;
  endPhase(phase: Phase['phase'], detail?: { lineId?: number; amount?: Money }): void;
  endPhase(phase: SteppedPhase['phase'], detail: { lineId?: number; index?: number; amount?: Money } = {}): void {
    this.#sink.client({ type: 'phaseEnd', phase, ...detail });
  }

  /** The wallet figure was set. For a count-up, give its target once. */
  balance(amount: Money): void {
    this.#sink.client({ type: 'balance', amount });
  }

  /** A board was drawn anew: at the start, on a new level, or after a reconnect. */
  bonusBoard(board: BonusBoard): void {
    const { tiles, level, total, picksLeft, targetPx } = board;
    const opened = board.opened?.map(({ tile, prize, award }) => ({ tile, prize, award }));
    this.#sink.client({ type: 'bonusBoard', tiles, level, opened, total, picksLeft, targetPx });
  }

  /** Whether the bonus is waiting for the player. A reconnect and `bonusEnd` disable it too. */
  picking(enabled: boolean): void {
    this.#sink.client({ type: 'picking', enabled });
  }

  /** The request for a pick was sent. `nth` counts from 1, and a retry keeps it. */
  pick({ nth, tile }: { nth: number; tile: number }): void {
    this.#sink.client({ type: 'pick', nth, tile });
  }

  /** A tile's prize became readable. `total` is the running total on screen. */
  tileOpen({ tile, prize, award, total }: OpenTile & { total?: Money }): void {
    this.#sink.client({ type: 'tileOpen', tile, prize, award, total });
  }

  /** The final total of the bonus came up. */
  bonusTotal(amount: Money): void {
    this.#sink.client({ type: 'bonusTotal', amount });
  }

  /** The board went away. */
  bonusEnd(): void {
    this.#sink.client({ type: 'bonusEnd' });
  }

  /** The meter was set. */
  meterShow(keys: number): void {
    this.#sink.client({ type: 'meterShow', keys });
  }

  /** Marks a nudge of a reel or, with no reel, a teaser. No rule reads it. */
  bonusTease(reel?: number): void {
    this.#sink.client({ type: 'bonusTease', reel });
  }

  /** The info modal drew a page. */
  infoShow({ tab, page, dot, dots, previous, next }: InfoView): void {
    this.#sink.client({ type: 'infoShow', tab, page, dot, dots, previous, next });
  }

  /** The info modal went away. A reconnect closes it too. */
  infoHide(): void {
    this.#sink.client({ type: 'infoHide' });
  }

  /** The player, or autoplay, pressed Spin. Log it even when the button is disabled. */
  pressSpin(): void {
    this.#sink.outside({ type: 'pressSpin' });
  }

  pressSkip(): void {
    this.#sink.outside({ type: 'pressSkip' });
  }

  closePopup(): void {
    this.#sink.outside({ type: 'closePopup' });
  }

  /** The player confirmed a purchase. Log it even when the button is disabled. */
  pressBuy(): void {
    this.#sink.outside({ type: 'pressBuy' });
  }

  /** The player, or auto-pick, clicked a tile. Log every click. */
  pressTile(tile: number): void {
    this.#sink.outside({ type: 'pressTile', tile });
  }

  /** The player clicked the info button, or anywhere while the modal was open. Log every click. */
  pressInfo(click: InfoClick): void {
    this.#sink.outside({ type: 'pressInfo', ...clickOf(click) });
  }

  /** The server answered. Log it as it came, before any validation. */
  receipt(receipt: unknown): void {
    this.#sink.outside({ type: 'receipt', receipt: receipt ?? null });
  }

  /** The server took no bet. */
  refused(reason?: string): void {
    this.#sink.outside({ type: 'refused', reason });
  }

  /** The server sent the state of a bonus. Log it as it came, before any validation. */
  bonusState(state: unknown): void {
    this.#sink.outside({ type: 'bonusState', state: state ?? null });
  }

  /** The answer to a pick will never come. */
  lostAnswer(): void {
    this.#sink.outside({ type: 'lostAnswer' });
  }

  /** The server's own record of a bonus, where a test can get at it. */
  journal(journal: unknown): void {
    this.#sink.outside({ type: 'journal', journal: journal ?? null });
  }

  /** The game is back with an empty screen. */
  reconnect(): void {
    this.#sink.outside({ type: 'reconnect' });
  }

  /** Marks a completion on the timeline. No rule reads it. */
  animationDone(id: number, stale?: boolean): void {
    this.#sink.outside({ type: 'animationDone', id, stale });
  }

  /** The game was paused. A `Recorder` logs this by itself for a hidden page. */
  suspend(): void {
    this.#sink.outside({ type: 'suspend' });
  }

  resume(): void {
    this.#sink.outside({ type: 'resume' });
  }
}

/** What tells a phase from the others that may be running. */
function nameOf(phase: SteppedPhase): { phase: SteppedPhase['phase']; lineId?: number; index?: number } {
  if (phase.phase === 'line') return { phase: phase.phase, lineId: phase.lineId };
  if (phase.phase === 'win') return { phase: phase.phase, index: phase.index };
  return { phase: phase.phase };
}
