// The crowd as hosts. A host acts only when an action picks it, so between two of those it stalls,
// and often for longer than its lease. Most are never picked again, and so have died.
import { ADMIN } from '../client.js';
import { FACT, now } from '../model/facts.js';
import { SIDES } from '../model/shapes.js';
import { passTime } from '../world/mishaps.js';
import { reportGame, reportTrial } from './host_reports.js';
import { LANGUAGES, isHosted, needsHost } from './programs.js';

const ALL_LANGUAGES = Object.values(LANGUAGES);
const LONGER_THAN_A_LEASE_S = 12;

/** The model is plain data, in which the admin would be a mere copy. */
const callerOf = ({ caller }) => (caller.player ? caller : ADMIN);

export async function startHost(scene, caller, settings, { isSteady = false } = {}) {
  const renewedMs = scene.time.steadyMs();
  const { ok, body } = await scene.ask(caller, 'createHost', { body: settings });
  if (!ok) return null;
  const host = { id: body.id, caller, ...settings, isSteady, renewedMs, tasks: [] };
  scene.model.hosts.set(host.id, host);
  return scene.reserve(host);
}

function startHostFor(scene, id) {
  const { random, run } = scene;
  return startHost(scene, scene.organiserOf(id), {
    name: `lab ${run.serial()}`,
    jobs: random.between(1, 4),
    languages: random.chance(0.7) ? ALL_LANGUAGES : random.several(ALL_LANGUAGES, 2),
    ...random.someOf({ tournaments: [id] }),
  });
}

/** A match that is missing from this list is newer than it, which narrows down when each was made. */
async function listGames({ run, model }, id) {
  const began = now();
  await run.client.readAll(ADMIN, 'listMatches', { tournament: id, limit: 200 });
  model.tournaments.get(id).listedAt = began;
}

/** Gives whether the host is still there. */
export async function takeTasks(scene, host) {
  const { run, model, facts, time } = scene;
  const askedMs = time.steadyMs();
  // A game may have been made for a request whose answer was lost.
  host.unansweredSince ??= now();
  const about = host.tasks.map(({ tournament }) => tournament.id);
  const exchange = await scene.ask(callerOf(host), 'takeTasks', { id: host.id }, { about });
  const { ok, status, body, span } = exchange;
  run.check('onTasks', { ...exchange, host });
  if ([401, 403, 404].includes(status)) model.hosts.delete(host.id);
  if (!ok) return false;

  for (const { id, tournament } of host.tasks) {
    const isGone = !body.items.some((task) => task.id === id);
    // A co-organiser's host may be made to give a task back.
    if (isGone && (tournament.is_own || !host.caller.player))
      facts.claim(FACT.outlivedByHost(id), true, span);
  }
  for (const { id, kind, opening } of body.items) {
    if (kind !== 'game' || model.hostedGames.has(id)) continue;
    model.hostedGames.set(id, {
      host: host.id,
      made: { sent: host.unansweredSince, answered: span.answered },
      opening,
      moves: opening.map((move) => ({ move })),
      acknowledged: opening.length,
    });
  }
  Object.assign(host, { tasks: body.items, renewedMs: askedMs, unansweredSince: null });
  return true;
}

async function work(scene, host, task) {
  const speaker = { ...host, caller: callerOf(host) };
  const programs = [task, ...SIDES.map((side) => task[side])].map((part) => part?.program);
  for (const { id } of programs.filter((program) => program && scene.random.chance(0.15)))
    await scene.ask(speaker.caller, 'getProgramFile', { id });
  await (task.kind === 'trial' ? reportTrial : reportGame)(scene, speaker, task);
}

/** Takes tasks and works on them, so many times or until there are none. It may be left with some. */
async function serve(scene, host, times) {
  for (let left = times; host && left > 0 && (await takeTasks(scene, host)); left--) {
    if (!host.tasks.length || (!host.isSteady && scene.random.chance(0.1))) return;
    await Promise.all(host.tasks.map((task) => work(scene, host, task)));
  }
}

/** A host of the admin's that has every language, and so can do whatever there is to do. */
export async function hostSteadily(scene, times, tournaments) {
  const settings = { jobs: 8, languages: ALL_LANGUAGES, ...(tournaments && { tournaments }) };
  await serve(scene, await startHost(scene, ADMIN, settings, { isSteady: true }), times);
}

export async function hostEvent(scene, { id }) {
  await listGames(scene, id);
  await serve(scene, await startHostFor(scene, id), scene.random.between(2, 5));
  await listGames(scene, id);
  await scene.ask(scene.reader(), 'getTournament', { id });
}

const someHost = (scene, suits = () => true) =>
  scene.reserve(scene.random.pick([...scene.model.hosts.values()].filter(suits).slice(-3)));
const hasGamesForHost = ({ waiting_for: waitingFor }) => waitingFor === 'host';
const isBusy = ({ tasks }) => tasks.length > 0;

/** It reports on what it held, before it asks whether it still does. */
async function goOn(scene, host) {
  for (const task of host.tasks) await work(scene, host, task);
  await serve(scene, host, scene.random.between(1, 3));
}

async function stall(scene) {
  const host = someHost(scene, isBusy);
  await passTime(scene.run, LONGER_THAN_A_LEASE_S);
  if (scene.random.chance(0.5)) await hostEvent(scene, host.tasks[0].tournament);
  await goOn(scene, host);
}

async function leave(scene) {
  const host = someHost(scene);
  const claims = [[FACT.dismissed(host.id), true]];
  await scene.ask(callerOf(host), 'deleteHost', { id: host.id }, { claims });
  if (scene.random.chance(0.3)) await goOn(scene, host);
  scene.model.hosts.delete(host.id);
}

/** Somebody speaks for a host that is not theirs, or for their own program. */
async function meddle(scene) {
  const { random, run } = scene;
  const host = someHost(scene, isBusy);
  const { id, kind, match } = random.pick(host.tasks);
  const caller = scene.as(scene.player());
  if (caller.player === host.caller.player) return;
  const [operation, values] =
    kind === 'trial'
      ? ['reportTrial', { program: id, body: { status: 'ready' } }]
      : ['reportGame', { match: id, body: { ply: match.ply, failure: { cause: 'crash' } } }];
  run.check('onNonsense', await scene.ask(caller, operation, { id: host.id, ...values }));
  run.check('onNonsense', await scene.ask(caller, 'takeTasks', { id: host.id }));
  await scene.ask(caller, 'deleteHost', { id: host.id });
  if (kind === 'trial' || !match.legal_moves.length) return;
  const entrant = scene.as(scene.among(match.player_ids[match.turn]));
  await scene.ask(entrant, 'playMove', { id, body: { move: match.legal_moves[0] } });
}

export const HOSTS = {
  hostEvent: { weight: 1, act: (scene) => hostEvent(scene, scene.tournament(needsHost)) },
  hostGames: { weight: 5, act: (scene) => hostEvent(scene, scene.tournament(hasGamesForHost)) },
  goOnHosting: { weight: 4, act: (scene) => goOn(scene, someHost(scene, isBusy)) },
  askAgain: { weight: 1, act: (scene) => serve(scene, someHost(scene), 2) },
  stall: { weight: 1, alone: true, act: stall },
  stopHosting: { weight: 1, act: leave },
  meddle: { weight: 1, act: meddle },
  listHosts: {
    weight: 1,
    act(scene) {
      const { id } = scene.tournament(isHosted);
      const caller = scene.random.chance(0.5) ? scene.organiserOf(id) : scene.reader();
      return scene.ask(caller, 'listHosts', { id });
    },
  },
};
