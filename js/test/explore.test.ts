// Runs the examples under the real reelcheck, which REELCHECK names.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { MISTAKES } from './mistakes.js';
import { FIXTURES, PACKAGE } from './paths.js';
import { plant } from './plant.js';

const REELCHECK = process.env.REELCHECK ?? '../target/debug/reelcheck';
const SEVENS = 'dist/examples/sevens.js';
const FIRST = 'examples/first.js';

interface Report {
  results: { findings: { rule: string; severity: string; expected: boolean }[] }[];
  summary: { rounds: number; runs?: number };
}

const scratch = mkdtempSync(join(tmpdir(), 'reelcheck-'));
after(() => rmSync(scratch, { recursive: true }));

/** Runs a command on a client. `found` has the rules of the unexpected findings, warnings too. */
function reelcheck(client: string, ...args: string[]) {
  const { error, status, stdout, stderr } = spawnSync(
    REELCHECK,
    [...args, '--client', `node ${client}`, '--format', 'json'],
    { cwd: PACKAGE, encoding: 'utf8', maxBuffer: 2 ** 28 },
  );
  assert.equal(error, undefined, `${REELCHECK} did not start. Build it, or set REELCHECK.`);
  assert.ok(status === 0 || status === 1, `reelcheck ended with ${String(status)}: ${stderr}`);
  const { results, summary } = JSON.parse(stdout) as Report;
  const unexpected = results.flatMap(({ findings }) => findings).filter(({ expected }) => !expected);
  return { status, summary, found: [...new Set(unexpected.map(({ rule }) => rule))] };
}

function explore(client: string, out: string) {
  return reelcheck(client, 'explore', '--faults', '1', '--out', out);
}

test('the SEVENS example survives every single fault', () => {
  const { status, found, summary } = explore(SEVENS, join(scratch, 'sevens'));
  // These two describe the scenario: a receipt that is never corrected, and one that comes a round late.
  const ownFindings = found.filter((rule) => rule !== 'trace/incomplete' && rule !== 'trace/old-receipt');
  assert.deepEqual(ownFindings, []);
  assert.equal(status, 0);
  assert.ok((summary.runs ?? 0) > 100, 'too few runs to prove anything');
});

for (const mistake of MISTAKES) {
  test(`${mistake.name} is caught, and its fixture fails again`, () => {
    const client = plant(mistake);
    const out = join(scratch, mistake.name);
    const { status, found } = explore(client, out);
    const caughtBy = mistake.rules.filter((rule) => found.includes(rule));
    assert.equal(status, 1);
    assert.notDeepEqual(caughtBy, [], `expected ${mistake.rules.join(' or ')}, and got ${found.join(', ')}`);
    assert.ok(!found.includes('client/protocol'), 'the mistake must not crash the client');

    const fixtures = readdirSync(out).filter((name) => name.endsWith('.json'));
    const failsAgain = fixtures.some((name) => {
      const replay = reelcheck(client, 'check', join(out, name));
      return replay.status === 1 && caughtBy.some((rule) => replay.found.includes(rule));
    });
    assert.ok(failsAgain, `none of [${fixtures.join(', ')}] brings back ${caughtBy.join(' or ')}`);
  });
}

test("the guide's first client gets the verdicts that the guide gives", () => {
  const plain = reelcheck(FIRST, 'check', join(FIXTURES, 'sevens', 'outcomes', '8-multi-line.json'));
  assert.equal(plain.status, 0);
  assert.equal(plain.summary.rounds, 1);

  const { found } = explore(FIRST, join(scratch, 'first'));
  for (const rule of ['money/second-wager', 'skip/ignored', 'anticipation/missing']) {
    assert.ok(found.includes(rule), `${rule} is not among ${found.join(', ')}`);
  }
});
