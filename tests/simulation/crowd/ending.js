// After the last step the crowd plays a last game or two in each event, and goes home.
// The admin lets go what is held and runs a host, and time does the rest.
import { setTimeout as sleep } from 'node:timers/promises';

import { fault } from '../checks/fault.js';
import { withUnlisted } from '../checks/reading.js';
import { ADMIN } from '../client.js';
import { FACT, now } from '../model/facts.js';
import { isOver } from '../model/shapes.js';
import { Random } from '../random.js';
import { passTime } from '../world/mishaps.js';
import { DAY_S } from '../world/time.js';
import { hostSteadily } from './hosts.js';
import { attend } from './tournaments.js';

/** How long nothing may change, however much time is made to pass, before we call it stuck. */
const PATIENCE_MS = 20_000;
const HOSTS_TURNS = 10;

async function letGo(
  { client },
  { id, status, paused, waiting_for: waitingFor, starts_at: startsAt },
) {
  const command = (operation, fact, value) =>
    client.ask(ADMIN, operation, { id }, { claims: [[fact(id), value]] });
  if (status === 'running' && (paused || waitingFor))
    await command('resumeTournament', FACT.paused, false);
  if (status !== 'open' || (startsAt && !waitingFor)) return;
  const { body } = await command('startTournament', FACT.started, true);
  if (body?.code === 'too_few_players') await command('cancelTournament', FACT.cancelled, true);
}

async function listUnfinished(statuses, list) {
  const lists = await Promise.all(statuses.map((status) => list({ status, limit: 200 })));
  return lists.flat().filter((one) => !isOver(one));
}

const listUnfinishedEvents = ({ client }) =>
  listUnfinished(['open', 'running'], (values) => client.readTournaments(values));

const listUnfinishedMatches = ({ client }) =>
  listUnfinished(['waiting', 'active'], (values) => client.readAll(ADMIN, 'listMatches', values));

export async function playLastGames(run, random) {
  for (const { id } of await listUnfinishedEvents(run)) {
    const latest = () => run.model.tournaments.get(id).view;
    await letGo(run, latest());
    const act = (scene) =>
      latest().hosted ? hostSteadily(scene, 3, [id]) : attend(scene, latest());
    await run.perform({ act }, random);
  }
}

export async function driveToTheEnd(run, patienceMs = PATIENCE_MS) {
  run.log.note('the crowd goes home');
  await run.client.hangUp();
  for (let [before, changedAt] = ['', now()]; ; await sleep(20 + (now() - changedAt) / 2)) {
    const tournaments = await listUnfinishedEvents(run);
    const listed = await listUnfinishedMatches(run);
    const matches = await withUnlisted(run, listed);
    const left = [...tournaments, ...matches];
    if (!left.length) return;
    const state = left
      .map((one) => [one.id, one.status, one.round, one.version, one.games_waiting])
      .join();
    if (state !== before) [before, changedAt] = [state, now()];
    if (now() - changedAt > patienceMs) {
      const stuck = matches[0] ?? tournaments[0];
      return run.fail(
        fault(`a ${stuck.format ?? 'match'} never ends`, JSON.stringify(stuck), stuck.id),
      );
    }
    for (const tournament of tournaments) await letGo(run, tournament);
    if (tournaments.some(({ hosted }) => hosted)) {
      const act = (scene) => hostSteadily(scene, HOSTS_TURNS);
      await run.perform({ act }, new Random(`${run.plan.seed}/${run.serial()}`));
    }
    await passTime(run, 31 * DAY_S);
  }
}
