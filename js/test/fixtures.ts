import assert from 'node:assert/strict';
import { join } from 'node:path';
import type { Game, Receipt } from 'reelcheck';
import { FIXTURES, read } from './paths.js';

export const game = JSON.parse(read(FIXTURES, 'games', 'classic-fruits-3x3.json')) as Game;

/** The first round of a fixture under `fixtures/sevens`. */
export function roundOf(file: string): { receipt: Receipt; correction?: Receipt } {
  const { rounds } = JSON.parse(read(FIXTURES, 'sevens', file)) as { rounds: { receipt: Receipt }[] };
  assert.ok(rounds[0], `${file} has no rounds`);
  return rounds[0];
}

export const vault = JSON.parse(read(FIXTURES, 'games', 'treasure-vault-5x3.json')) as Game;

/** The first receipt of a fixture under `fixtures/pick`. */
export function vaultReceipt(file: string): Omit<Receipt, 'jackpot'> {
  return roundOf(join('..', 'pick', file)).receipt;
}
