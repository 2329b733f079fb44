import type { InfoClick } from './events.js';

/** A click's own fields, out of an object that may have more. */
export function clickOf(click: InfoClick): InfoClick {
  if (click.target === 'tab') return { target: 'tab', tab: click.tab };
  if (click.target === 'dot') return { target: 'dot', page: click.page };
  return { target: click.target };
}
