// Pen strokes on a 32 by 32 square.
import { svg } from "../core/dom.js";

/** @type {Record<string, string[]>} */
const STROKES = {
  x: ["M7 6.5Q15 14 25.5 26", "M25 6Q16.5 14.5 6.5 25.5"],
  o: ["M17 5.8C10 5 5.2 10 5.5 16.5S10.5 26.8 16.5 26.5 26.8 21.5 26.5 15.5 21.5 5.4 15 6.3"],
  n: ["M16 5 27 16 16 27 5 16z"],
  "=": ["M6 12Q16 10.5 26 11.5", "M6 21Q16 19.5 26 20.5"],
  translation: [
    "M2.5 12.5h7v7h-7zM12.5 12.5h7v7h-7zM22.5 12.5h7v7h-7z",
    "M9 6h15m-3-3 3 3-3 3M23 26H8m3-3-3 3 3 3",
  ],
  elevator: ["M9 3h14q1 0 1 1v25H8V4q0-1 1-1zM4 29h24", "M12 13.5l4-5 4 5zM12 18.5l4 5 4-5z"],
  gravity: [
    "M16 13c-3-3-9-1-8 5s5 8 8 6.5c3 1.5 7-.5 8-6.5s-5-8-8-5z",
    "M16 13q0-4 3-6M8 3v5M25 3v5M13 2v3M5 29.5h22",
  ],
  mirror: ["M4 4h14L4 18zM28 28H14l14-14z", "M28 4l-3 3m-3.5 3.5-3.5 3.5m-4 4-3.5 3.5M7 25l-3 3"],
  veil: ["M3 11q13 15 26 0", "M7 15l-3.5 5M13 18.5 11.5 25M19 18.5l1.5 6.5M25 15l3.5 5"],
  fate: [
    "M11 23a10.5 10.5 0 1 1 10 0zM11 23l-3 6h16l-3-6",
    "M16 8q.8 4.7 5.5 5.5-4.7.8-5.5 5.5-.8-4.7-5.5-5.5Q15.2 12.7 16 8z",
  ],
  satellite: [
    "M16 10.5a5.5 5.5 0 1 0 .01 0zM25.5 3.5a3 3 0 1 0 .01 0z",
    "M28.5 13A13 13 0 1 1 19 3.5",
  ],
  conversion: [
    "M16 10.5 21.5 16 16 21.5 10.5 16z",
    "M3.5 14A12.7 12.7 0 0 1 26.5 9M27 3.5V9h-5.5M28.5 18A12.7 12.7 0 0 1 5.5 23M5 28.5V23h5.5",
  ],
  ellipsis: [
    "M16 7c8 0 14 4 14 9s-6 9-14 9-14-4-14-9 6-9 14-9z",
    "M9.5 15a1 1 0 1 0 .01 0zM16 15a1 1 0 1 0 .01 0zM22.5 15a1 1 0 1 0 .01 0z",
  ],
  blank: ["M16 5.5a10.5 10.5 0 1 0 .01 0zM8.5 23.5l15-15"],
  left: ["M26 16H6m8-8-8 8 8 8"],
  right: ["M6 16h20m-8-8 8 8-8 8"],
  first: ["M8 7v18M24 7l-9 9 9 9"],
  previous: ["M20 7l-9 9 9 9"],
  next: ["M12 7l9 9-9 9"],
  last: ["M24 7v18M8 7l9 9-9 9"],
  tick: ["M4 18l8 8Q18 14 28 6"],
  computer: ["M6 11h20v15H6zM16 11V5M2 17v4M30 17v4M12 17v2M20 17v2"],
  friend: ["M13 19l6-6M14 9l2-2a6.4 6.4 0 0 1 9 9l-2 2M18 23l-2 2a6.4 6.4 0 0 1-9-9l2-2"],
  anyone: ["M14 4a10 10 0 1 0 .01 0zM21.5 21.5 28 28"],
  team: [
    "M11 6a4.5 4.5 0 1 0 .01 0zM2 27q1-8 9-8t9 8M21 6.5a4.5 4.5 0 0 1 0 8.5M24 19.5q5 1.5 6 7.5",
  ],
};

/** @param {string} name */
export function icon(name, kind = "icon") {
  const paths = (STROKES[name] ?? []).map((d) => svg("path", { d, pathLength: 1 }));
  return svg("svg", { class: kind, viewBox: "0 0 32 32", "aria-hidden": "true" }, paths);
}

/** @param {string} owner `x`, `o`, `n` for neutral or `=` for drawn. */
export const mark = (owner) => icon(owner, `mark mark-${owner === "=" ? "drawn" : owner}`);
