const SEED = 0x5eed;

let state = SEED;

/** Starts `random` on its sequence again. */
export function reseed(): void {
  state = SEED;
}

/** Mulberry32. */
export function random(): number {
  state = (state + 0x6d2b79f5) | 0;
  let bits = Math.imul(state ^ (state >>> 15), state | 1);
  bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
  return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
}
