// A match in words.
import { clockName, hasText, listOf, nameOf, t } from "../core/i18n.js";
import {
  finalOutcome,
  isMyTurn,
  moverOf,
  myNameIn,
  otherSide,
  playedOutcome,
} from "../core/matches.js";
import { variantTags } from "../games/options.js";
import { waitingHeadline } from "./invitations.js";

/** @import { Outcome } from '../core/matches.js' */
/** @import { Match, Side } from '../core/types.js' */

/** @param {Match} match @param {Side} side */
export const sideName = (match, side) => listOf(match.players[side]) || t("match.open_seat");

/** @param {Match} match @param {Outcome} outcome @param {Side | null} you */
export function outcomeName(match, outcome, you) {
  if (outcome === "annulled") return t("status.annulled");
  if (outcome === "draw") return t("status.draw");
  if (outcome === "both_lost") return t("status.no_winner");
  if (you) return t(outcome === you ? "status.you_won" : "status.you_lost");
  return t("status.won", { name: sideName(match, outcome), count: match.players[outcome].length });
}

/** @param {Match} match @param {Side | null} you Null tells it as to a bystander. */
export function headline(match, you = match.you) {
  const { status, result } = match;
  if (status === "aborted") return t("status.aborted");
  if (status === "waiting") return waitingHeadline(match);
  // In a hosted match it is a side's turn, but no player's.
  if (!result && match.turn && !match.to_move.length)
    return t("status.turn", { name: sideName(match, match.turn) });
  if (!result)
    return isMyTurn(match)
      ? t("status.your_turn")
      : t("status.turn", { name: listOf(match.to_move) });
  return outcomeName(match, finalOutcome(match), you);
}

/** @param {string} reason @param {Record<string, unknown>} options */
export const reasonName = (reason, { points }) => t(`reason.${reason}`, { count: Number(points) });

/** @param {Match} match @param {Side | null} you */
function endingOf(match, you) {
  const { result, aborted, options, clock, programs, team_size, resigned_by } = match;
  const cause = `cause.${result?.cause}`;
  const isYourLoss = you !== null && result?.winner === otherSide(you);
  if (hasText(cause)) return t(programs && isYourLoss ? `${cause}.yours` : cause);
  if (result?.reason === "timeout" && !clock) return t("reason.idle");
  if (team_size > 1 && resigned_by)
    return you && resigned_by === myNameIn(match)
      ? t("reason.you_resigned")
      : t("reason.resigned", { name: nameOf(resigned_by) });
  // After "You lost", the winner's feat would read as the loser's.
  if (isYourLoss && hasText(`lost.${result?.reason}`))
    return t(`lost.${result?.reason}`, { count: Number(options.points) });
  if (result) return reasonName(result.reason, options);
  const key = `aborted.${aborted?.reason}`;
  return hasText(key) ? t(key, { name: nameOf(aborted?.by ?? "") }) : "";
}

/** What follows the headline, for the same reader. @param {Match} match @param {Side | null} you */
export function reasonOf(match, you = match.you) {
  if (match.annulled) return t("reason.annulled");
  return match.correction ? t("reason.corrected") : endingOf(match, you);
}

/** In a team it names who made it, since the others have not. @param {Match} match */
export function drawOfferText(match) {
  const { draw_offer, draw_offered_by: name, team_size, you } = match;
  const isOurs = draw_offer === you;
  if (team_size === 1) return t(isOurs ? "match.draw_sent" : "match.draw_offered");
  if (name === myNameIn(match)) return t("match.draw_sent");
  const key = isOurs ? "match.draw_sent.team" : "match.draw_offered.team";
  return t(key, { name: name ? nameOf(name) : t("match.somebody") });
}

/** The result that a correction or an annulment has replaced. @param {Match} match */
export const asPlayed = (match) =>
  t(match.correction ? "match.as_played" : "match.was", {
    outcome: outcomeName(match, playedOutcome(match), null),
    reason: endingOf(match, null),
  });

/** A move's number in the list, where each holds one of X and one of O. @param {number} ply */
export const positionName = (ply) =>
  ply
    ? t("review.position", { number: Math.ceil(ply / 2), side: moverOf(ply).toUpperCase() })
    : t("review.start");

/** @param {Pick<Match, 'game' | 'options' | 'rated' | 'team_size' | 'team_order'> &
 *   {clock: import('../core/types.js').ClockControl | null, opening_plies?: number}} match */
export function settingsOf(match) {
  const options = Object.entries(match.options).map(([name, value]) => `tag.${name}.${value}`);
  return [
    clockName(match.clock),
    Boolean(match.opening_plies) && t("match.opening", { count: match.opening_plies ?? 0 }),
    match.rated && t("match.rated"),
    match.team_size > 1 && t("match.teams", { count: match.team_size }),
    match.team_size > 1 && t(`order.${match.team_order}`),
    ...options.filter(hasText).map((key) => t(key)),
    ...variantTags(match.game, match.options),
  ];
}
