// The open reports, oldest first, with those about one subject together.
import { link, orEmpty, paged, section } from "../core/controls.js";
import { h, spoken, update } from "../core/dom.js";
import { dateOf, nameOf, t } from "../core/i18n.js";
import { readAsModerator } from "../core/moderating.js";
import { caseAddress } from "./moderation_links.js";

/** @import { Report } from '../core/types.js' */

/** As many as one request gives, so that a subject's reports are seldom on two pages. */
export const MOST_REPORTS = 200;

/** @param {Report} report @returns {{kind: 'player' | 'match' | 'tournament', id: string}} */
export function subjectOf({ match, tournament, player_id }) {
  if (match) return { kind: "match", id: match };
  if (tournament) return { kind: "tournament", id: tournament };
  return { kind: "player", id: player_id ?? "" };
}

/** @param {Report} report */
export function titleOf(report) {
  const { kind } = subjectOf(report);
  const name = kind === "player" ? nameOf(report.player ?? "") : report.tournament_name;
  return t(`mod.about.${kind}`, { name: name ?? "" });
}

/** @param {Report[]} reports All about one subject. */
function queueEntry(reports) {
  const [first] = reports;
  const count = reports.length;
  const reasons = new Set(reports.map(({ reason }) => t(`report.why.${reason}`)));
  const words = reports.find(({ text }) => text)?.text;
  const sent = t("mod.reported", { by: nameOf(first.reporter), date: dateOf(first.created_at) });
  const content = [
    h("bdi", "who", titleOf(first)),
    h("small", "", [...reasons, sent].join(" · ")),
    h("span", "outcome urgent", count, spoken(` ${t("mod.reports", { count })}`)),
    words && h("q", "correction excerpt", words),
  ];
  return h("li", "", link(content, caseAddress("report", first.id), "entry"));
}

/** One line for each subject. @param {Report[]} reports */
export function queueEntries(reports) {
  /** @type {Map<string, Report[]>} */
  const groups = new Map();
  for (const report of reports) {
    const { kind, id } = subjectOf(report);
    groups.set(kind + id, [...(groups.get(kind + id) ?? []), report]);
  }
  return [...groups.values()].map(queueEntry);
}

/** @type {import('./moderation.js').Part} */
export async function queuePart() {
  const list = h("ul", "entries");
  /** @param {Report[]} reports */
  const draw = (reports) => update(list, orEmpty(queueEntries(reports), "mod.queue.none"));
  const query = { status: "open", limit: MOST_REPORTS };
  const { footer, refresh } = await paged("/reports", query, draw, readAsModerator);
  return { content: [section(t("mod.queue"), list, footer)], refresh };
}
