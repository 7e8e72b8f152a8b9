// For a game that has no drawing of its own: its state as text, and a button for each legal move.
import { h, update } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { moverOf } from "../core/matches.js";

/** A list of equally long texts is most likely a grid. @param {unknown} value */
function valueOf(value) {
  const isGrid =
    Array.isArray(value) &&
    value.every((row) => typeof row === "string" && row.length === value[0].length);
  return isGrid ? h("pre", "", value.join("\n")) : JSON.stringify(value);
}

/** @type {import('../core/types.js').Drawing<Record<string, unknown>>} */
export const plain = {
  spell: (move) => move,
  choices: {},
  lessons: () => [],
  score: () => h("span"),
  narrate: (_, { ply, last_move }) =>
    t("plain.plays", { side: moverOf(ply).toUpperCase(), move: last_move ?? "" }),

  createBoard(host) {
    const facts = h("dl");
    const moves = h("div", { class: "row", role: "group", "aria-label": t("plain.moves") });
    /** @param {string} move */
    const moveButton = (move) =>
      h("button", { class: "button", "data-move": move, onclick: () => host.play(move) }, move);
    return {
      element: h("div", "board plain stack", facts, moves),
      show({ state }, legalMoves) {
        const rows = Object.entries(state).flatMap(([name, value]) => [
          h("dt", "", name),
          h("dd", "", valueOf(value)),
        ]);
        update(facts, rows);
        update(moves, legalMoves.map(moveButton));
        host.prompt(legalMoves.length ? t("plain.pick") : "");
      },
      suggest(move) {
        for (const button of moves.querySelectorAll("button"))
          button.classList.toggle("primary", button.dataset.move === move);
      },
    };
  },
};
