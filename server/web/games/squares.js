// A board's squares as buttons: one stop for Tab, and the arrow keys inside it.
import { h } from "../core/dom.js";

/** @param {number} column @param {number} row */
export const squareAt = (column, row) => `${"abcdefghi"[column]}${row + 1}`;

/** @param {string} square */
export const placeOf = (square) => ({
  column: square.charCodeAt(0) - "a".charCodeAt(0),
  row: Number(square[1]) - 1,
});

/** @param {string[]} grid @param {string} square */
export const contentOf = (grid, square) =>
  grid[placeOf(square).row]?.[placeOf(square).column] ?? ".";

/** @type {Record<string, [number, number]>} */
const STEPS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
};

/**
 * @param {number} size
 * @param {string} label
 * @param {object} on
 * @param {(square: string, byTouch: boolean) => void} on.press
 * @param {(square: string | null) => void} on.point By the mouse or the keyboard's focus.
 */
export function createSquares(size, label, { press, point }) {
  /** @type {Map<string, HTMLButtonElement>} */
  const buttons = new Map();
  const range = [...Array(size).keys()];
  const clamp = (/** @type {number} */ value) => Math.max(0, Math.min(size - 1, value));
  let byTouch = false;
  /** @type {'up' | 'down' | 'outdated'} */
  let pointer = "up";

  /** @param {string} square */
  function setTabStop(square) {
    for (const [name, button] of buttons) button.tabIndex = name === square ? 0 : -1;
  }

  /** @param {number} column @param {number} row */
  function cell(column, row) {
    const square = squareAt(column, row);
    const button = h("button", { type: "button", class: "square", "data-square": square });
    button.addEventListener("click", ({ detail }) => {
      // The keyboard's clicks have no count.
      if (!detail || pointer !== "outdated") press(square, byTouch && detail > 0);
      pointer = "up";
    });
    button.addEventListener("pointerdown", (event) => {
      byTouch = event.pointerType === "touch";
      pointer = "down";
    });
    button.addEventListener("pointerenter", (e) => e.pointerType === "touch" || point(square));
    button.addEventListener("focus", () => {
      setTabStop(square);
      if (button.matches(":focus-visible")) point(square);
    });
    button.addEventListener("keydown", (event) => {
      const step = STEPS[event.key];
      if (!step || event.altKey || event.metaKey) return;
      event.preventDefault();
      buttons.get(squareAt(clamp(column + step[0]), clamp(row + step[1])))?.focus();
    });
    buttons.set(square, button);
    return h("div", { role: "gridcell" }, button);
  }

  const rows = range.map((row) => h("div", { role: "row" }, ...range.map((c) => cell(c, row))));
  const grid = h("div", { class: "squares", role: "grid", "aria-label": label }, rows);
  grid.addEventListener("pointerleave", (event) => event.pointerType === "touch" || point(null));
  setTabStop("a1");

  /** @param {string} kind @param {(index: number) => string} name */
  const ruler = (kind, name) =>
    h("div", { class: kind, "aria-hidden": "true" }, ...range.map((i) => h("span", "", name(i))));

  return {
    buttons,
    layers: [
      ruler("ruler columns", (index) => squareAt(index, 0).charAt(0)),
      ruler("ruler rows", (index) => String(index + 1)),
      grid,
    ],

    /** A finger or a mouse button that is down now was aimed at an earlier position. */
    forgetPress() {
      if (pointer === "down") pointer = "outdated";
    },

    /** Brings the keyboard to a square that can be pressed. @param {string[]} squares */
    offer(squares) {
      for (const [square, button] of buttons)
        button.ariaDisabled = String(!squares.includes(square));
      const [first] = squares;
      if (!first || squares.some((square) => buttons.get(square)?.tabIndex === 0)) return;
      setTabStop(first);
      if (grid.querySelector(":focus-visible")) buttons.get(first)?.focus();
    },
  };
}
