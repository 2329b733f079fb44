// The grid: its symbols, their motion, and the marks that go over them.
import { gsap } from 'gsap';
import { Container, Graphics } from 'pixi.js';
import type { Cell, Game } from 'reelcheck';
import { allCells } from '../evidence.js';
import { artOf } from './symbols.js';
import { CREAM, GOLD, NIGHT } from './widgets.js';

const AREA = { x: 72, y: 54, width: 336, height: 246 };

interface Pane {
  symbol: string;
  face: Graphics;
  /** What passes by while the cell spins. */
  blur: Graphics;
}

export class Reels {
  readonly view = new Container({ x: AREA.x, y: AREA.y });
  private readonly marks = new Graphics();
  private readonly panes: Pane[];
  private readonly width: number;
  private readonly height: number;

  constructor(private readonly game: Game) {
    this.width = AREA.width / game.reels;
    this.height = AREA.height / game.rows;
    const frame = new Graphics().roundRect(-6, -6, AREA.width + 12, AREA.height + 12, 14);
    this.view.addChild(frame.fill(NIGHT).stroke({ color: GOLD, width: 3 }));
    this.panes = allCells(game).map((cell) => this.addPane(cell));
    this.view.addChild(this.marks);
  }

  /** The last symbol to have landed in each cell, reel by reel. */
  get symbols(): string[] {
    return this.panes.map(({ symbol }) => symbol);
  }

  set(symbols: readonly string[]): void {
    for (const [i, pane] of this.panes.entries()) this.rest(pane, symbols[i] ?? '');
  }

  spin(cells: readonly Cell[]): void {
    const { symbols } = this.game;
    for (const cell of cells) {
      const pane = this.paneAt(cell);
      if (!pane) continue;
      const { face, blur } = pane;
      const change = () => {
        blur.context = artOf(symbols[Math.floor(Math.random() * symbols.length)]?.name ?? '');
      };
      change();
      face.visible = false;
      blur.visible = true;
      const fall = { y: this.height * 0.7, duration: 0.13 + cell[0] * 0.01, ease: 'none', repeat: -1, onRepeat: change };
      gsap.fromTo(blur, { y: -fall.y }, fall);
    }
  }

  land(cells: readonly Cell[], symbols: readonly string[]): void {
    for (const [i, cell] of cells.entries()) {
      const pane = this.paneAt(cell);
      if (!pane) continue;
      this.rest(pane, symbols[i] ?? '');
      gsap.fromTo(pane.face, { y: -10 }, { y: 0, duration: 0.25, ease: 'back.out(3)' });
    }
  }

  /** Rings some cells, and joins them if they are a line. */
  mark(cells: readonly Cell[], color: number, joined = false): void {
    const { marks, width, height } = this;
    this.unmark();
    for (const [reel, row] of cells) {
      marks.roundRect(reel * width + 3, row * height + 3, width - 6, height - 6, 9).stroke({ color, width: 5 });
    }
    if (joined && cells.length > 1) {
      const points = cells.map(([reel, row]) => ({ x: (reel + 0.5) * width, y: (row + 0.5) * height }));
      marks.poly(points, false).stroke({ color, width: 6, alpha: 0.7, cap: 'round', join: 'round' });
    }
    gsap.fromTo(marks, { alpha: 1 }, { alpha: 0.6, duration: 0.3, repeat: -1, yoyo: true });
  }

  unmark(): void {
    gsap.killTweensOf(this.marks);
    this.marks.clear();
  }

  private rest(pane: Pane, symbol: string): void {
    gsap.killTweensOf([pane.face, pane.blur]);
    pane.symbol = symbol;
    pane.face.context = artOf(symbol);
    pane.face.visible = true;
    pane.blur.visible = false;
  }

  private paneAt([reel, row]: Cell): Pane | undefined {
    return this.panes[reel * this.game.rows + row];
  }

  private addPane([reel, row]: Cell): Pane {
    const { width, height } = this;
    const tile = () => new Graphics().roundRect(2 - width / 2, 2 - height / 2, width - 4, height - 4, 9).fill(CREAM);
    const scale = Math.min(width, height) / 80;
    const face = new Graphics({ context: artOf(''), scale });
    const blur = new Graphics({ context: artOf(''), scale: { x: scale * 0.9, y: scale * 1.5 }, alpha: 0.35 });
    const mask = tile();
    const at = { x: (reel + 0.5) * width, y: (row + 0.5) * height };
    this.view.addChild(new Container({ ...at, children: [tile(), face, blur, mask] }));
    blur.mask = mask;
    return { symbol: '', face, blur };
  }
}
