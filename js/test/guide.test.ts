import assert from 'node:assert/strict';
import { test } from 'node:test';
import { roundOf } from './fixtures.js';
import { PACKAGE, read } from './paths.js';
import { Peer } from './peer.js';

test('the code in the guide is the code in the examples', () => {
  const guide = read(PACKAGE, '..', 'docs', 'front-ends.md');
  const quotes = [...guide.matchAll(/^```js\n(.*?)^```$/gms)].map((match) => match[1]);
  assert.deepEqual(quotes, [read(PACKAGE, 'examples', 'first.js'), read(PACKAGE, 'examples', 'browser.js')]);
});

test("the guide's first client plays a line win to its end", async (t) => {
  const { receipt } = roundOf('outcomes/8-multi-line.json');
  const peer = new Peer('examples/first.js');
  t.after(() => peer.close());
  await peer.reset();
  await peer.send({ type: 'pressSpin' });
  await peer.send({ type: 'receipt', receipt });
  await peer.settle();
  const started = peer.events.filter(({ type }) => type === 'phaseStart').map(({ phase }) => phase);
  assert.deepEqual(started, [...receipt.lineWins.map(() => 'line'), 'total']);
  assert.equal(peer.events.at(-1)?.enabled, true);
});
