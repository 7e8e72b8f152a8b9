import { button, heading, section } from "../core/controls.js";
import { h } from "../core/dom.js";
import { hasText, t } from "../core/i18n.js";
import { drawingOf, gameIn, picture } from "../games/index.js";
import { gameTabs } from "./game_tabs.js";
import { startMatch } from "./starting.js";

/** @type {import('../core/types.js').Screen} */
export function rulesScreen(argument) {
  const game = gameIn(argument);
  const { lessons, legend } = drawingOf(game);
  const steps = lessons.map(({ text, position, legalMoves }) =>
    h(
      "li",
      "card stack",
      h("h2", "", t(`${text}.title`)),
      picture(game, position, legalMoves),
      h("p", "", t(text)),
    ),
  );
  const play = () => startMatch({ game, computer: 1, side: "x" });
  return h(
    "div",
    "stack",
    heading(t("nav.rules"), gameTabs("rules", game)),
    h("ol", "lessons", steps),
    legend && section(t(`${game}.legend`), legend()),
    section(
      t("rules.details"),
      h("p", "", t(hasText(`${game}.details`) ? `${game}.details` : "plain.details")),
      h("div", "row", button(t("rules.try"), play, "primary")),
    ),
  );
}
