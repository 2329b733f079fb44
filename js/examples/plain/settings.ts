// What the player sets with the keys: T for turbo, A for autoplay, and the up arrow for the next bet.
import type { Bug } from './bugs.js';
import type { Opening } from './server.js';
import type { Stage } from './stage.js';

const AUTOPLAY_KEY = 'autoplay';

export class Settings {
  isAutoplaying: boolean;

  constructor(
    private readonly config: Opening['config'],
    private readonly stage: Stage,
    private readonly bug: Bug | null,
  ) {
    this.isAutoplaying = bug === 'autoplay-survives-reload' && window.name === AUTOPLAY_KEY;
    window.name = '';
  }

  /** What the next request carries. */
  get bet(): number {
    return this.bug === 'bets-opening-amount' ? this.config.defaultBetLevel : this.stage.bet;
  }

  take(code: string, isInRound: boolean): void {
    const { stage } = this;
    const { betLevels = [], jurisdiction } = this.config;
    if (code === 'KeyT' && !jurisdiction?.disabledTurbo) stage.isTurbo = !stage.isTurbo;
    if (code === 'KeyA' && !jurisdiction?.disabledAutoplay) {
      this.isAutoplaying = !this.isAutoplaying;
      window.name = this.isAutoplaying ? AUTOPLAY_KEY : '';
    }
    if (code === 'ArrowUp' && (!isInRound || this.bug === 'raises-bet-in-round')) {
      stage.bet = betLevels.find((level) => level > stage.bet) ?? stage.bet;
    }
  }
}
