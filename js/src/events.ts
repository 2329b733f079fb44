/** `[reel, row]`, both from 0 at the top left. */
export type Cell = readonly [reel: number, row: number];

/** Whole minor units, such as cents. */
export type Money = number;

export interface LineWin {
  lineId: number;
  symbol: string;
  cells: readonly Cell[];
  award: Money;
}

/** The server's account of one round, when it is well formed. */
export interface Receipt {
  roundId: string;
  currency?: string;
  bet: Money;
  /** The final grid, as `reels[reel][row]`. */
  reels: readonly (readonly string[])[];
  /** Groups of cells, in the order that they land. */
  reveal: readonly (readonly Cell[])[];
  jackpot: { count: number; cells: readonly Cell[]; tier: string; award: Money };
  lineWins: readonly LineWin[];
  payout: Money;
  /** The wallet once the round is paid. */
  balance: Money;
}

/** A part of the presentation, with the figures that it puts on screen. */
export type Phase =
  | { phase: 'anticipation'; cells: readonly Cell[] }
  | { phase: 'miss'; volume?: number }
  | { phase: 'count'; count: number; cells?: readonly Cell[] }
  | { phase: 'line'; lineId: number; award: Money; cells?: readonly Cell[] }
  | { phase: 'jackpot'; tier: string; award: Money }
  | { phase: 'total'; amount: Money }
  | { phase: 'failure' };

/** Something that the front end did. `roundId` is the round that the code believes it is serving. */
export type ClientEvent = { roundId?: string } & (
  | { type: 'wager' | 'reconcile' }
  | { type: 'spinButton'; enabled: boolean }
  | { type: 'cellsSpin'; cells: readonly Cell[] }
  | { type: 'cellsLand'; cells: readonly Cell[]; symbols: readonly string[] }
  | ({ type: 'phaseStart' } & Phase)
  | { type: 'phaseEnd'; phase: Phase['phase']; lineId?: number; amount?: Money }
  | { type: 'balance'; amount: Money }
);

/** Something that reached the front end. A receipt is `unknown` because a bad one must be logged too. */
export type OutsideEvent =
  | { type: 'pressSpin' | 'pressSkip' | 'closePopup' | 'reconnect' | 'suspend' | 'resume' }
  | { type: 'receipt'; receipt: unknown }
  | { type: 'refused'; reason?: string }
  | { type: 'animationDone'; id: number; stale?: boolean };

/** What made a trace. */
export interface Meta {
  producer?: string;
  build?: string;
  game?: string;
  gameHash?: string;
}

/** One line of a trace. */
export type TraceEvent = { t: number } & (
  | ClientEvent
  | OutsideEvent
  | ({ type: 'meta'; version: 1 } & Meta)
  | { type: 'end' }
);
