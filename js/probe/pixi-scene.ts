/** The parts of a PixiJS container that say whether it is seen, and what it reads. */
export interface SceneNode {
  visible: boolean;
  renderable?: boolean;
  alpha: number;
  text?: unknown;
  children?: SceneNode[];
  onRender?: unknown;
}

type RenderRequest = SceneNode | { container: SceneNode; target?: unknown };

export interface Renderer {
  lastObjectRendered?: SceneNode;
  render(request: RenderRequest, ...rest: unknown[]): void;
}

/** Rendering now and then lets PixiJS free what has been destroyed, and lets a scene that cannot be rendered throw. */
const MOST_LEFT_OUT = 15;

/** PixiJS 8 calls this global for each renderer that it makes, in production builds too. */
export function onPixiRenderer(take: (renderer: Renderer) => void): void {
  Object.assign(globalThis, { __PIXI_RENDERER_INIT__: take });
}

/** Preparing a frame is most of what a PixiJS game costs, so most of those that nobody sees are left out. */
export function renderSparingly(renderer: Renderer, isDrawing: () => boolean): void {
  const render = renderer.render.bind(renderer);
  let leftOut = 0;
  let needsEachFrame = true;

  const renderScene = (scene: SceneNode, request: RenderRequest): void => {
    leftOut = 0;
    needsEachFrame = hasRenderCallback(scene);
    render(request);
  };
  renderer.render = (request, ...rest) => {
    const scene = 'container' in request ? request.container : request;
    const isForTexture = rest.length > 0 || ('target' in request && Boolean(request.target));
    if (isForTexture || scene !== renderer.lastObjectRendered) render(request, ...rest);
    else if (needsEachFrame || isDrawing() || leftOut >= MOST_LEFT_OUT) renderScene(scene, request);
    else leftOut += 1;
  };

  // PixiJS finds what was clicked by where it was last rendered.
  const catchUp = (): void => {
    const scene = renderer.lastObjectRendered;
    if (scene && leftOut > 0) renderScene(scene, scene);
  };
  for (const type of ['pointerover', 'pointermove', 'pointerdown', 'pointerup']) addEventListener(type, catchUp, true);
}

/** A game may move things in such a callback. */
function hasRenderCallback(node: SceneNode): boolean {
  return Boolean(node.onRender) || (node.children ?? []).some(hasRenderCallback);
}
