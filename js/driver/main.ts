// The script that reelcheck injects ahead of a page's own. It makes the page speak the client protocol.
import type { Message } from '../src/client/message.js';
import type { DriverPort } from '../src/driven.js';
import { Driver } from './driver.js';

/** The global `__reelcheck`. reelcheck calls these two, and the package calls the rest. */
export interface PageDriver extends DriverPort {
  answer(message: Message): Promise<string>;
  draw(): Promise<void>;
}

// A frame inside the page is left alone.
if (window === window.top) Object.assign(window, { __reelcheck: new Driver() satisfies PageDriver });
