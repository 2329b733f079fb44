// The whole screen. It draws each event that it is given, and decides nothing.
import { gsap } from 'gsap';
import { Container, Graphics } from 'pixi.js';
import type { ClientEvent, Game, Hooks, Money, Phase } from 'reelcheck';
import { Reels } from './reels.js';
import { BET } from './server.js';
import { CREAM, GOLD, HEIGHT, LILAC, NIGHT, RED, VELVET, WIDTH, button, clickable, label, money } from './widgets.js';

const MIDDLE = WIDTH / 2;
const TEAL = 0x12b5a5;

export class Stage {
  readonly view = new Container();
  readonly reels: Reels;
  /** The figure in the wallet. */
  balance: Money = 0;
  private readonly wallet = label('', 76, 376, 18);
  private readonly message = label('Press Spin, or Space', MIDDLE, 324, 17, LILAC);
  private readonly spin = button('SPIN', 400, 368, 120, RED);
  private readonly popup = new Container({ x: MIDDLE, y: 177, visible: false });
  private readonly tier = label('', 0, -42, 26, GOLD);
  private readonly award = label('', 0, 4, 40);

  constructor(game: Game, inputs: Hooks) {
    this.reels = new Reels(game);
    const card = new Graphics().roundRect(-150, -80, 300, 160, 18).fill({ color: VELVET, alpha: 0.96 });
    card.stroke({ color: GOLD, width: 4 });
    this.popup.addChild(card, this.tier, this.award, label('Click to collect', 0, 52, 14, LILAC));
    this.view.addChild(
      cabinet(),
      label('S E V E N S', MIDDLE, 25, 28, GOLD),
      this.reels.view,
      this.message,
      label('BALANCE', 76, 356, 11, LILAC),
      this.wallet,
      label('BET', 182, 356, 11, LILAC),
      label(money(BET), 182, 376, 18),
      clickable(button('SKIP', 284, 368, 88, VELVET), () => inputs.pressSkip()),
      clickable(this.spin, () => inputs.pressSpin()),
      clickable(this.popup, () => inputs.closePopup()),
    );
  }

  draw(event: ClientEvent): void {
    switch (event.type) {
      case 'wager':
        this.say('Good luck', LILAC);
        break;
      case 'reconcile':
        this.say('Checking your round', LILAC);
        break;
      case 'spinButton':
        this.spin.alpha = event.enabled ? 1 : 0.3;
        if (event.enabled && this.message.text === '') this.say('Press Spin, or Space', LILAC);
        break;
      case 'cellsSpin':
        this.reels.spin(event.cells);
        break;
      case 'cellsLand':
        this.reels.land(event.cells, event.symbols);
        this.say('');
        break;
      case 'phaseStart':
        this.start(event);
        break;
      case 'phaseEnd':
        this.reels.unmark();
        this.popup.visible = false;
        if (event.phase !== 'total') this.say('');
        break;
      case 'balance':
        this.balance = event.amount;
        this.wallet.text = money(event.amount);
        break;
    }
  }

  private start(phase: Phase): void {
    switch (phase.phase) {
      case 'anticipation':
        this.reels.mark(phase.cells, RED);
        this.say('One more SEVEN…', GOLD);
        break;
      case 'miss':
        this.say('No jackpot', LILAC);
        break;
      case 'count':
        this.reels.mark(phase.cells ?? [], GOLD);
        this.say(`${phase.count} SEVENS`, GOLD);
        break;
      case 'line':
        this.reels.mark(phase.cells ?? [], TEAL, true);
        this.say(`Line ${phase.lineId} pays ${money(phase.award)}`);
        break;
      case 'jackpot':
        this.tier.text = `${phase.tier.toUpperCase()} JACKPOT`;
        this.award.text = money(phase.award);
        this.popup.visible = true;
        grow(this.popup);
        break;
      case 'total':
        this.say(`TOTAL WIN ${money(phase.amount)}`, GOLD);
        grow(this.message);
        break;
      case 'failure':
        this.say('This round cannot be shown yet', RED);
        break;
    }
  }

  private say(text: string, colour = CREAM): void {
    this.message.text = text;
    this.message.style.fill = colour;
  }
}

function grow(view: Container): void {
  gsap.fromTo(view.scale, { x: 0.7, y: 0.7 }, { x: 1, y: 1, duration: 0.35, ease: 'back.out(2)' });
}

function cabinet(): Graphics {
  const art = new Graphics().rect(0, 0, WIDTH, 340).fill(VELVET).rect(0, 340, WIDTH, HEIGHT - 340).fill(NIGHT);
  for (const x of [34, WIDTH - 34]) {
    for (let bulb = 0; bulb < 8; bulb++) {
      const [y, color] = [65 + bulb * 32, bulb % 2 === 0 ? GOLD : RED];
      art.circle(x, y, 11).fill({ color, alpha: 0.18 }).circle(x, y, 5).fill(color);
    }
  }
  return art;
}
