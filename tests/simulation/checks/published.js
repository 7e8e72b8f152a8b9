// The page of results and the rounds' CSV say what the JSON says. privacy.js keeps labels out of them.
import { readCsv } from '../model/csv.js';
import { fault } from './fault.js';

/** Its first table is the standings. No name of the crowd's needs escaping. */
function* checkPage({ id, standings, extras: { page } }) {
  const [table = ''] = page.match(/<tbody>.*?<\/tbody>/s) ?? [];
  const rows = [...table.matchAll(/<tr.*?(?=<tr|<\/tbody>)/gs)].map(([row]) =>
    row.split(/<[^>]*>/).map((cell) => cell.trim()),
  );
  if (
    rows.length !== standings.length ||
    standings.some(({ name }, place) => !rows[place].includes(name))
  )
    yield fault('the page of results and the standings disagree', table, id);
}

function* checkRoundSheet({ id, standings, roundList, extras: { roundSheet } }) {
  const isCalledOff = (name, round) =>
    standings.find((row) => row.name === name)?.rounds[round - 1]?.kind === 'cancelled';
  const byeOf = (round, kind) => (name) => [
    round,
    isCalledOff(name, round) ? 'cancelled' : kind,
    name,
  ];
  const lines = roundList.flatMap(({ round, pairings, byes, half_byes: halfByes }) => [
    ...pairings.map(({ x, o, points, matches }) => [
      round,
      'pairing',
      x,
      o,
      points.x,
      points.o,
      matches.join(' '),
    ]),
    ...byes.map(byeOf(round, 'bye')),
    ...halfByes.map(byeOf(round, 'half_bye')),
  ]);
  const read = readCsv(roundSheet).map(({ round, kind, x, o, x_points, o_points, matches }) =>
    kind === 'pairing' ? [round, kind, x, o, x_points, o_points, matches] : [round, kind, x],
  );
  const [expected, found] = [lines, read].map((rows) =>
    rows
      .map((row) => row.join())
      .sort()
      .join('; '),
  );
  if (found !== expected)
    yield fault('the two formats of the rounds disagree', `${found}, not ${expected}`, id);
}

export function* atRest(_run, { tournaments }) {
  for (const tournament of tournaments.values()) {
    yield* checkPage(tournament);
    yield* checkRoundSheet(tournament);
  }
}
