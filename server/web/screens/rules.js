import { button, heading, link, section, tags } from "../core/controls.js";
import { h } from "../core/dom.js";
import { hasText, t } from "../core/i18n.js";
import { address } from "../core/router.js";
import { drawingOf, gameIn, picture } from "../games/index.js";
import { addressWith, readOptions, rulesIn, variantTags } from "../games/options.js";
import { gameTabs } from "./game_tabs.js";
import { prepareSheets } from "./rules_print.js";
import { startMatch } from "./starting.js";

/** @type {import('../core/types.js').Screen} */
export async function rulesScreen(argument, signal, { query }) {
  const game = gameIn(argument);
  const options = String(query) ? await readOptions(game, Object.fromEntries(query)) : undefined;
  const changes = variantTags(game, options ?? {});
  const { lessons, legend, smallPrint } = drawingOf(game);
  const steps = lessons(options).map(({ text, values, position, legalMoves }) =>
    h(
      "li",
      "card stack",
      h("h2", "", t(`${text}.title`)),
      picture(game, position, legalMoves),
      h("p", "", t(text, values)),
    ),
  );
  const play = () =>
    startMatch({ game, options: rulesIn(game, options ?? {}), computer: 1, side: "x" });
  const printed = link(t("variant.printed"), address("rules", game));
  const changeAddress = addressWith("board", game, rulesIn(game, options ?? {}));
  return h(
    "div",
    "stack",
    heading(t("nav.rules"), gameTabs("rules", game)),
    changes.length > 0 && h("div", "row", h("b", "", t("variant.title")), tags(changes), printed),
    h("ol", "lessons", steps),
    legend && section(t(`${game}.legend`), legend(options)),
    section(
      t("rules.details"),
      h("p", "", t(hasText(`${game}.details`) ? `${game}.details` : "plain.details")),
      smallPrint && h("p", "", smallPrint(options).join(" ")),
      h("div", "row", button(t("rules.try"), play, "primary")),
    ),
    prepareSheets(game, options, signal) &&
      section(
        t("print.title"),
        h("p", "", t("print.help")),
        h(
          "div",
          "row",
          button(t("print.go"), () => print()),
          link(t("print.change"), changeAddress),
        ),
      ),
  );
}
