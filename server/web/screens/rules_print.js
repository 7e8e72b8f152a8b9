// A game's sheets for playing at a table. They are what its rules page prints.
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { drawingOf } from "../games/index.js";
import { variantTags } from "../games/options.js";

/**
 * Until the screen is left, so that the browser's own Print gives them too.
 * @param {string} game @param {object | undefined} options @param {AbortSignal} signal
 * @returns {boolean} Whether the game has any.
 */
export function prepareSheets(game, options, signal) {
  const { tabletop, lessons, legend, smallPrint } = drawingOf(game);
  if (!tabletop || signal.aborted) return false;
  const { pieces, aids } = tabletop(options);
  const changes = variantTags(game, options ?? {});
  const variant = changes.length > 0 && t("print.variant", { changes: changes.join(" · ") });
  const title = () => h("h2", "game-name", t(`game.${game}`));
  const steps = lessons(options).map(({ text, values }) =>
    h("li", "", h("h2", "", t(`${text}.title`)), h("p", "", t(text, values))),
  );
  const details = [t("print.start"), t(`${game}.details`), ...(smallPrint?.(options) ?? [])];
  const sheets = h(
    "div",
    "printout tabletop",
    h("section", "", title(), pieces),
    h(
      "section",
      "",
      title(),
      variant && h("p", "", variant),
      h("ol", "steps", steps),
      h("h2", "", t(`${game}.legend`)),
      legend?.(options),
      h("p", "", details.join(" ")),
      aids,
    ),
  );
  document.body.append(sheets);
  signal.addEventListener("abort", () => sheets.remove());
  return true;
}
