import { get } from "../core/api.js";
import { heading, section } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { poll } from "../core/time.js";
import { matchItem } from "./match_list.js";

const LISTS = {
  live: { status: "active", limit: 30 },
  open: { open: true, limit: 10 },
  finished: { status: "finished", limit: 10 },
};

/** @param {string} _ @param {AbortSignal} signal */
export async function watchScreen(_, signal) {
  const lists = Object.entries(LISTS).map(([name, query]) => ({
    name,
    query,
    into: h("ul", "entries"),
  }));
  async function refresh() {
    for (const { name, query, into } of lists) {
      const { items } = await get("/matches", query);
      update(into, items.length ? items.map(matchItem) : h("li", "empty", t(`watch.${name}.none`)));
    }
  }
  await refresh();
  void poll(() => 4000, signal, refresh);
  const sections = lists.map(({ name, into }) => section(t(`watch.${name}`), into));
  return h("div", "stack", heading(t("nav.watch")), sections);
}
