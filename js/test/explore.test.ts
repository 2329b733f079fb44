// Runs the examples under the real reelcheck, which REELCHECK names.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { Recorder } from 'reelcheck';
import { FEATURE_MISTAKES } from './feature-mistakes.js';
import { vaultReceipt } from './fixtures.js';
import { MISTAKES, type Mistake } from './mistakes.js';
import { MODAL_MISTAKES } from './modal-mistakes.js';
import { FIXTURES, PACKAGE, REELCHECK } from './paths.js';
import { plant } from './plant.js';
import { VAULT_MISTAKES } from './vault-mistakes.js';

const SEVENS = 'dist/examples/sevens.js';
const VAULT = 'dist/examples/vault.js';
const FEATURES = 'dist/examples/features.js';
const FIRST = 'examples/first.js';

interface Report {
  results: { findings: { rule: string; severity: string; expected: boolean }[] }[];
  summary: { rounds: number; runs?: number };
}

const scratch = mkdtempSync(join(tmpdir(), 'reelcheck-'));
after(() => rmSync(scratch, { recursive: true }));

function execute(...args: string[]) {
  const { error, status, stdout, stderr } = spawnSync(REELCHECK, args, {
    cwd: PACKAGE,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  assert.equal(error, undefined, `${REELCHECK} did not start. Build it, or set REELCHECK.`);
  assert.ok(status === 0 || status === 1, `reelcheck ended with ${String(status)}: ${stderr}`);
  return { status, stdout };
}

/** Runs a command. `found` has the rules of the unexpected findings, warnings too. */
function run(...args: string[]) {
  const { status, stdout } = execute(...args, '--format', 'json');
  const { results, summary } = JSON.parse(stdout) as Report;
  const unexpected = results.flatMap(({ findings }) => findings).filter(({ expected }) => !expected);
  return { status, summary, found: [...new Set(unexpected.map(({ rule }) => rule))] };
}

function reelcheck(client: string, ...args: string[]) {
  return run(...args, '--client', `node ${client}`);
}

function explore(client: string, out: string, ...scenarios: string[]) {
  return reelcheck(client, 'explore', '--faults', '1', '--out', out, ...scenarios);
}

/** Two rules describe the scenario: a receipt that is never corrected, and one that comes a round late. */
function isOwn(rule: string): boolean {
  return rule !== 'trace/incomplete' && rule !== 'trace/old-receipt';
}

const GAMES = {
  'classic-fruits-3x3': SEVENS,
  'treasure-vault-5x3': VAULT,
  'treasure-vault-5x3-strict': VAULT,
  'lucky-bells-5x3': FEATURES,
  'orchard-falls-6x5': FEATURES,
};

for (const [game, client] of Object.entries(GAMES)) {
  test(`the example for ${game} survives every single fault`, () => {
    const { status, found, summary } = explore(client, join(scratch, game), '--game', game);
    assert.deepEqual(found.filter(isOwn), []);
    assert.equal(status, 0);
    assert.ok((summary.runs ?? 0) > 100, 'too few runs to prove anything');
  });
}

test('the vault example passes every Pick & Click fixture', () => {
  const { status, found, summary } = reelcheck(VAULT, 'check', join(FIXTURES, 'pick'));
  assert.deepEqual(found, []);
  assert.equal(status, 0);
  assert.ok(summary.rounds > 80, 'too few rounds to prove anything');
});

for (const client of [SEVENS, VAULT]) {
  test(`the modal of ${client} passes every info fixture`, () => {
    const { status, found, summary } = reelcheck(client, 'check', join(FIXTURES, 'info'));
    assert.deepEqual({ status, found }, { status: 0, found: [] });
    assert.ok(summary.rounds > 15, 'too few rounds to prove anything');
  });
}

test('the modal survives its tour and every single fault', () => {
  const { status, found, summary } = explore(SEVENS, join(scratch, 'modal'), '--deck', 'texas-hedgeem');
  assert.deepEqual({ status, found: found.filter(isOwn) }, { status: 0, found: [] });
  assert.ok((summary.runs ?? 0) > 100, 'too few runs to prove anything');
});

/** A search of all the SEVENS scenarios is long, so it stops at the first shard that has the mistake. */
const SHARDS = 4;

function assertCaught(mistake: Mistake, client: string, ...options: string[]): void {
  const out = join(scratch, mistake.name);
  const game = mistake.game === undefined ? [] : ['--game', mistake.game];
  const search = (...shard: string[]) => reelcheck(client, 'explore', '--out', out, ...game, ...options, ...shard);
  const isLong = MISTAKES.includes(mistake);
  let { status, found } = isLong ? search('--shard', `1/${String(SHARDS)}`) : search();
  for (let shard = 2; isLong && shard <= SHARDS && !mistake.rules.some((rule) => found.includes(rule)); shard++) {
    ({ status, found } = search('--shard', `${String(shard)}/${String(SHARDS)}`));
  }
  const caughtBy = mistake.rules.filter((rule) => found.includes(rule));
  assert.equal(status, 1);
  assert.notDeepEqual(caughtBy, [], `expected ${mistake.rules.join(' or ')}, and got ${found.join(', ')}`);
  assert.ok(!found.includes('client/protocol'), 'the mistake must not crash the client');

  const fixtures = readdirSync(out).filter((name) => name.endsWith('.json'));
  const failsAgain = fixtures.some((name) => {
    const replay = reelcheck(client, 'check', ...game, join(out, name));
    return replay.status === 1 && caughtBy.some((rule) => replay.found.includes(rule));
  });
  assert.ok(failsAgain, `none of [${fixtures.join(', ')}] brings back ${caughtBy.join(' or ')}`);
}

for (const mistake of MISTAKES) {
  test(`${mistake.name} is caught, and its fixture fails again`, () => {
    assertCaught(mistake, plant(mistake, 'sevens'), '--faults', '1');
  });
}

for (const mistake of VAULT_MISTAKES) {
  test(`${mistake.name} is caught, and its fixture fails again`, () => {
    assertCaught(mistake, plant(mistake, 'vault'), '--faults', '1', join(FIXTURES, 'pick', mistake.scenario));
  });
}

for (const mistake of FEATURE_MISTAKES) {
  test(`${mistake.name} is caught, and its fixture fails again`, () => {
    const { name, game, outcome, faults } = mistake;
    const round = join(scratch, `${name}.jsonl`);
    writeFileSync(round, execute('generate', '--game', game, '--outcome', outcome, '--count', '1').stdout);
    assertCaught(mistake, plant(mistake, 'features'), '--faults', String(faults), round);
  });
}

for (const mistake of MODAL_MISTAKES) {
  test(`${mistake.name} is caught by the modal's tour, and its fixture fails again`, () => {
    assertCaught(mistake, plant(mistake, 'sevens'), '--faults', '0', '--deck', 'texas-hedgeem');
  });
}

test('a recording that has dropped its oldest purchases still passes', () => {
  const bought = vaultReceipt('bonuses/purchase-until-collect.json');
  assert.ok(bought.bonus && bought.price);
  const opened = { level: 2, tile: 0, prize: 'collect', award: 0 };
  const ended = { context: bought.bonus.context, opened: [opened], level: 2, picksLeft: 6, total: 0, ended: true };
  const rec = new Recorder({ game: 'treasure-vault-5x3', now: () => 0, maxEvents: 1 });
  let balance = 100_000;
  rec.balance(balance);
  for (const roundId of ['a', 'b', 'c']) {
    balance -= bought.price;
    rec.pressBuy();
    rec.spinButton(false);
    rec.balance(balance);
    rec.purchase();
    // An answer to a retry comes a round late.
    if (roundId === 'c') rec.bonusState({ ...ended, roundId: 'b', balance: balance + bought.price });
    rec.receipt({ ...bought, roundId, balance });
    rec.cellsLand(bought.reveal.flat(), bought.reels.flat());
    rec.bonusBoard({ tiles: 12, level: 2 });
    rec.picking(true);
    rec.pressTile(0);
    rec.pick({ nth: 1, tile: 0 });
    rec.bonusState({ ...ended, roundId, balance });
    rec.tileOpen(opened);
    rec.bonusEnd();
    rec.spinButton(true);
  }
  assert.equal(rec.droppedRounds, 2);
  const trace = join(scratch, 'purchases.jsonl');
  writeFileSync(trace, rec.text());
  const { status, found, summary } = run('check', trace);
  assert.deepEqual({ status, found, rounds: summary.rounds }, { status: 0, found: [], rounds: 1 });
});

test("the guide's first client gets the verdicts that the guide gives", () => {
  const plain = reelcheck(FIRST, 'check', join(FIXTURES, 'sevens', 'outcomes', '8-multi-line.json'));
  assert.equal(plain.status, 0);
  assert.equal(plain.summary.rounds, 1);

  const { found } = explore(FIRST, join(scratch, 'first'));
  for (const rule of ['money/second-wager', 'skip/ignored', 'anticipation/missing']) {
    assert.ok(found.includes(rule), `${rule} is not among ${found.join(', ')}`);
  }
});
