// A knockout's bracket, and the crosstables of a round robin and of a Swiss.
import { link, nameTag, table, tableRow } from "../core/controls.js";
import { h } from "../core/dom.js";
import { number, t } from "../core/i18n.js";
import { otherSide, SIDES } from "../core/matches.js";
import { address } from "../core/router.js";
import { allPairings, formatOf, pairingOf } from "../core/tournaments.js";
import { participants } from "./tournament_tables.js";

/** @import { Event } from '../core/tournaments.js' */
/** @import { Pairing, Standing } from '../core/types.js' */

/** Anything larger could not be taken in. */
const MOST_ROUNDS = 5;
const MOST_COLUMNS = 40;
const MOST_ROWS = 128;

/** The seeds from the top of a bracket to its foot. @param {number} rounds @returns {number[]} */
const seedOrder = (rounds) =>
  rounds ? seedOrder(rounds - 1).flatMap((seed) => [seed, 2 ** rounds + 1 - seed]) : [1];

/** A score that a correction has changed leads to that game, which tells the rest.
 * @param {number} points @param {Pairing | undefined} pairing */
function scoreIn(points, pairing) {
  const game = pairing?.corrected[0];
  if (!game) return number(points);
  const element = link(`${number(points)}*`, address("match", game));
  element.title = element.ariaLabel = t("tournament.corrected_score", { points });
  return element;
}

/** @param {Standing | undefined} row @param {number} round @param {Event} event */
function bracketLine(row, round, event) {
  const share = row?.rounds?.[round - 1];
  const isThrough = (row?.round_reached ?? 0) > round;
  const hasScore = share?.opponent && share.kind !== "cancelled";
  const points = hasScore ? scoreIn(share.points, pairingOf(event, row, round)) : "";
  return h("div", isThrough ? "through" : "", row ? nameTag(row.name) : "–", h("b", "", points));
}

/** @param {Event} event */
function bracket(event) {
  const { rounds, round: latest, standings } = event;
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
          [0, 1].map((side) => bracketLine(survivor(2 * index + side), round, event)),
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
function crosstable(event) {
  const { played, standings } = event;
  if (!played.length || standings.length > MOST_COLUMNS) return null;
  /** By the ids of an entrant and their opponent. @type {Map<string, string | HTMLElement>} */
  const scores = new Map();
  for (const pairing of allPairings(event)) {
    const { player_ids: ids, points, finished } = pairing;
    if (!finished && !points.x && !points.o) continue;
    for (const side of SIDES)
      scores.set(`${ids[side]}/${ids[otherSide(side)]}`, scoreIn(points[side], pairing));
  }
  /** @param {Standing} row @param {Standing} other */
  function cell(row, other) {
    return row === other ? h("small", "", "×") : scores.get(`${row.player_id}/${other.player_id}`);
  }
  const rows = standings.map((row, index) =>
    tableRow([index + 1, nameTag(row.name), ...standings.map((other) => cell(row, other))]),
  );
  const columns = ["number", "player", ...standings.map((_, index) => index + 1)];
  return h("div", "ranked crosstable", table(t("tournament.chart"), columns, h("tbody", "", rows)));
}

/** Most of a Swiss's entrants never meet, so its columns are the rounds. @param {Event} event */
function progress(event) {
  const { played, standings } = event;
  if (!played.length || played.length > MOST_COLUMNS || standings.length > MOST_ROWS) return null;
  const rounds = played.map(({ round }) => round).sort((a, b) => a - b);
  const numbers = new Map(standings.map((row, index) => [row.player_id, index + 1]));
  /** @param {Standing} row @param {number} round */
  function cell(row, round) {
    const share = row.rounds?.[round - 1];
    if (!share || share.kind === "absent" || share.kind === "cancelled") return "–";
    const pairing = pairingOf(event, row, round);
    if (!pairing) return [number(share.points), h("small", "", ` ${t(`chart.${share.kind}`)}`)];
    const { x, o } = pairing.player_ids;
    const against = t("chart.against", { number: numbers.get(x === row.player_id ? o : x) ?? "" });
    const hasScore = pairing.finished || pairing.points.x + pairing.points.o > 0;
    return [hasScore && scoreIn(share.points, pairing), h("small", "", ` ${against}`)];
  }
  const rows = standings.map((row, index) =>
    tableRow([index + 1, nameTag(row.name), ...rounds.map((round) => cell(row, round))]),
  );
  const grid = table(t("tournament.chart"), ["number", "player", ...rounds], h("tbody", "", rows));
  return h("div", "ranked crosstable", grid, h("small", "", t("chart.progress.help")));
}

const CHARTS = { bracket, crosstable, progress };

/** Null if it has none, or none yet. @param {Event} event */
export function chartOf(event) {
  const { chart } = formatOf(event.format);
  return chart && CHARTS[chart]({ ...event, standings: participants(event.standings) });
}
