// Generated from js/probe by `npm run build:driver` in js/. Do not edit.
"use strict";
(() => {
  // driver/page-errors.ts
  var HARMLESS = /^ResizeObserver loop/;
  function onPageError(report) {
    addEventListener("error", (event) => {
      if (!HARMLESS.test(event.message)) report(event.error ?? event.message);
    });
    addEventListener("unhandledrejection", (event) => report(event.reason));
  }
  function describeError(error) {
    const text = textOf(error).replace(/\s+/g, " ").slice(0, 500);
    const where = error instanceof Error ? /^\s+(at .*)$/m.exec(error.stack ?? "")?.[1] : void 0;
    return `"${text}"${where ? ` ${where.replace(/\?\S*?(?=:\d+:\d+\)?$)/, "")}` : ""}`;
  }
  function textOf(error) {
    try {
      if (error instanceof Error) return String(error);
      if (typeof error === "string") return error;
      return typeof error === "object" ? JSON.stringify(error) : `a value of type ${typeof error}`;
    } catch {
      return "an object";
    }
  }

  // driver/real.ts
  var realNow = performance.now.bind(performance);
  var realTimeout = setTimeout.bind(globalThis);
  var realFrame = globalThis.requestAnimationFrame?.bind(globalThis);
  var LONGEST_FRAME_MS = 250;
  var channel = new MessageChannel();
  var waiting = [];
  channel.port1.onmessage = () => waiting.shift()?.();
  function realSleep(ms) {
    return new Promise((resolve) => realTimeout(resolve, ms));
  }
  function promisesSettled() {
    return new Promise((resolve) => {
      waiting.push(resolve);
      channel.port2.postMessage(null);
    });
  }
  function nextRendering() {
    return new Promise((resolve) => {
      realFrame?.(() => resolve());
      realTimeout(resolve, LONGEST_FRAME_MS);
    });
  }

  // driver/settings.ts
  var settings = {
    loadSeconds: 60,
    paths: [],
    isWatched: false,
    ...globalThis.__reelcheckSettings
  };

  // driver/shadow-roots.ts
  var shadowRoots = /* @__PURE__ */ new Set();
  function keepShadowRoots() {
    if (typeof Element === "undefined") return;
    const attach = Reflect.get(Element.prototype, "attachShadow");
    Element.prototype.attachShadow = function(options) {
      const root = attach.call(this, options);
      shadowRoots.add(root);
      return root;
    };
  }
  function roots() {
    if (typeof document === "undefined") return [];
    return [document, ...[...shadowRoots].filter((root) => root.isConnected)];
  }

  // src/client/abort.ts
  function installAbortTimeout(clock) {
    AbortSignal.timeout = (ms) => {
      const controller = new AbortController();
      clock().set(() => controller.abort(new DOMException("signal timed out", "TimeoutError")), ms, false);
      return controller.signal;
    };
  }

  // src/client/clock.ts
  var FRAME_US = 16e3;
  var LONGEST_DELAY_MS = 2 ** 31 - 1;
  var Timer = class {
    constructor(clock, id, callback, delay, kind) {
      this.clock = clock;
      this.id = id;
      this.callback = callback;
      this.delay = delay;
      this.kind = kind;
    }
    clock;
    id;
    callback;
    delay;
    kind;
    /** When it fires, in microseconds. */
    due = 0;
    ref() {
      return this;
    }
    unref() {
      return this;
    }
    hasRef() {
      return true;
    }
    refresh() {
      this.clock.restart(this);
      return this;
    }
    [Symbol.toPrimitive]() {
      return this.id;
    }
  };
  var Clock = class {
    constructor(frameUs = FRAME_US) {
      this.frameUs = frameUs;
    }
    frameUs;
    now = 0;
    /** By due time, and then by when they were set. */
    #queue = [];
    #lastId = 0;
    get nextDue() {
      return this.#queue[0]?.due;
    }
    /** A delay out of range is 1 ms, as in Node. That also keeps a chain of zero delays from stopping time. */
    set(callback, ms, repeats) {
      const asked = Number(ms);
      const delay = asked >= 1 && asked <= LONGEST_DELAY_MS ? Math.round(asked * 1e3) : 1e3;
      return this.#add(callback, delay, repeats ? "interval" : "timeout");
    }
    nextFrame(callback) {
      return this.#add(callback, this.frameUs, "frame");
    }
    clear(handle) {
      const index = handle instanceof Timer ? this.#queue.indexOf(handle) : this.#queue.findIndex(({ id }) => id === Number(handle));
      if (index >= 0) this.#queue.splice(index, 1);
    }
    restart(timer) {
      this.clear(timer);
      timer.due = this.now + timer.delay - (timer.kind === "frame" ? this.now % this.frameUs : 0);
      this.#queue.splice(this.#queue.findLastIndex(({ due }) => due <= timer.due) + 1, 0, timer);
    }
    /** Starts the wait of every pending timer over, in the order that they were set. */
    restartAll() {
      for (const timer of this.#queue.splice(0).sort((a, b) => a.id - b.id)) this.restart(timer);
    }
    /** Leaves only the intervals and the frames. */
    clearTimeouts() {
      for (const timer of this.#queue.filter(({ kind }) => kind === "timeout")) this.clear(timer);
    }
    /** Fires the first timer that is due, and says whether there was one. */
    fireOne() {
      const timer = this.#queue[0];
      if (!timer || timer.due > this.now) return false;
      this.#queue.shift();
      if (timer.kind === "interval") this.restart(timer);
      timer.callback();
      return true;
    }
    #add(callback, delay, kind) {
      const timer = new Timer(this, ++this.#lastId, callback, delay, kind);
      this.restart(timer);
      return timer;
    }
  };

  // src/client/date.ts
  var FIXED_EPOCH = Date.UTC(2024, 0, 1);
  function installDate(elapsedMs, epoch = FIXED_EPOCH) {
    const now = () => epoch + Math.floor(elapsedMs());
    Date.now = now;
    globalThis.Date = new Proxy(Date, {
      construct: (real, args, target) => Reflect.construct(real, args.length > 0 ? args : [now()], target),
      apply: (Real) => new Real(now()).toString()
    });
  }

  // src/client/idle.ts
  var IDLE_MS = 4;
  function idleDeadline() {
    let left = IDLE_MS;
    return { didTimeout: false, timeRemaining: () => Math.max(0, left -= 0.25) };
  }

  // src/client/random.ts
  var SEED = 24301;
  var state = SEED;
  function reseed() {
    state = SEED;
  }
  function random() {
    state = state + 1831565813 | 0;
    let bits = Math.imul(state ^ state >>> 15, state | 1);
    bits ^= bits + Math.imul(bits ^ bits >>> 7, bits | 61);
    return ((bits ^ bits >>> 14) >>> 0) / 2 ** 32;
  }

  // driver/animations.ts
  function running() {
    return roots().flatMap((root) => root.getAnimations()).filter((animation) => animation.playState === "running" && animation.playbackRate !== 0);
  }
  function timeLeft(animation) {
    const at = Number(animation.currentTime ?? 0);
    const end = Number(animation.effect?.getComputedTiming().endTime ?? 0);
    return (animation.playbackRate > 0 ? end - at : at) / Math.abs(animation.playbackRate);
  }
  function untilAnimationEnds() {
    const soonest = Math.min(...running().map(timeLeft));
    return Number.isFinite(soonest) ? soonest : void 0;
  }
  function advanceAnimations(ms) {
    let hasEnded = false;
    for (const animation of running()) {
      if (timeLeft(animation) <= ms) {
        animation.finish();
        hasEnded = true;
      } else {
        animation.currentTime = Number(animation.currentTime ?? 0) + ms * animation.playbackRate;
      }
    }
    return hasEnded;
  }

  // driver/cookies.ts
  function installCookieDates() {
    const real = typeof Document === "undefined" ? void 0 : Object.getOwnPropertyDescriptor(Document.prototype, "cookie");
    if (!real) return;
    Object.defineProperty(Document.prototype, "cookie", {
      ...real,
      set(cookie) {
        const asLifetime = (whole, date) => {
          const seconds = Math.ceil((Date.parse(date) - Date.now()) / 1e3);
          return Number.isNaN(seconds) ? whole : `; max-age=${seconds}`;
        };
        real.set?.call(this, String(cookie).replace(/;\s*expires=([^;]*)/i, asLifetime));
      }
    });
  }

  // driver/real-work.ts
  var LONGEST_WORK_MS = 5e3;
  var LONGEST_WORKER_REPLY_MS = 1e3;
  var SLOW_METHODS = {
    Response: ["arrayBuffer", "blob", "bytes", "json", "text"],
    Blob: ["arrayBuffer", "text"],
    HTMLImageElement: ["decode"],
    BaseAudioContext: ["decodeAudioData"],
    AudioContext: ["resume"],
    FontFace: ["load"],
    SubtleCrypto: ["digest", "encrypt", "decrypt", "sign", "verify", "importKey"]
  };
  var RealWork = class {
    /** When each stops counting. */
    #deadlines = /* @__PURE__ */ new Map();
    get isUnderWay() {
      if (this.#deadlines.size === 0) return false;
      const now = realNow();
      for (const [work, deadline] of this.#deadlines) if (deadline < now) this.#deadlines.delete(work);
      return this.#deadlines.size > 0;
    }
    async finished() {
      while (this.isUnderWay) await realSleep(1);
    }
    install() {
      const globals = globalThis;
      for (const name of ["fetch", "createImageBitmap"]) this.#trackCalls(globalThis, name);
      for (const [owner, names] of Object.entries(SLOW_METHODS)) {
        for (const name of names) this.#trackCalls(globals[owner]?.prototype, name);
      }
      this.#trackUntilEvent(globals.XMLHttpRequest?.prototype, "send", "loadend", LONGEST_WORK_MS);
      this.#trackUntilEvent(globals.Worker?.prototype, "postMessage", "message", LONGEST_WORKER_REPLY_MS);
    }
    #trackCalls(owner, name) {
      wrap(owner, name, (_target, result) => {
        if (!(result instanceof Promise)) return result;
        this.#deadlines.set(result, realNow() + LONGEST_WORK_MS);
        return result.finally(() => this.#deadlines.delete(result));
      });
    }
    /** A target that has left one call unanswered, as a worker that only listens does, is not waited for again. */
    #trackUntilEvent(owner, name, event, longestMs) {
      const unanswered = /* @__PURE__ */ new WeakSet();
      wrap(owner, name, (target, result) => {
        if (!(target instanceof EventTarget) || unanswered.has(target)) return result;
        unanswered.add(target);
        this.#deadlines.set(target, realNow() + longestMs);
        const answered = () => {
          unanswered.delete(target);
          this.#deadlines.delete(target);
        };
        target.addEventListener(event, answered, { once: true });
        return result;
      });
    }
  };
  function wrap(owner, name, after2) {
    const methods = owner;
    const real = methods?.[name];
    if (!methods || !real) return;
    methods[name] = function(...args) {
      return after2(this, real.apply(this, args));
    };
  }

  // driver/time.ts
  var POLL_MS = 4;
  var PageTime = class {
    work = new RealWork();
    /** Puts `Date` ahead, and no other clock. */
    dateShiftMs = 0;
    #clock;
    #hasAnimationEnded = false;
    #onError;
    /** While the page loads, this is what its clocks read. */
    #loading;
    constructor(now, onError, frameUs = FRAME_US) {
      this.#clock = new Clock(frameUs);
      this.#clock.now = now;
      this.#onError = onError;
    }
    get now() {
      return this.#loading?.at ?? this.#clock.now;
    }
    get nextTimer() {
      return this.#clock.nextDue;
    }
    /** When the next timer fires, or the next animation ends. */
    get nextDue() {
      const [timer, animationMs] = [this.#clock.nextDue, untilAnimationEnds()];
      if (animationMs === void 0) return timer;
      return Math.min(timer ?? Infinity, this.now + Math.max(1, Math.ceil(animationMs * 1e3)));
    }
    install() {
      const clock = this.#clock;
      const elapsedMs = () => this.now / 1e3;
      const timer = (repeats) => (callback, ms, ...args) => clock.set(() => callback?.(...args), ms, repeats).id;
      const clear = (id) => clock.clear(id);
      Object.assign(globalThis, {
        setTimeout: timer(false),
        setInterval: timer(true),
        requestAnimationFrame: (callback) => clock.nextFrame(() => callback(elapsedMs())).id,
        requestIdleCallback: (callback) => clock.set(() => callback(idleDeadline()), IDLE_MS, false).id,
        cancelIdleCallback: clear,
        clearTimeout: clear,
        clearInterval: clear,
        cancelAnimationFrame: clear
      });
      installAbortTimeout(() => clock);
      installDate(() => elapsedMs() + this.dateShiftMs, settings.epoch ?? Date.now());
      installCookieDates();
      keepShadowRoots();
      this.work.install();
      performance.now = elapsedMs;
      Math.random = random;
    }
    /** Until `endLoading`, timers fire in real time and the clocks stand still. So a slow load leaves no mark on a run. */
    async beginLoading() {
      const loading = { at: this.now };
      const began = realNow();
      this.#loading = loading;
      reseed();
      while (this.#loading === loading) {
        this.#clock.now = loading.at + Math.round((realNow() - began) * 1e3);
        await (this.#fireOne() ? promisesSettled() : realSleep(POLL_MS));
      }
    }
    endLoading() {
      this.#clock.now = this.now;
      this.#loading = void 0;
      this.#clock.restartAll();
      reseed();
    }
    /** Moves the clock on, and fires nothing. */
    moveTo(time) {
      if (time <= this.#clock.now) return;
      if (advanceAnimations((time - this.#clock.now) / 1e3)) this.#hasAnimationEnded = true;
      this.#clock.now = time;
    }
    async fireDue() {
      if (this.#hasAnimationEnded) {
        this.#hasAnimationEnded = false;
        await nextRendering();
        await promisesSettled();
      }
      await this.work.finished();
      while (this.#fireOne()) {
        await promisesSettled();
        await this.work.finished();
      }
    }
    /** Drops a run's timeouts and plays its frame out, so that the next run starts on a frame as the first did. */
    async endRun() {
      this.#clock.clearTimeouts();
      this.moveTo(Math.ceil(this.now / FRAME_US) * FRAME_US);
      await this.fireDue();
      this.#clock.clearTimeouts();
    }
    #fireOne() {
      try {
        return this.#clock.fireOne();
      } catch (error) {
        this.#onError(error);
        return true;
      }
    }
  };

  // probe/dom-texts.ts
  var DIGIT = /\p{Nd}/u;
  var LONGEST_JOINED = 24;
  var LEAST_COVER_ALPHA = 0.6;
  function hasDigit(text) {
    return DIGIT.test(text);
  }
  function hasWords(text) {
    return /\p{L}(?:.*?\p{L}){4}/su.test(text);
  }
  function domTexts(isWanted) {
    const texts = [];
    for (const root of roots()) {
      const parents = /* @__PURE__ */ new Set();
      const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
      for (let node = walker.nextNode(); node; node = walker.nextNode()) {
        if (node.parentElement && isWanted(node.nodeValue ?? "")) parents.add(node.parentElement);
      }
      const joined = /* @__PURE__ */ new Set();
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
      for (const field of Array.from(root.querySelectorAll("input"))) {
        if (field.type !== "range" && isWanted(field.value) && isInSight(field, root)) texts.push(field.value);
      }
    }
    return texts;
  }
  function ownText(element) {
    return Array.from(element.childNodes, (node) => node instanceof Text ? node.data : " ").join("");
  }
  function visibleText(node) {
    if (node instanceof Text) return node.data;
    return node instanceof Element && isDrawn(node) ? Array.from(node.childNodes, visibleText).join("") : "";
  }
  function isDrawn(element) {
    return element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  }
  function isInSight(element, root) {
    if (!isDrawn(element)) return false;
    const { x, y, width, height } = element.getBoundingClientRect();
    if (width <= 1 && height <= 1) return false;
    const stack = root.elementsFromPoint(x + width / 2, y + height / 2);
    const depth = stack.findIndex((other) => element.contains(other));
    return depth < 0 || !stack.slice(0, depth).some(hides);
  }
  function hides(element) {
    if (!isDrawn(element)) return false;
    const { backgroundColor, opacity } = getComputedStyle(element);
    const alpha = /^rgba\(.*,(.*)\)$/.exec(backgroundColor)?.[1] ?? "1";
    return Number(alpha) * Number(opacity) >= LEAST_COVER_ALPHA;
  }

  // probe/buttons.ts
  var BUTTONS = 'button, [role="button"], input[type="button"], input[type="submit"], [onclick]';
  var GOES_ON = /\b(continue|start|play|ok|okay|close|tap|press|click|collect|dismiss|got it|begin|enter|resume|retry|accept|yes)\b|^[×✕x]$/i;
  var Buttons = class {
    /** The labels of those that were there when the game last took a bet. They are its own controls. */
    #controls;
    noteControls() {
      this.#controls = new Set(drawn(BUTTONS).map(identity));
    }
    /** Until the game's controls are known, only a button that says so is taken to lead on. */
    leadingOn() {
      const others = drawn(BUTTONS).filter((button) => !this.#controls?.has(identity(button)) && takesClicks(button));
      return others.find((button) => GOES_ON.test(label(button))) ?? (this.#controls ? others[0] : void 0);
    }
  };
  function drawn(selector) {
    return roots().flatMap((root) => Array.from(root.querySelectorAll(selector))).filter(isDrawn);
  }
  function label(button) {
    const text = button instanceof HTMLInputElement ? button.value : button.textContent;
    return `${text} ${button.getAttribute("aria-label") ?? ""}`.trim();
  }
  function identity(button) {
    const { x, y, width, height } = button.getBoundingClientRect();
    return button.id || [x + width / 2, y + height / 2].map((middle) => Math.round(middle / 24)).join();
  }
  function takesClicks(button) {
    const { x, y, width, height } = button.getBoundingClientRect();
    const root = button.getRootNode();
    return !button.matches(":disabled") && button.contains(root.elementFromPoint(x + width / 2, y + height / 2));
  }

  // probe/canvas-texts.ts
  var FAINTEST = 0.05;
  var LEAST_COVER_ALPHA2 = 0.6;
  var MOST_ON_A_CANVAS = 200;
  var painted = /* @__PURE__ */ new WeakMap();
  function installCanvasTexts() {
    for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
      for (const name of ["fillText", "strokeText"]) after(prototype, name, paintText);
      after(prototype, "clearRect", (context, args) => erase(context, args));
      after(prototype, "fillRect", (context, args) => {
        if (painted.has(context.canvas) && isOpaque(context)) erase(context, args);
      });
      after(prototype, "drawImage", paintImage);
      after(prototype, "reset", (context) => painted.delete(context.canvas));
    }
    for (const side of ["width", "height"]) {
      const real = Object.getOwnPropertyDescriptor(HTMLCanvasElement.prototype, side);
      Object.defineProperty(HTMLCanvasElement.prototype, side, {
        ...real,
        set(value) {
          painted.delete(this);
          real?.set?.call(this, value);
        }
      });
    }
  }
  function canvasTexts(isWanted) {
    const canvases = Array.from(document.getElementsByTagName("canvas")).filter((canvas) => painted.has(canvas) && isDrawn(canvas));
    return canvases.flatMap((canvas) => painted.get(canvas) ?? []).map(({ text }) => text).filter(isWanted);
  }
  function after(prototype, name, see) {
    const real = Reflect.get(prototype, name);
    Reflect.set(prototype, name, function(...args) {
      real.apply(this, args);
      see(this, args);
    });
  }
  function paintText(context, [text, x, y]) {
    if (hasDigit(String(text)) || hasWords(String(text))) add(context, [String(text)], Number(x), Number(y));
  }
  function paintImage(context, [source, ...numbers]) {
    const copied = painted.get(source) ?? [];
    if (copied.length === 0 && !painted.has(context.canvas)) return;
    const size = source;
    const area = numbers.length === 2 ? [...numbers, size.width, size.height] : numbers.slice(-4);
    const [left, top, right, bottom] = corners(context, area);
    const fills = left <= 0 && top <= 0 && right >= context.canvas.width && bottom >= context.canvas.height;
    if (fills && context.globalAlpha >= LEAST_COVER_ALPHA2) painted.delete(context.canvas);
    if (copied.length > 0) add(context, copied.map(({ text }) => text), area[0] + area[2] / 2, area[1] + area[3] / 2);
  }
  function add(context, texts, x, y) {
    if (context.globalAlpha < FAINTEST) return;
    const point = context.getTransform().transformPoint({ x, y });
    const others = (painted.get(context.canvas) ?? []).filter((old) => old.x !== point.x || old.y !== point.y);
    const added = texts.map((text) => ({ text, x: point.x, y: point.y }));
    painted.set(context.canvas, [...others, ...added].slice(-MOST_ON_A_CANVAS));
  }
  function erase(context, area) {
    const texts = painted.get(context.canvas);
    if (!texts) return;
    const [left, top, right, bottom] = corners(context, area);
    const kept = texts.filter(({ x, y }) => x < left || x > right || y < top || y > bottom);
    if (kept.length > 0) painted.set(context.canvas, kept);
    else painted.delete(context.canvas);
  }
  function corners(context, [x, y, width, height]) {
    const transform = context.getTransform();
    const [from, to] = [transform.transformPoint({ x, y }), transform.transformPoint({ x: x + width, y: y + height })];
    return [Math.min(from.x, to.x), Math.min(from.y, to.y), Math.max(from.x, to.x), Math.max(from.y, to.y)];
  }
  function isOpaque({ fillStyle, globalAlpha }) {
    const alpha = typeof fillStyle === "string" ? /^rgba\(.*,(.*)\)$/.exec(fillStyle)?.[1] : void 0;
    return Number(alpha ?? "1") * globalAlpha >= LEAST_COVER_ALPHA2;
  }

  // probe/failure-notice.ts
  function lettersOf(text) {
    return text.replace(/\P{L}/gu, "");
  }
  var FailureNotice = class {
    constructor(wordsOnScreen) {
      this.wordsOnScreen = wordsOnScreen;
    }
    wordsOnScreen;
    /** The words that were on screen at the latest failure, until others come. */
    #before;
    install() {
      for (const name of ["alert", "confirm"]) {
        const show = window[name].bind(window);
        Reflect.set(window, name, (message) => {
          this.#before = void 0;
          return show(message);
        });
      }
    }
    connectionFailed() {
      this.#before = new Set(this.wordsOnScreen().map(lettersOf));
    }
    look() {
      const before = this.#before;
      if (before && this.wordsOnScreen().some((words) => !before.has(lettersOf(words)))) this.#before = void 0;
    }
    get isMissing() {
      return this.#before !== void 0;
    }
  };

  // probe/wire.ts
  var Wire = class {
    constructor(note) {
      this.note = note;
    }
    note;
    #waiting = /* @__PURE__ */ new Map();
    #lastId = 0;
    /** A GET that the adapter does not name is for a file. Anything else might be a bet, so reelcheck decides on it. */
    isHeld(method, url) {
      const { protocol, pathname } = new URL(url);
      if (protocol === "data:" || protocol === "blob:") return false;
      const path = pathname.replace(/\/$/, "");
      return method !== "GET" && method !== "HEAD" || settings.paths.some((end) => path.endsWith(end));
    }
    /** Gives the request's id. */
    hold(method, url, body, onReply) {
      const id = ++this.#lastId;
      this.#waiting.set(id, onReply);
      this.note({ type: "request", id, method, url, body });
      return id;
    }
    abandon(id) {
      this.#waiting.delete(id);
      this.note({ type: "abandoned", id });
    }
    deliver(reply) {
      const onReply = this.#waiting.get(reply.id);
      this.#waiting.delete(reply.id);
      onReply?.(reply);
    }
  };
  function bodyText(body) {
    if (typeof body === "string") return body;
    if (body instanceof URLSearchParams) return body.toString();
    if (body instanceof FormData) return JSON.stringify(Object.fromEntries(body));
    if (body instanceof ArrayBuffer || ArrayBuffer.isView(body)) return new TextDecoder().decode(body);
    return "";
  }
  function absolute(url) {
    return new URL(url, document.baseURI).href;
  }

  // probe/fetch.ts
  var STATUSES_WITH_NO_BODY = [204, 205, 304];
  function installFetch(wire) {
    const realFetch = fetch.bind(globalThis);
    globalThis.fetch = async (input, init) => {
      const request = input instanceof Request ? input : void 0;
      const url = absolute(input instanceof Request ? input.url : input);
      const method = (init?.method ?? request?.method ?? "GET").toUpperCase();
      if (!wire.isHeld(method, url)) return realFetch(input, init);
      const body = init?.body || !request ? bodyText(init?.body) : await request.clone().text();
      const reply = await replyTo(wire, { method, url, body }, init?.signal ?? request?.signal);
      if (reply.type === "fail") throw new TypeError("Failed to fetch");
      if (reply.type === "answer") {
        const text = STATUSES_WITH_NO_BODY.includes(reply.status) ? null : reply.bodies[0];
        return new Response(text, { status: reply.status, headers: { "content-type": "application/json" } });
      }
      try {
        const response = await realFetch(input, init);
        const report = (text) => wire.note({ type: "answer", id: reply.id, status: response.status, body: text });
        response.clone().text().then(report, () => wire.abandon(reply.id));
        return response;
      } catch (error) {
        wire.abandon(reply.id);
        throw error;
      }
    };
  }
  function replyTo(wire, { method, url, body }, signal) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const abort = () => {
        wire.abandon(id);
        reject(signal?.reason);
      };
      const id = wire.hold(method, url, body, (reply) => {
        signal?.removeEventListener("abort", abort);
        resolve(reply);
      });
      signal?.addEventListener("abort", abort);
    });
  }

  // probe/pixi-scene.ts
  var MOST_LEFT_OUT = 15;
  function onPixiRenderer(take) {
    Object.assign(globalThis, { __PIXI_RENDERER_INIT__: take });
  }
  function renderSparingly(renderer, isDrawing) {
    const render = renderer.render.bind(renderer);
    let leftOut = 0;
    let needsEachFrame = true;
    const renderScene = (scene, request) => {
      leftOut = 0;
      needsEachFrame = hasRenderCallback(scene);
      render(request);
    };
    renderer.render = (request, ...rest) => {
      const scene = "container" in request ? request.container : request;
      const isForTexture = rest.length > 0 || "target" in request && Boolean(request.target);
      if (isForTexture || scene !== renderer.lastObjectRendered) render(request, ...rest);
      else if (needsEachFrame || isDrawing() || leftOut >= MOST_LEFT_OUT) renderScene(scene, request);
      else leftOut += 1;
    };
    const catchUp = () => {
      const scene = renderer.lastObjectRendered;
      if (scene && leftOut > 0) renderScene(scene, scene);
    };
    for (const type of ["pointerover", "pointermove", "pointerdown", "pointerup"]) addEventListener(type, catchUp, true);
  }
  function hasRenderCallback(node) {
    return Boolean(node.onRender) || (node.children ?? []).some(hasRenderCallback);
  }

  // probe/pixi-texts.ts
  var FAINTEST2 = 0.05;
  function pixiTexts(renderers, isWanted) {
    const texts = [];
    const read = (node, outerAlpha) => {
      const alpha = outerAlpha * node.alpha;
      if (!node.visible || node.renderable === false || alpha < FAINTEST2) return;
      if (typeof node.text === "string" && isWanted(node.text)) texts.push(node.text);
      for (const child of node.children ?? []) read(child, alpha);
    };
    for (const { lastObjectRendered } of renderers) if (lastObjectRendered) read(lastObjectRendered, 1);
    return texts;
  }

  // probe/socket.ts
  var STATES = { CONNECTING: 0, OPEN: 1, CLOSING: 2, CLOSED: 3 };
  var NORMAL_CLOSE = 1e3;
  var CONNECTION_LOST = 1006;
  var MOST_UNANSWERED = 50;
  function installSockets(wire) {
    const RealSocket = WebSocket;
    class HeldSocket extends EventTarget {
      url;
      extensions = "";
      bufferedAmount = 0;
      protocol;
      binaryType = "blob";
      readyState = STATES.CONNECTING;
      onopen = null;
      onmessage = null;
      onerror = null;
      onclose = null;
      #real;
      /** The latest messages that were passed on. Any that has no answer when the socket closes never will. */
      #passed = [];
      constructor(url, protocols) {
        super();
        this.url = absolute(url);
        this.protocol = [protocols ?? []].flat()[0] ?? "";
        for (const type of ["open", "message", "error", "close"]) {
          this.addEventListener(type, (event) => this[`on${type}`]?.call(this, event));
        }
        wire.hold("CONNECT", this.url, "", (reply) => {
          if (this.readyState !== STATES.CONNECTING) return;
          if (reply.type === "pass") this.#connect(protocols);
          else if (reply.type === "answer") this.#open();
          this.#take(reply);
        });
      }
      send(data) {
        if (this.readyState === STATES.CONNECTING) throw new DOMException("Still in CONNECTING state.", "InvalidStateError");
        if (this.readyState !== STATES.OPEN) return;
        wire.hold("SOCKET", this.url, bodyText(data), (reply) => {
          if (reply.type === "pass") {
            this.#real?.send(data);
            this.#passed = [...this.#passed, reply.id].slice(-MOST_UNANSWERED);
          }
          this.#take(reply);
        });
      }
      close(code = NORMAL_CLOSE, reason = "") {
        if (this.readyState >= STATES.CLOSING) return;
        this.readyState = STATES.CLOSING;
        if (this.#real) this.#real.close(code, reason);
        else setTimeout(() => this.#closed({ code, reason, wasClean: true }));
      }
      #take(reply) {
        if (this.readyState >= STATES.CLOSING) return;
        if (reply.type === "answer") {
          for (const data of reply.bodies) setTimeout(() => this.dispatchEvent(new MessageEvent("message", { data })));
        } else if (reply.type === "fail") {
          this.#real?.close();
          this.dispatchEvent(new Event("error"));
          this.#closed({ code: CONNECTION_LOST });
        }
      }
      #connect(protocols) {
        const real = new RealSocket(this.url, protocols);
        this.#real = real;
        real.onopen = () => {
          this.protocol = real.protocol;
          this.#open();
          real.binaryType = this.binaryType;
        };
        real.onmessage = ({ data }) => {
          wire.note({ type: "answer", status: 200, body: bodyText(data) });
          this.dispatchEvent(new MessageEvent("message", { data }));
        };
        real.onerror = () => this.dispatchEvent(new Event("error"));
        real.onclose = ({ code, reason, wasClean }) => this.#closed({ code, reason, wasClean });
      }
      #open() {
        this.readyState = STATES.OPEN;
        this.dispatchEvent(new Event("open"));
      }
      #closed(how) {
        if (this.readyState === STATES.CLOSED) return;
        this.readyState = STATES.CLOSED;
        for (const id of this.#passed) wire.abandon(id);
        this.dispatchEvent(new CloseEvent("close", how));
      }
    }
    Object.assign(HeldSocket.prototype, STATES);
    Object.assign(globalThis, { WebSocket: Object.assign(HeldSocket, STATES) });
  }

  // probe/webgl.ts
  var DRAW_CALLS = ["drawElements", "drawArrays", "drawElementsInstanced", "drawArraysInstanced", "clear", "blitFramebuffer"];
  var CALLS_KEPT = 60;
  var WebGlSwitch = class {
    isDrawing = false;
    #bound = /* @__PURE__ */ new WeakMap();
    #calls = /* @__PURE__ */ new WeakMap();
    install() {
      Reflect.deleteProperty(Navigator.prototype, "gpu");
      const [bound, isWanted] = [this.#bound, (context) => this.#isWanted(context)];
      for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
        const calls = prototype;
        const bind = calls.bindFramebuffer;
        calls.bindFramebuffer = function(...args) {
          bound.set(this, args[1]);
          bind?.apply(this, args);
        };
        for (const name of DRAW_CALLS) {
          const draw = calls[name];
          if (!draw) continue;
          calls[name] = function(...args) {
            if (isWanted(this)) draw.apply(this, args);
          };
        }
      }
    }
    #isWanted(context) {
      const framebuffer = this.#bound.get(context);
      if (this.isDrawing || !framebuffer) return this.isDrawing;
      const calls = this.#calls.get(framebuffer) ?? 0;
      this.#calls.set(framebuffer, calls + 1);
      return calls < CALLS_KEPT;
    }
  };

  // probe/xhr.ts
  var CONTENT_TYPE = "application/json";
  var ANSWERED = ["readyState", "status", "response", "responseText", "getAllResponseHeaders", "getResponseHeader"];
  function installXhr(wire) {
    globalThis.XMLHttpRequest = class extends XMLHttpRequest {
      #method = "GET";
      #url = "";
      #held;
      open(method, url, isAsync = true, user, password) {
        [this.#method, this.#url] = [method.toUpperCase(), absolute(url)];
        for (const name of ANSWERED) Reflect.deleteProperty(this, name);
        super.open(method, url, isAsync, user, password);
      }
      send(body) {
        if (!wire.isHeld(this.#method, this.#url)) {
          super.send(body);
          return;
        }
        const id = wire.hold(this.#method, this.#url, bodyText(body), (reply) => this.#take(reply, body));
        const timer = this.timeout > 0 ? window.setTimeout(() => this.#giveUp("timeout"), this.timeout) : void 0;
        this.#held = { id, timer };
      }
      abort() {
        if (this.#held) this.#giveUp("abort");
        else super.abort();
      }
      #take(reply, body) {
        this.#release();
        if (reply.type === "answer") this.#end("load", reply.status, reply.bodies[0] ?? "");
        else if (reply.type === "fail") this.#end("error", 0, "");
        else {
          this.addEventListener("loadend", () => this.#report(reply.id), { once: true });
          super.send(body);
        }
      }
      #report(id) {
        const body = this.responseType === "json" ? JSON.stringify(this.response) : bodyText(this.response);
        if (this.status === 0) wire.abandon(id);
        else wire.note({ type: "answer", id, status: this.status, body });
      }
      #giveUp(event) {
        if (this.#held) wire.abandon(this.#held.id);
        this.#release();
        this.#end(event, 0, "");
      }
      #release() {
        window.clearTimeout(this.#held?.timer);
        this.#held = void 0;
      }
      #end(event, status, text) {
        const fields = {
          readyState: XMLHttpRequest.DONE,
          status,
          response: responseOf(text, this.responseType),
          responseText: text,
          getAllResponseHeaders: () => `content-type: ${CONTENT_TYPE}\r
`,
          getResponseHeader: (name) => name.toLowerCase() === "content-type" ? CONTENT_TYPE : null
        };
        for (const [name, value] of Object.entries(fields)) Object.defineProperty(this, name, { value, configurable: true });
        for (const type of ["readystatechange", event, "loadend"]) this.dispatchEvent(new ProgressEvent(type));
      }
    };
  }
  function responseOf(text, type) {
    if (type === "arraybuffer") return new TextEncoder().encode(text).buffer;
    if (type === "blob") return new Blob([text], { type: CONTENT_TYPE });
    if (type !== "json") return text;
    try {
      return JSON.parse(text);
    } catch {
      return null;
    }
  }

  // probe/probe.ts
  var FRAME_MS = 32;
  var LONGEST_TURN_MS = 2e3;
  var LONGEST_TEXT = 120;
  var MEDIA_ERROR = /^"(NotAllowedError|NotSupportedError|EncodingError|AbortError: The play)/;
  var Probe = class {
    #time;
    #wire = new Wire((happening) => this.#note(happening));
    #webGl = new WebGlSwitch();
    #buttons = new Buttons();
    #renderers = [];
    #failureNotice = new FailureNotice(() => this.#texts(hasWords));
    #happenings = [];
    #hasRequest = false;
    #lastTexts = "[]";
    constructor() {
      if (settings.isWatched) {
        keepShadowRoots();
        for (const type of ["keydown", "pointerdown"]) addEventListener(type, () => this.#note({ type: "press" }), true);
      } else {
        this.#time = new PageTime(0, this.#onError, FRAME_MS * 1e3);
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
    async play({ ms, replies }) {
      const [began, realEnd] = [this.#now(), realNow() + LONGEST_TURN_MS];
      if (replies.some(({ type }) => type === "fail")) this.#failureNotice.connectionFailed();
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
    log(event) {
      this.#note({ type: "log", event });
    }
    putDateAhead(ms) {
      if (this.#time) this.#time.dateShiftMs += ms;
    }
    setDrawing(isDrawing) {
      this.#webGl.isDrawing = isDrawing;
    }
    /** Has keys come to this frame. A button that kept the focus from a click would take the space bar for itself. */
    takeKeys() {
      const focused = document.activeElement;
      if (focused instanceof HTMLButtonElement || focused instanceof HTMLIFrameElement) focused.blur();
      window.focus();
    }
    hasSaidNothingOfFailure() {
      return this.#failureNotice.isMissing;
    }
    noteControls() {
      this.#buttons.noteControls();
    }
    buttonLeadingOn() {
      return this.#buttons.leadingOn();
    }
    /** A menu may be on the page twice, with one copy under the other. */
    element(selector) {
      const matches = drawn(selector);
      return matches.find(takesClicks) ?? matches[0];
    }
    #now() {
      return this.#time ? this.#time.now / 1e3 : realNow();
    }
    async #playFrame(latest) {
      const time = this.#time;
      if (!time) return realSleep(FRAME_MS);
      const end = Math.round(Math.min(latest, (Math.floor(this.#now() / FRAME_MS) + 1) * FRAME_MS) * 1e3);
      do {
        time.moveTo(Math.min(end, time.nextTimer ?? end));
        await time.fireDue();
      } while (time.now < end && !this.#hasRequest);
    }
    #texts(isWanted) {
      return [...domTexts(isWanted), ...canvasTexts(isWanted), ...pixiTexts(this.#renderers, isWanted)];
    }
    #readTexts() {
      this.#failureNotice.look();
      const all = this.#texts(hasDigit).map((text) => text.replace(/[ \t\r\n]+/g, " ").trim());
      const texts = [...new Set(all)].filter((text) => text.length <= LONGEST_TEXT).map(wellFormed).sort();
      if (JSON.stringify(texts) === this.#lastTexts) return;
      this.#lastTexts = JSON.stringify(texts);
      this.#note({ type: "texts", texts });
    }
    #note(happening) {
      if (happening.type === "request") this.#hasRequest = true;
      this.#happenings.push({ at: this.#now(), happening });
    }
    #onError = (error) => {
      const message = wellFormed(describeError(error));
      if (!MEDIA_ERROR.test(message)) this.#note({ type: "error", message });
    };
  };
  function wellFormed(text) {
    return text.replace(/\p{Surrogate}/gu, "\uFFFD");
  }

  // probe/main.ts
  Object.assign(window, { __reelcheckProbe: new Probe() });
})();
