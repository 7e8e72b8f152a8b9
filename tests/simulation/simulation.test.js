// A few fixed seeds, which between them must use the whole API.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { operations } from '../web/support/schemas.js';
import { FORMATS } from './crowd/tournaments.js';
import { Tally, describePlan } from './report.js';
import { Run } from './run.js';

// Each database, with an open site and with one for members. These also come to the rarer outcomes.
const SEEDS = [2, 32, 21, 23];
const SPARE_SEEDS = [7, 6, 25, 4];

const REASONS = ['move_limit', 'resignation', 'agreement', 'timeout', 'forfeit', 'adjudication'];
const OUTCOMES = [
  ...REASONS.map((reason) => `a match ends by ${reason}`),
  ...FORMATS.map((format) => `a ${format} is played and ends`),
  ...FORMATS.map((format) => `a hosted ${format} is played and ends`),
  'a host loses a game',
  'a message by webhook',
  'a message by push',
  'a sign-in with a code',
  'a roster is taken from another event',
  'somebody is entered from an earlier event',
  'a recovery by a code',
  ...['sqlite', 'postgresql'].flatMap((database) =>
    ['by hand', 'by the command'].map((way) => `a restore ${way} on ${database}`),
  ),
];

const tally = new Tally();
const runs = SEEDS.map((seed) => new Run(seed));

async function play(run) {
  await run.play();
  for (const [name, times] of run.tally) tally.count(name, times);
  if (run.faults.size) assert.fail([...run.faults.values()].join('\n\n'));
}

// Two at a time, since a run often waits for its servers.
test('the fixed seeds', { concurrency: 2 }, (t) =>
  Promise.all(runs.map((run) => t.test(describePlan(run.plan), () => play(run)))),
);

const neverSeen = (names) => names.filter((name) => !tally.has(name));

// Two runs of one seed drift apart, so now and then the fixed ones miss something rare.
test('spare seeds, for as long as something has not been seen', async () => {
  for (const seed of SPARE_SEEDS)
    if (neverSeen([...operations.keys(), ...OUTCOMES]).length) await play(new Run(seed));
});

test('the seeds cover both databases, with both kinds of site', () => {
  const sites = runs.map(({ plan }) => `${plan.database} ${plan.membersOnly}`);
  assert.equal(new Set(sites).size, 4);
});

test('every operation of the API has been used, with success', () => {
  assert.deepEqual(neverSeen([...operations.keys()]), [], 'docs/testing.md says how to join');
});

test('games and events have really been played to their ends', () => {
  assert.deepEqual(neverSeen(OUTCOMES), []);
});
