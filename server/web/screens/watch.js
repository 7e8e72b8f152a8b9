import { heading, paged, section } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { poll } from "../core/time.js";
import { createMatchList } from "./match_list.js";

const REFRESH_MS = 5000;

/** @param {string} name */
function createList(name) {
  const { element, draw } = createMatchList({ none: `watch.${name}.none` });
  return { element: section(t(`watch.${name}`), element), draw };
}

/** @type {import('../core/types.js').Screen} */
export async function watchScreen(_, signal) {
  const [live, open, finished, computer] = ["live", "open", "finished", "computer"].map(createList);
  // The server shows a player their own invitations, but here they would seem to be on show.
  /** @type {typeof open.draw} */
  const drawOpen = (items, ...rest) =>
    open.draw(
      items.filter(({ listed }) => listed),
      ...rest,
    );
  // Most games against the computer are idle, and they would crowd out those between people.
  const lists = await Promise.all([
    paged("/matches", { status: "active", computer: false, limit: 50 }, live.draw),
    paged("/matches", { open: true, limit: 10 }, drawOpen),
    paged("/matches", { order: "finished", computer: false, limit: 10 }, finished.draw),
    paged("/matches", { status: "active", computer: true, limit: 5 }, computer.draw),
  ]);
  const sections = [live, open, finished, computer].map((list) => list.element);
  lists.forEach((list, index) => sections[index].append(list.footer));
  void poll(
    () => REFRESH_MS,
    signal,
    () => Promise.all(lists.map((list) => list.refresh())),
  );
  return h("div", "stack", heading(t("nav.watch")), sections);
}
