// Stake Engine's wallet calls. Money is in millionths.
import type { BookEvent } from './book.js';
import type { Options } from './options.js';
import { connect, type Send } from './wire.js';

export interface Balance {
  amount: number;
  currency: string;
}

export interface Round {
  amount: number;
  payout: number;
  active: boolean;
  state: BookEvent[];
}

export interface Opening {
  balance: Balance;
  config: {
    defaultBetLevel: number;
    betLevels?: number[];
    jurisdiction?: { disabledTurbo?: boolean; disabledAutoplay?: boolean };
  };
  round?: Round | null;
}

export interface Played {
  balance: Balance;
  round: Round;
}

export class Server {
  private readonly send: Send;

  constructor(private readonly options: Options) {
    this.send = connect(options);
  }

  async authenticate(): Promise<Opening> {
    const { sessionID, language } = this.options;
    return (await this.send('authenticate', { sessionID, language })) as Opening;
  }

  async play(amount: number): Promise<Played> {
    return (await this.send('play', { sessionID: this.options.sessionID, amount, mode: 'base' })) as Played;
  }

  /** Gives the balance with the win in it. */
  async endRound(): Promise<number> {
    const { balance } = (await this.send('end-round', { sessionID: this.options.sessionID })) as { balance: Balance };
    return balance.amount;
  }
}
