// No more games are under way than `games_at_once` allows, and none waits while a place is free.
import { FACT } from '../model/facts.js';
import { isOver } from '../model/shapes.js';
import { compare, fault } from './fault.js';

/** One that is forfeited as it is made takes no place. */
const hasTakenPlace = (match) => match.finished_at !== match.created_at;

/** A lower limit stops no game, so each is held to the limit as it was when that game was made. */
function* checkLimit({ model, world }, { id }, games) {
  const limitAt = (match) => {
    const limits = model.facts.possible(FACT.gamesAtOnce(id), model.whenMade(match.id));
    return Math.max(...limits.map((limit) => limit || Infinity));
  };
  const tooMany = (match, together) =>
    fault(
      'more games are under way than `games_at_once`',
      `${together.map((one) => one.id)}, with a limit of ${limitAt(match)}`,
      id,
      match.id,
    );
  const underWay = games.filter((match) => !isOver(match));
  if (underWay.length && underWay.every((match) => underWay.length > limitAt(match)))
    yield tooMany(underWay[0], underWay);
  for (const match of world.time.hasGoneBack ? [] : games.filter(hasTakenPlace)) {
    const { created_at: then } = match;
    const together = games.filter((one) => one.created_at <= then && !(one.finished_at <= then));
    if (together.length > limitAt(match)) yield tooMany(match, together);
  }
}

function* checkQueue(tournament, games) {
  const { id, roundList, waiting_for: waitingFor, games_at_once: limit } = tournament;
  const positions = roundList
    .flatMap(({ pairings }) => pairings.map((pairing) => pairing.queue_position))
    .filter(Boolean)
    .sort((one, other) => one - other);
  const length = isOver(tournament) ? 0 : tournament.games_waiting;
  const expected = { positions: Array.from({ length }, (_, place) => place + 1) };
  yield* compare('the queue and its count disagree', { positions }, expected, id);
  const underWay = games.filter((match) => !isOver(match)).length;
  if (waitingFor === 'place' && !(limit > 0 && underWay >= limit))
    yield fault('a game waits while a place is free', `${underWay} of ${limit} are taken`, id);
}

export function* atRest(run, { tournaments, matches }) {
  const { facts } = run.model;
  for (const tournament of tournaments.values()) {
    const { id, games_at_once: limit } = tournament;
    const games = [...matches.values()].filter((match) => match.tournament === id);
    yield* checkQueue(tournament, games);
    if (!run.model.tournaments.get(id).organiser) continue;
    if (!facts.possible(FACT.gamesAtOnce(id)).some((one) => (one ?? 0) === limit))
      yield fault('`games_at_once` is not as acknowledged', `it is ${limit}`, id);
    yield* checkLimit(run, tournament, games);
  }
}
