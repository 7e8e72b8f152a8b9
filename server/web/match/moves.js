// The list of a game's moves, and the controls that step through them.
import { h, spoken, update } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { moverOf } from "../core/matches.js";
import { icon, mark } from "../games/icons.js";
import { positionName } from "./wording.js";

/** @type {Record<string, string>} */
const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/** @param {string | null | undefined} judgement */
export const signOf = (judgement) =>
  judgement &&
  h("b", { class: `sign ${judgement}`, title: t(`judgement.${judgement}`) }, SIGNS[judgement]);

/** @param {import('../core/types.js').Drawing} drawing */
export function createMoveList(drawing) {
  const list = h("ol", { class: "moves", tabindex: 0, "aria-label": t("match.moves") });
  const element = h("section", "card record", h("h2", "", t("match.moves")), list);
  /** On a phone the list is far below it. */
  const showBoard = () =>
    element.closest(".match")?.querySelector(".board")?.scrollIntoView({ block: "nearest" });
  function showCurrent() {
    const current = list.querySelector("[aria-current]");
    if (!(current instanceof HTMLElement)) return;
    const top = current.offsetTop - list.scrollTop;
    if (top < 0 || top + current.offsetHeight > list.clientHeight)
      list.scrollTop = current.offsetTop - list.clientHeight / 2;
  }
  return {
    element,
    /**
     * @param {string[]} moves @param {number} shown
     * @param {(ply: number) => void} [visit] @param {{judgement: string | null}[]} [verdicts]
     */
    draw(moves, shown, visit, verdicts = []) {
      const items = moves.map((move, index) => {
        const ply = index + 1;
        const content = [
          mark(moverOf(ply)),
          drawing.spell(move),
          signOf(verdicts[index]?.judgement),
        ];
        const onclick = () => {
          visit?.(ply);
          requestAnimationFrame(showBoard);
        };
        // The slider is the keyboard's way through the moves.
        const jump = visit && h("button", { tabindex: -1, onclick }, content);
        return h("li", { "aria-current": ply === shown && "step" }, jump ?? h("span", "", content));
      });
      element.hidden = !moves.length;
      update(list, items);
      // Measuring now would lay the page out once more than each frame needs.
      requestAnimationFrame(showCurrent);
    },
  };
}

/** @param {(ply: number) => void} visit */
export function createStepper(visit) {
  const slider = h("input", { type: "range", "aria-label": t("review.move") });
  slider.addEventListener("input", () => visit(slider.valueAsNumber));
  /** @param {string} name @param {number} by */
  function step(name, by) {
    const onclick = () =>
      visit(Math.max(0, Math.min(Number(slider.max), slider.valueAsNumber + by)));
    return h("button", { class: "button step", onclick }, icon(name), spoken(t(`review.${name}`)));
  }
  const steps = [
    step("first", -Infinity),
    step("previous", -1),
    slider,
    step("next", 1),
    step("last", Infinity),
  ];
  return {
    element: h("div", "stepper", steps),
    slider,
    /** @param {number} ply @param {number} plies */
    draw(ply, plies) {
      slider.max = String(plies);
      slider.value = String(ply);
      slider.ariaValueText = positionName(ply);
    },
  };
}
