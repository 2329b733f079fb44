// ROYAL LINES, a slot game for Stake Engine's protocol. It uses no library and reports to nobody.
import { loadExtras, startAudio } from './extras.js';
import { Machine } from './machine.js';
import { closeAnnouncement, refuseToStart } from './notices.js';
import { readOptions } from './options.js';
import { byId, clickOn } from './page.js';
import { Server } from './server.js';
import { Settings } from './settings.js';
import { Stage } from './stage.js';

async function start(): Promise<void> {
  const options = readOptions(new URLSearchParams(location.search));
  const splashClicked = clickOn(byId('splash'));
  if (options.extras) await loadExtras(options.sessionID);

  const server = new Server(options);
  const opening = await server.authenticate();
  const stage = new Stage(options, opening);
  byId('splash-text').textContent = 'Click to start';
  await splashClicked;
  if (options.extras) await startAudio();

  const machine = new Machine(options, server, stage, new Settings(opening.config, stage, options.bug));
  machine.open(opening.round ?? null);
  stage.drawEachFrame();
  byId('splash').hidden = true;
  listen(machine);
}

function listen(machine: Machine): void {
  const button = byId('spin');
  addEventListener('click', ({ target }) => {
    if (target === button) machine.press();
    else closeAnnouncement();
  });
  addEventListener('keydown', (event) => {
    machine.changeSetting(event.code);
    if (event.code !== 'Space') return;
    // A focused button would take the same key as a click.
    button.blur();
    event.preventDefault();
    if (!event.repeat) machine.press();
  });
}

start().catch((error: unknown) => refuseToStart(error instanceof Error ? error.message : String(error)));
