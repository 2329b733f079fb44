// The symbols, each drawn about its centre within 72 pixels.
import { GraphicsContext } from 'pixi.js';
import { GOLD, LILAC, RED } from './widgets.js';

const LEAF = 0x3c9e47;
const SHINE = { color: 0xffffff, alpha: 0.45 };

function ball(art: GraphicsContext, x: number, y: number, radius: number, colour: number): GraphicsContext {
  art.circle(x, y, radius).fill(colour).stroke({ color: 0x000000, alpha: 0.3, width: 1.5 });
  return art.circle(x - radius * 0.35, y - radius * 0.35, radius * 0.22).fill(SHINE);
}

function leaf(art: GraphicsContext, x: number, y: number): GraphicsContext {
  return art.moveTo(x, y).quadraticCurveTo(x + 6, y - 14, x + 20, y - 7).quadraticCurveTo(x + 12, y + 5, x, y).fill(LEAF);
}

const DRAWINGS: Partial<Record<string, (art: GraphicsContext) => unknown>> = {
  CHERRY(art) {
    art.moveTo(-14, 6).quadraticCurveTo(-10, -16, 4, -24).quadraticCurveTo(14, -8, 14, 8).stroke({ color: LEAF, width: 3 });
    ball(art, -14, 12, 14, 0xc4122f);
    leaf(ball(art, 14, 16, 14, RED), 4, -24);
  },
  LEMON(art) {
    art.ellipse(0, 0, 34, 7).fill(0xe6bb0c).ellipse(0, 0, 28, 21).fill(0xffe03a).stroke({ color: 0xd9ab08, width: 2 });
    art.ellipse(-9, -9, 9, 4).fill(SHINE);
  },
  ORANGE: (art) => leaf(ball(art, 0, 4, 25, 0xff8c1a), 0, -20),
  PLUM(art) {
    leaf(ball(art, 0, 4, 24, 0x4b47c4), 0, -20);
    art.moveTo(2, -18).quadraticCurveTo(16, 4, 4, 26).stroke({ color: 0x2f2b8c, width: 2 });
  },
  GRAPE(art) {
    for (const [row, count] of [3, 4, 3, 2, 1].entries()) {
      for (let i = 0; i < count; i++) ball(art, (i - (count - 1) / 2) * 13, row * 10 - 15, 8, 0x9a3fd0);
    }
    leaf(art, 0, -22);
  },
  MELON(art) {
    for (const [radius, colour] of [[33, LEAF], [28, 0xeaf7d0], [25, 0xf5475b]] as const) {
      art.moveTo(radius, -14).arc(0, -14, radius, 0, Math.PI).closePath().fill(colour);
    }
    for (const x of [-14, -5, 5, 14]) art.ellipse(x, 2 - Math.abs(x) / 2, 1.6, 3).fill(0x33131a);
  },
  BELL(art) {
    art.circle(0, 23, 7).circle(0, -27, 4).fill(0xb97a0e);
    art.moveTo(-28, 21).quadraticCurveTo(-18, 10, -18, -6).bezierCurveTo(-18, -32, 18, -32, 18, -6);
    art.quadraticCurveTo(18, 10, 28, 21).closePath().fill(GOLD).stroke({ color: 0xb97a0e, width: 2 });
    art.ellipse(-8, -7, 3, 10).fill(SHINE);
  },
  SEVEN(art) {
    art.moveTo(-24, -28).lineTo(25, -28).lineTo(25, -16).quadraticCurveTo(6, 4, 5, 29).lineTo(-15, 29);
    art.quadraticCurveTo(-12, 4, 6, -13).lineTo(-24, -13).closePath();
    art.fill(RED).stroke({ color: 0xe0a010, width: 3, join: 'round' });
  },
};

const drawn = new Map<string, GraphicsContext>();

/** A symbol with no drawing of its own is a star. */
export function artOf(symbol: string): GraphicsContext {
  let art = drawn.get(symbol);
  if (!art) {
    art = new GraphicsContext();
    if (DRAWINGS[symbol]) DRAWINGS[symbol](art);
    else art.star(0, 0, 5, 28).fill(LILAC);
    drawn.set(symbol, art);
  }
  return art;
}
