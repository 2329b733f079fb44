import { Container, autoDetectRenderer, type Renderer } from 'pixi.js';
import 'pixi.js/events';
import { HEIGHT, NIGHT, WIDTH } from './widgets.js';

/** Puts a view on the page's canvas. The renderer is made for the first paint, which a driven page may never need. */
export class Painter {
  private readonly root = new Container();
  private renderer: Promise<Renderer> | undefined;

  show(view: Container): void {
    for (const old of this.root.removeChildren()) old.destroy({ children: true });
    this.root.addChild(view);
  }

  async paint(): Promise<void> {
    this.renderer ??= autoDetectRenderer({
      canvas: document.querySelector('canvas') ?? undefined,
      width: WIDTH,
      height: HEIGHT,
      background: NIGHT,
      antialias: true,
      autoDensity: true,
      resolution: devicePixelRatio,
    });
    (await this.renderer).render(this.root);
  }
}
