// Matches, exports, scores and head-to-heads agree on every outcome. An annulled match counts in neither
// of the last two.
import { readCsv } from '../model/csv.js';
import { finalWinner, gamesOf, sideOf, tallyOf } from '../model/shapes.js';
import { compare, fault, only } from './fault.js';

const IN_BOTH = [
  'game',
  'options',
  'players',
  'player_ids',
  'programs',
  'result',
  'correction',
  'annulled',
  'rated',
  'tournament',
  'round',
  'finished_at',
];

const shownWinner = (match) => (match.annulled ? null : finalWinner(match));

const correctedAmong = (matches) =>
  matches
    .filter(({ correction }) => correction)
    .map(({ id }) => id)
    .slice(0, 2);

function* checkExport(finished, { records, matches }) {
  for (const match of finished) {
    const record = records.get(match.id);
    yield* compare('the export and the match disagree', record, only(match, IN_BOTH), match.id);
    for (const shown of [match, record])
      yield* compare(
        '`final_winner` is wrong',
        shown,
        { final_winner: shownWinner(match) },
        match.id,
      );
  }
  for (const { id } of records.values()) {
    if (matches.get(id)?.status !== 'finished')
      yield fault('the export has a match that is not finished', id, id);
  }
}

function* checkSheet({ sheet, records }) {
  const rows = new Map(readCsv(sheet).map((row) => [row.id, row]));
  for (const record of records.values()) {
    const { id, result, correction } = record;
    const winners = {
      winner: result.winner,
      corrected_winner: correction && (correction.winner ?? 'draw'),
      final_winner: shownWinner(record),
    };
    const cells = Object.fromEntries(
      Object.entries(winners).map(([heading, side]) => [heading, side ?? '']),
    );
    yield* compare(
      'the two formats of the export disagree',
      rows.get(id),
      { ...cells, reason: result.reason },
      id,
    );
  }
}

function* checkScores(finished, { players, leaderboards, headToHeads }) {
  const scores = [...players.values()].flatMap(({ id, scores }) =>
    Object.entries(scores).map(([game, score]) => ['a score', id, game, score]),
  );
  const leaders = Object.entries(leaderboards).flatMap(([game, rows]) =>
    rows.map((row) => ['the leaderboard', row.id, game, row]),
  );
  for (const [what, id, game, shown] of [...scores, ...leaders]) {
    const own = gamesOf(finished, id).filter((match) => match.game === game);
    yield* compare(
      `${what} disagrees with the games`,
      shown,
      tallyOf(own, id),
      id,
      ...correctedAmong(own),
    );
  }
  for (const { game, one, other, tally } of headToHeads) {
    const met = gamesOf(gamesOf(finished, one), other).filter(
      (match) => match.game === game && sideOf(match, one) !== sideOf(match, other),
    );
    yield* compare(
      'a head-to-head disagrees with the games',
      tally,
      tallyOf(met, one),
      one,
      other,
      ...correctedAmong(met),
    );
  }
}

export function* atRest(_run, reading) {
  const finished = [...reading.matches.values()].filter(({ status }) => status === 'finished');
  yield* checkExport(finished, reading);
  yield* checkSheet(reading);
  yield* checkScores(
    finished.filter(({ annulled }) => !annulled),
    reading,
  );
}
