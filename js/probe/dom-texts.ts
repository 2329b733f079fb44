import { roots } from '../driver/shadow-roots.js';

const DIGIT = /\p{Nd}/u;
/** A figure may be cut into elements, for its cents or for each digit. A parent with no more text than this is read whole. */
const LONGEST_JOINED = 24;
/** What is fainter than this hides nothing. */
const LEAST_COVER_ALPHA = 0.6;

export function hasDigit(text: string): boolean {
  return DIGIT.test(text);
}

/** More than a symbol's letter, or the label of a button such as Stop. */
export function hasWords(text: string): boolean {
  return /\p{L}(?:.*?\p{L}){4}/su.test(text);
}

export type TextTest = (text: string) => boolean;

/** The texts of this kind that a player can see. */
export function domTexts(isWanted: TextTest): string[] {
  const texts: string[] = [];
  for (const root of roots()) {
    const parents = new Set<Element>();
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      if (node.parentElement && isWanted(node.nodeValue ?? '')) parents.add(node.parentElement);
    }
    const joined = new Set<Element>();
    for (const element of parents) {
      if (!isInSight(element, root)) continue;
      texts.push(ownText(element));
      if (element.childElementCount > 0) joined.add(element);
      if (element.parentElement && element.parentElement.childNodes.length > 1) joined.add(element.parentElement);
    }
    for (const element of joined) {
      const text = visibleText(element).trim();
      if (text.length <= LONGEST_JOINED) texts.push(text);
    }
    for (const field of Array.from(root.querySelectorAll('input'))) {
      if (field.type !== 'range' && isWanted(field.value) && isInSight(field, root)) texts.push(field.value);
    }
  }
  return texts;
}

function ownText(element: Element): string {
  return Array.from(element.childNodes, (node) => (node instanceof Text ? node.data : ' ')).join('');
}

function visibleText(node: Node): string {
  if (node instanceof Text) return node.data;
  return node instanceof Element && isDrawn(node) ? Array.from(node.childNodes, visibleText).join('') : '';
}

export function isDrawn(element: Element): boolean {
  return element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
}

export function isInSight(element: Element, root: Document | ShadowRoot): boolean {
  if (!isDrawn(element)) return false;
  const { x, y, width, height } = element.getBoundingClientRect();
  // Text for screen readers alone is cut to one pixel.
  if (width <= 1 && height <= 1) return false;
  // What cannot be clicked cannot be looked for either, and nor can what the player would scroll to.
  const stack = root.elementsFromPoint(x + width / 2, y + height / 2);
  const depth = stack.findIndex((other) => element.contains(other));
  return depth < 0 || !stack.slice(0, depth).some(hides);
}

function hides(element: Element): boolean {
  if (!isDrawn(element)) return false;
  const { backgroundColor, opacity } = getComputedStyle(element);
  const alpha = /^rgba\(.*,(.*)\)$/.exec(backgroundColor)?.[1] ?? '1';
  return Number(alpha) * Number(opacity) >= LEAST_COVER_ALPHA;
}
