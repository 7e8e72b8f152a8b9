// The log of what moderators and the admin have done, in words.
import { link, orEmpty, paged, section } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { dateOf, hasText, nameOf, t } from "../core/i18n.js";
import { readAsModerator } from "../core/moderating.js";
import { caseAddress, personLink } from "./moderation_links.js";

/** @import { Leaf } from '../core/dom.js' */
/** @typedef {import('../core/types.js').Schemas['Act']} Act */

/** A text whose blanks are filled with nodes, such as links.
 * @param {string} key @param {Record<string, Leaf>} parts */
export function sentence(key, parts) {
  const blanks = Object.fromEntries(Object.keys(parts).map((name) => [name, `{${name}}`]));
  // What was split on comes at the odd places.
  const pieces = t(key, blanks).split(/\{(\w+)\}/);
  return pieces.map((piece, index) => (index % 2 ? parts[piece] : piece));
}

/** @param {Act} act */
function actItem({ action, at, by, by_id, reason, detail, ...about }) {
  const { player, player_id, match, tournament, tournament_name, report } = about;
  const title = h("bdi", "", tournament_name ?? t("log.a_tournament"));
  const key = hasText(`log.${action}`) ? `log.${action}` : "log.other";
  const person = personLink(player, player_id);
  const words = sentence(key, {
    by: by ? personLink(by, by_id) : t("log.Admin"),
    player: person,
    match: match ? link(t("log.a_match"), caseAddress("match", match)) : t("log.a_match"),
    tournament: tournament ? link(title, caseAddress("tournament", tournament)) : title,
    report: report ? link(t("log.a_report"), caseAddress("report", report)) : t("log.a_report"),
    detail: h("bdi", "", action === "edit_site" ? t(`admin.site.${detail}`) : nameOf(detail ?? "…")),
    action,
  });
  return h(
    "li",
    "",
    h("p", "", words),
    reason && h("q", "note", reason),
    h("small", "", dateOf(at), player && !words.includes(person) && [" · ", person]),
  );
}

/** @param {import('../core/api.js').Reader} reader @param {number} limit */
export async function logList(reader, limit) {
  const list = h("ul", "entries");
  /** @param {Act[]} acts */
  const draw = (acts) => update(list, orEmpty(acts.map(actItem), "mod.none"));
  const { footer, refresh } = await paged("/moderation/log", { limit }, draw, reader);
  return { element: section(t("mod.tab.log"), list, footer), refresh };
}

/** @type {import('./moderation.js').Part} */
export async function logPart() {
  const { element, refresh } = await logList(readAsModerator, 25);
  return { content: [element], refresh };
}
