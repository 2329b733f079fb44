// The example's main paths. Its races are the business of explore.test.ts.
import assert from 'node:assert/strict';
import { test, type TestContext } from 'node:test';
import { roundOf } from './fixtures.js';
import { MISTAKES } from './mistakes.js';
import { Peer } from './peer.js';
import { plant } from './plant.js';

/** A client that has bet and been answered. Its events so far are cleared. */
async function answered(t: TestContext, receipt: unknown): Promise<Peer> {
  const peer = new Peer('dist/examples/sevens.js');
  t.after(() => peer.close());
  await peer.reset();
  await peer.send({ type: 'pressSpin' });
  peer.events = [];
  await peer.send({ type: 'receipt', receipt });
  return peer;
}

function shown(peer: Peer): string {
  return peer.events
    .filter(({ type }) => type !== 'phaseEnd')
    .map(({ type, phase }) => (type === 'phaseStart' ? phase : type))
    .join(' ');
}

test('a Grand plays in order, and waits at its popup', async (t) => {
  const peer = await answered(t, roundOf('outcomes/2-grand.json').receipt);
  await peer.settle();
  assert.match(shown(peer), /^cellsLand cellsLand anticipation cellsLand count (line )+jackpot$/);
  await peer.send({ type: 'closePopup' });
  await peer.settle();
  assert.match(shown(peer), /jackpot total balance spinButton$/);
});

test("the last round's completions and receipt do nothing in the next", async (t) => {
  const { receipt } = roundOf('outcomes/8-multi-line.json');
  const peer = await answered(t, receipt);
  await peer.settle();
  assert.ok((await peer.send({ type: 'pressSpin' })).some(({ type }) => type === 'wager'));
  for (let id = 1; id < 20; id++) assert.deepEqual(await peer.send({ type: 'animationDone', id }), []);
  assert.deepEqual(await peer.send({ type: 'receipt', receipt }), []);
});

test('a receipt that stays bad is asked for three times, and Spin stays off', async (t) => {
  const { receipt } = roundOf('bad-receipts/never-corrected.json');
  const peer = await answered(t, receipt);
  for (let answers = 0; answers < 6; answers++) {
    await peer.settle();
    await peer.send({ type: 'pressSpin' });
    await peer.send({ type: 'receipt', receipt });
  }
  assert.equal(shown(peer), 'failure reconcile reconcile reconcile');
});

test('every mistake still fits the example, and leaves a client that starts', async () => {
  assert.ok(MISTAKES.length >= 12);
  for (const mistake of MISTAKES) {
    const peer = new Peer(plant(mistake, 'sevens'));
    await peer.reset();
    assert.deepEqual(await peer.close(), { status: 0, stderr: '' }, mistake.name);
  }
});
