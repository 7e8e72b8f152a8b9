import { link, nameTag, playerLink, table, tableRow } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { listOf, nameOf, number, t } from "../core/i18n.js";
import { address } from "../core/router.js";
import { session } from "../core/session.js";
import { formatOf } from "../core/tournaments.js";

/** @import { Event } from '../core/tournaments.js' */
/** @import { Pairing, Standing } from '../core/types.js' */

/** @param {string} format */
const columnsOf = (format) => [
  "rank",
  "player",
  formatOf(format).score,
  "won",
  "drawn",
  "lost",
  ...formatOf(format).tieBreaks,
];

/** @param {Standing} row */
function scoreOf({ points, played, rating, rating_deviation }) {
  if (rating === null) return h("b", "", number(points));
  if (!played) return "–";
  return [
    h("b", "", Math.round(rating)),
    h("small", "", ` ± ${Math.round(2 * (rating_deviation ?? 0))}`),
  ];
}

/** @param {Standing} row @param {string} format */
function standingRow(row, format) {
  const identity = [row.label !== row.name && row.label, row.external_id]
    .filter(Boolean)
    .join(" · ");
  const remark = row.disqualified ? "disqualified" : row.withdrawn && "withdrawn";
  const name = [
    playerLink(row.name),
    identity && h("small", "", " ", h("bdi", "", identity)),
    remark && h("small", "", ` ${t(`tournament.${remark}`)}`),
  ];
  const tieBreaks = formatOf(format).tieBreaks.map((key) => number(row[key]));
  const cells = [row.rank, name, scoreOf(row), row.won, row.drawn, row.lost];
  return tableRow([...cells, ...tieBreaks], row.name === session()?.name ? "me" : "");
}

export function createStandings() {
  const element = h("div", "ranked");
  const body = h("tbody");
  return {
    element,
    /** The format can change until the start. @param {Standing[]} rows @param {string} format */
    draw(rows, format) {
      if (element.dataset.format !== format)
        element.replaceChildren(table(t("match.standings"), columnsOf(format), body));
      element.dataset.format = format;
      update(
        body,
        rows.map((row) => standingRow(row, format)),
      );
    },
  };
}

/** What the score alone would hide.
 * @param {Pairing} pairing @param {number} round @param {Event} event @param {Map<string, Standing>} rows */
function remarkOn({ x, o, points, finished }, round, { status, format }, rows) {
  if (!finished) return status === "cancelled" && t("tournament.cancelled");
  const absent = [x, o].filter(
    (name) => rows.get(name)?.rounds?.[round - 1]?.kind === "forfeit_loss",
  );
  const through = [x, o].find((name) => (rows.get(name)?.round_reached ?? 0) > round);
  const isTied = formatOf(format).eliminates && through && points.x === points.o;
  return [
    absent.length > 0 && t("tournament.forfeit", { names: listOf(absent) }),
    isTied && t("tournament.by_seed", { name: nameOf(through) }),
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {Pairing} pairing @param {boolean} running @param {string | false} remark */
function pairingItem({ x, o, matches, points, finished }, running, remark) {
  const games = matches.map((id, index) => {
    const live = running && !finished && index === matches.length - 1;
    const label = t(live ? "tournament.watch" : "tournament.game", { number: index + 1 });
    return link(label, address("match", id));
  });
  const hasScore = finished || points.x + points.o > 0;
  const score = h("b", "", hasScore ? `${number(points.x)} – ${number(points.o)}` : "–");
  const links = h("span", "games", games);
  return h("li", "pairing", nameTag(x), score, nameTag(o), links, remark && h("small", "", remark));
}

/** Latest first. @param {Event} event */
export function roundBlocks(event) {
  const rows = new Map(event.standings.map((row) => [row.name, row]));
  const latestFirst = [...event.played].sort((a, b) => b.round - a.round);
  return latestFirst.flatMap(({ round, pairings, byes }) =>
    [
      formatOf(event.format).hasRounds && h("h3", "", t("tournament.round", { round })),
      h(
        "ul",
        "entries",
        pairings.map((pairing) =>
          pairingItem(pairing, event.status === "running", remarkOn(pairing, round, event, rows)),
        ),
        byes.length > 0 && h("li", "empty", t("tournament.byes", { names: listOf(byes) })),
      ),
    ].filter((block) => block !== false),
  );
}
