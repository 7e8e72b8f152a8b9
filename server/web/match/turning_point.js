// Reads from a review what decided a game. Values are a side's expected score, from 0 to 1.
//
// A loss is put down to the loser's last mistake that made a lost position of one that was not,
// provided that they were never level again. A draw is put down to the last mistake, by either side,
// that gave up a won position. Only moves that the review has marked count, since its values waver by
// a few hundredths from move to move. It goes by the game as played, whatever a correction says.

/** @import { Match, Side, Verdict } from '../core/types.js' */
/** @typedef {Pick<Match, 'result' | 'opening_plies'>} Game */

/**
 * @typedef {object} TurningPoint
 * @property {string} kind Its words are the text `turning.KIND`.
 * @property {Side} side Whom it is about.
 * @property {number} chances That side's, at the end.
 * @property {Verdict} [verdict] The move, if there is one.
 */

const LOST = 0.3;
const LEVEL = 0.45;
const WON = 1 - LOST;

/** @param {Verdict} verdict @returns {Side} */
export const sideOf = ({ ply }) => (ply % 2 ? "o" : "x");

/** Nobody answers for the moves of a set opening.
 * @param {Game} game @param {Verdict[]} verdicts @param {Side | null} side Null for both. */
export const mistakesOf = ({ opening_plies }, verdicts, side) =>
  verdicts.filter(
    (verdict) =>
      verdict.judgement &&
      verdict.best_move !== verdict.move &&
      verdict.ply >= opening_plies &&
      (!side || sideOf(verdict) === side),
  );

/** @param {Verdict[]} verdicts @param {Side} side */
function finalChances(verdicts, side) {
  const last = verdicts[verdicts.length - 1];
  return sideOf(last) === side ? last.value : 1 - last.value;
}

/** @param {Game} game @param {Verdict[]} verdicts @param {Side} side The loser. @returns {TurningPoint} */
function ofLoss(game, verdicts, side) {
  const chances = finalChances(verdicts, side);
  if (chances >= LOST) {
    const reason = game.result?.reason;
    const kind = reason === "resignation" || reason === "timeout" ? reason : "off_board";
    return { kind, side, chances };
  }
  const verdict = mistakesOf(game, verdicts, side)
    .filter(({ best_value, value }) => best_value >= LOST && value < LOST)
    .at(-1);
  const later = verdict ? verdicts.slice(verdict.ply + 1) : [];
  const cameBack = later.some((next) => sideOf(next) === side && next.best_value >= LEVEL);
  if (!verdict || cameBack) return { kind: "no_single_move", side, chances };
  return { kind: "losing_move", side, chances, verdict };
}

/** @param {Game} game @param {Verdict[]} verdicts At least one. @returns {TurningPoint} */
export function turningPoint(game, verdicts) {
  const winner = game.result?.winner;
  if (winner) return ofLoss(game, verdicts, winner === "x" ? "o" : "x");
  const side = finalChances(verdicts, "x") >= 0.5 ? "x" : "o";
  const chances = finalChances(verdicts, side);
  // Both have lost.
  if (game.result?.reason === "forfeit") return { kind: "off_board", side, chances };
  if (chances > WON) return { kind: "drawn_ahead", side, chances };
  const verdict = mistakesOf(game, verdicts, null)
    .filter(({ best_value, value }) => best_value > WON && value <= WON)
    .at(-1);
  if (!verdict) return { kind: "fair_draw", side, chances };
  return { kind: "missed_win", side: sideOf(verdict), chances: 0.5, verdict };
}
