/** A meter whose figure changes says nothing new. */
function lettersOf(text: string): string {
  return text.replace(/\P{L}/gu, '');
}

/** Watches whether the player is told anything after a connection has failed. */
export class FailureNotice {
  /** The words that were on screen at the latest failure, until others come. */
  #before: Set<string> | undefined;

  constructor(private readonly wordsOnScreen: () => string[]) {}

  install(): void {
    for (const name of ['alert', 'confirm'] as const) {
      const show = window[name].bind(window);
      Reflect.set(window, name, (message?: string) => {
        this.#before = undefined;
        return show(message);
      });
    }
  }

  connectionFailed(): void {
    this.#before = new Set(this.wordsOnScreen().map(lettersOf));
  }

  look(): void {
    const before = this.#before;
    if (before && this.wordsOnScreen().some((words) => !before.has(lettersOf(words)))) this.#before = undefined;
  }

  get isMissing(): boolean {
    return this.#before !== undefined;
  }
}
