import { h, spoken } from "../core/dom.js";
import { hasText, t } from "../core/i18n.js";
import { moverOf, SIDES } from "../core/matches.js";
import { icon } from "./icons.js";
import { createTempestBoard } from "./tempest_board.js";
import { layoutPicker } from "./tempest_layout.js";
import { allPlaced, parseMove, tileAt, tookEffect } from "./tempest_moves.js";

/** @import { TempestState } from './tempest_moves.js' */

const TILES = "translation elevator gravity mirror veil fate satellite conversion ellipsis".split(
  " ",
);
const GOAL = 9;

/** @param {string} grid @param {number} ply @param {Partial<TempestState>} [rest] */
function sample(grid, ply, rest) {
  const state = { tiles: TILES, face_down: [], score: { x: 0, o: 0 }, must_move: null };
  return { state: { ...state, grid: grid.split(" "), ...rest }, ply, last_move: null };
}

/** @type {import('../core/types.js').Drawing<TempestState>} */
export const tempest = {
  createBoard: createTempestBoard,
  spell: (move) => move.replace(":left", " ←").replace(":right", " →"),
  choices: {},
  layoutPicker,

  narrate({ state: before }, { state: after, ply, last_move: text }) {
    const move = parseMove(text ?? "");
    const side = moverOf(ply);
    const tile = tileAt(before, move.to);
    const choice = move.choice ?? "";
    const values = {
      side: side.toUpperCase(),
      from: move.from ?? "",
      to: move.to,
      tile: t(`tile.${tile}`),
      choice: choice.length > 2 ? t(`tempest.to_${choice}`) : choice,
    };
    const parts = [t(move.from ? "tempest.moves" : "tempest.places", values)];
    if (before.face_down.includes(move.to)) parts.push(t("tempest.turned_up"));
    else if (tookEffect(before, move.text, side, after)) parts.push(t(`tile.${tile}.did`, values));
    else if (allPlaced(after))
      parts.push(t(hasText(`tile.${tile}.idle`) ? `tile.${tile}.idle` : "tempest.idle"));
    if (SIDES.some((scorer) => after.score[scorer] !== before.score[scorer]))
      parts.push(t("tempest.score", after.score));
    return parts.join(" ");
  },

  score(state, side) {
    const count = state.score[side];
    const pips = Array.from({ length: GOAL }, (_, index) => h("i", index < count ? "won" : ""));
    const figure = h("span", { class: "pips", "aria-hidden": "true" }, h("b", "", count), pips);
    return h("span", "score", figure, spoken(t("tempest.points", { count })));
  },

  cover: sample("x.o onx .xo", 8),

  lessons: [
    {
      text: "tempest.lesson.place",
      position: sample("x.. .n. ..o", 2),
      legalMoves: "b1 c1 a2 c2 a3 b3".split(" "),
    },
    {
      text: "tempest.lesson.move",
      position: sample("xx. onx o.o", 8),
      legalMoves: ["c2-c1", "c2-b3"],
    },
    { text: "tempest.lesson.score", position: sample("o.o .no xxx", 9), legalMoves: [] },
  ],

  legend() {
    const entries = TILES.map((name) => {
      const words = h("p", "", h("b", "", t(`tile.${name}`)), t(`tile.${name}.long`));
      return h("li", `tile-${name}`, icon(name), words);
    });
    return h("ul", "legend", entries);
  },
};
