import { h, svg, update } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { moverOf } from "../core/matches.js";
import { sleep } from "../core/time.js";
import { mark } from "./icons.js";
import { contentOf, createSquares, placeOf } from "./squares.js";

/** @import { Board, BoardHost, Position } from '../core/types.js' */
/** @import { UltimateState } from './ultimate.js' */

/** Long enough that a mouse crossing the board asks the server nothing. */
const PREVIEW_DELAY_MS = 70;

/** @param {number} index */
export const boardName = (index) => t(`ultimate.board.${index}`);

/** @param {string} square */
function boardOf(square) {
  const { column, row } = placeOf(square);
  return 3 * Math.floor(row / 3) + Math.floor(column / 3);
}

/** @param {string} kind @param {number} a @param {number} b Where the two lines cross each side. */
function hash(kind, a, b) {
  const d = `M${a} 2q.7 45-.2 96M${b} 2q-.7 55 .2 96M2 ${a}q45-.7 96 .2M2 ${b}q55 .7 96-.2`;
  return svg("svg", { class: kind, viewBox: "0 0 100 100" }, svg("path", { d }));
}

/** @param {BoardHost} host @returns {Board<UltimateState>} */
export function createUltimateBoard(host) {
  const smalls = Array.from({ length: 9 }, () => h("div", "small"));
  const squares = createSquares(9, t("game.ultimate"), { press, point });
  const sheet = h("div", { class: "sheet", "aria-hidden": "true" }, smalls);
  sheet.append(hash("big-lines", 32.7, 67.3));
  const element = h("div", "board ultimate", h("div", "field-of-play", sheet, squares.layers));
  /** @type {string[]} */
  let legal = [];
  /** @type {string | null} */
  let pointed = null;
  /** A finger cannot hover, so its first tap only points. */
  let tapped = false;
  let invitation = "";
  /** One at a time, so that previews leave a connection free for the move. @type {Promise<unknown>} */
  let asking = Promise.resolve();

  /** @param {string} square @param {boolean} byTouch */
  function press(square, byTouch) {
    if (!legal.includes(square)) return point(null);
    if (byTouch && !(tapped && pointed === square)) return point(square, true);
    host.play(square);
  }

  /** @param {string | null} square */
  function point(square, byTouch = false) {
    pointed = square && legal.includes(square) ? square : null;
    tapped = byTouch;
    for (const [name, button] of squares.buttons) button.classList.toggle("aim", name === pointed);
    for (const small of smalls) small.classList.remove("target");
    host.prompt(pointed && tapped ? t("ultimate.tap_again") : invitation);
    // Without its answer the move can still be played.
    if (pointed) showDestination(pointed).catch(() => undefined);
  }

  /** @param {string} square */
  async function showDestination(square) {
    const asked = legal;
    const stale = () => pointed !== square || legal !== asked;
    await sleep(PREVIEW_DELAY_MS);
    await asking;
    if (stale()) return;
    const answer = host.preview(square);
    asking = answer.catch(() => undefined);
    const { state, result } = await answer;
    if (stale()) return;
    const next = state.next_board;
    const open = [...state.boards.join("")].map((owner) => owner === "." && !result);
    smalls.forEach((small, i) => small.classList.toggle("target", open[i] && (next ?? i) === i));
    const onward = next === null ? "ultimate.sends_anywhere" : "ultimate.sends";
    const text = t(result ? "ultimate.ends" : onward, { square, board: boardName(next ?? 0) });
    host.prompt(tapped ? `${text} ${t("ultimate.tap_again")}` : text);
  }

  /** @param {Position<UltimateState>} position @param {string[]} legalMoves */
  function show({ state, ply, last_move: last }, legalMoves) {
    legal = legalMoves;
    squares.forgetPress();
    const owners = state.boards.join("");
    const playable = new Set(legal.map(boardOf));
    smalls.forEach((small, index) => {
      const owner = owners.charAt(index);
      small.dataset.owner = owner;
      small.classList.toggle("playable", playable.has(index));
      small.classList.toggle("next", index === state.next_board);
      update(small, hash("small-lines", 33.3, 66.7), owner !== "." && mark(owner));
    });
    for (const [square, button] of squares.buttons) {
      const content = contentOf(state.grid, square);
      const owner = owners.charAt(boardOf(square));
      const ghost = legal.includes(square) && h("span", "ghost", mark(moverOf(ply + 1)));
      update(button, content === "." ? ghost : mark(content));
      button.className = `square${square === last ? " last" : ""}${owner === "." ? "" : " closed"}`;
      button.ariaLabel = [
        square,
        content === "." ? t("board.empty") : content.toUpperCase(),
        square === last && t("board.last"),
        owner === "=" && t("ultimate.drawn"),
        "xo".includes(owner) && t("ultimate.won", { side: owner.toUpperCase() }),
      ]
        .filter(Boolean)
        .join(", ");
    }
    const where = state.next_board === null ? "ultimate.play_anywhere" : "ultimate.play_in";
    invitation = legal.length ? t(where, { board: boardName(state.next_board ?? 0) }) : "";
    point(null);
    squares.offer(legal);
  }

  return {
    element,
    show,
    suggest(move) {
      squares.buttons.get(move)?.classList.add("hinted");
    },
  };
}
