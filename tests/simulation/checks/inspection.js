// A quiet point: the crowd holds still while the site is read, checked and verified.
//
// The server does not hold still. A clock may run out, the computer may move, and due work may be
// half done, so two parts of one reading may disagree through nobody's fault. A fault therefore counts
// only if it is there, about the same things, in every reading for several seconds.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

import { now } from '../model/facts.js';
import { bothHaveMoved } from '../model/shapes.js';
import { morpion } from '../world/databases.js';
import { passTime } from '../world/mishaps.js';
import { MINUTE_S } from '../world/time.js';
import { CHECKS } from './checks.js';
import { fault } from './fault.js';
import { readSite } from './reading.js';

const PATIENCE_MS = 15_000;
const FEWEST_READINGS = 4;

export const findFaults = (run, reading) =>
  CHECKS.flatMap((group) => [...(group.atRest?.(run, reading) ?? [])]);

const identify = ({ kind, about }) => [kind, ...about].join();

export async function verify(run, address = run.world.database.address) {
  await morpion(['verify', '--db', address], run.world.time.environment).catch(({ stdout, stderr }) => {
    const ids = stdout.match(/\b\w{12}\b/g) ?? [];
    run.fail(fault('`verify` finds a mismatch', stdout + stderr, ...ids.slice(0, 3)));
  });
}

/** `morpion copy` takes along whatever the run has left in the database. */
async function verifyCopy(run) {
  const { database, folder } = run.world;
  const file = join(folder, 'copy.db');
  await morpion(['copy', '--db', database.address, '--to', file]);
  await verify(run, file);
}

/** What the run has reached, for the test that it reaches everything. */
function tallyEndings({ tally }, { matches, tournaments }) {
  const finished = [...matches.values()].filter(({ status }) => status === 'finished');
  for (const { result } of finished) tally.count(`a match ends by ${result.reason}`);
  for (const { aborted } of matches.values())
    if (aborted?.reason === 'host_lost') tally.count('a host loses a game');
  for (const { id, format, status, hosted } of tournaments.values()) {
    const wasPlayed = finished.some((match) => match.tournament === id && bothHaveMoved(match));
    const kind = hosted ? `hosted ${format}` : format;
    if (status === 'finished' && wasPlayed) tally.count(`a ${kind} is played and ends`);
  }
}

export async function inspect(run, { isLast = false } = {}) {
  // Erased text may stay in the database's files for a minute.
  if (isLast) await passTime(run, MINUTE_S);
  const verified = verify(run);
  const began = now();
  let reading = await readSite(run, { isLast });
  let lasting = findFaults(run, reading).filter((found) => run.isNew(found));
  for (
    let count = 1;
    lasting.length && (count < FEWEST_READINGS || now() - began < PATIENCE_MS);
    count++
  ) {
    await sleep(Math.min(25 * 2 ** count, 2000));
    reading = await readSite(run, { isLast });
    const before = new Set(lasting.map(identify));
    lasting = findFaults(run, reading).filter((found) => before.has(identify(found)));
  }
  for (const found of lasting) run.fail(found);
  run.model.mayBeRemoving = false;
  await verified;
  if (!isLast) return;
  tallyEndings(run, reading);
  await verifyCopy(run);
}
