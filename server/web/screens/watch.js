import { heading, orEmpty, paged, section } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { hasComputer } from "../core/matches.js";
import { poll } from "../core/time.js";
import { matchItem } from "./match_list.js";

/** @import { Match } from '../core/types.js' */

const REFRESH_MS = 5000;
/** Most are idle, and nobody waits in them. */
const MOST_COMPUTER_GAMES = 5;

/** @param {string} name */
function createList(name) {
  const entries = h("ul", "entries");
  return {
    element: section(t(`watch.${name}`), entries),
    draw: (/** @type {Match[]} */ items) =>
      update(
        entries,
        orEmpty(
          items.map((match) => matchItem(match)),
          `watch.${name}.none`,
        ),
      ),
  };
}

/** @type {import('../core/types.js').Screen} */
export async function watchScreen(_, signal) {
  const [live, open, finished, computer] = ["live", "open", "finished", "computer"].map(createList);
  /** @param {Match[]} items */
  function drawActive(items) {
    const isPractice = (/** @type {Match} */ match) => hasComputer(match) && !match.tournament;
    live.draw(items.filter((match) => !isPractice(match)));
    computer.draw(items.filter(isPractice).slice(0, MOST_COMPUTER_GAMES));
  }
  const lists = await Promise.all([
    paged("/matches", { status: "active", limit: 100 }, drawActive),
    paged("/matches", { open: true, limit: 10 }, open.draw),
    paged("/matches", { order: "finished", limit: 10 }, finished.draw),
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
