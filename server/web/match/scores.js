// The two sides of a board that belongs to no match: their scores, and whose turn it is.
import { h } from "../core/dom.js";
import { SIDES } from "../core/matches.js";
import { mark } from "../games/icons.js";

/** @import { Drawing, Replay } from '../core/types.js' */

/** @param {Drawing} drawing @param {Replay} position */
export const scoreSeats = (drawing, { state, options, turn }) =>
  SIDES.map((side) =>
    h(
      "div",
      `seat seat-${side}${turn === side ? " to-move" : ""}`,
      h("div", "side", mark(side)),
      h("div", "tally", drawing.score(state, side, options)),
    ),
  );
