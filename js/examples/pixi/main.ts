// SEVENS on PixiJS and GSAP. It plays against the live server, and reelcheck can drive it.
import { gsap } from 'gsap';
import { Recorder, isDriven, register } from 'reelcheck';
import { bugNamed } from './bugs.js';
import { Machine } from './machine.js';
import { Painter } from './painter.js';
import { Server, type Opening } from './server.js';
import { Stage } from './stage.js';
import { notice } from './widgets.js';

const RETRY_MS = 2000;

const query = new URLSearchParams(location.search);
const server = new Server(query.get('server') ?? 'http://127.0.0.1:4777');
const Show = bugNamed(query.get('bug'));
const painter = new Painter();

gsap.ticker.add(() => {
  if (!isDriven()) void painter.paint();
});

/** Asks until the server is there. */
async function load(): Promise<Opening> {
  for (;;) {
    try {
      return await server.opening();
    } catch {
      painter.show(notice(`Waiting for the server at\n${server.address}`));
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

function play(opening: Opening): void {
  const recorder = new Recorder({
    game: opening.game.id,
    stream: server.events,
    onFinding: ({ rule, message }) => console.warn(`${rule}: ${message}`),
  });
  let machine = open(opening);

  function open({ game, balance }: Opening): Machine {
    const stage = new Stage(game, { pressSpin, pressSkip, closePopup });
    painter.show(stage.view);
    return new Machine({ game, balance, stage, recorder, server, Show });
  }

  function pressSpin(): void {
    recorder.pressSpin();
    machine.pressSpin();
  }

  function pressSkip(): void {
    recorder.pressSkip();
    machine.pressSkip();
  }

  function closePopup(): void {
    recorder.closePopup();
    machine.closePopup();
  }

  addEventListener('keydown', ({ code, repeat }) => {
    if (code === 'Space' && !repeat) pressSpin();
  });

  register(recorder, {
    pressSpin,
    pressSkip,
    closePopup,
    draw: () => painter.paint(),
    async reset() {
      for (const tween of gsap.globalTimeline.getChildren()) tween.kill();
      machine = open(await load());
    },
  });
}

void load().then(play);
