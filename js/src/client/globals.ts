import { Console } from 'node:console';
import { Writable } from 'node:stream';
import { promisify } from 'node:util';
import { Clock } from './clock.js';
import { STDERR, writeAll } from './stdio.js';

/** What `Date` reads at the start of every run. */
const EPOCH = Date.UTC(2024, 0, 1);
const SEED = 0x5eed;

type Callback = (...args: unknown[]) => void;

let clock = new Clock();
let randomState = SEED;

/** Gives the globals a new clock with no timers, and starts `Math.random` again. */
export function resetGlobals(): Clock {
  clock = new Clock();
  randomState = SEED;
  return clock;
}

/** Puts time and chance on the virtual clock, and keeps standard output for the protocol. */
export function installGlobals(): void {
  installTimers();
  installDate();
  performance.now = elapsedMs;
  Math.random = random;
  divertOutput();
}

function elapsedMs(): number {
  return clock.now / 1000;
}

function installTimers(): void {
  const timer =
    (repeats: boolean) =>
    (callback: Callback, ms?: number, ...args: unknown[]) =>
      clock.set(() => callback(...args), ms, repeats);
  const once = timer(false);
  const sleep = (ms?: number, value?: unknown) => new Promise((resolve) => once(resolve, ms, value));
  const clear = (handle: unknown) => clock.clear(handle);
  Object.assign(globalThis, {
    setTimeout: Object.assign(once, { [promisify.custom]: sleep }),
    setInterval: timer(true),
    setImmediate: (callback: Callback, ...args: unknown[]) => once(callback, 0, ...args),
    requestAnimationFrame: (callback: Callback) => clock.nextFrame(() => callback(elapsedMs())).id,
    clearTimeout: clear,
    clearInterval: clear,
    clearImmediate: clear,
    cancelAnimationFrame: clear,
  });
}

function installDate(): void {
  const now = () => EPOCH + Math.floor(elapsedMs());
  Date.now = now;
  globalThis.Date = new Proxy(Date, {
    construct: (real, args, target) => Reflect.construct(real, args.length > 0 ? args : [now()], target) as Date,
    apply: (Real) => new Real(now()).toString(),
  });
}

/** Mulberry32. */
function random(): number {
  randomState = (randomState + 0x6d2b79f5) | 0;
  let bits = Math.imul(randomState ^ (randomState >>> 15), randomState | 1);
  bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
  return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
}

function divertOutput(): void {
  // Written at once, so that nothing is lost when the process is ended after a failure.
  const stderr = new Writable({
    write(chunk: Buffer, _encoding, done) {
      writeAll(STDERR, chunk);
      done();
    },
  });
  Object.assign(console, new Console(stderr));
  Object.defineProperty(process, 'stdout', { value: stderr, configurable: true });
}
