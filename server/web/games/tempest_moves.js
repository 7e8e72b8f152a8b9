// Reads what a move did from the positions around it. What a move may do is the server's business.
import { contentOf, placeOf, squareAt } from "./squares.js";

/** @import { Schemas } from '../core/types.js' */
/** @typedef {Schemas['TempestState']} TempestState */

export const TILES = /** @type {Schemas['Tile'][]} */ (
  "translation elevator gravity mirror veil fate satellite conversion ellipsis".split(" ")
);

export const SQUARES = [0, 1, 2].flatMap((row) => [0, 1, 2].map((col) => squareAt(col, row)));

/** @param {string} text `TO` or `FROM-TO`, perhaps with `:CHOICE`. */
export function parseMove(text) {
  const [path = "", choice = null] = text.split(":");
  const [to = "", from = null] = path.split("-").reverse();
  return { text, from, to, choice };
}

/** @param {TempestState} state @param {string} square */
export const tileAt = (state, square) => state.tiles[SQUARES.indexOf(square)] ?? "";

/** @param {TempestState} state @param {string} square */
export const effectAt = (state, square) => state.effects[SQUARES.indexOf(square)] ?? "";

/** @param {TempestState} state @param {Schemas['Tile']} tile */
export const squareOf = (state, tile) => SQUARES[state.tiles.indexOf(tile)] ?? "";

/** @param {TempestState} state @param {string} owner */
export const pawnsOf = (state, owner) => SQUARES.filter((s) => contentOf(state.grid, s) === owner);

/** @param {TempestState} state */
export const allPlaced = (state) => pawnsOf(state, "o").length === 3;

/**
 * The board with the pawn set down, before anything else happens.
 * @param {TempestState} state @param {{from: string | null, to: string}} move @param {string} side
 * @returns {TempestState}
 */
export function landed(state, { from, to }, side) {
  const cells = SQUARES.map((square) => (square === from ? "." : contentOf(state.grid, square)));
  cells[SQUARES.indexOf(to)] = side;
  const grid = [0, 3, 6].map((start) => cells.slice(start, start + 3).join(""));
  return { ...state, grid, must_move: null };
}

/** @param {TempestState} state @param {string} square The pawns of its column, top first. */
const pileAt = (state, square) =>
  SQUARES.filter((s) => s[0] === square[0] && contentOf(state.grid, s) !== ".");

/**
 * For each pawn of `after`, the square of `before` that it came from, if any.
 * @param {TempestState} before @param {TempestState} after
 * @param {boolean} byEffect A player's pawn jumps over others; falling ones keep their order.
 * @returns {Map<string, string | undefined>}
 */
export function originsOf(before, after, byEffect) {
  const left = new Set(SQUARES.filter((square) => contentOf(before.grid, square) !== "."));
  const shifted = before.tiles.join() !== after.tiles.join();
  const fell = ["a1", "b1", "c1"].every(
    (top) =>
      pileAt(before, top)
        .map((s) => contentOf(before.grid, s))
        .join() ===
      pileAt(after, top)
        .map((s) => contentOf(after.grid, s))
        .join(),
  );
  /** @param {string} square */
  function likeliest(square) {
    if (shifted) return squareOf(before, tileAt(after, square));
    if (byEffect && fell)
      return pileAt(before, square)[pileAt(after, square).indexOf(square)] ?? "";
    return square;
  }
  const origins = new Map();
  const pawns = SQUARES.filter((square) => contentOf(after.grid, square) !== ".");
  /** @param {string} square @param {string[]} candidates */
  function claim(square, candidates) {
    const owner = contentOf(after.grid, square);
    const origin = candidates.find((s) => left.has(s) && contentOf(before.grid, s) === owner);
    if (origin) left.delete(origin);
    origins.set(square, origin);
  }
  for (const square of pawns) claim(square, [likeliest(square)]);
  for (const square of pawns) if (!origins.get(square)) claim(square, SQUARES);
  return origins;
}

/**
 * Whether the tile that was landed on visibly did something.
 * @param {TempestState} before @param {string} text @param {import('../core/types.js').Side} side @param {TempestState} after
 */
export function tookEffect(before, text, side, after) {
  const move = parseMove(text);
  if (before.face_down.includes(move.to) || !allPlaced(after)) return false;
  if (move.choice || landed(before, move, side).grid.join() !== after.grid.join()) return true;
  return ["conversion", "ellipsis"].includes(effectAt(before, move.to));
}

/** @param {string} corner */
export const oppositeOf = (corner) => squareAt(2 - placeOf(corner).column, 2 - placeOf(corner).row);
