// A match in words.
import { clockName, hasText, listOf, nameOf, t } from "../core/i18n.js";
import { isInvited, isMyTurn, moverOf } from "../core/matches.js";
import { variantTags } from "../games/options.js";

/** @import { Match, Side } from '../core/types.js' */

/** @param {Match} match @param {Side} side */
export const sideName = (match, side) => listOf(match.players[side]) || t("match.open_seat");

/** @param {Match} match @param {Side | null} you Null tells it as to a bystander. */
export function headline(match, you = match.you) {
  const { status, result } = match;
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

/** @param {string} reason @param {Record<string, unknown>} options */
export const reasonName = (reason, { points }) => t(`reason.${reason}`, { count: Number(points) });

/** @param {Match} match */
export function reasonOf({ result, aborted, options }) {
  if (hasText(`cause.${result?.cause}`)) return t(`cause.${result?.cause}`);
  if (result) return reasonName(result.reason, options);
  const key = `aborted.${aborted?.reason}`;
  return hasText(key) ? t(key, { name: nameOf(aborted?.by ?? "") }) : "";
}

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
