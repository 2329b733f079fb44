// What a page leaves in sessionStorage for the one that a reload puts in its place.
import type { Opening } from './server.js';

const KEY = '__reelcheck';

/** A run that goes on after a reconnect. `origin` is the page's time at reelcheck's 0, and both are in microseconds. */
export interface Handover {
  opening: Opening;
  origin: number;
  now: number;
}

/** Throws if the page has no storage. */
export function handOver(run: Handover): void {
  sessionStorage.setItem(KEY, JSON.stringify(run));
}

/** Has the next page empty the storage. This one could still write to it as it unloads. */
export function handOverNothing(): void {
  withStorage(() => {
    sessionStorage.clear();
    sessionStorage.setItem(KEY, 'null');
  });
}

export function takeOver(): Handover | undefined {
  return withStorage(() => {
    const left = sessionStorage.getItem(KEY);
    sessionStorage.removeItem(KEY);
    if (left === 'null') clearStorage();
    return (JSON.parse(left ?? 'null') as Handover | null) ?? undefined;
  });
}

export function clearStorage(): void {
  withStorage(() => {
    sessionStorage.clear();
    localStorage.clear();
  });
}

/** A page with no origin, such as `about:blank`, has no storage. */
function withStorage<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
