// Where the TypeScript types and the schemas differ on purpose. A line that stops being true fails the test.

export interface Intended {
  reason: string;
  differences: string[];
}

export const IN_TRACE_EVENT: Intended[] = [
  {
    reason: 'Only reelcheck takes screenshots, of a page that it drives.',
    differences: ['TraceEvent(type="screenshot"): only in the schema'],
  },
  {
    reason: 'What the server says is logged as it came, because a bad answer must be logged too.',
    differences: [
      'TraceEvent(type="receipt").receipt: anything in TypeScript, object in the schema',
      'TraceEvent(type="bonusState").state: anything in TypeScript, object in the schema',
      'TraceEvent(type="journal").journal: anything in TypeScript, object in the schema',
    ],
  },
  {
    reason: 'They say where a trace came from. No rule reads them, so the Rust event that gives the schema lacks them.',
    differences: [
      'TraceEvent(type="meta").producer: only in TypeScript',
      'TraceEvent(type="meta").build: only in TypeScript',
      'TraceEvent(type="meta").gameHash: only in TypeScript',
    ],
  },
  {
    reason: 'The package writes one version of the format.',
    differences: ['TraceEvent(type="meta").version: fixed number in TypeScript, number in the schema'],
  },
  {
    reason: '`Log` never writes it, but the released type allows it, and programs that set it must still compile.',
    differences: ['TraceEvent(type="reconcile").purchase: only in TypeScript'],
  },
];

export const IN_RECEIPT: Intended[] = [
  {
    reason: 'Only some games leave these out, and they use `Omit`. Other programs read them with no check.',
    differences: [
      'Receipt.jackpot: required in TypeScript, optional in the schema',
      'Receipt.reveal: required in TypeScript, optional in the schema',
      'Receipt.balance: required in TypeScript, optional in the schema',
    ],
  },
  {
    reason: 'A well-formed receipt never has these. reelcheck reads them to report the leak.',
    differences: ['Bonus.seed: only in the schema', 'Bonus.unopened: only in the schema'],
  },
];

export const IN_BONUS_STATE: Intended[] = [
  {
    reason: 'reelcheck reads a missing level as 1, and always sends a client the level.',
    differences: ['BonusState.opened[].level: required in TypeScript, optional in the schema'],
  },
];

export const IN_MESSAGE: Intended[] = [
  {
    reason: 'They belong to the client protocol, which has no schema, and are never in a trace.',
    differences: ['Message(type="reset"): only in TypeScript', 'Message(type="tick"): only in TypeScript'],
  },
  {
    reason: 'A client is not told that a completion is stale: it has to find that out.',
    differences: ['Message(type="animationDone").stale: only in the schema'],
  },
  ...IN_RECEIPT,
  ...IN_BONUS_STATE,
];

export const IN_GAME: Intended[] = [
  {
    reason: 'They describe the file and not the game. Their fixed values would refuse a game imported as JSON.',
    differences: ['Game.kind: only in the schema', 'Game.version: only in the schema'],
  },
  {
    reason: 'reelcheck fills in every limit before it hands the game to a client.',
    differences: [
      'Game.limits: required in TypeScript, optional in the schema',
      'Limits.readableMs: required in TypeScript, optional in the schema',
      'Limits.skipWithinMs: required in TypeScript, optional in the schema',
      'Limits.lockWithinMs: required in TypeScript, optional in the schema',
      'Limits.anticipationMaxMs: required in TypeScript, optional in the schema',
      'Limits.stallMs: required in TypeScript, optional in the schema',
      'Limits.totalMaxMs: required in TypeScript, optional in the schema',
      'Limits.majorMs: required in TypeScript, optional in the schema',
      'Limits.majorVolume: required in TypeScript, optional in the schema',
    ],
  },
  {
    reason: 'The rules are those of the installed program, which may be newer than the package.',
    differences: ['Game.blocking[]: string in TypeScript, fixed string in the schema'],
  },
];
