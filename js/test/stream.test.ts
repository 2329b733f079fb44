import assert from 'node:assert/strict';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { test, type TestContext } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Recorder, type Finding, type RecorderOptions, type TraceEvent } from 'reelcheck';
import { WebSocket, WebSocketServer } from 'ws';
import { FakeStore } from './store.js';

/** The live server's end of a stream. */
class Live {
  readonly streams = new Map<string, TraceEvent[]>();
  readonly server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  /** How many events came twice, or out of turn. */
  strays = 0;
  acks = true;

  constructor(private readonly t: TestContext) {
    this.server.on('connection', (socket) => {
      let events: TraceEvent[] = [];
      socket.on('message', (data: Buffer) => {
        const frame = JSON.parse(data.toString()) as { stream: string } | { seq: number; event: TraceEvent };
        if ('stream' in frame) this.streams.set(frame.stream, (events = this.streams.get(frame.stream) ?? []));
        else if (frame.seq === events.length) events.push(frame.event);
        else this.strays++;
        if (this.acks || 'stream' in frame) socket.send(JSON.stringify({ ack: events.length }));
      });
    });
  }

  static async start(t: TestContext): Promise<Live> {
    const live = new Live(t);
    t.after(() => live.server.close());
    await once(live.server, 'listening');
    return live;
  }

  recorder(options: RecorderOptions = {}): Recorder {
    const stream = `ws://127.0.0.1:${(this.server.address() as AddressInfo).port}/events`;
    const rec = new Recorder({ stream, WebSocket, now: () => 0, ...options });
    this.t.after(() => {
      rec.stop();
      this.drop();
    });
    return rec;
  }

  drop(): void {
    for (const socket of this.server.clients) socket.terminate();
  }

  /** Waits until the streams that have events are these, with a balance written as its amount. */
  async has(...wanted: string[]): Promise<void> {
    const name = (event: TraceEvent) => (event.type === 'balance' ? event.amount : event.type);
    const brief = () => [...this.streams.values()].map((events) => events.map(name).join(' ')).filter(Boolean);
    await until(() => brief().join() === wanted.join());
    assert.deepEqual({ streams: brief(), strays: this.strays }, { streams: wanted, strays: 0 });
  }
}

async function until(holds: () => boolean): Promise<void> {
  for (let tries = 0; tries < 1000 && !holds(); tries++) await sleep(5);
}

test('the stream is the trace without its end, and findings come back', async (t) => {
  const live = await Live.start(t);
  const findings: Finding[] = [];
  const rec = live.recorder({ build: '7', onFinding: (finding) => findings.push(finding) });
  rec.pressSpin();
  await live.has('meta pressSpin');
  const finding = { rule: 'spin/stuck', severity: 'error', message: 'Stuck.', roundId: 'r-1', t: 5 };
  for (const socket of live.server.clients) {
    for (const frame of ['nonsense', 'null', JSON.stringify({ finding })]) socket.send(frame);
  }
  rec.wager();
  rec.stop();
  await until(() => live.server.clients.size === 0);
  assert.equal(live.server.clients.size, 0);
  assert.deepEqual(findings, [finding]);
  const [id, events] = [...live.streams][0] ?? ['', []];
  assert.match(id, /^[a-z0-9-]{8,64}$/);
  assert.deepEqual(events[0], { t: 0, type: 'meta', version: 1, producer: 'reelcheck-js', build: '7' });
  assert.deepEqual(events.map((event) => JSON.stringify(event)), rec.text().split('\n').slice(0, -2));
});

test('a dropped socket loses and repeats nothing, even if its acks were lost', async (t) => {
  const live = await Live.start(t);
  live.acks = false;
  const rec = live.recorder();
  rec.balance(1);
  await live.has('meta 1');
  live.drop();
  rec.balance(2);
  await live.has('meta 1 2');
});

test('a server that has forgotten the stream gets a new one, with a fresh meta', async (t) => {
  const live = await Live.start(t);
  const storage = new FakeStore();
  let now = 0;
  const rec = live.recorder({ storage, now: () => now });
  rec.balance(1);
  await until(() => storage.items.size === 1);
  const [old] = live.streams.keys();
  live.streams.clear();
  live.drop();
  now = 50;
  rec.balance(2);
  now = 60;
  await live.has('meta 2');
  assert.deepEqual(live.streams.get(old ?? ''), []);
  assert.deepEqual([...live.streams.values()].flat().map((event) => event.t), [50, 50]);
});

test('the backlog keeps its newest events', async (t) => {
  const live = await Live.start(t);
  const storage = new FakeStore();
  const rec = live.recorder({ maxBacklog: 3, storage });
  for (let amount = 1; amount <= 9; amount++) rec.balance(amount);
  assert.equal(storage.items.size, 4);
  await live.has('meta 7 8 9');
});

test('a reload goes on with the stream, its backlog and its time, and resumes', async (t) => {
  const live = await Live.start(t);
  const storage = new FakeStore();
  const before = live.recorder({ storage, now: () => 9000 });
  before.balance(1);
  await live.has('meta 1');
  live.drop();
  before.suspend();
  before.stop();

  let now = 20;
  const after = live.recorder({ storage, now: () => now });
  now = 30;
  after.reconnect();
  await live.has('meta 1 suspend resume reconnect');
  assert.deepEqual([...live.streams.values()].flat().map((event) => event.t), [9000, 9000, 9000, 9001, 9011]);
});

test('a reload into another build starts another stream', async (t) => {
  const live = await Live.start(t);
  const storage = new FakeStore();
  live.recorder({ storage, build: '1' }).stop();
  await live.has('meta');
  live.recorder({ storage, build: '2' }).balance(2);
  await live.has('meta', 'meta 2');
});

test('a full storage is given back, and the stream goes on', async (t) => {
  const live = await Live.start(t);
  const storage = new FakeStore(3);
  const rec = live.recorder({ storage });
  for (const amount of [1, 2, 3]) rec.balance(amount);
  assert.equal(storage.items.size, 0);
  await live.has('meta 1 2 3');
});

test('retries slow down to one in five seconds, and end with the recording', (t) => {
  t.mock.timers.enable({ apis: ['setTimeout'] });
  const tries: number[] = [];
  let now = 0;
  let refuse: (() => void) | undefined;
  class Refused {
    send = t.mock.fn();
    close = t.mock.fn();

    addEventListener(type: string, listener: (event: { data: unknown }) => void): void {
      if (type !== 'close') return;
      tries.push(now);
      refuse = () => listener({ data: null });
    }
  }
  const rec = new Recorder({ stream: 'ws://server.invalid/events', WebSocket: Refused });
  while (now < 30_000) {
    if (now === 20_000) rec.stop();
    refuse?.();
    now += 250;
    t.mock.timers.tick(250);
  }
  assert.deepEqual(tries, [0, 250, 750, 1750, 3750, 7750, 12_750, 17_750]);
});
