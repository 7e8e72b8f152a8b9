import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { learn } from "../core/i18n.js";
import { notFound } from "../core/router.js";
import { plain } from "./plain.js";
import { tempest } from "./tempest.js";
import { ultimate } from "./ultimate.js";

/** @import { Drawing, Position, Schemas } from '../core/types.js' */

/** @type {Map<string, Drawing>} */
const DRAWINGS = new Map(Object.entries({ ultimate, tempest }));

/** The server's games, once `loadGames` has read them. @type {string[]} */
export const GAMES = [];

export async function loadGames() {
  if (GAMES.length) return;
  /** @type {Schemas['GameList']} */
  const { items } = await get("/games");
  for (const { id, name } of items) learn(`game.${id}`, name);
  GAMES.splice(0, Infinity, ...items.map(({ id }) => id));
}

/** The game that an address names, or else the first. @param {string} argument */
export function gameIn(argument) {
  if (argument && !GAMES.includes(argument)) throw notFound();
  return argument || GAMES[0];
}

/** @param {string} game */
export const drawingOf = (game) => DRAWINGS.get(game) ?? plain;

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
