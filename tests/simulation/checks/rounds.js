// No round begins before it was announced, and an event that is over leaves nothing going on.
// crowd/ending.js sees to it that every event ends.
import { FACT } from '../model/facts.js';
import { isOver, seatedIds } from '../model/shapes.js';
import { fault } from './fault.js';

const LEEWAY_MS = 2000;

const createdAt = (match) => Date.parse(match.created_at);
const show = (time) => new Date(time).toISOString();

function* checkStart({ facts }, { id, started_at: startedAt }) {
  const announced = facts.possible(FACT.startsAt(id));
  if (!startedAt || facts.ever(FACT.started(id)) || announced.some((time) => time <= startedAt))
    return;
  yield fault(
    'a tournament starts before it was announced',
    `at ${startedAt}, for ${announced}`,
    id,
  );
}

function* checkRounds(
  { model, world },
  { id, round: last, round_delay_ms: delayMs, roundList },
  games,
) {
  // A pairing's later games may have earlier stamps, if the date has gone back.
  const firsts = roundList.flatMap(({ pairings }) => pairings.map(({ matches }) => matches[0]));
  for (let round = 2; round <= last; round++) {
    const opening = games.filter((match) => match.round === round && firsts.includes(match.id));
    const began = Math.min(...opening.map(createdAt));
    const announced = model.tournaments.get(id).announced.get(round);
    if (began < Date.parse(announced))
      yield fault(
        'a round begins before it was announced',
        `round ${round} at ${show(began)}, for ${announced}`,
        id,
      );
    const before = games.filter((match) => match.round === round - 1);
    if (began < Infinity && !before.every(isOver))
      yield fault('a round begins before the last has ended', `round ${round}`, id);
    const due = Math.max(...before.map((match) => Date.parse(match.finished_at))) + delayMs;
    if (began < due && !world.time.hasGoneBack)
      yield fault(
        'the break between two rounds is cut short',
        `round ${round} at ${show(began)}, not ${show(due)}`,
        id,
      );
  }
}

/** Only where nobody can have forfeited by leaving, and where the stamps can be compared. */
function* checkFirstMoves({ model: { facts, tournaments }, world }, { id, clock }, games) {
  const { first_move_ms: givenMs = clock.per_move_ms } = tournaments.get(id).settings ?? {};
  const mayHaveLeft = (player) =>
    facts.history(FACT.entered(id, player)).some(({ value }) => !value) ||
    facts.ever(FACT.removed(player)) ||
    facts.ever(FACT.suspended(player));
  for (const match of world.time.hasGoneBack ? [] : games) {
    const isNoShow = ['forfeit', 'no_show'].includes((match.result ?? match.aborted)?.reason);
    const lastedMs = Date.parse(match.finished_at) - createdAt(match);
    if (isNoShow && lastedMs < givenMs - LEEWAY_MS && !seatedIds(match).some(mayHaveLeft))
      yield fault(
        'a first move is not given its time',
        `${lastedMs} ms of ${givenMs}`,
        id,
        match.id,
      );
  }
}

/** Whoever was `o` in the last finished game of two entrants is `x` in their next. */
function* checkSides({ id }, games) {
  const lastFinished = new Map();
  for (const match of [...games].sort(
    (one, other) => one.round - other.round || createdAt(one) - createdAt(other),
  )) {
    const pair = seatedIds(match).sort().join();
    const last = lastFinished.get(pair);
    if (last && last.round < match.round && last.player_ids.x[0] === match.player_ids.x[0])
      yield fault('a ladder gives one of a pair the same side again', pair, id, last.id, match.id);
    if (match.status === 'finished') lastFinished.set(pair, match);
  }
}

export function* atRest(run, { tournaments, matches }) {
  for (const tournament of tournaments.values()) {
    const { id, format, status } = tournament;
    const games = [...matches.values()].filter((match) => match.tournament === id);
    if (run.model.tournaments.get(id).organiser) yield* checkStart(run.model, tournament);
    if (format !== 'ladder') yield* checkRounds(run, tournament, games);
    else if (!run.world.time.hasGoneBack) yield* checkSides(tournament, games);
    if (run.model.tournaments.get(id).settings && !tournament.hosted)
      yield* checkFirstMoves(run, tournament, games);
    const underWay = games.filter((match) => !isOver(match));
    if (isOver(tournament) && underWay.length)
      yield fault('a game outlives its tournament', `which is ${status}`, id, underWay[0].id);
    const playing = underWay.flatMap(seatedIds);
    const twice = playing.find((player, place) => playing.indexOf(player) !== place);
    if (twice) yield fault('an entrant has two games at once', twice, id, twice);
    for (const { player_id: player, withdrawn, name } of tournament.standings) {
      if (withdrawn && playing.includes(player))
        yield fault('an entrant who has withdrawn is still playing', name, id, player);
    }
  }
}
