import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { isPresentable } from '../examples/evidence.js';
import { game, roundOf } from './fixtures.js';
import { FIXTURES } from './paths.js';

const FOLDERS = { outcomes: true, 'wrong-sums': true, 'bad-receipts': false };

for (const [folder, presentable] of Object.entries(FOLDERS)) {
  test(`the example ${presentable ? 'shows' : 'blocks'} every receipt in ${folder}`, () => {
    const files = readdirSync(join(FIXTURES, 'sevens', folder));
    assert.notEqual(files.length, 0);
    for (const file of files) assert.equal(isPresentable(game, roundOf(join(folder, file)).receipt), presentable, file);
  });
}

test('the example blocks values of the wrong type or range', () => {
  const { receipt } = roundOf('outcomes/1-major.json');
  const changes = [
    { payout: -1 },
    { payout: 0.5 },
    { balance: 2 ** 53 },
    { roundId: 7 },
    { reels: receipt.reels.slice(1) },
    { lineWins: [null] },
    { lineWins: [{ lineId: 1, symbol: 'SEVEN', cells: [[3, 0]], award: 1 }] },
    { lineWins: [{ lineId: 1, symbol: 'KIWI', cells: [], award: 1 }] },
  ];
  for (const answer of [null, 'text', [], ...changes.map((change) => ({ ...receipt, ...change }))]) {
    assert.equal(isPresentable(game, answer), false, JSON.stringify(answer));
  }
});
