import { h, svg, update } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { mark } from "../games/icons.js";

/** @import { Verdict } from '../core/types.js' */

const WIDTH = 300;
const HEIGHT = 90;

/** After the move. @param {Verdict} verdict */
export const valueForX = ({ ply, value }) => (ply % 2 ? 1 - value : value);

/**
 * The expected score of x over a match.
 * @param {number} plies
 * @param {(ply: number) => void} onPick
 */
export function createChart(plies, onPick) {
  const frame = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none" };
  const plot = svg("svg", {
    ...frame,
    class: "plot",
    role: "img",
    "aria-label": t("review.chart"),
  });
  plot.addEventListener("click", (event) => {
    const { left, width } = plot.getBoundingClientRect();
    onPick(Math.round(((event.clientX - left) / width) * plies));
  });
  const x = (/** @type {number} */ ply) => ((ply / plies) * WIDTH).toFixed(1);
  const y = (/** @type {number} */ value) => (3 + (1 - value) * (HEIGHT - 6)).toFixed(1);

  return {
    element: h("div", "chart", h("div", "axis", mark("x"), mark("o")), plot),

    /** @param {Verdict[]} verdicts @param {number} cursor @param {Verdict} [deciding] */
    draw(verdicts, cursor, deciding) {
      const values = [verdicts[0].best_value, ...verdicts.map(valueForX)];
      const points = values.map((value, ply) => `${x(ply)},${y(value)}`);
      // A line without length and with round ends stays round however the chart is stretched.
      const dots = verdicts.map(
        ({ ply, judgement }) =>
          judgement && svg("path", { class: `dot ${judgement}`, d: `M${points[ply + 1]}h0` }),
      );
      const area = (/** @type {string} */ kind, /** @type {typeof Math.max} */ limit) => {
        const edge = values.map((value, ply) => `${x(ply)},${y(limit(value, 0.5))}`);
        return svg("polygon", {
          class: kind,
          points: `0,${y(0.5)} ${edge.join(" ")} ${WIDTH},${y(0.5)}`,
        });
      };
      update(
        plot,
        area("ahead-x", Math.max),
        area("ahead-o", Math.min),
        svg("path", { class: "even", d: `M0 ${y(0.5)}H${WIDTH}` }),
        svg("polyline", { class: "curve", points: points.join(" ") }),
        svg("path", { class: "cursor", d: `M${x(cursor)} 0V${HEIGHT}` }),
        deciding && svg("path", { class: "deciding", d: `M${points[deciding.ply + 1]}h0` }),
        dots,
      );
    },
  };
}
