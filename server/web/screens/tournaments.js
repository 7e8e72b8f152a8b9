import { heading, link, orEmpty, paged } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { clockName, t } from "../core/i18n.js";
import { address } from "../core/router.js";
import { poll } from "../core/time.js";

/** @import { Tournament } from '../core/types.js' */

const REFRESH_MS = 5000;

/** @param {Tournament} tournament */
export const factsOf = ({ game, format, clock, entrants }) => [
  t(`game.${game}`),
  t(`format.${format}`),
  clockName(clock),
  t("tournament.entrants", { count: entrants.length }),
];

/** @param {Tournament} tournament */
export const progressOf = ({ status, round, rounds }) =>
  t(`tournament.${status}`, { round, rounds: rounds ?? round });

/** @param {Tournament} tournament */
function draw(tournament) {
  const content = [
    h("bdi", "who", tournament.name),
    h("small", "", factsOf(tournament).join(" · ")),
    h("span", tournament.status === "open" ? "outcome urgent" : "outcome", progressOf(tournament)),
  ];
  return h("li", "", link(content, address("tournament", tournament.id), "entry"));
}

/** @type {import('../core/types.js').Screen} */
export async function tournamentsScreen(_, signal) {
  const list = h("ul", "entries");
  const { footer, refresh } = await paged("/tournaments", {}, (items) =>
    update(list, orEmpty(items.map(draw), "tournament.none")),
  );
  void poll(() => REFRESH_MS, signal, refresh);
  const organise = link(t("tournament.new"), address("new-tournament"), "button primary");
  return h("div", "stack", heading(t("nav.tournaments"), organise), h("div", "card", list, footer));
}
