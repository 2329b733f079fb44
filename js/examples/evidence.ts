// Decides whether a receipt can be shown. Sums are the server's business, so no amount is worked out here.
import type { Cell, Game, Receipt } from 'reelcheck';

type Check = (value: unknown) => boolean;

export function allCells(game: Game): Cell[] {
  return Array.from({ length: game.reels * game.rows }, (_, i) => [Math.floor(i / game.rows), i % game.rows]);
}

export function symbolAt(receipt: Receipt, [reel, row]: Cell): string {
  return receipt.reels[reel]?.[row] ?? '';
}

/** The SEVENs among `cells`. */
export function sevensIn(game: Game, receipt: Receipt, cells: readonly Cell[]): Cell[] {
  return cells.filter((cell) => symbolAt(receipt, cell) === game.jackpot?.symbol);
}

/** The round that an answer names, however broken the rest of it is. */
export function roundIdOf(answer: unknown): unknown {
  return (answer as { roundId?: unknown } | null | undefined)?.roundId;
}

export function isPresentable(game: Game, answer: unknown): answer is Receipt {
  return isWellFormed(game, answer) && agreesWithGrid(game, answer);
}

function isWellFormed(game: Game, answer: unknown): answer is Receipt {
  const symbol: Check = (value) => game.symbols.some(({ name }) => name === value);
  const onGrid = ([reel, row]: Cell) => reel < game.reels && row < game.rows;
  const cells = listOf((value) => listOf(whole, 2)(value) && onGrid(value as Cell));
  return shape({
    roundId: text,
    currency: (value) => value === undefined || value === null || text(value),
    bet: whole,
    reels: listOf(listOf(symbol, game.rows), game.reels),
    reveal: listOf(cells),
    jackpot: shape({ count: whole, cells, tier: text, award: whole }),
    lineWins: listOf(shape({ lineId: Number.isSafeInteger, symbol, cells, award: whole })),
    payout: whole,
    balance: whole,
  })(answer);
}

function agreesWithGrid(game: Game, receipt: Receipt): boolean {
  const { count, cells, tier, award } = receipt.jackpot;
  const grid = allCells(game);
  const sevens = sevensIn(game, receipt, grid);
  const reached = game.jackpot?.tiers.findLast((each) => each.count <= count)?.name ?? 'none';
  return (
    sameCells(receipt.reveal.flat(), grid) &&
    count === sevens.length &&
    (sameCells(cells, sevens) || (tier === 'none' && cells.length === 0)) &&
    tier === reached &&
    (tier === 'none') === (award === 0)
  );
}

/** Whether `listed` names each of `wanted` once, and nothing else. */
function sameCells(listed: readonly Cell[], wanted: readonly Cell[]): boolean {
  return listed.length === wanted.length && wanted.every((a) => listed.some((b) => a[0] === b[0] && a[1] === b[1]));
}

function text(value: unknown): boolean {
  return typeof value === 'string';
}

function whole(value: unknown): boolean {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}

function listOf(item: Check, length?: number): Check {
  return (value) => Array.isArray(value) && value.length === (length ?? value.length) && value.every(item);
}

function shape(fields: Record<string, Check>): Check {
  return (value) =>
    typeof value === 'object' &&
    value !== null &&
    Object.entries(fields).every(([name, check]) => check((value as Record<string, unknown>)[name]));
}
