// The mistakes that `?bug=NAME` switches on. Each can be seen on the canvas.
import type { Cell } from 'reelcheck';
import { symbolAt } from '../evidence.js';
import { Show } from '../show.js';

class TransposedGrid extends Show {
  protected override land(cells: readonly Cell[]): void {
    const symbols = cells.map(([reel, row]) => symbolAt(this.receipt, [row, reel]));
    this.log.cellsLand(cells, symbols);
  }
}

class CreditsJackpotTwice extends Show {
  protected override async results(): Promise<void> {
    await super.results();
    this.log.balance(this.receipt.balance + (this.receipt.jackpot?.award ?? 0));
  }
}

class TotalOmitsJackpot extends Show {
  constructor(...[game, receipt, scene, log]: ConstructorParameters<typeof Show>) {
    super(game, { ...receipt, payout: receipt.payout - (receipt.jackpot?.award ?? 0) }, scene, log);
  }
}

class SpinLitEarly extends Show {
  protected override async results(): Promise<void> {
    this.log.spinButton(true);
    await super.results();
  }
}

class ReconnectReplays extends Show {
  override restore(): Promise<void> {
    return this.play();
  }
}

/** Each bug, the error that it is reported as, and a fixture under `fixtures/sevens` that brings it out. */
export const BUGS = [
  { bug: 'transposed-grid', rule: 'shown/wrong-symbol', fixture: 'outcomes/9-loss.json' },
  { bug: 'credits-jackpot-twice', rule: 'money/wrong-balance', fixture: 'outcomes/1-major.json' },
  { bug: 'total-omits-jackpot', rule: 'shown/wrong-value', fixture: 'outcomes/2-grand.json' },
  { bug: 'spin-lit-early', rule: 'spin/enabled-early', fixture: 'outcomes/8-multi-line.json' },
  { bug: 'reconnect-replays', rule: 'reconnect/replayed', fixture: 'reconnect/5-line.json' },
] as const;

const SHOWS: Record<(typeof BUGS)[number]['bug'], typeof Show> = {
  'transposed-grid': TransposedGrid,
  'credits-jackpot-twice': CreditsJackpotTwice,
  'total-omits-jackpot': TotalOmitsJackpot,
  'spin-lit-early': SpinLitEarly,
  'reconnect-replays': ReconnectReplays,
};

/** The show that has a bug, or the correct one for no name. */
export function bugNamed(name: string | null): typeof Show {
  if (name === null) return Show;
  const known = BUGS.find(({ bug }) => bug === name);
  if (!known) throw new Error(`There is no bug named ${name}. Choose one of ${Object.keys(SHOWS).join(', ')}`);
  return SHOWS[known.bug];
}
