import { h } from "../core/dom.js";
import { notFound } from "../core/router.js";
import { tempest } from "./tempest.js";
import { ultimate } from "./ultimate.js";

/** @import { Drawing, Position } from '../core/types.js' */

/** @type {Record<string, Drawing>} */
const DRAWINGS = { ultimate, tempest };

export const GAMES = Object.keys(DRAWINGS);

/** @param {string} game */
export function drawingOf(game) {
  const drawing = GAMES.includes(game) && DRAWINGS[game];
  if (!drawing) throw notFound();
  return drawing;
}

/**
 * A board to look at only, beside text that says the same.
 * @param {string} game
 * @param {Position} position
 * @param {string[]} [legalMoves]
 */
export function picture(game, position, legalMoves = []) {
  const board = drawingOf(game).createBoard({
    play: () => undefined,
    prompt: () => undefined,
    preview: () => Promise.reject(notFound()),
  });
  board.show(position, legalMoves);
  return h("div", { class: "picture", inert: true, "aria-hidden": "true" }, board.element);
}
