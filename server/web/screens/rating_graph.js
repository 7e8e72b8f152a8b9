// A player's rating, match by match, within the band where it very likely lies.
import { get } from "../core/api.js";
import { section } from "../core/controls.js";
import { h, svg } from "../core/dom.js";
import { dateOf, t } from "../core/i18n.js";

const WIDTH = 300;
const HEIGHT = 100;

/** Null until there is a line to draw. @param {string} name @param {string} game */
export async function ratingGraph(name, game) {
  /** @type {import('../core/types.js').Schemas['RatingPoint'][]} */
  const points = (
    await get(`/players/${encodeURIComponent(name)}/ratings`, { game, limit: 200 })
  ).items.reverse();
  if (points.length < 2) return null;
  const ratings = points.map(({ rating }) => Math.round(rating));
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const margin = points[points.length - 1].rating_deviation;
  /** @param {number} deviations */
  const line = (deviations) =>
    points.map(({ rating, rating_deviation }, index) => {
      const share =
        (high + margin - rating - deviations * rating_deviation) / (high - low + 2 * margin);
      return `${((WIDTH * index) / (points.length - 1)).toFixed(1)},${(HEIGHT * share).toFixed(1)}`;
    });
  const summary = t("player.graph", {
    count: points.length,
    date: dateOf(points[0].at),
    low,
    high,
  });
  const plot = svg(
    "svg",
    {
      class: "rating-graph",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": t("column.rating"),
    },
    svg("polygon", { points: [...line(1), ...line(-1).reverse()].join(" ") }),
    svg("polyline", { points: line(0).join(" ") }),
  );
  return section(t(`game.${game}`), plot, h("small", "", summary));
}
