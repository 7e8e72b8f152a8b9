import { heading, link, paged } from "../core/controls.js";
import { h } from "../core/dom.js";
import { clockName, t } from "../core/i18n.js";
import { address } from "../core/router.js";

/** @import { Tournament } from '../core/types.js' */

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

export async function tournamentsScreen() {
  const list = h("ul", "entries");
  const end = await paged(
    list,
    { path: "/tournaments", query: {}, empty: t("tournament.none") },
    draw,
  );
  const organise = link(t("tournament.new"), address("new-tournament"), "button primary");
  return h("div", "stack", heading(t("nav.tournaments"), organise), h("div", "card", list, end));
}
