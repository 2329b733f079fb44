export interface Limits {
  readableMs: number;
  skipWithinMs: number;
  lockWithinMs: number;
  anticipationMaxMs: number;
  stallMs: number;
  totalMaxMs: number;
  majorMs: number;
  majorVolume: number;
}

/** A game file as reelcheck hands it to a client, with every limit filled in. */
export interface Game {
  id: string;
  reels: number;
  rows: number;
  symbols: readonly { name: string; pays?: Record<string, number>; wild?: boolean; scatter?: boolean }[];
  lines: readonly { id: number; rows: readonly number[] }[];
  /** Tiers come by rising `count`. */
  jackpot?: { symbol: string; tiers: readonly { name: string; count: number; multiple: number }[] };
  designTarget?: number;
  limits: Limits;
  blocking?: readonly string[];
  omits?: readonly ('reveal' | 'balance')[];
}
