// What the game knows after a reload. There is nothing to know until the first bet.
import type { Money } from 'reelcheck';

const KEY = 'sevens';

export interface Memory {
  /** The wallet and the grid as they were at the last bet. */
  balance: Money;
  grid: readonly string[];
  /** The ids of the latest rounds before that bet, and the id of its own. */
  earlier: readonly string[];
  roundId?: string;
}

export function recall(): Memory | undefined {
  return (JSON.parse(sessionStorage.getItem(KEY) ?? 'null') as Memory | null) ?? undefined;
}

export function remember(memory: Memory): void {
  sessionStorage.setItem(KEY, JSON.stringify(memory));
}
