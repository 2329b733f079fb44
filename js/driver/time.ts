import { Clock, FRAME_US } from '../src/client/clock.js';
import { installDate } from '../src/client/date.js';
import { random, reseed } from '../src/client/random.js';
import { promisesSettled, realNow, realSleep } from './real.js';

const POLL_MS = 4;

type Callback = (...args: unknown[]) => void;

/** The page's time and chance. Times are in microseconds. */
export class PageTime {
  readonly #clock = new Clock();
  readonly #onError: (error: unknown) => void;
  /** While the page loads, this is what its clocks read. */
  #loading: { at: number } | undefined;

  constructor(now: number, onError: (error: unknown) => void) {
    this.#clock.now = now;
    this.#onError = onError;
  }

  get now(): number {
    return this.#loading?.at ?? this.#clock.now;
  }

  get nextDue(): number | undefined {
    return this.#clock.nextDue;
  }

  install(): void {
    const clock = this.#clock;
    const elapsedMs = () => this.now / 1000;
    const timer =
      (repeats: boolean) =>
      (callback: Callback | undefined, ms?: number, ...args: unknown[]) =>
        clock.set(() => callback?.(...args), ms, repeats).id;
    const clear = (id: unknown) => clock.clear(id);
    Object.assign(globalThis, {
      setTimeout: timer(false),
      setInterval: timer(true),
      requestAnimationFrame: (callback: Callback) => clock.nextFrame(() => callback(elapsedMs())).id,
      clearTimeout: clear,
      clearInterval: clear,
      cancelAnimationFrame: clear,
    });
    AbortSignal.timeout = (ms) => {
      const controller = new AbortController();
      clock.set(() => controller.abort(new DOMException('signal timed out', 'TimeoutError')), ms, false);
      return controller.signal;
    };
    installDate(elapsedMs);
    performance.now = elapsedMs;
    Math.random = random;
  }

  /** Until `endLoading`, timers fire in real time and the clocks stand still. So a slow load leaves no mark on a run. */
  async beginLoading(): Promise<void> {
    const loading = { at: this.now };
    const began = realNow();
    this.#loading = loading;
    reseed();
    while (this.#loading === loading) {
      this.#clock.now = loading.at + Math.round((realNow() - began) * 1000);
      await (this.#fireOne() ? promisesSettled() : realSleep(POLL_MS));
    }
  }

  endLoading(): void {
    this.#clock.now = this.now;
    this.#loading = undefined;
    this.#clock.restartAll();
    reseed();
  }

  /** Moves the clock on, and fires nothing. */
  moveTo(time: number): void {
    this.#clock.now = Math.max(this.#clock.now, time);
  }

  async fireDue(): Promise<void> {
    while (this.#fireOne()) await promisesSettled();
  }

  /** Drops a run's timeouts and plays its frame out, so that the next run starts on a frame as the first did. */
  async endRun(): Promise<void> {
    this.#clock.clearTimeouts();
    this.moveTo(Math.ceil(this.now / FRAME_US) * FRAME_US);
    await this.fireDue();
    this.#clock.clearTimeouts();
  }

  #fireOne(): boolean {
    try {
      return this.#clock.fireOne();
    } catch (error) {
      this.#onError(error);
      return true;
    }
  }
}
