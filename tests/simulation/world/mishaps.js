// What befalls the site. A mishap comes between two steps, or `amidRequests` during one.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

import { carryOver } from '../model/carrying.js';
import { FACT, now, since } from '../model/facts.js';
import { Model } from '../model/model.js';
import { DAY_S, HOUR_S, MINUTE_S } from './time.js';

const someSeconds = (random) =>
  random.pick([6 * MINUTE_S, 2 * HOUR_S, 25 * HOUR_S, 8 * DAY_S, 31 * DAY_S]);
const someLaterStep = (log, random) => log.step + random.between(5, 35);
const someServers = (world, random) => random.several(world.servers, random.between(1, 2));

export async function passTime(run, seconds) {
  run.log.note(`${seconds} s pass`);
  await run.world.passTime(seconds);
  await run.client.wakeServers();
}

async function kill({ world, log }, random) {
  const servers = someServers(world, random);
  log.note(`kill -9 of ${servers.length} of ${world.servers.length} servers`);
  await world.interrupt('kill', { servers });
}

async function pause({ world, log }, random) {
  const servers = someServers(world, random);
  const pauseMs = random.between(50, 300);
  const asleep = servers.length === world.servers.length && random.chance(0.4);
  const seconds = asleep ? someSeconds(random) : 0;
  log.note(`SIGSTOP of ${servers.length} servers for ${pauseMs} ms, and a sleep of ${seconds} s`);
  for (const server of servers) server.signal('SIGSTOP');
  await sleep(pauseMs);
  world.time.shift({ date: seconds, asleep: seconds });
  for (const server of servers) server.signal('SIGCONT');
}

async function outage({ world, log }, random) {
  const seconds = random.chance(0.4) ? random.between(1, 200) : someSeconds(random);
  const how = random.pick(['stop', 'kill']);
  log.note(`an outage of ${seconds} s, after a ${how}`);
  await world.interrupt(how, { meanwhile: () => world.time.shift({ date: seconds }) });
}

async function jumpDate({ world, log, client }, random) {
  const seconds = someSeconds(random) * random.pick([1, -1]);
  log.note(`the date jumps by ${seconds} s`);
  world.time.shift({ date: seconds });
  await client.wakeServers();
}

/** It is restored a little later, so that some of the run is undone, but not most of it. */
export async function backUp(run, random) {
  const { world, log } = run;
  if (run.backup) return;
  const file = join(world.folder, `backup-${log.step}`);
  const stopped = random.chance(0.4);
  log.note(`a backup of the ${stopped ? 'stopped' : 'running'} site`);
  // The model first: what the server does by itself meanwhile may or may not be in the backup.
  run.backup = {
    file,
    step: log.step,
    restoreAt: someLaterStep(log, random),
    model: run.model.save(),
  };
  if (!stopped) await world.database.backUp(file);
  else await world.interrupt('stop', { meanwhile: () => world.database.backUpStopped(file) });
}

/** While no server runs. By hand, nothing is carried over from the site that is replaced. */
export async function putBack(run, backup, byCommand) {
  const { world, model } = run;
  const { database, time } = world;
  // As docs/operating.md asks: the date of a restore is not behind that of the one before.
  if (run.hasRestored) time.catchUp();
  run.hasRestored = true;
  const began = now();
  await (byCommand
    ? database.restoreByCommand(backup.file, time.environment)
    : database.restore(backup.file));
  const replaced = new Model();
  if (byCommand) replaced.load(model.save());
  model.load(backup.model);
  const span = { ...since(began), outcome: 'done' };
  for (const id of model.hosts.keys()) model.facts.claim(FACT.dismissed(id), true, span);
  if (byCommand) carryOver(model, replaced, span);
}

/** The model goes back too. Copies and apps keep what they had, and must find out by themselves. */
export async function restore(run, random) {
  const { world, log, backup } = run;
  const way = run.decks.restores.next().value;
  log.note(`the backup of step ${backup.step} is restored ${way}`);
  await run.client.hangUp();
  const meanwhile = () => putBack(run, backup, way === 'by the command');
  await world.interrupt(random.pick(['stop', 'kill']), { meanwhile });
  run.tally.count(`a restore ${way} on ${run.plan.database}`);
  // Now and then the same backup is restored twice.
  run.backup = random.chance(0.2) ? { ...backup, restoreAt: someLaterStep(log, random) } : null;
}

export const MISHAPS = {
  kill: { weight: 1, happen: kill },
  killAmidRequests: { weight: 2, amidRequests: true, happen: kill },
  pause: { weight: 1, amidRequests: true, happen: pause },
  outage: { weight: 2, happen: outage },
  minutesPass: { weight: 3, happen: (run, random) => passTime(run, random.between(61, 400)) },
  muchTimePasses: { weight: 2, happen: (run, random) => passTime(run, someSeconds(random)) },
  jumpDate: { weight: 1, happen: jumpDate },
  backUp: { weight: 2, happen: backUp },
};
