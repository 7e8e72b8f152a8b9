// A match in words.
import { clockName, hasText, listOf, t } from "../core/i18n.js";
import { isInvited, isMyTurn } from "../core/matches.js";

/** @import { Match, Side } from '../core/types.js' */

/** @param {Match} match @param {Side} side */
export const sideName = (match, side) => listOf(match.players[side]) || t("match.open_seat");

/** @param {Match} match */
export function headline(match) {
  const { status, result, you } = match;
  if (status === "aborted") return t("status.aborted");
  if (status === "waiting") return t(isInvited(match) ? "status.invited" : "status.waiting");
  if (!result)
    return isMyTurn(match)
      ? t("status.your_turn")
      : t("status.turn", { name: listOf(match.to_move) });
  if (!result.winner) return t(result.reason === "forfeit" ? "status.no_winner" : "status.draw");
  if (you) return t(result.winner === you ? "status.you_won" : "status.you_lost");
  const count = match.players[result.winner].length;
  return t("status.won", { name: sideName(match, result.winner), count });
}

/** @param {Match} match */
export const reasonOf = (match) => (match.result ? t(`reason.${match.result.reason}`) : "");

/** @param {Match} match */
export function settingsOf(match) {
  const options = Object.entries(match.options).map(([name, value]) => `tag.${name}.${value}`);
  return [
    clockName(match.clock),
    match.rated && t("match.rated"),
    match.team_size > 1 && t("match.teams", { count: match.team_size }),
    ...options.filter(hasText).map((key) => t(key)),
  ];
}
