// The live server's routes.
import type { Game, Money } from 'reelcheck';

export const BET = 100;
const TIMEOUT_MS = 5000;

export interface Opening {
  game: Game;
  balance: Money;
}

export type Answer = { receipt: unknown } | { refused: string };

export class Server {
  readonly address: string;

  constructor(address: string) {
    this.address = address.replace(/\/+$/, '');
  }

  get events(): string {
    return `${this.address.replace(/^http/, 'ws')}/events`;
  }

  async opening(): Promise<Opening> {
    const game = (await this.get('game')) as Game;
    const { balance } = (await this.get('wallet')) as { balance: Money };
    return { game, balance };
  }

  /** Gives nothing if no answer comes. The bet may have been taken even so. */
  async ask(route: 'wager' | 'reconcile'): Promise<Answer | undefined> {
    try {
      const response = await fetch(`${this.address}/${route}`, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify(route === 'wager' ? { bet: BET } : {}),
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      if (response.status === 409) return (await response.json()) as { refused: string };
      return response.ok ? { receipt: (await response.json()) as unknown } : undefined;
    } catch {
      return undefined;
    }
  }

  private async get(route: string): Promise<unknown> {
    const response = await fetch(`${this.address}/${route}`);
    if (!response.ok) throw new Error(`The server answered ${response.status} for ${route}.`);
    return response.json();
  }
}
