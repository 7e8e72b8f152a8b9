// Every name that is shown is its owner's present one.
import { isComputer, seatsOf } from '../model/shapes.js';
import { fault } from './fault.js';

const isRemoved = (name) => name.startsWith('deleted-');

function namesInMatch({ creator, invited, to_move: toMove, aborted, correction }) {
  return [creator, ...invited, ...toMove, aborted?.by, correction?.by].filter(Boolean);
}

function namesInTournament({ organiser, entrants, withdrawn, invited, winners, roundList }) {
  const paired = roundList.flatMap(({ pairings, byes }) => [
    ...byes,
    ...pairings.flatMap(({ x, o }) => [x, o]),
  ]);
  return [organiser, ...entrants, ...withdrawn, ...invited, ...winners, ...paired];
}

export function* atRest(_run, { players, matches, tournaments }) {
  const inUse = new Set([...players.values()].map(({ name }) => name));
  /** Some names come with an id. The others must at least be somebody's. */
  function* check(what, subject, identified, bare) {
    for (const { id, name } of identified) {
      const isRight = players.has(id)
        ? name === players.get(id).name
        : isRemoved(name) || isComputer(name);
      if (!isRight) yield fault(`a ${what} shows a former name`, name, subject, id);
    }
    for (const name of bare) {
      if (!inUse.has(name) && !isRemoved(name) && !isComputer(name))
        yield fault(`a ${what} shows a former name`, name, subject);
    }
  }
  for (const match of matches.values())
    yield* check('match', match.id, [...seatsOf(match), ...match.invitations], namesInMatch(match));
  for (const tournament of tournaments.values()) {
    const rows = tournament.standings.map(({ player_id: id, name }) => ({ id, name }));
    yield* check('tournament', tournament.id, rows, namesInTournament(tournament));
  }
}
