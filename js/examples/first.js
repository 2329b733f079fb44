import { serve } from 'reelcheck/client';

serve(({ log, animate }) => {
  /** @param {number} ms */
  const play = (ms) => new Promise((done) => animate(ms, () => done(undefined)));

  return {
    pressSpin() {
      log.spinButton(false);
      log.wager();
    },
    async receipt({ reels, reveal, lineWins, payout, balance }) {
      for (const cells of reveal) {
        await play(300);
        log.cellsLand(cells, cells.map(([reel, row]) => reels[reel]?.[row] ?? ''));
      }
      for (const { lineId, award } of lineWins) {
        const line = log.phase({ phase: 'line', lineId, award });
        await play(700);
        line.end();
      }
      if (payout > 0) {
        const total = log.phase({ phase: 'total', amount: payout });
        await play(1000);
        total.end();
      }
      log.balance(balance);
      log.spinButton(true);
    },
  };
});
