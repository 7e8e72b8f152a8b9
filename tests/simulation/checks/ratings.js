// No way of leaving a rated game spares the ratings, and nothing else moves them but a refund.
import { bothHaveMoved, otherSide, outcomeFor, seatedIds, sideOf } from '../model/shapes.js';
import { compare, fault } from './fault.js';

const FIRST_RATING = 1500;
const ROUNDING = 1.5;
const PROVISIONAL_DEVIATION = 110;

/** As "Short games" in docs/ratings.md has it. */
const isShort = ({ ply, opening_plies: opening, result }) =>
  ply - opening <= 10 && ['resignation', 'timeout', 'forfeit', 'agreement'].includes(result.reason);

function* checkMatch(match) {
  const { id, result, aborted, rating_change: change } = match;
  const counts = match.rated && bothHaveMoved(match);
  const about = [id, match.tournament, ...seatedIds(match)];
  // A correction may make a knockout's play-off needless.
  if (counts && aborted && !(match.tournament && /cancelled/.test(aborted.reason)))
    yield fault(
      `a begun, rated game is aborted as ${aborted.reason}`,
      `at ply ${match.ply}`,
      ...about,
    );
  const mustMove = Boolean(counts && result && result.reason !== 'adjudication');
  if (mustMove && !change)
    yield fault(
      `a begun, rated game ends by ${result.reason} and moves no rating`,
      `at ply ${match.ply}`,
      ...about,
    );
  if (!mustMove && change)
    yield fault('a game that does not count moves ratings', JSON.stringify(result), ...about);
  // Ratings follow the game as it was played, whatever a correction says.
  for (const [side, amount] of Object.entries(change ?? {})) {
    const outcome = outcomeFor({ result }, side);
    if ((outcome === 'won' && amount < 0) || (outcome === 'lost' && amount > 0))
      yield fault(
        'a rating moves the wrong way',
        `${side} ${outcome}, and got ${amount}`,
        ...about,
      );
  }
}

/** Each point is the one before it, and the change of its match or the refund of that. */
function* checkSums(id, points, rated) {
  let last = FIRST_RATING;
  for (const { match, rating, refund } of points.toReversed()) {
    const played = rated.find((one) => one.id === match);
    const change = played?.rating_change[sideOf(played, id)] * (refund ? -1 : 1);
    if (Math.abs(last + change - rating) > ROUNDING)
      yield fault('a rating does not add up', `${last} and ${change} give ${rating}`, id, match);
    last = rating;
  }
}

/** An annulled match that moved the rating has one refund, after its own point. No other has any. */
function* checkRefunds(id, points, rated) {
  for (const match of new Set(points.map((point) => point.match))) {
    const played = rated.find((one) => one.id === match);
    const refunds = points.filter((point) => point.match === match).map(({ refund }) => refund);
    const isOwed = played?.annulled && played.rating_change[sideOf(played, id)] !== 0;
    if (refunds.join() !== (isOwed ? 'true,false' : 'false'))
      yield fault('a refund and its annulment disagree', `${match}: ${refunds}`, id, match);
  }
}

/** A player's past has a point for each game that moved it, and those add up to the rating shown. */
function* checkPast({ id, game, points }, { records, matches, players }) {
  const rated = [...records.keys()]
    .map((match) => matches.get(match))
    .filter((match) => match?.rating_change && match.game === game && sideOf(match, id));
  yield* checkSums(id, points, rated);
  yield* checkRefunds(id, points, rated);
  const left = points.filter(({ refund }) => !refund);
  let last = { rating_deviation: Infinity };
  for (const match of rated) {
    const side = sideOf(match, id);
    const [change, othersChange] = [
      match.rating_change[side],
      match.rating_change[otherSide(side)],
    ];
    if (isShort(match) && last.rating_deviation > PROVISIONAL_DEVIATION && othersChange > 0)
      yield fault(
        'a short game gains points from a provisional player',
        `${othersChange} points`,
        match.id,
        id,
      );
    if (left.at(-1)?.match !== match.id) {
      if (change || !isShort(match))
        yield fault("a rating's past lacks a game", match.id, id, match.id);
      continue;
    }
    last = left.pop();
  }
  if (left.length)
    yield fault(
      "a rating's past has a game that did not move it",
      left.at(-1).match,
      id,
      left.at(-1).match,
    );
  if (points.length)
    yield* compare(
      'a rating is not the last of its past',
      players.get(id).scores[game],
      { rating: points[0].rating },
      id,
    );
}

export function* atRest(_run, reading) {
  for (const match of reading.matches.values()) yield* checkMatch(match);
  for (const past of reading.ratings) yield* checkPast(past, reading);
}
