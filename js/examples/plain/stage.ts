// What is on the screen now, drawn whenever it changes.
import { CanvasScreen } from './canvas-screen.js';
import { DomScreen } from './dom-screen.js';
import { cssLanding, timedLanding } from './landing.js';
import type { Options } from './options.js';
import { byId } from './page.js';
import { Reels } from './reels.js';
import type { Opening } from './server.js';
import type { Screen, View } from './view.js';
import { WinMeter } from './win-meter.js';

const MILLIONTHS = 1_000_000;

export class Stage {
  readonly reels: Reels;
  readonly win = new WinMeter();
  balance: number;
  bet: number;
  caption = '';
  isTurbo = false;
  private readonly money: Intl.NumberFormat;
  private readonly screen: Screen;
  private drawn = '';

  constructor({ bug, locale, motion, screen }: Options, { balance, config }: Opening) {
    this.balance = balance.amount;
    this.bet = config.defaultBetLevel;
    const currency = bug === 'always-dollars' ? 'USD' : balance.currency;
    this.money = new Intl.NumberFormat(locale, { style: 'currency', currency });
    this.reels = new Reels(motion === 'css' ? cssLanding() : timedLanding(), bug);
    this.screen = screen === 'canvas' ? new CanvasScreen(byId('screen')) : new DomScreen(byId('screen'));
    addEventListener('resize', () => (this.drawn = ''));
  }

  drawEachFrame(): void {
    const view = this.view(performance.now());
    const description = JSON.stringify(view);
    if (description !== this.drawn) this.screen.draw(view);
    this.drawn = description;
    requestAnimationFrame(() => this.drawEachFrame());
  }

  private view(now: number): View {
    const format = (amount: number): string => this.money.format(amount / MILLIONTHS);
    return {
      caption: this.caption,
      reels: this.reels.view(now),
      meters: { BALANCE: format(this.balance), BET: format(this.bet), WIN: format(this.win.shown(now)) },
    };
  }
}
