import { hasDigit, hasWords, isDrawn, type TextTest } from './dom-texts.js';

type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;
type Area = [x: number, y: number, width: number, height: number];

/** A text, at a point of its canvas. */
interface Painted {
  text: string;
  x: number;
  y: number;
}

const FAINTEST = 0.05;
const LEAST_COVER_ALPHA = 0.6;
const MOST_ON_A_CANVAS = 200;

/** A text stays on its canvas until something is painted over it, since a game may paint only what has changed. */
const painted = new WeakMap<object, Painted[]>();

export function installCanvasTexts(): void {
  for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
    for (const name of ['fillText', 'strokeText']) after(prototype, name, paintText);
    after(prototype, 'clearRect', (context, args) => erase(context, args as Area));
    after(prototype, 'fillRect', (context, args) => {
      if (painted.has(context.canvas) && isOpaque(context)) erase(context, args as Area);
    });
    after(prototype, 'drawImage', paintImage);
    after(prototype, 'reset', (context) => painted.delete(context.canvas));
  }
  for (const side of ['width', 'height']) {
    const real = Object.getOwnPropertyDescriptor(HTMLCanvasElement.prototype, side);
    Object.defineProperty(HTMLCanvasElement.prototype, side, {
      ...real,
      set(this: HTMLCanvasElement, value: unknown) {
        painted.delete(this);
        real?.set?.call(this, value);
      },
    });
  }
}

/** The texts of this kind that stand on the page's 2D canvases. */
export function canvasTexts(isWanted: TextTest): string[] {
  const canvases = Array.from(document.getElementsByTagName('canvas')).filter((canvas) => painted.has(canvas) && isDrawn(canvas));
  return canvases.flatMap((canvas) => painted.get(canvas) ?? []).map(({ text }) => text).filter(isWanted);
}

function after(prototype: object, name: string, see: (context: Context, args: unknown[]) => unknown): void {
  const real = Reflect.get(prototype, name) as (this: Context, ...args: unknown[]) => void;
  Reflect.set(prototype, name, function (this: Context, ...args: unknown[]) {
    real.apply(this, args);
    see(this, args);
  });
}

function paintText(context: Context, [text, x, y]: unknown[]): void {
  if (hasDigit(String(text)) || hasWords(String(text))) add(context, [String(text)], Number(x), Number(y));
}

/** A canvas that is drawn on another takes its texts along. A picture covers what it is drawn over if it fills the canvas. */
function paintImage(context: Context, [source, ...numbers]: unknown[]): void {
  const copied = painted.get(source as object) ?? [];
  if (copied.length === 0 && !painted.has(context.canvas)) return;
  const size = source as { width: number; height: number };
  const area = (numbers.length === 2 ? [...numbers, size.width, size.height] : numbers.slice(-4)) as Area;
  const [left, top, right, bottom] = corners(context, area);
  const fills = left <= 0 && top <= 0 && right >= context.canvas.width && bottom >= context.canvas.height;
  if (fills && context.globalAlpha >= LEAST_COVER_ALPHA) painted.delete(context.canvas);
  if (copied.length > 0) add(context, copied.map(({ text }) => text), area[0] + area[2] / 2, area[1] + area[3] / 2);
}

function add(context: Context, texts: string[], x: number, y: number): void {
  if (context.globalAlpha < FAINTEST) return;
  const point = context.getTransform().transformPoint({ x, y });
  const others = (painted.get(context.canvas) ?? []).filter((old) => old.x !== point.x || old.y !== point.y);
  const added = texts.map((text) => ({ text, x: point.x, y: point.y }));
  painted.set(context.canvas, [...others, ...added].slice(-MOST_ON_A_CANVAS));
}

function erase(context: Context, area: Area): void {
  const texts = painted.get(context.canvas);
  if (!texts) return;
  const [left, top, right, bottom] = corners(context, area);
  const kept = texts.filter(({ x, y }) => x < left || x > right || y < top || y > bottom);
  if (kept.length > 0) painted.set(context.canvas, kept);
  else painted.delete(context.canvas);
}

function corners(context: Context, [x, y, width, height]: Area): [left: number, top: number, right: number, bottom: number] {
  const transform = context.getTransform();
  const [from, to] = [transform.transformPoint({ x, y }), transform.transformPoint({ x: x + width, y: y + height })];
  return [Math.min(from.x, to.x), Math.min(from.y, to.y), Math.max(from.x, to.x), Math.max(from.y, to.y)];
}

function isOpaque({ fillStyle, globalAlpha }: Context): boolean {
  const alpha = typeof fillStyle === 'string' ? /^rgba\(.*,(.*)\)$/.exec(fillStyle)?.[1] : undefined;
  return Number(alpha ?? '1') * globalAlpha >= LEAST_COVER_ALPHA;
}
