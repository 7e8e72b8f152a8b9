// Tempest's animation: the pawn lands, its tile acts, and the points rise. It is only a show. The
// board is at the newest position and takes moves all along, and nothing ever waits for this.
//
// While the pieces still picture an earlier position, they are "behind". A press is then aimed at
// what the player sees, so the board asks `shows` before it lets the press count.
import { h } from "../core/dom.js";
import { moverOf, SIDES } from "../core/matches.js";
import { mark } from "./icons.js";
import { contentOf } from "./squares.js";
import {
  effectAt,
  landed,
  parseMove,
  pawnsOf,
  SQUARES,
  tileAt,
  tookEffect,
} from "./tempest_moves.js";

/** @import { Position } from '../core/types.js' */
/** @import { TempestState } from './tempest_moves.js' */

/**
 * @typedef {object} Scene One move.
 * @property {TempestState} before
 * @property {Position<TempestState>} after
 * @property {boolean} hasLanded The player made it here, so its pawn is already down.
 * @property {boolean} isBrisk Every piece goes straight to its last square.
 */

/** A little longer than the style sheet's transitions. */
const SLIDE_MS = 520;
const PAUSE_MS = 380;
const MOST_SCENES = 3;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {TempestState} state @param {string} square */
const lookOf = (state, square) =>
  [tileAt(state, square), contentOf(state.grid, square), state.face_down.includes(square)].join();

/**
 * @param {ReturnType<typeof import('./tempest_pieces.js').createPieces>} pieces
 * @param {() => void} onCaughtUp When the pieces are no longer behind.
 */
export function createMotion(pieces, onCaughtUp) {
  const element = h("div", { class: "overlay", "aria-hidden": "true" });
  /** The first is being played. @type {Scene[]} */
  let scenes = [];
  /** Where the pieces last stood still. @type {TempestState} */
  let seen;
  let timer = 0;

  /** Whether the square already looks as it does in the newest position. @param {string} square */
  function shows(square) {
    const newest = scenes.at(-1)?.after.state;
    return !newest || lookOf(seen, square) === lookOf(newest, square);
  }

  const isBehind = () => !SQUARES.every(shows);

  /** Yields how long to wait before it goes on. @param {Scene} scene */
  function* stepsOf({ before, after: { state: after, ply, last_move }, hasLanded, isBrisk }) {
    const move = parseMove(last_move ?? "");
    const side = moverOf(ply);
    const between = landed(before, move, side);
    pieces.element.classList.toggle("brisk", isBrisk);
    pieces.paint(between);
    seen = between;
    if (!hasLanded && !isBrisk) yield SLIDE_MS;
    const acts = tookEffect(before, move.text, side, after);
    if (acts) pieces.spotlight(tileAt(before, move.to));
    if (acts && !isBrisk) yield PAUSE_MS;
    pieces.paint(after, true);
    if (acts && !isBrisk) yield SLIDE_MS;
    seen = after;
    const gains = SIDES.flatMap((scorer) => {
      const gain = after.score[scorer] - before.score[scorer];
      return gain ? h("span", `pawn-${scorer}`, mark(scorer), `+${gain}`) : [];
    });
    if (gains.length) {
      const effect = effectAt(before, move.to);
      const helped = effect === "conversion" ? pawnsOf(after, "n") : [];
      pieces.flag("scoring", effect === "ellipsis" ? [] : [...pawnsOf(after, side), ...helped]);
      element.replaceChildren(h("div", "gain", gains));
    }
    if (gains.length || (acts && isBrisk)) yield SLIDE_MS + PAUSE_MS;
    else if (acts) yield PAUSE_MS / 2;
  }

  function clear() {
    pieces.element.classList.remove("brisk");
    pieces.spotlight(null);
    pieces.flag("scoring", []);
    element.replaceChildren();
  }

  function* allSteps() {
    addEventListener("keydown", skipByKey);
    for (; scenes.length; scenes.shift()) {
      yield* stepsOf(scenes[0]);
      clear();
    }
    removeEventListener("keydown", skipByKey);
  }

  /** @param {Iterator<number>} steps */
  function advance(steps) {
    const { done, value: pauseMs } = steps.next();
    if (done) return;
    timer = setTimeout(() => {
      const wasBehind = isBehind();
      advance(steps);
      if (wasBehind && !isBehind()) onCaughtUp();
    }, pauseMs);
  }

  /** Leaves the pieces at the newest position. */
  function end() {
    const newest = scenes.at(-1);
    if (!newest) return;
    clearTimeout(timer);
    removeEventListener("keydown", skipByKey);
    scenes = [];
    pieces.paint(newest.after.state, true);
    clear();
  }

  /** As `end`, and without even a slide. */
  function cutShort() {
    const wasBehind = isBehind();
    end();
    if (!wasBehind) return;
    for (const slide of pieces.element.getAnimations({ subtree: true })) slide.finish();
  }

  function skip() {
    const wasBehind = isBehind();
    cutShort();
    if (wasBehind) onCaughtUp();
  }

  /** @param {KeyboardEvent} event */
  function skipByKey({ key, target }) {
    // The board must still know that the pieces were behind when that press reaches it.
    const pressesSquare = target instanceof Element && target.matches(".square");
    if (!pressesSquare || (key !== "Enter" && key !== " ")) skip();
  }

  return {
    element,
    shows,
    isBehind,
    end,
    cutShort,
    skip,
    isRunning: () => scenes.length > 0,

    /** Plays it after the moves that are still being shown. @param {Scene} scene */
    add(scene) {
      const isUnwanted = reducedMotion.matches || document.hidden;
      if (isUnwanted || scene.isBrisk || scenes.length === MOST_SCENES) end();
      if (isUnwanted) return;
      scenes.push(scene);
      if (scenes.length === 1) advance(allSteps());
    },
  };
}
