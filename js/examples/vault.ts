// A Treasure Vault front end: a plain slot, with a Buy button, a meter of keys and a Pick & Click bonus.
import { serve } from 'reelcheck/client';
import type { Cell, Log } from 'reelcheck';
import { Board } from './board.js';
import type { Outcome } from './evidence.js';
import type { Scene } from './scene.js';
import { Show } from './show.js';
import { Slot } from './slot.js';

class Vault extends Slot {
  /** The board of the latest showing, if it has one. It is deaf once its scene has been dropped. */
  private board: Board | undefined;

  pressBuy(): void {
    if (this.host.game.pickBonus?.purchase) this.bet(() => this.host.log.purchase());
  }

  pressTile(tile: number): void {
    this.board?.press(tile);
  }

  bonusState(answer: unknown): void {
    this.board?.hear(answer);
  }

  protected override createShow(receipt: Outcome, scene: Scene, log: Log): Show {
    const show = new VaultShow(this.host.game, receipt, scene, log);
    this.board = show.board;
    return show;
  }
}

class VaultShow extends Show {
  /** Made with the show, because after a reconnect its state comes while the reels' own win is still up. */
  readonly board = this.receipt.bonus
    ? new Board(this.game, this.receipt.roundId, this.receipt.bonus, this.scene, this.log)
    : undefined;

  override async play(): Promise<void> {
    if (this.receipt.teaser) this.log.bonusTease();
    await super.play();
    await this.board?.play();
    this.emptyMeter();
  }

  override async restore(): Promise<void> {
    await super.restore();
    await this.board?.restore();
    this.emptyMeter();
  }

  protected override land(cells: readonly Cell[]): void {
    for (const nudged of this.receipt.nudges ?? []) {
      if (cells.some(([reel, row]) => reel === nudged && row === 0)) this.log.bonusTease(nudged);
    }
    super.land(cells);
  }

  protected override async results(): Promise<void> {
    const { meter, bonus } = this.receipt;
    const keys = bonus?.trigger === 'meter' ? this.game.pickBonus?.meter?.target : meter?.after;
    if (keys !== undefined) this.log.meterShow(keys);
    await super.results();
  }

  /** A meter that starts a bonus stays full until that is over. */
  private emptyMeter(): void {
    const { meter, bonus } = this.receipt;
    if (meter && bonus?.trigger === 'meter') this.log.meterShow(meter.after);
  }
}

serve((host) => new Vault(host));
