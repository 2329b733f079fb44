// Blocking input and output. The protocol is in lockstep, so streams would only add a delay to each message.
import { readSync, writeSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';

const STDIN = 0;
export const STDOUT = 1;
export const STDERR = 2;

const neverSignalled = new Int32Array(new SharedArrayBuffer(4));

/** The lines of standard input, until it closes. */
export function* readLines(): Generator<string> {
  const chunk = Buffer.allocUnsafe(65_536);
  const decoder = new StringDecoder('utf8');
  let partial = '';
  for (;;) {
    const size = blocking(() => readSync(STDIN, chunk, 0, chunk.length, null));
    if (size === 0) break;
    const lines = (partial + decoder.write(chunk.subarray(0, size))).split('\n');
    partial = lines.pop() ?? '';
    yield* lines;
  }
  yield partial;
}

/** Writes all of `bytes`, unless the reader has gone. */
export function writeAll(fd: number, bytes: Buffer): void {
  for (let done = 0; done < bytes.length; ) {
    const size = blocking(() => writeSync(fd, bytes, done));
    if (size === 0) return;
    done += size;
  }
}

/** Runs a read or write, waiting out a descriptor that is not ready. A closed pipe gives 0. */
function blocking(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'EOF' || code === 'EPIPE') return 0;
      if (code !== 'EAGAIN' && code !== 'EINTR') throw error;
      Atomics.wait(neverSignalled, 0, 0, 0.1);
    }
  }
}
