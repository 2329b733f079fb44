// What a page leaves for the one that a reload puts in its place. It goes in `window.name`, because Chromium can give a
// file: page an empty sessionStorage if that is read as early as this script runs.
import type { Opening } from './server.js';

const PREFIX = '__reelcheck:';

/** A run that goes on after a reconnect. `origin` is the page's time at reelcheck's 0, and both are in microseconds. */
export interface Handover {
  opening: Opening;
  origin: number;
  now: number;
}

export function handOver(run: Handover): void {
  window.name = PREFIX + JSON.stringify({ run, name: window.name });
}

/** Empties the storage, and again after the page's own listeners, which may save something as it unloads. */
export function handOverNothing(): void {
  clearStorage();
  for (const type of ['pagehide', 'visibilitychange', 'unload']) addEventListener(type, clearStorage);
}

export function takeOver(): Handover | undefined {
  if (!window.name.startsWith(PREFIX)) return undefined;
  const { run, name } = JSON.parse(window.name.slice(PREFIX.length)) as { run: Handover; name: string };
  window.name = name;
  return run;
}

export function clearStorage(): void {
  try {
    sessionStorage.clear();
    localStorage.clear();
  } catch {
    // A page with no origin has no storage.
  }
}
