import { Recorder } from 'reelcheck';

export const log = new Recorder({ game: 'classic-fruits-3x3', build: '1.4.2' });

document.querySelector('#spin')?.addEventListener('click', () => log.pressSpin(), { capture: true });
document.querySelector('#save-trace')?.addEventListener('click', () => log.download());

export async function bet() {
  log.wager();
  const response = await fetch('/bet', { method: 'POST' });
  if (response.status === 402) log.refused('insufficient funds');
  else log.receipt(await response.clone().json());
  return response;
}
