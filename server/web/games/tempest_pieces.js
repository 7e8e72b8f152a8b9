// The tiles and pawns. Each keeps its element, so that the style sheet slides it to its new square.
import { h, update } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { icon, mark } from "./icons.js";
import { contentOf, placeOf } from "./squares.js";
import { allPlaced, effectAt, originsOf, squareOf } from "./tempest_moves.js";

/** @import { TempestState } from './tempest_moves.js' */

/** @param {HTMLElement} piece @param {string} square */
export function putOn(piece, square) {
  const { column, row } = placeOf(square);
  const was = placeOf(piece.dataset.at ?? square);
  // A piece that passes others goes over them.
  if (piece.dataset.at !== square)
    piece.classList.toggle("leaps", Math.hypot(column - was.column, row - was.row) > 1);
  piece.dataset.at = square;
  piece.style.setProperty("--column", String(column));
  piece.style.setProperty("--row", String(row));
  return piece;
}

/** A variant's effect is a note stuck over the tile.
 * @param {string} name @param {string} effect @param {boolean} faceDown */
function tileFace(name, effect, faceDown) {
  const does = t(faceDown ? "tempest.face_down" : `tile.${effect}.short`);
  const words = [h("b", "", t(`tile.${effect}`)), h("span", "", does)];
  const note = effect !== name && [
    h("s", "", t(`tile.${name}`)),
    h("div", { class: "sticker", "data-effect": effect }, words),
  ];
  return h("div", faceDown ? "face down" : "face", icon(effect), note || words);
}

export function createPieces() {
  const element = h("div", { class: "pieces", "aria-hidden": "true" });
  /** @type {Map<string, HTMLElement>} */
  const tiles = new Map();
  /** By square. @type {Map<string, HTMLElement>} */
  let pawns = new Map();
  /** @type {TempestState | null} */
  let painted = null;

  /** @param {HTMLElement} piece @param {string} square */
  const add = (piece, square) => element.appendChild(putOn(piece, square));

  /** @param {TempestState} state */
  function paintTiles(state) {
    for (const name of state.tiles) {
      const square = squareOf(state, name);
      const tile = tiles.get(name) ?? add(h("div", `piece tile tile-${name}`), square);
      tiles.set(name, putOn(tile, square));
      update(tile, tileFace(name, effectAt(state, square), state.face_down.includes(square)));
    }
  }

  /** @param {TempestState} state @param {boolean} byEffect */
  function paintPawns(state, byEffect) {
    const before = pawns;
    pawns = new Map();
    for (const [square, origin] of originsOf(painted ?? state, state, byEffect)) {
      const owner = contentOf(state.grid, square);
      const pawn =
        before.get(origin ?? "") ??
        add(h("div", `piece pawn pawn-${owner}`, h("div", "disc", mark(owner))), square);
      before.delete(origin ?? "");
      pawns.set(square, putOn(pawn, square));
    }
    for (const pawn of before.values()) pawn.remove();
  }

  return {
    element,

    /** @param {TempestState} state */
    paint(state, byEffect = false) {
      paintTiles(state);
      paintPawns(state, byEffect);
      element.classList.toggle("dormant", !allPlaced(state));
      painted = state;
    },

    /** @param {string | null} name The tile whose effect is at work. */
    spotlight(name) {
      for (const [tileName, tile] of tiles) tile.classList.toggle("firing", tileName === name);
    },

    /**
     * @param {string} kind
     * @param {(string | null)[]} squares The only pawns to have that class.
     */
    flag(kind, squares) {
      for (const [square, pawn] of pawns) pawn.classList.toggle(kind, squares.includes(square));
    },
  };
}
