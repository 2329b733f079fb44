import type { BonusState, InfoClick, InfoModal, Money, Receipt } from '../events.js';
import type { Game } from '../game.js';

/** What reelcheck sends to a client. */
export type Message = { t: number } & (
  | { type: 'reset'; game: Game; balance: Money; infoModal?: InfoModal }
  | { type: 'pressSpin' | 'pressBuy' | 'pressSkip' | 'closePopup' | 'reconnect' }
  | { type: 'tick'; until?: number }
  | { type: 'receipt'; receipt: Receipt }
  | { type: 'pressTile'; tile: number }
  | ({ type: 'pressInfo' } & InfoClick)
  | { type: 'bonusState'; state: BonusState }
  | { type: 'refused'; reason?: string }
  | { type: 'animationDone'; id: number }
);
