// A host gets only tasks that are for it, keeps them while its lease lasts, and is believed when it
// makes sense. Nobody else moves in a hosted game.
import { FACT } from '../model/facts.js';
import { mayRun } from '../model/organisers.js';
import { SIDES } from '../model/shapes.js';
import { fault } from './fault.js';

/** A lease is 10 seconds, and is not renewed again within 2. */
const SUREST_LEASE_MS = 7000;

function* checkTask(model, { host, span }, task) {
  const { id, kind, tournament } = task;
  const about = [tournament.id, id, host.id, host.caller.player];
  const isOrganisers =
    !host.caller.player ||
    !model.tournaments.has(tournament.id) ||
    mayRun(model, tournament.id, host.caller.player, span);
  if (!isOrganisers || host.tournaments?.includes(tournament.id) === false)
    yield fault('a host has a task of an event that it does not serve', kind, ...about);
  if (kind !== 'game') return;
  if ((model.hostedGames.get(id)?.host ?? host.id) !== host.id)
    yield fault('two hosts are given one game', id, ...about);
  for (const side of SIDES) {
    const { program } = task[side];
    if (!program) continue;
    if (program.language && !host.languages.includes(program.language))
      yield fault('a host is given a game in a language that it lacks', program.language, ...about);
    const { programs, player_ids: ids } = task.match;
    if (program.sha256 !== programs[side] || program.player_id !== ids[side][0])
      yield fault('a task has another program than its match', side, ...about);
  }
}

export function* onTasks({ model, world }, exchange) {
  const { host, ok, status, body, span } = exchange;
  const dismissed = FACT.dismissed(host.id);
  const silentMs = world.time.steadyMs() - host.renewedMs;
  if (status === 404 && silentMs < SUREST_LEASE_MS && !model.facts.ever(dismissed))
    yield fault('a host loses its lease too soon', `after ${silentMs} ms`, host.id);
  if (!ok) return;
  if (model.facts.surely(dismissed, span))
    yield fault('a host goes on after it has left, or after a restore', host.id, host.id);
  if (body.items.length > host.jobs)
    yield fault('a host has more tasks than places', `${body.items.length}`, host.id);
  for (const task of body.items) yield* checkTask(model, exchange, task);
}

export function* onReport(_run, { status, body, about }) {
  if ([409, 422].includes(status)) yield fault('a sound report is refused', body.detail, ...about);
}

export function* onNonsense(_run, { id, ok, values, about }) {
  if (ok) yield fault(`${id} takes nonsense`, JSON.stringify(values), values.id, ...about);
}

export function* onAnswer({ model }, { caller, id, ok, values, body, span }) {
  if (!ok) return;
  const isPlay = ['playMove', 'resignMatch', 'negotiateDraw'].includes(id);
  if (isPlay && body.programs)
    yield fault('an entrant acts in a hosted game', id, values.id, caller.player);
  const isStranger = () => !caller.token || !mayRun(model, values.id, caller.player, span);
  const isAdmin = caller.token && !caller.player;
  if (id === 'listHosts' && body.items.length && !isAdmin && isStranger())
    yield fault('a stranger is told of the hosts', caller.name, values.id, caller.player);
}
