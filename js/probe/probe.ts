import { describeError, onPageError } from '../driver/page-errors.js';
import { promisesSettled, realNow, realSleep } from '../driver/real.js';
import { settings } from '../driver/settings.js';
import { keepShadowRoots } from '../driver/shadow-roots.js';
import { PageTime } from '../driver/time.js';
import type { ProbePort } from '../src/driven.js';
import { Buttons, drawn, takesClicks } from './buttons.js';
import { canvasTexts, installCanvasTexts } from './canvas-texts.js';
import { domTexts, hasDigit, hasWords, type TextTest } from './dom-texts.js';
import { FailureNotice } from './failure-notice.js';
import { installFetch } from './fetch.js';
import type { Happening, Turn, TurnResult } from './messages.js';
import { onPixiRenderer, renderSparingly, type Renderer } from './pixi-scene.js';
import { pixiTexts } from './pixi-texts.js';
import { installSockets } from './socket.js';
import { WebGlSwitch } from './webgl.js';
import { Wire } from './wire.js';
import { installXhr } from './xhr.js';

const FRAME_MS = 32;
/** A turn ends early after this much real time, so that a slow page is not taken for one that hangs. */
const LONGEST_TURN_MS = 2000;
const LONGEST_TEXT = 120;
/** Autoplay rules and missing sound files say nothing of a game's presentation. */
const MEDIA_ERROR = /^"(NotAllowedError|NotSupportedError|EncodingError|AbortError: The play)/;

/** Observes one frame of a page that knows nothing of reelcheck, and keeps its clock. */
export class Probe implements ProbePort {
  readonly #time: PageTime | undefined;
  readonly #wire = new Wire((happening) => this.#note(happening));
  readonly #webGl = new WebGlSwitch();
  readonly #buttons = new Buttons();
  readonly #renderers: Renderer[] = [];
  readonly #failureNotice = new FailureNotice(() => this.#texts(hasWords));
  #happenings: { at: number; happening: Happening }[] = [];
  #hasRequest = false;
  #lastTexts = '[]';

  constructor() {
    if (settings.isWatched) {
      keepShadowRoots();
      for (const type of ['keydown', 'pointerdown']) addEventListener(type, () => this.#note({ type: 'press' }), true);
    } else {
      this.#time = new PageTime(0, this.#onError, FRAME_MS * 1000);
      this.#time.install();
      this.#webGl.install();
      this.#failureNotice.install();
      navigator.sendBeacon = () => true;
    }
    for (const install of [installFetch, installXhr, installSockets]) install(this.#wire);
    installCanvasTexts();
    onPixiRenderer((renderer) => {
      this.#renderers.push(renderer);
      if (this.#time) renderSparingly(renderer, () => this.#webGl.isDrawing);
    });
    onPageError(this.#onError);
  }

  /** Delivers the replies, and lets the page run until the time is up or it sends a request. */
  async play({ ms, replies }: Turn): Promise<TurnResult> {
    const [began, realEnd] = [this.#now(), realNow() + LONGEST_TURN_MS];
    if (replies.some(({ type }) => type === 'fail')) this.#failureNotice.connectionFailed();
    for (const reply of replies) this.#wire.deliver(reply);
    await promisesSettled();
    while (!this.#hasRequest && this.#now() < began + ms && realNow() < realEnd) {
      await this.#playFrame(began + ms);
      this.#readTexts();
    }
    if (this.#hasRequest) this.#readTexts();
    this.#hasRequest = false;
    const happenings = this.#happenings.splice(0).map(({ at, happening }) => ({ ...happening, ms: Math.max(0, at - began) }));
    return { ms: this.#now() - began, happenings };
  }

  log(event: object): void {
    this.#note({ type: 'log', event });
  }

  putDateAhead(ms: number): void {
    if (this.#time) this.#time.dateShiftMs += ms;
  }

  setDrawing(isDrawing: boolean): void {
    this.#webGl.isDrawing = isDrawing;
  }

  /** Has keys come to this frame. A button that kept the focus from a click would take the space bar for itself. */
  takeKeys(): void {
    const focused = document.activeElement;
    if (focused instanceof HTMLButtonElement || focused instanceof HTMLIFrameElement) focused.blur();
    window.focus();
  }

  hasSaidNothingOfFailure(): boolean {
    return this.#failureNotice.isMissing;
  }

  noteControls(): void {
    this.#buttons.noteControls();
  }

  buttonLeadingOn(): Element | undefined {
    return this.#buttons.leadingOn();
  }

  /** A menu may be on the page twice, with one copy under the other. */
  element(selector: string): Element | undefined {
    const matches = drawn(selector);
    return matches.find(takesClicks) ?? matches[0];
  }

  #now(): number {
    return this.#time ? this.#time.now / 1000 : realNow();
  }

  async #playFrame(latest: number): Promise<void> {
    const time = this.#time;
    if (!time) return realSleep(FRAME_MS);
    const end = Math.round(Math.min(latest, (Math.floor(this.#now() / FRAME_MS) + 1) * FRAME_MS) * 1000);
    do {
      time.moveTo(Math.min(end, time.nextTimer ?? end));
      await time.fireDue();
    } while (time.now < end && !this.#hasRequest);
  }

  #texts(isWanted: TextTest): string[] {
    return [...domTexts(isWanted), ...canvasTexts(isWanted), ...pixiTexts(this.#renderers, isWanted)];
  }

  #readTexts(): void {
    this.#failureNotice.look();
    const all = this.#texts(hasDigit).map((text) => text.replace(/[ \t\r\n]+/g, ' ').trim());
    const texts = [...new Set(all)].filter((text) => text.length <= LONGEST_TEXT).map(wellFormed).sort();
    if (JSON.stringify(texts) === this.#lastTexts) return;
    this.#lastTexts = JSON.stringify(texts);
    this.#note({ type: 'texts', texts });
  }

  #note(happening: Happening): void {
    if (happening.type === 'request') this.#hasRequest = true;
    this.#happenings.push({ at: this.#now(), happening });
  }

  readonly #onError = (error: unknown): void => {
    const message = wellFormed(describeError(error));
    if (!MEDIA_ERROR.test(message)) this.#note({ type: 'error', message });
  };
}

/** Half of a surrogate pair, which a text that is typed out letter by letter can end on, is not UTF-8. */
function wellFormed(text: string): string {
  return text.replace(/\p{Surrogate}/gu, '\uFFFD');
}
