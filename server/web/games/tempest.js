import { h, spoken } from "../core/dom.js";
import { hasText, t } from "../core/i18n.js";
import { moverOf, SIDES } from "../core/matches.js";
import { icon } from "./icons.js";
import { createTempestBoard } from "./tempest_board.js";
import { layoutPicker } from "./tempest_layout.js";
import { allPlaced, effectAt, parseMove, tileAt, TILES, tookEffect } from "./tempest_moves.js";
import { piecesSheet, scoreTrack } from "./tempest_print.js";
import { PRINTED, tileName, variants } from "./tempest_variants.js";

/** @import { TempestState } from './tempest_moves.js' */

const MOST_PIPS = 15;
const LIMITS = { max_plies: 1000 };

/** @param {string} grid @param {number} ply
 * @param {Record<string, TempestState['effects'][number]>} [changed] */
function sample(grid, ply, changed = {}) {
  const effects = TILES.map((tile) => changed[tile] ?? tile);
  const state = { tiles: TILES, effects, face_down: [], score: { x: 0, o: 0 }, must_move: null };
  return { state: { ...state, grid: grid.split(" ") }, ply, last_move: null };
}

/** @param {string} choice A square, or a direction. */
const choiceName = (choice) => (choice.length > 2 ? t(`tempest.to_${choice}`) : choice);

/** @type {import('../core/types.js').Drawing<TempestState>} */
export const tempest = {
  createBoard: createTempestBoard,
  spell: (move) => move.replace(":left", " ←").replace(":right", " →"),
  choices: {},
  layoutPicker,
  variants,

  narrate({ state: before }, { state: after, ply, last_move: text }) {
    const move = parseMove(text ?? "");
    const side = moverOf(ply);
    const effect = effectAt(before, move.to);
    const values = {
      side: side.toUpperCase(),
      from: move.from ?? "",
      to: move.to,
      tile: tileName(tileAt(before, move.to), effect),
      choice: choiceName(move.choice ?? ""),
    };
    const parts = [t(move.from ? "tempest.moves" : "tempest.places", values)];
    if (before.face_down.includes(move.to)) parts.push(t("tempest.turned_up"));
    else if (tookEffect(before, move.text, side, after))
      parts.push(t(`tile.${effect}.did`, values));
    else if (allPlaced(after))
      parts.push(t(hasText(`tile.${effect}.idle`) ? `tile.${effect}.idle` : "tempest.idle"));
    if (SIDES.some((scorer) => after.score[scorer] !== before.score[scorer]))
      parts.push(t("tempest.score", after.score));
    return parts.join(" ");
  },

  choiceIn({ state }, text) {
    const { from, to, choice } = parseMove(text);
    if (!choice) return null;
    const words = t(`choice.${effectAt(state, to)}`, { choice: choiceName(choice) });
    return { step: `${from}-${to}`, words };
  },

  score(state, side, { points }) {
    const count = state.score[side];
    const pips =
      points > MOST_PIPS
        ? `/ ${points}`
        : Array.from({ length: points }, (_, index) => h("i", index < count ? "won" : ""));
    const figure = h("span", { class: "pips", "aria-hidden": "true" }, h("b", "", count), pips);
    return h("span", "score", figure, spoken(t("tempest.points", { count })));
  },

  cover: sample("x.o onx .xo", 8),

  lessons: ({ points, effects } = PRINTED) => [
    {
      text: "tempest.lesson.place",
      position: sample("x.. .n. ..o", 2, effects),
      legalMoves: "b1 c1 a2 c2 a3 b3".split(" "),
    },
    {
      text: "tempest.lesson.move",
      position: sample("xx. onx o.o", 8, effects),
      legalMoves: ["c2-c1", "c2-b3"],
    },
    {
      text: "tempest.lesson.score",
      values: { count: points },
      position: sample("o.o .no xxx", 9, effects),
      legalMoves: [],
    },
  ],

  legend({ effects } = PRINTED) {
    const entries = TILES.map((name) => {
      const effect = effects[name] ?? name;
      const title = h("b", effect === name ? "" : "sticker", tileName(name, effect));
      return h("li", `tile-${name}`, icon(effect), h("p", "", title, t(`tile.${effect}.long`)));
    });
    return h("ul", "legend", entries);
  },

  tabletop: (variant = PRINTED) => ({ pieces: piecesSheet(variant), aids: scoreTrack(variant) }),

  limits: LIMITS,

  smallPrint: ({ max_plies, max_quiet_plies } = { ...PRINTED, ...LIMITS }) => [
    t("tempest.limit", { count: max_plies }),
    ...(max_quiet_plies > 0 ? [t("tempest.quiet", { count: max_quiet_plies })] : []),
  ],
};
