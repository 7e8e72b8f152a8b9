// Steps through a finished match, beside the engine's opinion of each move.
import { persist } from "../core/api.js";
import { button, link } from "../core/controls.js";
import { h, update } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { requestAsPlayer } from "../core/identity.js";
import { complain } from "../core/messages.js";
import { address, keepAddress } from "../core/router.js";
import { session } from "../core/session.js";
import { sleep } from "../core/time.js";
import { Adviser } from "./advice.js";
import { createChart, valueForX } from "./chart.js";
import { boardAddress } from "./free_board.js";
import { createStepper, signOf } from "./moves.js";
import { playOnButton } from "./play_on.js";
import { positionName } from "./wording.js";

/** @import { Verdict } from '../core/types.js' */
/** @import { Stage } from './stage.js' */

const PENDING_MS = 1000;
/** After which the game itself could go on. */
const OUTSIDE_ENDINGS = ["resignation", "timeout", "agreement", "adjudication", "forfeit"];

/** @param {string} id @param {AbortSignal} signal @returns {Promise<Verdict[]>} */
async function readVerdicts(id, signal) {
  for (; !signal.aborted; await sleep(PENDING_MS, signal)) {
    const { items } = await persist(() => requestAsPlayer("GET", `/matches/${id}/review`), signal);
    if (items) return items;
  }
  return [];
}

/** @param {Stage} stage @param {AbortSignal} signal @param {() => void} onVerdicts */
export function createReview(stage, signal, onVerdicts) {
  const { id, ply: plies, game } = stage.match;
  const { spell } = stage.drawing;
  const current = () => stage.reviewed ?? plies;
  const chart = createChart(plies, visit);
  const stepper = createStepper(visit);
  const sentence = h("p", { class: "verdict", "aria-live": "polite" });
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
  const adviser = new Adviser("review", signal, reconsider);
  const openingAdviser = new Adviser("opening", signal, drawChoices);
  const lineShown = () => ({ game, ...stage.history(current()) });

  function reconsider() {
    if (!adviser.obstacle) return void analyse();
    [verdicts, pointed] = [[], null];
    stage.dropSuggestion();
    onVerdicts();
  }

  function open() {
    element.classList.add("card");
    update(element, sentence, stepper.element, choices, plot);
    stepper.slider.focus({ preventScroll: true });
    // Merely looking at a match does not make a guest.
    if (session()) void analyse();
    requestAnimationFrame(() => {
      if (element.getBoundingClientRect().bottom + 80 > innerHeight)
        stage.board.element.scrollIntoView();
    });
  }

  /** @param {number} ply */
  function visit(ply) {
    pointed = null;
    if (element.contains(begin)) open();
    stage.review(ply);
    keepAddress(`${address("match", id)}/${current()}`);
    draw();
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
      await adviser.consider({ game, ...stage.history(plies) });
      if (!adviser.obstacle) verdicts = (await adviser.ask(() => readVerdicts(id, signal))) ?? [];
      onVerdicts();
    } catch (error) {
      if (!signal.aborted) complain(error);
    }
    analysing = false;
    draw();
  }

  /** @param {Verdict | undefined} verdict */
  function opinionOf(verdict) {
    if (!verdict) return [analysing && t("review.analysing")];
    const { judgement, move, best_move } = verdict;
    const values = {
      move: spell(move),
      better: spell(best_move),
      judgement: t(`judgement.${judgement}`),
    };
    if (pointed) return [signOf(judgement), " ", t("review.instead", values)];
    const chances = t("review.value", { percent: Math.round(100 * valueForX(verdict)) });
    return judgement
      ? [signOf(judgement), " ", t("review.judged", values), " ", chances]
      : [chances];
  }

  function drawChoices() {
    const faults = verdicts.filter((verdict) => verdict.judgement);
    const nextFault = () =>
      faults.find(({ ply }) => ply >= current() + (pointed ? 1 : 0)) ?? faults[0];
    const isFaulty = !pointed && verdicts[current() - 1]?.judgement;
    const { options, moves } = stage.history(plies);
    update(
      choices,
      !verdicts.length && !analysing && !adviser.obstacle && button(t("review.analyse"), analyse),
      isFaulty
        ? button(t("review.better"), () => point(verdicts[current() - 1]))
        : faults.length > 0 && button(t("review.next_fault"), () => point(nextFault())),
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
    const title = h("b", "", positionName(pointed ? ply + 1 : ply));
    update(sentence, title, " ", opinionOf(pointed ?? verdicts[ply - 1]));
    if (verdicts.length) chart.draw(verdicts, ply);
    update(plot, verdicts.length > 0 && chart.element);
    void openingAdviser.consider(lineShown());
    drawChoices();
    if (pointed?.ply === stage.shown.ply) stage.board.suggest(pointed.best_move);
  }

  return { element, visit, draw, verdicts: () => verdicts };
}
