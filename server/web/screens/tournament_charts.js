// A knockout's bracket, and a round robin's crosstable.
import { nameTag, table, tableRow } from "../core/controls.js";
import { h } from "../core/dom.js";
import { number, t } from "../core/i18n.js";
import { formatOf } from "../core/tournaments.js";

/** @import { Event } from '../core/tournaments.js' */
/** @import { Standing } from '../core/types.js' */

/** Anything larger could not be taken in. */
const MOST_ROUNDS = 5;
const MOST_COLUMNS = 40;

/** The seeds from the top of a bracket to its foot. @param {number} rounds @returns {number[]} */
const seedOrder = (rounds) =>
  rounds ? seedOrder(rounds - 1).flatMap((seed) => [seed, 2 ** rounds + 1 - seed]) : [1];

/** @param {Standing | undefined} row @param {number} round */
function bracketLine(row, round) {
  const share = row?.rounds?.[round - 1];
  const isThrough = (row?.round_reached ?? 0) > round;
  const points = share?.opponent ? number(share.points) : "";
  return h("div", isThrough ? "through" : "", row ? nameTag(row.name) : "–", h("b", "", points));
}

/** @param {Event} event */
function bracket({ rounds, round: latest, standings }) {
  if (!rounds || !latest) return null;
  const bySeed = new Map(standings.map((row) => [row.seed, row]));
  const lines = seedOrder(rounds).map((seed) => bySeed.get(seed));
  /** @param {number} round */
  function column(round) {
    const size = 2 ** (round - 1);
    /** Whoever has come through that part of the bracket. @param {number} part */
    const survivor = (part) =>
      lines.slice(part * size, (part + 1) * size).find((row) => (row?.round_reached ?? 0) >= round);
    const meetings = Array.from({ length: lines.length / size / 2 }, (_, index) =>
      h(
        "li",
        "",
        h(
          "div",
          "meeting",
          [0, 1].map((side) => bracketLine(survivor(2 * index + side), round)),
        ),
      ),
    );
    return h("div", "", h("h3", "", t("tournament.round", { round })), h("ol", "", meetings));
  }
  const shown = Array.from({ length: rounds }, (_, index) => index + 1).slice(-MOST_ROUNDS);
  const scroller = {
    class: "scroller bracket",
    tabindex: 0,
    role: "group",
    "aria-label": t("tournament.chart"),
  };
  return h("div", scroller, shown.map(column));
}

/** @param {Event} event */
function crosstable({ played, standings }) {
  if (!played.length || standings.length > MOST_COLUMNS) return null;
  /** @type {Map<string, number>} */
  const scores = new Map();
  for (const { x, o, points, finished } of played.flatMap((round) => round.pairings))
    if (finished || points.x + points.o)
      scores.set(`${x}/${o}`, points.x).set(`${o}/${x}`, points.o);
  /** @param {Standing} row @param {Standing} other */
  function cell(row, other) {
    const score = scores.get(`${row.name}/${other.name}`);
    return row === other ? h("small", "", "×") : score !== undefined && number(score);
  }
  const rows = standings.map((row, index) =>
    tableRow([index + 1, nameTag(row.name), ...standings.map((other) => cell(row, other))]),
  );
  const columns = ["number", "player", ...standings.map((_, index) => index + 1)];
  return h("div", "ranked crosstable", table(t("tournament.chart"), columns, h("tbody", "", rows)));
}

const CHARTS = { bracket, crosstable };

/** Null if it has none, or none yet. @param {Event} event */
export function chartOf(event) {
  const { chart } = formatOf(event.format);
  return chart && CHARTS[chart](event);
}
