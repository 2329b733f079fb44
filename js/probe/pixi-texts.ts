import type { TextTest } from './dom-texts.js';
import type { Renderer, SceneNode } from './pixi-scene.js';

const FAINTEST = 0.05;

/** The texts of this kind in the scenes that were rendered last. */
export function pixiTexts(renderers: readonly Renderer[], isWanted: TextTest): string[] {
  const texts: string[] = [];
  const read = (node: SceneNode, outerAlpha: number) => {
    const alpha = outerAlpha * node.alpha;
    if (!node.visible || node.renderable === false || alpha < FAINTEST) return;
    if (typeof node.text === 'string' && isWanted(node.text)) texts.push(node.text);
    for (const child of node.children ?? []) read(child, alpha);
  };
  for (const { lastObjectRendered } of renderers) if (lastObjectRendered) read(lastObjectRendered, 1);
  return texts;
}
