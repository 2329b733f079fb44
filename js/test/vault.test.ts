// The vault example, on answers that reelcheck's server does not give. Its races are the business of explore.test.ts.
import assert from 'node:assert/strict';
import { test, type TestContext } from 'node:test';
import { isPresentable } from '../examples/evidence.js';
import { vault, vaultReceipt } from './fixtures.js';
import { Peer } from './peer.js';
import { plant } from './plant.js';
import { VAULT_MISTAKES } from './vault-mistakes.js';

const receipt = vaultReceipt('bonuses/scatter-until-collect.json');
const { roundId } = receipt;
const silver = { tile: 3, prize: 'silver', award: 500 };
const state = { roundId, opened: [{ level: 1, ...silver }], level: 1, total: 500, ended: false };

/** A client that has sent its first pick, for tile 3. Its events so far are cleared. */
async function picked(t: TestContext): Promise<Peer> {
  const peer = new Peer('dist/examples/vault.js');
  t.after(() => peer.close());
  await peer.reset(vault);
  await peer.send({ type: 'pressSpin' });
  await peer.send({ type: 'receipt', receipt });
  await peer.settle();
  await peer.send({ type: 'pressTile', tile: 3 });
  peer.events = [];
  return peer;
}

test('a state that is broken, or of another round, opens no tile, and the pick is sent again', async (t) => {
  const peer = await picked(t);
  for (const answer of [null, { ...state, total: -1 }, { ...state, opened: [{}] }, { ...state, roundId: 'other' }]) {
    await peer.send({ type: 'bonusState', state: answer });
  }
  await peer.settle(() => peer.events.length > 0);
  await peer.send({ type: 'bonusState', state });
  assert.deepEqual(peer.events, [
    { t: peer.t, type: 'pick', nth: 1, tile: 3, roundId },
    { t: peer.t, type: 'tileOpen', ...silver, total: 500, roundId },
  ]);
});

test('a restore passes over a state that arrives after a later one', async (t) => {
  const peer = await picked(t);
  await peer.send({ type: 'reconnect' });
  await peer.send({ type: 'receipt', receipt: { ...receipt, payout: 100 } });
  await peer.send({ type: 'bonusState', state });
  await peer.send({ type: 'bonusState', state: { ...state, opened: [], total: 0 } });
  await peer.settle();
  assert.deepEqual(peer.events.find(({ type }) => type === 'bonusBoard')?.opened, [silver]);
});

test('a receipt needs its meter and a bonus that the game can play, and no jackpot', () => {
  assert.equal(isPresentable(vault, receipt), true);
  const bonuses = [{ board: 'cellar' }, { level: 3 }, { context: undefined }, { trigger: 'luck' }];
  const changes = bonuses.map((change) => ({ bonus: { ...receipt.bonus, ...change } }));
  for (const change of [...changes, { meter: undefined }, { nudges: 4 }]) {
    assert.equal(isPresentable(vault, { ...receipt, ...change }), false, JSON.stringify(change));
  }
});

test('every mistake still fits the vault example, and leaves a client that starts', async () => {
  for (const mistake of VAULT_MISTAKES) {
    const peer = new Peer(plant(mistake, 'vault'));
    await peer.reset(vault);
    assert.deepEqual(await peer.close(), { status: 0, stderr: '' }, mistake.name);
  }
});
