import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { drawingOf } from "../games/index.js";
import { variantIn } from "../games/options.js";
import { choiceField } from "../screens/starting.js";

/** @param {import('../core/types.js').Variants} variants @param {object} changes
 * @param {(options: object) => void} change */
function variantForm(variants, changes, change) {
  const element = h("form", "", h("h2", "", t("variant.title")), variants.fields(changes));
  element.addEventListener("submit", (event) => event.preventDefault());
  element.addEventListener("change", () => {
    const values = [...new FormData(element)].map(([name, value]) => [name, String(value)]);
    if (element.reportValidity()) change(variants.read(Object.fromEntries(values)));
  });
  return element;
}

/**
 * The free board's controls for a game's options.
 * @param {string} game
 * @param {Record<string, unknown>} options
 * @param {(options: object) => void} change Is given only those that a control decides.
 */
export function optionFields(game, options, change) {
  const { choices, layoutPicker, variants } = drawingOf(game);
  const menus = Object.entries(choices).map(([name, values]) => {
    const field = choiceField(name, values, String(options[name]));
    field.addEventListener("change", () =>
      change({ [name]: field.querySelector("select")?.value }),
    );
    return field;
  });
  const fields = [
    ...menus,
    layoutPicker?.(options, change),
    variants && variantForm(variants, variantIn(game, options), change),
  ];
  return fields.some(Boolean) ? fields : h("p", "empty", t("board.no_options"));
}
