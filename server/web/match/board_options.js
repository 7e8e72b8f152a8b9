import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { choiceField } from "../screens/starting.js";

/**
 * The free board's controls for a game's options.
 * @param {import('../core/types.js').Drawing} drawing
 * @param {Record<string, unknown>} options
 * @param {(options: object) => void} choose
 */
export function optionFields(drawing, options, choose) {
  const menus = Object.entries(drawing.choices).map(([name, values]) => {
    const field = choiceField(name, values, String(options[name]));
    field.addEventListener("change", () =>
      choose({ ...options, [name]: field.querySelector("select")?.value }),
    );
    return field;
  });
  const layout = drawing.layoutPicker?.(options, choose);
  return layout || menus.length ? [...menus, layout] : h("p", "empty", t("board.no_options"));
}
