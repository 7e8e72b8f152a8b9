// A move is asked for in up to three steps: the pawn, its tile, and the effect's choice.
import { h, update } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { moverOf } from "../core/matches.js";
import { icon, mark } from "./icons.js";
import { contentOf, createSquares } from "./squares.js";
import { createMotion } from "./tempest_motion.js";
import { effectAt, landed, oppositeOf, parseMove, tileAt } from "./tempest_moves.js";
import { createPieces, putOn } from "./tempest_pieces.js";
import { tileName } from "./tempest_variants.js";

/** @import { Arrival, Board, BoardHost, Position } from '../core/types.js' */
/** @import { TempestState } from './tempest_moves.js' */
/** @typedef {ReturnType<typeof parseMove>} Move */

/** @param {TempestState} state @param {string} square */
function describe(state, square) {
  const effect = effectAt(state, square);
  const does = state.face_down.includes(square) ? "tempest.face_down.long" : `tile.${effect}.long`;
  return t("tempest.tile", { tile: tileName(tileAt(state, square), effect), effect: t(does) });
}

/** @param {BoardHost} host @returns {Board<TempestState>} */
export function createTempestBoard(host) {
  const pieces = createPieces();
  const squares = createSquares(3, t("game.tempest"), { press, point });
  const motion = createMotion(pieces, begin);
  const overlay = h("div", "overlay");
  const field = h("div", "field-of-play", pieces.element, squares.layers, motion.element, overlay);
  const element = h("div", "board tempest", field);
  /** @type {Position<TempestState>} */
  let position;
  /** @type {Move[]} */
  let moves = [];
  /** @type {Move | null} */
  let hint = null;
  /** @type {string | null} */
  let from = null;
  /** @type {string | null} */
  let to = null;
  let question = "";
  /** The move that was made here in this position. */
  let sent = "";

  const candidates = () => moves.filter((move) => move.from === from && (!to || move.to === to));
  const movable = () => [...new Set(moves.flatMap((move) => move.from ?? []))];

  /** The squares that answer the present question. @returns {string[]} */
  function targets() {
    if (!to) return candidates().map((move) => move.to);
    const choices = candidates().flatMap(({ choice }) => (choice?.length === 2 ? choice : []));
    const diagonals = effectAt(position.state, to) === "mirror";
    return diagonals ? [...choices, ...choices.map(oppositeOf)] : choices;
  }

  /** @param {string} square @param {boolean} byTouch */
  function press(square, byTouch) {
    if (motion.isBehind()) return pressEarly(square);
    motion.end();
    if (!targets().includes(square)) {
      if (to) return cancel();
      if (!movable().includes(square))
        return byTouch ? host.prompt(describe(position.state, square)) : undefined;
      from = from === square && movable().length > 1 ? null : square;
    } else if (to) {
      const chosen = (/** @type {string} */ s) => candidates().find((move) => move.choice === s);
      return send(chosen(square) ?? chosen(oppositeOf(square)));
    } else {
      to = square;
      if (candidates().length === 1) return send(candidates()[0]);
    }
    draw();
    if (to && field.querySelector(":focus-visible"))
      /** @type {HTMLElement | null} */ (overlay.querySelector(".arrow"))?.focus();
  }

  /**
   * The player has not seen the present position, so this press never sends a move. It picks a pawn
   * that was already in its place, and otherwise not even the only one that may move.
   * @param {string} square
   */
  function pressEarly(square) {
    from = motion.shows(square) && movable().includes(square) ? square : null;
    motion.cutShort();
    draw();
  }

  /** @param {Move | undefined} move */
  function send(move) {
    if (!move) return;
    keepFocus();
    host.play(move.text);
    sent = move.text;
    pieces.paint(landed(position.state, move, moverOf(position.ply + 1)));
  }

  /** The overlay's buttons are about to go. */
  function keepFocus() {
    if (to && overlay.contains(document.activeElement)) squares.buttons.get(to)?.focus();
  }

  function cancel() {
    keepFocus();
    if (to) to = null;
    else if (movable().length > 1) from = null;
    draw();
  }

  /** @param {string | null} square */
  function point(square) {
    const relevant = square && !to && (!question || targets().includes(square));
    host.prompt(relevant && motion.shows(square) ? describe(position.state, square) : question);
  }

  /** @param {Move} move */
  function arrow(move) {
    const side = move.choice ?? "";
    const kind = `arrow ${side}${move.text === hint?.text ? " hinted" : ""}`;
    const attributes = { class: kind, "aria-label": t(`tempest.${side}`) };
    const button = h("button", { ...attributes, onclick: () => send(move) }, icon(side));
    return putOn(button, move.to);
  }

  function ask() {
    if (to) return t(`tile.${effectAt(position.state, to)}.ask`);
    if (!moves.length) return "";
    if (!movable().length) return t("tempest.place");
    if (position.state.must_move) return t("tempest.fated", { square: position.state.must_move });
    return t(from ? "tempest.pick_tile" : "tempest.pick_pawn");
  }

  /** A hint's choice is a square, or a direction, which is shown on the tile that is landed on.
   * @param {string} square */
  function choiceMark(square) {
    if (to || !hint?.choice) return null;
    const isSquare = hint.choice.length === 2;
    const sign = isSquare ? effectAt(position.state, hint.to) : hint.choice;
    return square === (isSquare ? hint.choice : hint.to) && h("span", "better-choice", icon(sign));
  }

  /** @param {TempestState} state */
  function drawSquares(state) {
    const answers = targets();
    const hinted = to ? [hint?.to === to && hint.choice] : [hint?.from, hint?.to];
    for (const [square, button] of squares.buttons) {
      const owner = contentOf(state.grid, square);
      const fated = square === state.must_move && t("tempest.must_move");
      const answer = answers.includes(square);
      button.classList.toggle("answer", answer);
      button.classList.toggle("hinted", hinted.includes(square));
      button.ariaPressed = movable().includes(square) && !to ? String(square === from) : null;
      const pawn = owner === "." ? t("tempest.free") : t(`tempest.pawn.${owner}`);
      button.ariaLabel = [square, pawn, fated, describe(state, square)].filter(Boolean).join(", ");
      button.title = describe(state, square);
      const ghost = to
        ? h("span", "ghost", "?")
        : h("span", "ghost", mark(moverOf(position.ply + 1)));
      const badge = fated && h("span", "badge", icon("fate"), fated);
      update(button, answer && owner === "." && ghost, badge, choiceMark(square));
    }
    squares.offer(to || from ? answers : [...answers, ...movable()]);
    // Another pawn may still be picked instead.
    for (const square of to ? [] : movable())
      squares.buttons.get(square)?.setAttribute("aria-disabled", "false");
  }

  function draw() {
    const side = moverOf(position.ply + 1);
    const state = to ? landed(position.state, { from, to }, side) : position.state;
    if (!motion.isRunning()) {
      pieces.paint(state);
      pieces.spotlight(to && tileAt(state, to));
    }
    element.classList.toggle("behind", motion.isBehind());
    pieces.flag("movable", to || motion.isBehind() ? [] : movable());
    pieces.flag("picked", [to ?? from]);
    drawSquares(state);
    const arrows = to ? candidates().filter((move) => move.choice?.length !== 2) : [];
    const back =
      to && h("button", { class: "button cancel", onclick: cancel }, t("tempest.cancel"));
    overlay.replaceChildren(...arrows.map(arrow), back ?? "");
    question = ask();
    host.prompt(question);
  }

  /** Asks the first question of a move. */
  function begin() {
    from = movable().length === 1 && !motion.isBehind() ? movable()[0] : null;
    to = null;
    squares.forgetPress();
    draw();
  }

  /** @param {Position<TempestState>} next @param {string[]} legalMoves @param {Arrival} [arrival] */
  function show(next, legalMoves, { from: before, isBrisk = false } = {}) {
    const keyOf = (/** @type {Position} */ one) => JSON.stringify([one.ply, one.state]);
    if (before)
      motion.add({ before: before.state, after: next, hasLanded: sent === next.last_move, isBrisk });
    else if (motion.isRunning() && keyOf(next) !== keyOf(position)) motion.end();
    position = next;
    moves = legalMoves.map(parseMove);
    hint = null;
    sent = "";
    begin();
  }

  // A square has had the click first.
  element.addEventListener("click", motion.skip);
  element.addEventListener(
    "keydown",
    (event) => event.key === "Escape" && moves.length && cancel(),
  );
  return {
    element,
    show,
    suggest(move) {
      if (motion.isBehind()) motion.skip();
      hint = parseMove(move);
      draw();
    },
  };
}
