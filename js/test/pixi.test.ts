// What can be said of the PixiJS example with no browser.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Script } from 'node:vm';
import { Log, type ClientEvent } from 'reelcheck';
import { BUGS, bugNamed } from '../examples/pixi/bugs.js';
import { record } from '../examples/pixi/record.js';
import { Scene } from '../examples/scene.js';
import { bundlePixi } from '../scripts/bundle.js';
import { game, roundOf } from './fixtures.js';

function logInto(events: ClientEvent[]): Log {
  return new Log({ client: (event) => events.push(event), outside: () => undefined });
}

/** The events of a fixture's round, when it is played and then restored. */
async function shown(bug: string | null, fixture: string): Promise<ClientEvent[]> {
  const events: ClientEvent[] = [];
  const scene = new Scene((_ms, onDone) => onDone());
  const hasty = { ...game, limits: { ...game.limits, readableMs: 0 } };
  const show = new (bugNamed(bug))(hasty, roundOf(fixture).receipt, scene, logInto(events).forRound('r-1'));
  const player = setInterval(() => scene.closePopup(), 1);
  await show.play();
  await show.restore();
  clearInterval(player);
  return events;
}

test('the game bundles into one classic script', () => {
  assert.doesNotThrow(() => new Script(bundlePixi()));
});

test('each bug has a rule of its own, and changes what its fixture shows', async () => {
  assert.equal(new Set(BUGS.map(({ rule }) => rule)).size, 5);
  for (const { bug, fixture } of BUGS) assert.notDeepEqual(await shown(bug, fixture), await shown(null, fixture), bug);
  assert.throws(() => bugNamed('typo'), /no bug named typo.*transposed-grid/);
});

test('what is drawn is recorded unchanged', async () => {
  const drawn = await shown(null, 'outcomes/2-grand.json');
  const recorded: ClientEvent[] = [];
  for (const event of drawn) record(logInto(recorded), event);
  assert.ok(drawn.length > 20);
  assert.deepEqual(JSON.parse(JSON.stringify(recorded)), JSON.parse(JSON.stringify(drawn)));
});
