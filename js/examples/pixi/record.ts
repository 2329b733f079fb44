import type { ClientEvent, Log } from 'reelcheck';

/** Passes an event of a plain slot on to another log. */
export function record(to: Log, event: ClientEvent): void {
  const log = event.roundId === undefined ? to : to.forRound(event.roundId);
  if (event.type === 'wager') log.wager();
  else if (event.type === 'reconcile') log.reconcile();
  else if (event.type === 'spinButton') log.spinButton(event.enabled);
  else if (event.type === 'cellsSpin') log.cellsSpin(event.cells);
  else if (event.type === 'cellsLand') log.cellsLand(event.cells, event.symbols);
  else if (event.type === 'phaseStart') log.phase(event);
  else if (event.type === 'phaseEnd') log.endPhase(event.phase, { lineId: event.lineId, amount: event.amount });
  else if (event.type === 'balance') log.balance(event.amount);
}
