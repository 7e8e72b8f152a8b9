// "Find the better move": the positions before one side's mistakes, one after another. It is a screen
// of its own, so that nothing of the review is there to give the answer away.
import { get } from "../core/api.js";
import { button, link } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { readMatch, SIDES } from "../core/matches.js";
import { address, keepAddress, redraw } from "../core/router.js";
import { drawingOf } from "../games/index.js";
import { Adviser } from "../match/advice.js";
import { createExercise, hasEnded } from "../match/exercise.js";
import { mistakesOf } from "../match/turning_point.js";
import { betterMoveInWords, isAboutAsGood, readVerdicts } from "../match/verdicts.js";

/** @import { Child } from '../core/dom.js' */
/** @import { Line, Schemas, Verdict } from '../core/types.js' */
/** @import { Problem } from '../match/exercise.js' */

/** @param {Child[]} parts */
const message = (...parts) =>
  h("div", "card narrow stack", h("h1", "", t("practice.title")), ...parts);

/**
 * One analysis judges every try in a position, and the two moves that the review knows need none.
 * @param {Verdict} verdict @param {Adviser} adviser Which considers the whole game.
 * @returns {Problem['judge']}
 */
function judgeFor(verdict, adviser) {
  /** @type {Schemas['Candidate'][] | undefined} */
  let candidates;
  return async ([move]) => {
    if (move === verdict.best_move) return { status: "solved" };
    if (move === verdict.move) return { status: "wrong" };
    candidates ??= await adviser.candidates(verdict.ply);
    return candidates && { status: isAboutAsGood(move, candidates) ? "solved" : "wrong" };
  };
}

/** @param {Verdict} verdict @param {Line} line @returns {Problem['remark']} */
function remarkFor(verdict, { game }) {
  const drawing = drawingOf(game);
  const values = {
    move: drawing.spell(verdict.move),
    better: drawing.spell(verdict.best_move),
    judgement: t(`judgement.${verdict.judgement}`),
  };
  return ({ phase, played: [move] }, start) => {
    if (phase === "shown") return betterMoveInWords(verdict, drawing, start);
    if (phase === "wrong") return t(move === verdict.move ? "practice.same" : "practice.worse");
    if (phase !== "solved") return t("practice.task", values);
    return t(move === verdict.best_move ? "practice.best" : "practice.as_good", values);
  };
}

/** @type {import('../core/types.js').Screen} */
export async function mistakesScreen(id, signal, { detail, query, failures }) {
  const match = await readMatch(id, failures);
  const { game, options } = match;
  const side = SIDES.find((one) => one === detail) ?? null;
  const here = address("mistakes", id) + (side ? `/${side}` : "");
  /** @type {Schemas['MoveList']} */
  const { items } = await get(`/matches/${match.id}/moves`);
  const whole = { game, options, moves: items.map(({ move }) => move) };
  const back = (/** @type {number} */ ply, kind = "") =>
    link(t("practice.back"), `${address("match", id)}/${ply}`, kind);

  const view = h("div");
  function reconsider() {
    if (!view.firstChild) return;
    const refusal = analyst.notice() ?? reviewer.notice();
    if (refusal) update(view, message(refusal));
    else redraw();
  }
  // Both consider the whole game, so what would be refused at any of its mistakes is said at once.
  const reviewer = new Adviser("review", signal, reconsider);
  const analyst = new Adviser("analysis", signal, reconsider);
  await Promise.all([reviewer.consider(whole), analyst.consider(whole)]);
  const verdicts =
    analyst.obstacle || reviewer.obstacle
      ? []
      : await reviewer.ask(() => readVerdicts(match.id, signal));
  const refusal = analyst.notice() ?? reviewer.notice();
  if (refusal) {
    view.append(message(refusal));
    return view;
  }
  const mistakes = mistakesOf(match, verdicts ?? [], side);
  const toReview = back(match.ply, "button primary");
  if (!mistakes.length) return message(h("p", "", t("review.no_mistakes")), toReview);

  const way = h("p", "exercise-way");
  const exercise = createExercise(game, t("practice.title"), signal, [way]);
  view.append(exercise.element);
  // The address keeps how far one has come, for a reload.
  const counted = (/** @type {string} */ name, /** @type {number} */ most) =>
    Math.max(0, Math.min(most, parseInt(query.get(name) ?? "") || 0));
  let done = counted("done", mistakes.length);
  let found = counted("found", done);
  let isFound = false;

  function showEnd() {
    const tally = h("p", "lead", t("practice.end", { found, count: mistakes.length }));
    const more = link(t("nav.puzzles"), address("puzzles", game), "button");
    const again = link(t("practice.again"), here, "button");
    update(view, message(tally, h("div", "row", toReview, again, more)));
    tally.tabIndex = -1;
    tally.focus();
  }

  function next() {
    found += Number(isFound);
    done++;
    keepAddress(`${here}?done=${done}&found=${found}`);
    return show();
  }

  async function show() {
    const verdict = mistakes[done];
    isFound = false;
    if (!verdict) return showEnd();
    const line = { game, options, moves: whole.moves.slice(0, verdict.ply) };
    update(way, back(verdict.ply));
    const onward = t(done + 1 < mistakes.length ? "review.next_fault" : "practice.finish");
    return exercise.begin({
      line,
      label: t("practice.progress", { number: done + 1, count: mistakes.length }),
      judge: judgeFor(verdict, analyst),
      solution: async () => [verdict.best_move],
      onChange: ({ phase }) => (isFound = phase === "solved"),
      remark: remarkFor(verdict, line),
      onward: (attempt) =>
        hasEnded(attempt) ? button(onward, next, "primary") : button(t("practice.skip"), next),
    });
  }

  await show();
  return view;
}
