import { link, nameTag, playerLink, table, tableRow } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { listOf, nameOf, number, t } from "../core/i18n.js";
import { address } from "../core/router.js";
import { session } from "../core/session.js";
import { allPairings, formatOf } from "../core/tournaments.js";

/** @import { Child } from '../core/dom.js' */
/** @import { Event } from '../core/tournaments.js' */
/** @import { Pairing, Standing } from '../core/types.js' */

/** An organiser's standings also have those on the class list who never took part.
 * @param {Standing[]} rows */
export const participants = (rows) => rows.filter((row) => row.rank !== null);

/** @param {Standing[]} rows */
export const bySeed = (rows) => participants(rows).sort((a, b) => (a.seed ?? 0) - (b.seed ?? 0));

/** @param {string} format @param {boolean} showsFailures */
const columnsOf = (format, showsFailures) => [
  "rank",
  "player",
  ...formatOf(format).scores,
  "won",
  "drawn",
  "lost",
  ...formatOf(format).tieBreaks,
  ...(showsFailures ? ["failures"] : []),
];

/** By how much a ladder's rating may be wrong. @param {Standing} row */
const marginOf = (row) => Math.round(2 * (row.rating_deviation ?? 0));

/** What each of a format's `scores` shows. @type {Record<string, (row: Standing) => Child>} */
const SCORES = {
  points: (row) => number(row.points),
  round_reached: (row) => row.round_reached || "–",
  score: (row) => (row.rating === null ? "–" : Math.round(row.rating) - marginOf(row)),
  rating(row) {
    const margin = h("small", "margin", ` ± ${marginOf(row)}`);
    return row.rating === null ? "–" : [Math.round(row.rating), margin];
  },
};

/** @param {Standing} row @param {string} format */
function scoreCells(row, format) {
  const [first, ...others] = formatOf(format).scores.map((key) => SCORES[key](row));
  return [h("b", "", first), ...others];
}

/** @param {Standing} row @param {Event} event */
function stateOf(row, { resting }) {
  if (row.disqualified) return "disqualified";
  if (row.rank === null) return "no_part";
  return row.withdrawn ? "withdrawn" : resting.includes(row.name) && "resting";
}

/** The rounds in which they had the half-point bye that they asked for. @param {Standing} row */
const halfByesOf = ({ rounds = [] }) =>
  rounds.filter(({ kind }) => kind === "half_bye").map(({ round }) => round);

/** @param {Standing} row @param {Event} event @param {boolean} isPrivate */
function standingRow(row, event, isPrivate) {
  const identity = [row.label !== row.name && row.label, row.external_id]
    .filter(Boolean)
    .join(" · ");
  const state = stateOf(row, event);
  const byes = halfByesOf(row);
  const name = [
    playerLink(row.name, row.player_id),
    isPrivate && identity && h("small", "", " ", h("bdi", "", identity)),
    state && h("small", "", ` ${t(`tournament.${state}`)}`),
    byes.length > 0 &&
      h("small", "", ` ${t("bye.had", { count: byes.length, rounds: byes.join(", ") })}`),
  ];
  const tieBreaks = formatOf(event.format).tieBreaks.map((key) => number(row[key]));
  const results = [row.won, row.drawn, row.lost];
  const cells = [row.rank ?? "–", name, ...scoreCells(row, event.format), ...results];
  return tableRow(
    [...cells, ...tieBreaks, ...(isPrivate ? [row.failures ?? "–"] : [])],
    row.player_id === session()?.id ? "me" : "",
  );
}

export function createStandings() {
  const element = h("div", "ranked");
  const body = h("tbody");
  const footnotes = h("small");
  let drawnColumns = "";
  return {
    element,
    /**
     * @param {Standing[]} rows
     * @param {Event} event
     * @param {boolean} isPrivate Whether to show what is for organisers alone.
     */
    draw(rows, event, isPrivate) {
      // The format can change until the start.
      const columns = columnsOf(event.format, isPrivate);
      if (drawnColumns !== columns.join())
        element.replaceChildren(table(t("match.standings"), columns, body), footnotes);
      drawnColumns = columns.join();
      const count = allPairings(event).flatMap((pairing) => pairing.corrected).length;
      const annulled = allPairings(event).flatMap((pairing) => pairing.annulled).length;
      const hasFailures = isPrivate && rows.some((row) => row.failures);
      element.classList.toggle("no-failures", isPrivate && !hasFailures);
      update(
        footnotes,
        columns.includes("score") && `${t("tournament.score.help")} `,
        count > 0 && `${t("tournament.corrections", { count })} `,
        annulled > 0 && `${t("tournament.annulments", { count: annulled })} `,
        hasFailures && t("tournament.failures"),
      );
      update(
        body,
        (isPrivate ? rows : participants(rows)).map((row) => standingRow(row, event, isPrivate)),
      );
    },
  };
}

/** @param {Pairing} pairing @param {Event} event */
const wasCalledOff = ({ finished, points }, { format }) =>
  finished && points.x + points.o === 0 && !formatOf(format).forfeitsAbsentees;

/** @param {Pairing} pairing @param {boolean} lacksHost */
const waitOf = ({ queue_position: position }, lacksHost) =>
  position !== null && t(lacksHost ? "tournament.queued.host" : "tournament.queued", { position });

/** What the score alone would hide.
 * @param {Pairing} pairing @param {number} round @param {Event} event @param {Map<string, Standing>} rows */
function remarkOn(pairing, round, event, rows) {
  const { player_ids, points, finished } = pairing;
  const { status, format } = event;
  if (wasCalledOff(pairing, event)) return t("tournament.called_off");
  if (!finished) return status === "cancelled" && t("tournament.cancelled");
  const both = [player_ids.x, player_ids.o].flatMap((id) => rows.get(id) ?? []);
  const absent = both.filter((row) => row.rounds?.[round - 1]?.kind === "forfeit_loss");
  const through = both.find((row) => (row.round_reached ?? 0) > round);
  const isTied = formatOf(format).eliminates && through && points.x === points.o;
  return [
    absent.length > 0 && t("tournament.forfeit", { names: listOf(absent.map((row) => row.name)) }),
    isTied && t("tournament.by_seed", { name: nameOf(through.name) }),
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {Pairing} pairing @param {Event} event @param {string | false} remark */
function pairingItem(pairing, event, remark) {
  const { x, o, matches, corrected, annulled, points, finished } = pairing;
  const games = matches.map((id, index) => {
    const isPlayed = event.status === "running" && !finished && pairing.queue_position === null;
    const live = isPlayed && index === matches.length - 1;
    let key = live ? "watch" : "game";
    if (corrected.includes(id)) key = "corrected_game";
    if (annulled.includes(id)) key = "annulled_game";
    return link(t(`tournament.${key}`, { number: index + 1 }), address("match", id));
  });
  const hasScore = (finished || points.x + points.o > 0) && !wasCalledOff(pairing, event);
  const score = h("b", "", hasScore ? `${number(points.x)} – ${number(points.o)}` : "–");
  const links = h("span", "games", games);
  return h("li", "pairing", nameTag(x), score, nameTag(o), links, remark && h("small", "", remark));
}

/** Latest first. @param {Event} event @param {boolean} lacksHost */
export function roundBlocks(event, lacksHost) {
  const rows = new Map(event.standings.map((row) => [row.player_id, row]));
  const latestFirst = [...event.played].sort((a, b) => b.round - a.round);
  return latestFirst.flatMap(({ round, pairings, byes, half_byes }) =>
    [
      formatOf(event.format).hasRounds && h("h3", "", t("tournament.round", { round })),
      h(
        "ul",
        "entries",
        pairings.map((one) =>
          pairingItem(one, event, waitOf(one, lacksHost) || remarkOn(one, round, event, rows)),
        ),
        byes.length > 0 && h("li", "empty", t("tournament.byes", { names: listOf(byes) })),
        half_byes.length > 0 && h("li", "empty", t("bye.in_round", { names: listOf(half_byes) })),
      ),
    ].filter((block) => block !== false),
  );
}
