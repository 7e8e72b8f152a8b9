// Steps through a finished match, beside the engine's opinion of each move.
import { button, link } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { radios } from "../core/forms.js";
import { t } from "../core/i18n.js";
import { SIDES } from "../core/matches.js";
import { complain } from "../core/messages.js";
import { address, keepAddress } from "../core/router.js";
import { session } from "../core/session.js";
import { Adviser } from "./advice.js";
import { createChart, valueForX } from "./chart.js";
import { boardAddress } from "../games/options.js";
import { createStepper, signOf } from "./moves.js";
import { playOnButton } from "./play_on.js";
import { mistakesOf, turningPoint } from "./turning_point.js";
import { betterMoveInWords, percent, readVerdicts, turningPointInWords } from "./verdicts.js";
import { positionName } from "./wording.js";

/** @import { Side, Verdict } from '../core/types.js' */
/** @import { Stage } from './stage.js' */
/** @import { TurningPoint } from './turning_point.js' */

/** After which the game itself could go on. */
const OUTSIDE_ENDINGS = ["resignation", "timeout", "agreement", "adjudication", "forfeit"];

/** @param {Side | null} first @param {(side: Side | null) => void} onPick Null is both. */
function sidePicker(first, onPick) {
  const sides = SIDES.map((side) => /** @type {[string, string]} */ ([side, side.toUpperCase()]));
  const picker = radios(
    t("review.whose"),
    "whose",
    [...sides, ["", t("review.both")]],
    first ?? "",
  );
  picker.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement)
      onPick(SIDES.find((side) => side === target.value) ?? null);
  });
  return picker;
}

/** @param {Stage} stage @param {AbortSignal} signal @param {() => void} onVerdicts */
export function createReview(stage, signal, onVerdicts) {
  const { id, ply: plies, game } = stage.match;
  const { spell } = stage.drawing;
  const current = () => stage.reviewed ?? plies;
  const chart = createChart(plies, visit);
  const stepper = createStepper(visit);
  const sentence = h("p", { class: "verdict", "aria-live": "polite" });
  const guides = h("div", "row guides");
  const choices = h("div", "row");
  const isDecided = !OUTSIDE_ENDINGS.includes(stage.match.result?.reason ?? "");
  const plot = h("div");
  const begin = button(t("review.title"), () => visit(plies));
  const element = h("section", { class: "review", "aria-label": t("review.title") }, begin);
  /** @type {Verdict[]} */
  let verdicts = [];
  let analysing = false;
  /** The move whose better one the board shows, from the position before it. @type {Verdict | null} */
  let pointed = null;
  /** @type {TurningPoint | null} */
  let turning = null;
  /** Whose mistakes are gone through, or null for both sides'. */
  let whose = stage.match.you;
  const picker = sidePicker(whose, (side) => {
    whose = side;
    drawChoices();
  });
  const adviser = new Adviser("review", signal, reconsider);
  const openingAdviser = new Adviser("opening", signal, drawChoices);
  /** Tries at a better move are judged by analysis, which is refused sooner than a review. */
  const practiceAdviser = new Adviser("analysis", signal, drawChoices);
  const lineShown = () => ({ game, ...stage.history(current()) });

  function reconsider() {
    if (!adviser.obstacle) return void analyse();
    [verdicts, pointed, turning] = [[], null, null];
    stage.dropSuggestion();
    onVerdicts();
  }

  function open() {
    element.classList.add("card");
    update(element, sentence, stepper.element, guides, plot, picker, choices);
    stepper.slider.focus({ preventScroll: true });
    // Merely looking at a match does not make a guest.
    if (session()) void analyse();
    requestAnimationFrame(() => {
      if (element.getBoundingClientRect().bottom + 80 > innerHeight)
        stage.board.element.scrollIntoView();
    });
  }

  /** On a phone, the chart may be pressed with the board scrolled away. */
  function bringBoardIntoView() {
    if (stage.board.element.getBoundingClientRect().top < 0) stage.board.element.scrollIntoView();
  }

  /** @param {number} ply */
  function visit(ply) {
    pointed = null;
    if (element.contains(begin)) open();
    stage.review(ply);
    keepAddress(`${address("match", id)}/${current()}`);
    draw();
    bringBoardIntoView();
  }

  /** @param {Verdict | undefined} verdict */
  function point(verdict) {
    if (!verdict) return;
    visit(verdict.ply);
    pointed = verdict;
    draw();
  }

  async function analyse() {
    if (analysing) return;
    analysing = true;
    draw();
    try {
      const line = { game, ...stage.history(plies) };
      await Promise.all([adviser.consider(line), practiceAdviser.consider(line)]);
      if (!adviser.obstacle) verdicts = (await adviser.ask(() => readVerdicts(id, signal))) ?? [];
      turning = verdicts.length ? turningPoint(stage.match, verdicts) : null;
      onVerdicts();
    } catch (error) {
      if (!signal.aborted) complain(error);
    }
    analysing = false;
    draw();
  }

  /** @param {Verdict | undefined} verdict */
  function opinionOf(verdict) {
    if (!verdict || !turning) return [analysing && t("review.analysing")];
    const { judgement, move, best_move } = verdict;
    const values = {
      move: spell(move),
      better: spell(best_move),
      judgement: t(`judgement.${judgement}`),
    };
    const sign = judgement ? [signOf(judgement), " "] : [];
    if (pointed) {
      const fault = t(
        pointed === turning.verdict ? `review.${turning.kind}` : "review.instead",
        values,
      );
      // The board may still be on its way there.
      const isShown = pointed.ply === stage.shown.ply;
      return [
        ...sign,
        fault,
        " ",
        isShown && betterMoveInWords(pointed, stage.drawing, stage.shown),
      ];
    }
    const outlook =
      current() === plies
        ? turningPointInWords(turning, stage.drawing)
        : t("review.value", { percent: percent(valueForX(verdict)) });
    if (!judgement || (current() === plies && verdict === turning.verdict)) return [outlook];
    return [...sign, t("review.judged", values), " ", outlook];
  }

  /** The buttons that lead to the moves that are worth a look. */
  function guidesNow() {
    if (!turning) return [!analysing && !adviser.obstacle && button(t("review.analyse"), analyse)];
    // A button that looks the same keeps its listener, so these look up what they need when pressed.
    const mistakes = () => mistakesOf(stage.match, verdicts, whose);
    const next = () =>
      mistakes().find(({ ply }) => ply >= current() + (pointed ? 1 : 0)) ?? mistakes()[0];
    const isFaulty = !pointed && verdicts[current() - 1]?.judgement;
    return [
      turning.verdict &&
        button(t(`review.to_${turning.kind}`), () => point(turning?.verdict), "primary"),
      isFaulty
        ? button(t("review.better"), () => point(verdicts[current() - 1]))
        : mistakes().length > 0 && button(t("review.next_fault"), () => point(next())),
    ];
  }

  function practice() {
    const count = mistakesOf(stage.match, verdicts, whose).length;
    if (!count) return h("small", "wide", t("review.no_mistakes"));
    if (practiceAdviser.obstacle) return h("small", "wide", t("practice.waits"));
    const href = address("mistakes", id) + (whose ? `/${whose}` : "");
    return link(
      [t("practice.title"), h("small", "", t("practice.count", { count }))],
      href,
      "button wide",
    );
  }

  function drawChoices() {
    const { options, moves } = stage.history(plies);
    picker.hidden = !turning;
    update(guides, guidesNow());
    update(
      choices,
      turning && practice(),
      (current() < plies || !isDecided) &&
        !openingAdviser.obstacle &&
        playOnButton(lineShown, openingAdviser, stage.match),
      link(t("board.title"), boardAddress(game, options, moves, current()), "button"),
      adviser.notice() ?? openingAdviser.notice(),
    );
  }

  function draw() {
    if (element.contains(begin)) return;
    const ply = current();
    stepper.draw(ply, plies);
    const isSummary = turning && ply === plies;
    const title = h(
      "b",
      "",
      isSummary ? t("review.summary") : positionName(pointed ? ply + 1 : ply),
    );
    update(sentence, title, " ", opinionOf(pointed ?? verdicts[ply - 1]));
    if (verdicts.length) chart.draw(verdicts, ply, turning?.verdict);
    update(plot, verdicts.length > 0 && chart.element);
    void openingAdviser.consider(lineShown());
    drawChoices();
    if (pointed?.ply === stage.shown.ply) stage.board.suggest(pointed.best_move);
  }

  return { element, visit, draw, verdicts: () => verdicts };
}
