// The ways into the moderators' screen, and about in it.
import { link, nameTag } from "../core/controls.js";
import { h, spoken, svg, update } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { role, roleChanges, waitingCounts } from "../core/moderating.js";
import { address } from "../core/router.js";

/** @typedef {'report' | 'player' | 'match' | 'tournament'} Kind */

/** @param {Kind} kind @param {string} id */
export const caseAddress = (kind, id) => `${address("moderation", kind)}/${encodeURIComponent(id)}`;

/** @param {string} name */
export const isRemoved = (name) => name.startsWith("deleted-");

/** A removed player has no page. @param {string | null} name @param {string | null} id */
export function personLink(name, id) {
  const tag = name ? nameTag(name) : t("mod.somebody");
  return id && name && !isRemoved(name) ? link(tag, caseAddress("player", id)) : tag;
}

/** For a subject's own screen. @param {Kind} kind @param {string} id @param {AbortSignal} signal */
export function moderateLink(kind, id, signal) {
  const element = link(t("mod.moderate"), caseAddress(kind, id), "button quiet");
  const draw = () => (element.hidden = !role());
  roleChanges.listen(draw, signal);
  draw();
  return element;
}

/** For the header: a flag that only those who moderate see, with the number of open reports. */
export function moderationFlag() {
  const drawing = svg("path", { d: "M7 29V4M7 5q5-2 10 1t10 0v12q-5 3-10 0t-10-1" });
  const flag = svg("svg", { class: "icon", viewBox: "0 0 32 32", "aria-hidden": "true" }, drawing);
  const waiting = h("b");
  const attributes = { class: "flag", href: address("moderation"), title: t("mod.title") };
  const element = h("a", { ...attributes, hidden: true }, flag, spoken(t("mod.title")), waiting);
  roleChanges.listen(() => {
    element.hidden = !role();
    update(waiting);
  });
  waitingCounts.listen((count) => update(waiting, count && [spoken(t("mod.waiting")), count]));
  return element;
}
