// The game's colours, lettering and buttons.
import { Container, Graphics, Text } from 'pixi.js';
import type { Money } from 'reelcheck';

export const WIDTH = 480;
export const HEIGHT = 400;

export const NIGHT = 0x140a24;
export const VELVET = 0x2c1650;
export const GOLD = 0xffc94a;
export const CREAM = 0xfff6e0;
export const LILAC = 0xb9a3e3;
export const RED = 0xe2263c;

export function money(amount: Money): string {
  return (amount / 100).toFixed(2).replace(/\B(?=(\d{3})+\.)/g, ',');
}

/** Text that is centred on a point. */
export function label(text: string, x: number, y: number, fontSize: number, fill = CREAM): Text {
  const fontFamily = ['Trebuchet MS', 'Verdana', 'sans-serif'];
  return new Text({ text, x, y, anchor: 0.5, style: { fontFamily, fontSize, fontWeight: 'bold', fill, align: 'center' } });
}

export function notice(text: string): Container {
  return label(text, WIDTH / 2, HEIGHT / 2, 18, LILAC);
}

export function clickable<T extends Container>(view: T, onPress: () => void): T {
  view.eventMode = 'static';
  view.cursor = 'pointer';
  view.on('pointertap', onPress);
  return view;
}

export function button(text: string, x: number, y: number, width: number, colour: number): Container {
  const face = new Graphics()
    .roundRect(-width / 2, -22, width, 44, 22)
    .fill(colour)
    .stroke({ color: GOLD, width: 2 })
    .roundRect(10 - width / 2, -18, width - 20, 16, 8)
    .fill({ color: 0xffffff, alpha: 0.16 });
  return new Container({ x, y, children: [face, label(text, 0, 0, 18)] });
}
