// The info modal. It knows nothing of the round, which plays on behind it.
import type { InfoClick, InfoModal, Log } from 'reelcheck';

type Tab = NonNullable<InfoModal['tabs']>[number];

export class Modal {
  /** The page that is up, unless the modal is closed. */
  private place: { tab: Tab; page: number } | undefined;

  constructor(
    private readonly tabs: readonly Tab[],
    private readonly log: Log,
  ) {}

  press(click: InfoClick): void {
    if (!this.place) {
      if (click.target === 'open') this.show(this.tabs[0], 1);
      return;
    }
    const { tab, page } = this.place;
    if (click.target === 'close' || click.target === 'outside') this.hide();
    else if (click.target === 'previous') this.show(tab, page - 1);
    else if (click.target === 'next') this.show(tab, page + 1);
    else if (click.target === 'dot') this.show(tab, click.page);
    else if (click.target === 'tab' && click.tab !== tab.id) this.show(this.tabNamed(click.tab), 1);
  }

  /** The screen was lost, and the modal with it. */
  forget(): void {
    this.place = undefined;
  }

  private tabNamed(name: string): Tab | undefined {
    return this.tabs.find(({ id }) => id === name);
  }

  /** Draws a page, if there is such a page. */
  private show(tab: Tab | undefined, page: number): void {
    if (!tab || page < 1 || page > tab.pages) return;
    this.place = { tab, page };
    this.log.infoShow({ tab: tab.id, page, dot: page, dots: tab.pages, previous: page > 1, next: page < tab.pages });
  }

  private hide(): void {
    this.place = undefined;
    this.log.infoHide();
  }
}
