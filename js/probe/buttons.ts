import { roots } from '../driver/shadow-roots.js';
import { isDrawn } from './dom-texts.js';

const BUTTONS = 'button, [role="button"], input[type="button"], input[type="submit"], [onclick]';
const GOES_ON = /\b(continue|start|play|ok|okay|close|tap|press|click|collect|dismiss|got it|begin|enter|resume|retry|accept|yes)\b|^[×✕x]$/i;

/** Finds the button that a splash screen, a popup or an error message waits for. */
export class Buttons {
  /** The labels of those that were there when the game last took a bet. They are its own controls. */
  #controls: Set<string> | undefined;

  noteControls(): void {
    this.#controls = new Set(drawn(BUTTONS).map(identity));
  }

  /** Until the game's controls are known, only a button that says so is taken to lead on. */
  leadingOn(): Element | undefined {
    const others = drawn(BUTTONS).filter((button) => !this.#controls?.has(identity(button)) && takesClicks(button));
    return others.find((button) => GOES_ON.test(label(button))) ?? (this.#controls ? others[0] : undefined);
  }
}

export function drawn(selector: string): Element[] {
  return roots()
    .flatMap((root) => Array.from(root.querySelectorAll(selector)))
    .filter(isDrawn);
}

function label(button: Element): string {
  const text = button instanceof HTMLInputElement ? button.value : button.textContent;
  return `${text} ${button.getAttribute('aria-label') ?? ''}`.trim();
}

/** One button is often both Spin and Stop, and a framework may make it anew, so it is known by its id or its place. */
function identity(button: Element): string {
  const { x, y, width, height } = button.getBoundingClientRect();
  return button.id || [x + width / 2, y + height / 2].map((middle) => Math.round(middle / 24)).join();
}

export function takesClicks(button: Element): boolean {
  const { x, y, width, height } = button.getBoundingClientRect();
  const root = button.getRootNode() as Document | ShadowRoot;
  return !button.matches(':disabled') && button.contains(root.elementFromPoint(x + width / 2, y + height / 2));
}
