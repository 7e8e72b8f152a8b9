// Every name that is shown is its owner's present one.
import { isComputer, seatsOf } from '../model/shapes.js';
import { fault } from './fault.js';

const isRemoved = (name) => name.startsWith('deleted-');

function namesInMatch({ creator, invited, to_move: toMove, aborted, correction, ...match }) {
  const actors = [aborted?.by, correction?.by, match.draw_offered_by, match.resigned_by];
  return [creator, ...invited, ...toMove, ...actors].filter(Boolean);
}

function namesInTournament({ organiser, entrants, withdrawn, invited, winners, seeds, roundList }) {
  const paired = roundList.flatMap(({ pairings, byes, half_byes: halfByes }) => [
    ...byes,
    ...halfByes,
    ...pairings.flatMap(({ x, o }) => [x, o]),
  ]);
  return [organiser, ...entrants, ...withdrawn, ...invited, ...winners, ...seeds, ...paired];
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
    const { standings, extras, byes, organisers, organiser_ids: organiserIds } = tournament;
    const rows = [
      ...[...standings, ...extras.absent].map(({ player_id: id, name }) => ({ id, name })),
      ...[...extras.roster, ...byes].map(({ player_id: id, player: name }) => ({ id, name })),
      ...organiserIds.map((id, place) => ({ id, name: organisers[place] })),
    ];
    yield* check('tournament', tournament.id, rows, namesInTournament(tournament));
  }
}
