import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The package's folder. Tests run from `dist/test`. */
export const PACKAGE = fileURLToPath(new URL('../..', import.meta.url));
export const FIXTURES = join(PACKAGE, '..', 'fixtures');
/** The program. A relative path starts at `PACKAGE`, so run it from there. */
export const REELCHECK = process.env.REELCHECK ?? '../target/debug/reelcheck';

/** A file's text, with the same line ends on every system. */
export function read(...path: string[]): string {
  return readFileSync(join(...path), 'utf8').replaceAll('\r\n', '\n');
}
