import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test, type TestContext } from 'node:test';
import { PACKAGE } from './paths.js';
import { Peer } from './peer.js';

/** Node's arguments for a client. `say` reports any value, as a balance. */
function program(body: string): string[] {
  const start = `({ log, game, balance, animate }) => { const say = (value) => log.balance(value); ${body} }`;
  return ['--input-type=module', '--eval', `import { serve } from 'reelcheck/client'; serve(${start});`];
}

function client(t: TestContext, body: string): Peer {
  const peer = new Peer(...program(body));
  t.after(() => peer.close());
  return peer;
}

function said(peer: Peer): unknown[] {
  return peer.events.map(({ t, amount }) => [t, amount]);
}

async function play(peer: Peer): Promise<unknown[]> {
  await peer.reset();
  await peer.settle();
  return said(peer);
}

test('inputs reach their handlers, and logging them again sends nothing', async (t) => {
  const peer = client(
    t,
    `say([game.id, balance]);
     return { pressSpin() { log.pressSpin(); log.wager(); }, receipt: say, refused: say };`,
  );
  assert.deepEqual(await peer.reset(), [{ type: 'balance', amount: ['classic-fruits-3x3', 100_000] }]);
  assert.deepEqual(await peer.send({ type: 'pressSpin' }), [{ type: 'wager' }]);
  assert.deepEqual(await peer.send({ type: 'refused', reason: 'poor' }), [{ type: 'balance', amount: 'poor' }]);
  assert.deepEqual(await peer.send({ type: 'pressSkip' }), []);
  assert.deepEqual(await peer.send({ type: 'fromALaterVersion' }), []);

  const receipt = '€'.repeat(200_000);
  assert.deepEqual(await peer.send({ type: 'receipt', receipt }), [{ type: 'balance', amount: receipt }]);
});

test("a bonus's inputs reach their handlers, and only its requests are sent", async (t) => {
  const peer = client(
    t,
    `return {
       pressBuy() { log.pressBuy(); log.purchase(); },
       pressTile(tile) { log.pressTile(tile); log.pick({ nth: 1, tile }); },
       bonusState(state) { log.bonusState(state); log.lostAnswer(); log.journal(state); log.bonusTotal(state.total); },
     };`,
  );
  await peer.reset();
  assert.deepEqual(await peer.send({ type: 'pressBuy' }), [{ type: 'wager', purchase: true }]);
  assert.deepEqual(await peer.send({ type: 'pressTile', tile: 0 }), [{ type: 'pick', nth: 1, tile: 0 }]);
  assert.deepEqual(await peer.send({ type: 'bonusState', state: { total: 5 } }), [{ type: 'bonusTotal', amount: 5 }]);
});

test('a client with no handlers for a bonus ignores its inputs', async (t) => {
  const peer = client(t, `return { pressSpin: say };`);
  await peer.reset();
  for (const type of ['pressBuy', 'pressTile', 'bonusState']) assert.deepEqual(await peer.send({ type }), []);
});

test('timers fire in order, with promises settled between them', async (t) => {
  const peer = client(
    t,
    `setTimeout(say, 3600000, 'an hour');
     setTimeout(async () => { for (let i = 0; i < 50; i++) await new Promise(process.nextTick); say('a'); }, 10.5);
     setTimeout(say, 10.5, 'b');
     setTimeout(say, 0, 'zero');
     setImmediate(say, 'immediate');
     clearTimeout(setTimeout(say, 5, 'cleared').unref());
     clearTimeout(+setTimeout(say, 5, 'cleared by number'));
     let beats = 0;
     const beat = setInterval(() => { say('beat'); if (++beats === 2) clearInterval(beat); }, 100);
     return {};`,
  );
  assert.deepEqual(await play(peer), [
    [1, 'zero'],
    [1, 'immediate'],
    [10.5, 'a'],
    [10.5, 'b'],
    [100, 'beat'],
    [200, 'beat'],
    [3_600_000, 'an hour'],
  ]);
});

test('a wake is asked for only when the next timer changes', async (t) => {
  const peer = client(t, `setTimeout(say, 100); return { pressSpin() { setTimeout(say, 10); } };`);
  assert.deepEqual(await peer.reset(), [{ type: 'wake', ms: 100 }]);
  peer.t = 20;
  assert.deepEqual(await peer.send({ type: 'pressSkip' }), []);
  assert.deepEqual(await peer.send({ type: 'pressSpin' }), [{ type: 'wake', ms: 10 }]);
  peer.t = 30;
  assert.deepEqual(await peer.send({ type: 'tick' }), [{ type: 'balance' }, { type: 'wake', ms: 70 }]);
});

test('frames come every 16 ms, with their time', async (t) => {
  const peer = client(
    t,
    `setTimeout(() => requestAnimationFrame((at) => { say(at); requestAnimationFrame(say); }), 20);
     cancelAnimationFrame(requestAnimationFrame(say));
     return {};`,
  );
  assert.deepEqual(await play(peer), [
    [32, 32],
    [48, 48],
  ]);
});

test('Date and performance.now read the virtual clock', async (t) => {
  const peer = client(
    t,
    `const began = Date.now();
     class Stamp extends Date {}
     setTimeout(() => say([performance.now(), Date.now() - began, new Date(), new Stamp() instanceof Stamp,
       +new Date(5), Date() === new Date().toString()]), 1500.25);
     return {};`,
  );
  assert.deepEqual(await play(peer), [[1500.25, [1500.25, 1500, '2024-01-01T00:00:01.500Z', true, 5, true]]]);
});

test('a repeated completion calls its callback again', async (t) => {
  const peer = client(t, `animate(50, () => say('done')); return {};`);
  assert.deepEqual(await peer.reset(), [{ type: 'animate', id: 1, ms: 50 }]);
  await peer.settle();
  peer.t = 9000;
  await peer.send({ type: 'animationDone', id: 1 });
  assert.deepEqual(said(peer), [
    [50, 'done'],
    [9000, 'done'],
  ]);
});

test('reset forgets timers and completions', async (t) => {
  const peer = client(t, `return { pressSpin() { setTimeout(say, 10); animate(10, say); } };`);
  await peer.reset();
  assert.equal((await peer.send({ type: 'pressSpin' })).length, 2);
  assert.deepEqual(await peer.reset(), []);
  peer.t = 10;
  assert.deepEqual(await peer.send({ type: 'tick' }), []);
  assert.deepEqual(await peer.send({ type: 'animationDone', id: 1 }), []);
});

test('a run is answered the same way after a reset, and by another process', async (t) => {
  const body = `for (let i = 0; i < 20; i++) {
    const id = +setTimeout(() => say([id, Math.random(), Date.now()]), Math.random() * 1000);
  } return {};`;
  const peer = client(t, body);
  const first = await play(peer);
  assert.equal(new Set(peer.events.map((event) => event.t)).size, 20);
  assert.deepEqual(await play(peer), first);
  assert.deepEqual(await play(client(t, body)), first);
});

test('printing goes to standard error, and closing the input ends the client', async (t) => {
  const peer = client(t, `console.log('a', 1); console.info('b'); process.stdout.write('c'); return {};`);
  assert.deepEqual(await peer.reset(), []);
  assert.deepEqual(await peer.close(), { status: 0, stderr: 'a 1\nb\nc' });
});

const CRASHES = {
  'a throw in a handler': `return { pressSpin() { throw new Error('boom'); } };`,
  'a throw in an async handler': `return { async pressSpin() { await 0; throw new Error('boom'); } };`,
  'a throw in a timer': `return { pressSpin() { setTimeout(() => { throw new Error('boom'); }); } };`,
  'a throw in a microtask': `return { pressSpin() { queueMicrotask(() => { throw new Error('boom'); }); } };`,
  'a rejection that nothing awaits': `return { pressSpin() { Promise.reject(new Error('boom')); } };`,
};

for (const [name, body] of Object.entries(CRASHES)) {
  test(`${name} ends the client with its stack, and no idle`, async (t) => {
    const peer = client(t, body);
    await peer.reset();
    await assert.rejects(
      peer.send({ type: 'pressSpin' }).then(() => peer.settle()),
      /Error: boom\n\s+at /,
    );
    assert.equal((await peer.close()).status, 1);
  });
}

test('misuse is explained', () => {
  const reset = '{"t":0,"type":"reset"}\n';
  const cases: [body: string, input: string, message: RegExp][] = [
    ['return {};', '{"t":0,"type":"tick"}\n', /must be reset/],
    ['return {};', '{"type":"reset"}\n', /needs a type and a t/],
    ['', reset, /must return its handlers/],
    ['return Promise.resolve({});', reset, /cannot be async/],
    ['animate(undefined, say);', reset, /needs a length/],
  ];
  for (const [body, input, message] of cases) {
    const { status, stderr } = spawnSync(process.execPath, program(body), { cwd: PACKAGE, input, encoding: 'utf8' });
    assert.match(stderr, message);
    assert.equal(status, 1);
  }
});
