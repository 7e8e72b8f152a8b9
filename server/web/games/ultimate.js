import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { moverOf } from "../core/matches.js";
import { squareAt } from "./squares.js";
import { boardName, createUltimateBoard } from "./ultimate_board.js";

/** @typedef {import('../core/types.js').Schemas['UltimateState']} UltimateState */

const ALL_SQUARES = Array.from({ length: 81 }, (_, i) => squareAt(i % 9, Math.floor(i / 9)));

/** @param {string} grid @param {string} boards @param {number | null} next @param {string} last */
function sample(grid, boards, next, last) {
  const state = { grid: grid.split(" "), boards: boards.split(" "), next_board: next };
  return { state, ply: grid.replace(/[^xo]/g, "").length, last_move: last };
}

/** @type {import('../core/types.js').Drawing<UltimateState>} */
export const ultimate = {
  createBoard: createUltimateBoard,
  spell: (move) => move,
  choices: { tiebreak: ["draw", "most_boards"] },

  narrate(before, after) {
    const side = moverOf(after.ply).toUpperCase();
    const was = before.state.boards.join("");
    const closings = [...after.state.boards.join("")].flatMap((owner, index) => {
      const key = owner === "=" ? "ultimate.fills" : "ultimate.wins";
      return owner === was[index] ? [] : t(key, { side, board: boardName(index) });
    });
    return [t("ultimate.plays", { side, square: after.last_move ?? "" }), ...closings].join(" ");
  },

  score(state, side) {
    const count = state.boards.join("").split(side).length - 1;
    return h("span", "score", t("ultimate.boards", { count }));
  },

  cover: sample(
    "x.o...o.. .x..o..x. o.x..x... ..xo.x... .o.xo..x. ...x.oo.. .x...o..x o...x.... ..o...x.o",
    "x.. .o. ...",
    2,
    "c4",
  ),

  lessons: () => [
    {
      text: "ultimate.lesson.send",
      position: sample(
        "......... ......... ......... .....x... ......... ......... ......... ......... .........",
        "... ... ...",
        2,
        "f4",
      ),
      legalMoves: "g1 h1 i1 g2 h2 i2 g3 h3 i3".split(" "),
    },
    {
      text: "ultimate.lesson.close",
      position: sample(
        "......... .o..o..o. ......... ...xxx... ......... ......... ......... ......... .........",
        "... .x. ...",
        null,
        "h2",
      ),
      legalMoves: ALL_SQUARES.filter((square) => !/[d-f][4-6]|[beh]2/.test(square)),
    },
    {
      text: "ultimate.lesson.win",
      position: sample(
        "xxx.o.ooo o....x... ..o...x.. .o.x..... ....x..o. o...ox..x o.x.o.x.. o.....xo. o...x.x.o",
        "x.o .x. o.x",
        null,
        "g9",
      ),
      legalMoves: [],
    },
  ],
};
