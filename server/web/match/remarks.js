// The small print under a match's headline: what was said, what was revised, and what is due.
import { h } from "../core/dom.js";
import { dateOf, nameOf, t } from "../core/i18n.js";
import { haveBothMoved } from "../core/matches.js";
import { recall } from "../core/storage.js";
import { msUntil } from "../core/time.js";
import { asPlayed } from "./wording.js";

/** @import { Match } from '../core/types.js' */

/** A friendly game's last day is not worth a line until it is this near. */
const NEAR_MS = 7 * 86400000;

/** @param {string | null | undefined} text What somebody typed. */
const quote = (text) => text && h("q", "note", text);

/** @param {string | false | null} text */
const remark = (text) => text && h("small", "note", text);

/** @param {Match} match */
function correctionOf(match) {
  if (!match.correction) return [];
  const { note, by, at } = match.correction;
  const key = by ? "match.corrected_by" : "match.corrected_by_admin";
  return [
    quote(note),
    remark(t(key, { name: nameOf(by ?? ""), date: dateOf(at) })),
    remark(asPlayed(match)),
  ];
}

/** @param {Match} match */
function annulmentOf(match) {
  if (!match.annulled) return [];
  const { note, at } = match.annulled;
  const key = match.tournament ? "match.annulled.event" : "match.annulled";
  return [
    quote(note),
    remark(t(key, { date: dateOf(at) })),
    remark(!match.correction && asPlayed(match)),
  ];
}

/** @param {Match} match */
function ratingRemark({ result, rating_change, correction, annulled }) {
  if (!rating_change) return null;
  if (annulled) return t("match.refunded");
  if (correction) return t("match.ratings_stay");
  // Otherwise a win always gains something, and a draw moves both ratings or neither.
  if (result?.winner) return rating_change[result.winner] === 0 && t("match.no_gain");
  return (rating_change.x === 0) !== (rating_change.o === 0) && t("match.no_gain_draw");
}

/** What happens at `expires_at`. @param {Match} match */
function expiryOf(match) {
  const { expires_at, status, turn, you } = match;
  if (!expires_at) return null;
  const date = dateOf(expires_at);
  // A seek ends as soon as its page is left, which the lobby says.
  if (status === "waiting")
    return recall("seeking") !== match.id && t("match.expires.waiting", { date });
  if (!match.rated && msUntil(expires_at) > NEAR_MS) return null;
  if (!haveBothMoved(match)) return t("match.expires.early", { date });
  const side = turn?.toUpperCase() ?? "";
  return t(turn === you ? "match.expires.you" : "match.expires.side", { date, side });
}

/** @param {Match} match */
export const remarksOn = (match) => [
  ...annulmentOf(match),
  ...correctionOf(match),
  quote(match.aborted?.note ?? match.result?.detail),
  remark(ratingRemark(match)),
  remark(expiryOf(match)),
];
