// Tempest for the table, on two sheets: the pieces to cut out, and the rules with a score track.
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { SIDES } from "../core/matches.js";
import { icon, mark } from "./icons.js";
import { TILES } from "./tempest_moves.js";
import { tileName } from "./tempest_variants.js";

/** @import { Variant } from './tempest_variants.js' */

const PAWNS = ["x", "x", "x", "n", "o", "o", "o"];

/** Its face and its back lie side by side, so that folding does the work of printing on both sides.
 * @param {string} name @param {string} effect */
function foldingTile(name, effect) {
  const title = tileName(name, effect);
  /** @param {string} kind @param {string} text */
  const side = (kind, text) => h("div", kind, icon(effect), h("b", "", title), h("p", "", text));
  return h(
    "div",
    `cut tile tile-${name}`,
    side("front", t(`tile.${effect}.long`)),
    side("back", t("tempest.face_down.long")),
  );
}

/** @param {string} owner */
const counter = (owner) => h("div", `counter pawn-${owner}`, mark(owner));

/** @param {Variant} variant */
export function piecesSheet({ effects }) {
  const tiles = TILES.map((name) => foldingTile(name, effects[name] ?? name));
  const counters = h(
    "div",
    "counters",
    PAWNS.map(counter),
    h("div", "markers", SIDES.map(counter)),
  );
  return [h("p", "", t("print.cut")), h("div", "cut-outs", tiles, counters)];
}

/** @param {Variant} variant */
export function scoreTrack({ points }) {
  const steps = Array.from({ length: points + 1 }, (_, score) => h("li", "", score));
  return [
    h("h2", "", t("print.score")),
    h("p", "", t("print.score.help")),
    h("ol", "track", steps),
  ];
}
