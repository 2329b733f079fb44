import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { game } from './fixtures.js';
import { PACKAGE } from './paths.js';

export type Line = { type: string } & Record<string, unknown>;

/** reelcheck's end of the protocol, with a clock and no server. */
export class Peer {
  t = 0;
  /** The client's events since the last reset, each with its `t`. */
  events: Line[] = [];
  readonly #child;
  readonly #lines: AsyncIterator<string, undefined>;
  readonly #stderr: Promise<string>;
  readonly #closed: Promise<unknown>;
  #pending: { at: number; message: Line }[] = [];

  constructor(...nodeArguments: string[]) {
    this.#child = spawn(process.execPath, nodeArguments, { cwd: PACKAGE });
    this.#lines = createInterface(this.#child.stdout)[Symbol.asyncIterator]();
    this.#stderr = text(this.#child.stderr);
    this.#closed = once(this.#child, 'close');
  }

  reset(played = game): Promise<Line[]> {
    this.t = 0;
    this.events = [];
    this.#pending = [];
    return this.send({ type: 'reset', game: played, balance: 100_000 });
  }

  /** Sends a message, and returns all that came before `idle`. */
  async send(message: Line): Promise<Line[]> {
    this.#child.stdin.write(JSON.stringify({ t: this.t, ...message }) + '\n');
    const answer: Line[] = [];
    for (;;) {
      const { value } = await this.#lines.next();
      if (value === undefined) throw new Error(`The client ended: ${await this.#stderr}`);
      const line = JSON.parse(value) as Line;
      if (line.type === 'idle') return answer;
      answer.push(line);
      this.#take(line);
    }
  }

  /** Delivers ticks and completions until none is pending, or `stop` says so. */
  async settle(stop = () => false): Promise<void> {
    for (let steps = 0; !stop(); steps++) {
      const next = this.#pending.sort((a, b) => a.at - b.at).shift();
      if (!next) return;
      if (steps > 1000) throw new Error('The client never comes to rest.');
      this.t = next.at;
      await this.send(next.message);
    }
  }

  async close(): Promise<{ status: number | null; stderr: string }> {
    this.#child.stdin.end();
    await this.#closed;
    return { status: this.#child.exitCode, stderr: await this.#stderr };
  }

  #take(line: Line): void {
    const at = this.t + Number(line.ms);
    if (line.type === 'animate') {
      this.#pending.push({ at, message: { type: 'animationDone', id: line.id } });
    } else if (line.type === 'wake') {
      this.#pending = this.#pending.filter(({ message }) => message.type !== 'tick');
      this.#pending.push({ at, message: { type: 'tick' } });
    } else {
      this.events.push({ t: this.t, ...line });
    }
  }
}
