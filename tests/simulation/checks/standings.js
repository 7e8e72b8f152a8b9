// A tournament's pairings, standings and winners are what its games add up to.
import { FACT } from '../model/facts.js';
import {
  SIDES,
  finalWinner,
  gamesOf,
  outcomeFor,
  seatedIds,
  sideOf,
  tallyOf,
} from '../model/shapes.js';
import { compare, fault } from './fault.js';

function pointsIn(games, player) {
  const { won, drawn } = tallyOf(gamesOf(games, player), player);
  return won + drawn / 2;
}

/** A knockout's play-off counts only while the pairing is tied, which a correction can change. */
function gamesThatCount({ format, games_per_pairing: regular }, pairing, matches) {
  const counted = [];
  for (const [place, match] of pairing.matches.map((id) => matches.get(id)).entries()) {
    if (match?.status !== 'finished') continue;
    const [one, other] = seatedIds(match).map((player) => pointsIn(counted, player));
    if (format !== 'knockout' || place < regular || one === other) counted.push(match);
  }
  return counted;
}

/** A game that was lost by the side's program, and that no correction has given back. */
const hasFailed = (match, side) =>
  ['crash', 'illegal_move'].includes(match.result.cause) &&
  match.result.winner !== side &&
  outcomeFor(match, side) === 'lost';

function* checkRow(
  { id, format, status, standings, roundList, games_per_pairing: perPairing },
  row,
  games,
) {
  const { player_id: player, name } = row;
  const isStruck = (other) =>
    format === 'ladder' &&
    other !== player &&
    standings.some((one) => one.player_id === other && one.disqualified);
  const own = gamesOf(games, player).filter((match) => !seatedIds(match).some(isStruck));
  const wasPlayed = ({ round }) =>
    status !== 'cancelled' || games.some((match) => match.round === round);
  const count = (kind) =>
    roundList.filter((round) => round[kind].includes(name) && wasPlayed(round)).length;
  const byes = count('byes') + count('half_byes') / 2;
  const points = pointsIn(own, player) + (format === 'swiss' ? byes * perPairing : 0);
  const failures = own.filter((match) => hasFailed(match, sideOf(match, player))).length;
  yield* compare(
    `a ${format}'s standings disagree with its games`,
    row,
    { ...tallyOf(own, player), points, failures },
    id,
    player,
  );
  for (const { round, kind } of status === 'cancelled' ? (row.rounds ?? []) : []) {
    if (kind === 'played' && !own.some((match) => match.round === round))
      yield fault('a round without a result counts as played', `round ${round}`, id, player);
  }
}

const describeGame = (match) =>
  `${match.players.x} v ${match.players.o}: ${finalWinner(match)} by ${match.result.reason}`;

function* checkRanks({ facts }, { id, format, status, standings, winners, round, rounds }, games) {
  const ranked = standings.filter(({ disqualified }) => !disqualified);
  const measure = { swiss: 'points', round_robin: 'points', knockout: 'round_reached' }[format];
  if (measure && ranked.some((row, place) => row[measure] > ranked[place - 1]?.[measure]))
    yield fault(
      `a ${format}'s standings are out of order`,
      JSON.stringify(ranked.map((row) => row[measure])),
      id,
    );
  if (status !== 'finished') return;
  const first = ranked.filter(({ rank }) => rank === 1);
  const detail = `[${winners}] won, and [${first.map(({ name }) => name)}] rank first, after ${games.map(describeGame).join('; ')}`;
  if (winners.some((winner) => !first.some(({ name }) => name === winner)))
    yield fault('a winner does not rank first', detail, id);
  const isEarned =
    games.length > 0 &&
    games.every((match) => finalWinner(match) || match.result.reason !== 'forfeit');
  // A knockout ends before its final if all who are left are suspended.
  const hasClaim = ({ player_id: player, won, withdrawn }) =>
    won && !withdrawn && !(round < rounds && facts.ever(FACT.suspended(player)));
  if (isEarned && first.some((row) => hasClaim(row) && !winners.includes(row.name)))
    yield fault('somebody ranks first and is no winner', detail, id);
}

function* checkPairing({ id, format, standings }, round, pairing, games) {
  const rows = SIDES.map((side) => standings.find(({ name }) => name === pairing[side]));
  const [x, o] = rows.map((row) => pointsIn(games, row?.player_id));
  yield* compare(
    'a pairing disagrees with its games',
    pairing.points,
    { x, o },
    id,
    ...pairing.matches,
  );
  const [ahead, behind] = x > o ? rows : [...rows].reverse();
  if (
    format === 'knockout' &&
    pairing.finished &&
    x !== o &&
    behind?.round_reached > round &&
    !ahead.withdrawn &&
    !ahead.disqualified
  )
    yield fault(
      "the loser of a knockout's pairing goes through",
      `${behind.name}, in round ${round}`,
      id,
      ...pairing.matches,
    );
}

export function* atRest({ model }, { tournaments, matches }) {
  for (const tournament of tournaments.values()) {
    const games = [];
    for (const { round, pairings } of tournament.roundList) {
      for (const pairing of pairings) {
        const own = gamesThatCount(tournament, pairing, matches);
        yield* checkPairing(tournament, round, pairing, own);
        games.push(...own);
      }
    }
    for (const row of tournament.standings) yield* checkRow(tournament, row, games);
    yield* checkRanks(model, tournament, games);

    const listed = tournament.roundList.flatMap(({ pairings }) =>
      pairings.flatMap((pairing) => pairing.matches),
    );
    for (const { id, tournament: event, status } of matches.values()) {
      if (event === tournament.id && status === 'finished' && !listed.includes(id))
        yield fault("a tournament's game is in none of its pairings", id, event, id);
    }
  }
}
