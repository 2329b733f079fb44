// The mistakes that `?bug=NAME` switches on.

/** Each bug, the rule that it breaks, and the fault that brings it out. */
export const BUGS = [
  { bug: 'resends-bet', rule: 'outside/bet-without-press', fault: 'lost' },
  { bug: 'second-press-bets', rule: 'outside/bet-in-round', fault: 'double' },
  { bug: 'spin-during-count', rule: 'outside/bet-before-win', fault: 'early' },
  { bug: 'skip-ends-round', rule: 'outside/ended-twice', fault: 'skip' },
  { bug: 'skip-drops-end', rule: 'outside/left-open', fault: 'skip' },
  { bug: 'ignores-open-round', rule: 'outside/not-resumed', fault: 'reload' },
  { bug: 'ends-without-showing', rule: 'outside/win-not-shown', fault: 'reload' },
  { bug: 'keeps-refused-stake', rule: 'outside/wrong-balance', fault: 'refused' },
  { bug: 'busy-after-refusal', rule: 'outside/spin-dead', fault: 'refused' },
  { bug: 'skip-keeps-symbols', rule: 'outside/other-picture', fault: 'skip' },
  { bug: 'skip-doubles-win', rule: 'outside/other-figures', fault: 'skip' },
  { bug: 'late-win-timer', rule: 'outside/stale-figure', fault: 'early' },
  { bug: 'skip-throws', rule: 'outside/page-error', fault: 'skip' },
  { bug: 'always-dollars', rule: 'outside/wrong-currency', fault: 'none' },
  { bug: 'swallows-lost-end', rule: 'outside/wrong-balance', fault: 'lost' },
  { bug: 'spins-on-after-loss', rule: 'outside/spin-dead', fault: 'lost' },
  { bug: 'autoplay-survives-reload', rule: 'outside/bet-without-press', fault: 'autoplay' },
  { bug: 'turbo-hides-win', rule: 'outside/win-not-shown', fault: 'turbo' },
  { bug: 'bets-opening-amount', rule: 'bet/not-as-shown', fault: 'bet' },
  { bug: 'raises-bet-in-round', rule: 'bet/changed-in-round', fault: 'bet' },
  { bug: 'resumes-at-opening-bet', rule: 'bet/wrong-after-reload', fault: 'bet' },
] as const;

export type Bug = (typeof BUGS)[number]['bug'];

export function bugNamed(name: string | null): Bug | null {
  if (name === null) return null;
  const names = BUGS.map(({ bug }) => bug);
  const known = names.find((bug) => bug === name);
  if (!known) throw new Error(`There is no bug named ${name}. Choose one of ${names.join(', ')}`);
  return known;
}
