import { link, playerLink, tableRow } from "../core/controls.js";
import { h } from "../core/dom.js";
import { listOf, number, t } from "../core/i18n.js";
import { address } from "../core/router.js";
import { session } from "../core/session.js";

/** @import { Pairing, Round, Standing } from '../core/types.js' */

/** @type {Record<string, ('buchholz' | 'sonneborn_berger')[]>} */
const TIE_BREAKS = { swiss: ["buchholz", "sonneborn_berger"], round_robin: ["sonneborn_berger"] };

/** @param {string} format */
export const standingColumns = (format) => [
  "rank",
  "player",
  "points",
  "won",
  "drawn",
  "lost",
  ...(TIE_BREAKS[format] ?? []),
];

/** @param {Standing} row @param {string} format */
export function standingRow(row, format) {
  const name = [
    playerLink(row.name),
    row.withdrawn && h("small", "", ` ${t("tournament.withdrawn")}`),
  ];
  const tieBreaks = (TIE_BREAKS[format] ?? []).map((key) => number(row[key]));
  const cells = [row.rank, name, h("b", "", number(row.points)), row.won, row.drawn, row.lost];
  return tableRow([...cells, ...tieBreaks], row.name === session()?.name ? "me" : "");
}

/** @param {Pairing} pairing */
function pairingItem({ x, o, matches, points, finished }) {
  const games = matches.map((id, index) => {
    const live = !finished && index === matches.length - 1;
    const label = t(live ? "tournament.watch" : "tournament.game", { number: index + 1 });
    return link(label, address("match", id));
  });
  const score = h("b", "", `${number(points.x)} – ${number(points.o)}`);
  return h("li", "pairing", h("bdi", "", x), score, h("bdi", "", o), h("span", "games", games));
}

/** Latest first. @param {Round[]} rounds */
export function roundBlocks(rounds) {
  return [...rounds]
    .reverse()
    .flatMap(({ round, pairings, byes }) => [
      h("h3", "", t("tournament.round", { round })),
      h(
        "ul",
        "entries",
        pairings.map(pairingItem),
        byes.length > 0 && h("li", "empty", t("tournament.byes", { names: listOf(byes) })),
      ),
    ]);
}
