// A position in which the player looks for the right move: a puzzle, or one of their own mistakes.
//
// This file has the board, the verdict and the buttons. What is right, what it counts for and what
// comes next are the `Problem`'s business. A problem goes through these phases:
//
//   asking -> checking -> asking (right so far), wrong (until "Try again") or solved
//   and from any but the last -> shown, for one who gives up
//
// A move stays in `checking` until the server has answered, so a lost connection decides nothing.
import { ApiError, persist, replay } from "../core/api.js";
import { button, link, tags } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { clockName, explain, t } from "../core/i18n.js";
import { moverOf } from "../core/matches.js";
import { complain } from "../core/messages.js";
import { icon, mark } from "../games/icons.js";
import { drawingOf } from "../games/index.js";
import { rulesAddress } from "../games/options.js";
import { boardAddress } from "../games/options.js";
import { createStepper } from "./moves.js";
import { scoreSeats } from "./scores.js";
import { settingsOf } from "./wording.js";

/** @import { Child } from '../core/dom.js' */
/** @import { Line, Replay } from '../core/types.js' */

/** @typedef {'asking' | 'checking' | 'wrong' | 'solved' | 'shown'} Phase */
/** @typedef {{phase: Phase, played: string[]}} Attempt `played` has both sides' moves, after the line's. */
/** @typedef {{status: 'continue' | 'solved' | 'wrong', reply?: string | null}} Ruling */

/**
 * @typedef {object} Problem
 * @property {Line} line Up to the position.
 * @property {string} [label] Which one it is.
 * @property {Attempt} [attempt] To go on with.
 * @property {(played: string[], failures: number) => Promise<Ruling | undefined>} judge Repeated
 *   until it is answered. Without a ruling, the move is taken back.
 * @property {() => Promise<string[]>} solution
 * @property {(attempt: Attempt) => void} onChange Hears of it before the player does.
 * @property {(attempt: Attempt, start: Replay) => string} remark What follows the verdict.
 * @property {(attempt: Attempt) => Child} onward The button that leads on, if there is one yet.
 */

/** @param {Attempt} attempt */
export const hasEnded = ({ phase }) => phase === "solved" || phase === "shown";

/** @param {Attempt} attempt @param {Ruling} ruling @returns {Attempt} */
function afterRuling({ played }, { status, reply }) {
  if (status !== "continue") return { phase: status, played };
  return { phase: "asking", played: reply ? [...played, reply] : played };
}

/** @param {Attempt} attempt @param {Line} line */
function verdictOn({ phase, played }, { moves }) {
  const side = moverOf(moves.length + 1);
  if (phase === "asking" && !played.length)
    return [mark(side), t("status.turn", { name: side.toUpperCase() })];
  const isRight = phase === "asking" || phase === "solved";
  return [isRight && icon("tick"), phase === "wrong" && icon("blank"), t(`exercise.${phase}`)];
}

/** @param {Problem} problem */
function rulesOf({ line: { game, options }, label = "" }) {
  const untimed = { clock: null, rated: false, team_size: 1, team_order: "any" };
  const settings = settingsOf(/** @type {any} */ ({ game, options, ...untimed }));
  return [
    link(t("nav.rules"), rulesAddress(game, options)),
    tags([label, ...settings.filter((text) => text !== clockName(null))]),
  ];
}

/**
 * @param {string} game @param {string} title @param {AbortSignal} signal
 * @param {HTMLElement[]} cards What the screen has besides.
 */
export function createExercise(game, title, signal, cards) {
  const drawing = drawingOf(game);
  /** @type {Problem} */
  let problem;
  /** @type {Attempt} */
  let attempt;
  /** How many of the attempt's moves are on the board. Fewer than all only once it has ended. */
  let step = 0;
  /** Ends the wait for a ruling that is no longer wanted. */
  let waiting = new AbortController();
  /** @type {Map<string, Promise<Replay>>} */
  const positions = new Map();
  /** @type {Replay | null} */
  let onBoard = null;
  let drawings = 0;
  /** Whether the board offers the moves of the attempt as it now stands. */
  let takesMoves = false;

  const prompt = h("p", { class: "prompt", "aria-live": "polite" });
  const earlier = h("p", "earlier");
  const story = h("p", { class: "story", "aria-live": "polite" });
  const board = drawing.createBoard({
    play,
    preview: (move) => positionAfter([...attempt.played, move]),
    prompt: (text) => update(prompt, text),
  });
  const rules = h("div", "exercise-rules");
  const scores = h("div", "seats");
  const status = h("p", { class: "status", role: "status" });
  const actions = h("div", "row");
  const stepper = createStepper(visit);
  const controls = h("div", "exercise-controls", actions, stepper.element);
  const element = h(
    "div",
    "match free exercise",
    h("div", "match-title", h("h1", "", title), rules),
    scores,
    status,
    h("div", "table", board.element, h("div", "captions", prompt, earlier, story)),
    controls,
    h("div", "stack", cards),
  );
  signal.addEventListener("abort", () => waiting.abort());

  /** @param {string[]} moves From the game's start. */
  function positionAt(moves) {
    const body = { options: problem.line.options, moves };
    const key = JSON.stringify(body);
    const answer = positions.get(key) ?? persist(() => replay(game, body), signal);
    positions.set(key, answer);
    answer.catch(() => positions.delete(key));
    return answer;
  }

  /** @param {string[]} played */
  const positionAfter = (played) => positionAt([...problem.line.moves, ...played]);

  /** @param {Child} remark */
  function say(remark) {
    status.dataset.phase = attempt.played.length ? attempt.phase : "";
    update(status, h("strong", "", verdictOn(attempt, problem.line)), " ", h("span", "", remark));
  }

  function drawControls() {
    const { options, moves } = problem.line;
    const { phase, played } = attempt;
    const onFreeBoard = boardAddress(game, options, [...moves, ...played], moves.length);
    update(
      actions,
      phase === "wrong" && button(t("exercise.again"), takeBack, "primary"),
      !hasEnded(attempt) && button(t("exercise.reveal"), reveal),
      problem.onward(attempt),
      hasEnded(attempt) && link(t("board.title"), onFreeBoard, "button"),
    );
    stepper.element.hidden = !hasEnded(attempt);
    stepper.draw(step, played.length);
    stepper.slider.ariaValueText = t("exercise.step", { step, count: played.length });
  }

  /** @param {boolean} animated Whether the last move is new to the player. */
  async function draw(animated) {
    const drawn = ++drawings;
    const moves = [...problem.line.moves, ...attempt.played.slice(0, step)];
    const backBy = (/** @type {number} */ plies) =>
      plies <= moves.length && positionAt(moves.slice(0, moves.length - plies));
    takesMoves = false;
    const [start, position, before, beforeThat] = await Promise.all([
      positionAfter([]),
      positionAt(moves),
      backBy(1),
      step > 1 && attempt.phase === "asking" && backBy(2),
    ]);
    if (drawn !== drawings) return;
    takesMoves = attempt.phase === "asking";
    // The reply may have come before the player's own move was shown.
    if (animated && before && beforeThat === onBoard) board.show(before, [], { from: beforeThat });
    const from = animated && position !== onBoard && before;
    board.show(position, takesMoves ? position.legal_moves : [], { from });
    onBoard = position;
    if (attempt.phase === "shown" && step < attempt.played.length && step % 2 === 0)
      board.suggest(attempt.played[step]);
    update(earlier, before && beforeThat && drawing.narrate(beforeThat, before));
    update(story, before && drawing.narrate(before, position));
    update(scores, scoreSeats(drawing, position));
    if (attempt.phase !== "checking") say(problem.remark(attempt, start));
    drawControls();
    element.dataset.ply = String(position.ply);
    element.dataset.phase = attempt.phase;
  }

  /** @param {boolean} animated */
  const redraw = (animated) => draw(animated).catch((error) => signal.aborted || complain(error));

  /** @param {number} next */
  function visit(next) {
    const isForward = next === step + 1;
    step = next;
    stepper.draw(step, attempt.played.length);
    void redraw(isForward);
  }

  /** Brings the scores, the verdict, the board and the buttons into view, and the keyboard to what is next. */
  function follow() {
    if (!element.isConnected || attempt.phase === "checking") return;
    const next =
      attempt.phase === "asking"
        ? board.element.querySelector('button[tabindex="0"], button:not([tabindex])')
        : actions.querySelector("button, a");
    // Somebody who has gone elsewhere meanwhile is left there.
    const isHere = [board.element, controls].some((part) => part.contains(document.activeElement));
    if (next instanceof HTMLElement && (isHere || document.activeElement === document.body))
      next.focus({ preventScroll: true });
    // While there is a move to find, the board stays as still as it can.
    (attempt.phase === "asking" ? story : actions).scrollIntoView({ block: "nearest" });
    scores.scrollIntoView({ block: "nearest" });
  }

  /** @param {Attempt} next @param {boolean} animated */
  async function goOn(next, animated) {
    waiting.abort();
    attempt = next;
    step = next.phase === "shown" ? 0 : next.played.length;
    problem.onChange(next);
    if (next.phase === "checking") void check();
    await redraw(animated);
    if (attempt === next) follow();
  }

  async function check() {
    const checked = attempt;
    const { judge } = problem;
    waiting = new AbortController();
    const wait = waiting.signal;
    /** @param {unknown} error */
    function sayWhyItWaits(error) {
      if (!wait.aborted && error instanceof ApiError && error.passing)
        say(t("exercise.delayed", { reason: explain(error) }));
      return Promise.reject(error);
    }
    const ask = (/** @type {number} */ failures) =>
      judge(checked.played, failures).catch(sayWhyItWaits);
    say("");
    const ruling = await persist(ask, wait).catch((error) => {
      if (!wait.aborted) complain(error);
    });
    if (wait.aborted) return;
    await (ruling ? goOn(afterRuling(checked, ruling), true) : takeBack());
  }

  /** @param {string} move */
  function play(move) {
    if (!takesMoves || !onBoard) return;
    board.show(onBoard, []);
    void goOn({ phase: "checking", played: [...attempt.played, move] }, true);
  }

  function takeBack() {
    // The buttons may be a moment behind.
    if (attempt.phase !== "wrong" && attempt.phase !== "checking") return undefined;
    return goOn({ phase: "asking", played: attempt.played.slice(0, -1) }, false);
  }

  async function reveal() {
    const asked = problem;
    const played = await asked.solution();
    if (problem === asked && !hasEnded(attempt)) await goOn({ phase: "shown", played }, false);
  }

  return {
    element,

    /** Puts a problem in place of the last. @param {Problem} next */
    begin(next) {
      problem = next;
      positions.clear();
      update(rules, rulesOf(next));
      return goOn(next.attempt ?? { phase: "asking", played: [] }, true);
    },
  };
}
