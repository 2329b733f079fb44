import type { Mistake } from './mistakes.js';

/** Mistakes in the examples' info modal. */
export const MODAL_MISTAKES: Mistake[] = [
  {
    name: 'tab-keeps-page',
    file: 'modal',
    find: 'this.tabNamed(click.tab), 1',
    put: 'this.tabNamed(click.tab), page',
    rules: ['info/tab-change'],
  },
  {
    name: 'next-arrow-on-last-page',
    file: 'modal',
    find: 'next: page < tab.pages',
    put: 'next: page <= tab.pages',
    rules: ['info/arrows'],
  },
  {
    name: 'panel-closes',
    file: 'modal',
    find: "click.target === 'outside'",
    put: "click.target === 'outside' || click.target === 'panel'",
    rules: ['info/closing'],
  },
];
