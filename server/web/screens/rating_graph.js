// A player's rating, match by match, within the band where it very likely lies. A dot marks
// each refund of an annulled match.
import { get } from "../core/api.js";
import { section } from "../core/controls.js";
import { h, svg } from "../core/dom.js";
import { dateOf, t } from "../core/i18n.js";

/** @import { Schemas } from '../core/types.js' */
/** @typedef {Omit<Schemas['RatingPoint'], 'match'>} Point */

const NEWCOMER = { rating: 1500, rating_deviation: 350, refund: false };
const MOST_POINTS = 200;
const MOST_STEPS = 5;
const STEPS = [10, 20, 50, 100, 200, 500, 1000];

/** Round numbers that span these ratings, from the top. @param {number} low @param {number} high */
function scaleFor(low, high) {
  const step = STEPS.find((size) => high - low <= size * (MOST_STEPS - 1)) ?? high - low;
  const top = Math.floor(high / step) + 1;
  const bottom = Math.ceil(low / step) - 1;
  return Array.from({ length: top - bottom + 1 }, (_, index) => (top - index) * step);
}

/** It is stretched to its box, so the labels are HTML around it, which keeps their size.
 * @param {Point[]} points @param {number[]} scale */
function plot(points, scale) {
  const [top, bottom] = [scale[0], scale[scale.length - 1]];
  /** @param {number} rating */
  const y = (rating) => ((100 * (top - rating)) / (top - bottom)).toFixed(2);
  /** @param {number} deviations */
  const line = (deviations) =>
    points.map(({ rating, rating_deviation }, index) => {
      const x = ((100 * index) / (points.length - 1)).toFixed(2);
      return `${x},${y(rating + deviations * rating_deviation)}`;
    });
  const ratings = line(0);
  const refunds = ratings.map((at, index) => (points[index].refund ? `M${at}h0` : "")).join("");
  return svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    svg("polygon", { points: [...line(1), ...line(-1).reverse()].join(" ") }),
    svg("path", { class: "rules", d: scale.map((rating) => `M0,${y(rating)}H100`).join("") }),
    svg("polyline", { points: ratings.join(" ") }),
    // A line of no length, whose round end is a dot that the stretching leaves round.
    svg("path", { class: "dots", d: `M${ratings[0]}h0M${ratings.at(-1)}h0` }),
    refunds && svg("path", { class: "refunds", d: refunds }),
  );
}

/** Null until a match has moved the rating. @param {string} name @param {string} game */
export async function ratingGraph(name, game) {
  /** @type {Schemas['RatingList']} */
  const { items, next_cursor: hasOlder } = await get(
    `/players/${encodeURIComponent(name)}/ratings`,
    { game, limit: MOST_POINTS },
  );
  if (!items.length) return null;
  /** @type {Point[]} */
  const points = [...items].reverse();
  if (!hasOlder) points.unshift({ ...NEWCOMER, at: points[0].at });
  const ratings = points.map(({ rating }) => Math.round(rating));
  const scale = scaleFor(Math.min(...ratings), Math.max(...ratings));
  const refunds = items.filter(({ refund }) => refund).length;
  const matches = items.length - refunds;
  const key = hasOlder ? "player.graph.latest" : "player.graph";
  const summary = t(matches ? key : "player.graph.no_matches", {
    count: matches,
    first: ratings[0],
    last: ratings[ratings.length - 1],
  });
  const dates = [points[0], items[0]].map(({ at }) => h("span", "", dateOf(at)));
  const graph = h(
    "div",
    { class: "rating-graph", role: "img", "aria-label": t("column.rating") },
    h(
      "div",
      "ratings",
      scale.map((rating) => h("span", "", rating)),
    ),
    plot(points, scale),
    h("div", "dates", dates),
  );
  const legend = refunds > 0 && ` ${t("player.graph.refunds", { count: refunds })}`;
  const help = h("small", "", `${summary} ${t("player.graph.band")}`, legend);
  return section(t(`game.${game}`), graph, help);
}
