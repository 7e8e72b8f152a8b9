// Steps through a finished match, beside the engine's opinion of each position.
import { persist, post } from "../core/api.js";
import { button, complain } from "../core/controls.js";
import { h, spoken, update } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { moverOf } from "../core/matches.js";
import { session } from "../core/session.js";
import { icon } from "../games/icons.js";
import { createChart } from "./chart.js";

/** @import { Stage } from './stage.js' */

const ANALYSIS_MS = 40;
/** A longer match is sampled, to spare the server. */
const MOST_POINTS = 120;

/** @param {Stage} stage @param {AbortSignal} signal */
export function createReview(stage, signal) {
  const { ply: plies, game, result } = stage.match;
  /** @type {Map<number, {value: number, best: string | null}>} */
  const values = new Map();
  const current = () => stage.reviewed ?? plies;
  const chart = createChart(plies, visit);
  const verdict = h("p", "verdict");
  const slider = h("input", { type: "range", max: plies, "aria-label": t("review.move") });
  slider.addEventListener("input", () => visit(slider.valueAsNumber));
  const start = button(t("review.analyse"), () => void analyse());
  const evaluation = h("div", "stack", start);
  let analysing = false;

  /** @param {number} ply */
  function visit(ply) {
    stage.review(ply);
    // Merely looking at a match does not make a guest.
    if (session()) void analyse();
    draw();
  }

  /** One position at a time; `persist` waits as long as a busy server asks. @param {number} ply */
  async function evaluate(ply) {
    const body = { ...stage.history(ply), time_ms: ANALYSIS_MS };
    const answer = await persist(() => post(`/games/${game}/analysis`, body), signal);
    const [best] = answer.candidates;
    if (!best) return { value: { x: 1, o: 0, none: 0.5 }[result?.winner ?? "none"], best: null };
    return { value: moverOf(ply + 1) === "x" ? best.value : 1 - best.value, best: best.move };
  }

  async function analyse() {
    if (analysing) return;
    analysing = true;
    if (document.activeElement === start) slider.focus();
    update(evaluation, chart.element, verdict);
    const stride = Math.ceil(plies / MOST_POINTS);
    try {
      for (let ply = 0; ply <= plies && !signal.aborted; ply++) {
        if (values.has(ply) || (ply % stride && ply < plies)) continue;
        values.set(ply, await evaluate(ply));
        draw();
      }
    } catch (error) {
      if (!signal.aborted) complain(error);
      analysing = false;
      update(evaluation, start);
    }
  }

  function draw() {
    const ply = current();
    const known = values.get(ply);
    slider.value = String(ply);
    slider.ariaValueText = t("review.position", { ply, plies });
    chart.draw(values, ply);
    update(
      verdict,
      h("b", "", slider.ariaValueText),
      known && ` ${t("review.value", { percent: Math.round(100 * known.value) })}`,
      known?.best && ` ${t("review.best", { move: stage.drawing.spell(known.best) })}`,
      !values.has(plies) && ` ${t("review.analysing")}`,
    );
  }

  /** @param {string} name @param {() => number} ply */
  const step = (name, ply) =>
    button([icon(name), spoken(t(`review.${name}`))], () => visit(ply()), "step");
  const controls = [
    step("first", () => 0),
    step("previous", () => current() - 1),
    slider,
    step("next", () => current() + 1),
    step("last", () => plies),
  ];
  const title = h("h2", "", t("review.title"));
  const element = h(
    "section",
    "card stack review",
    title,
    h("div", "stepper", controls),
    evaluation,
  );
  draw();
  return { element, visit };
}
