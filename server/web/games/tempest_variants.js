// The options that change Tempest's rules: their fields, and a few words for each.
import { button } from "../core/controls.js";
import { h } from "../core/dom.js";
import { input, select } from "../core/forms.js";
import { t } from "../core/i18n.js";
import { TILES } from "./tempest_moves.js";

/** @typedef {{points: number, max_quiet_plies: number, effects: Record<string, string>}} Variant */

/** @type {Variant} */
export const PRINTED = { points: 9, effects: {}, max_quiet_plies: 0 };

/** @param {string} tile @param {string} effect */
export const tileName = (tile, effect) =>
  effect === tile
    ? t(`tile.${tile}`)
    : t(effect === "blank" ? "tempest.blanked" : "tempest.acts_as", {
        tile: t(`tile.${tile}`),
        effect: t(`tile.${effect}`),
      });

/** @param {string} tile @param {string} [chosen] */
function effectField(tile, chosen) {
  /** @type {[string, string][]} */
  const others = ["blank", ...TILES]
    .filter((effect) => effect !== tile)
    .map((effect) => [effect, t(`tile.${effect}`)]);
  return select(t(`tile.${tile}`), `effects.${tile}`, [["", t("variant.own")], ...others], chosen);
}

/** An empty field means the printed rule. @param {Partial<Variant>} changes */
function fields({ points, max_quiet_plies, effects }) {
  const numbers = h(
    "div",
    "numbers",
    input(t("variant.points"), {
      ...{ name: "points", type: "number", min: 1, max: 30 },
      ...{ value: points, placeholder: PRINTED.points },
    }),
    input(t("variant.quiet"), {
      ...{ name: "max_quiet_plies", type: "number", min: 10, max: 1000 },
      ...{ value: max_quiet_plies, placeholder: t("variant.no_limit") },
    }),
  );
  const menus = TILES.map((tile) => effectField(tile, effects?.[tile]));
  const legend = h("legend", "", t("variant.effects"));
  const element = h(
    "fieldset",
    "stack variant",
    numbers,
    h("fieldset", "field", legend, h("div", "layout", menus)),
    h("div", "row", button(t("variant.printed"), clear)),
  );
  function clear() {
    for (const field of element.querySelectorAll("input")) field.value = "";
    for (const field of element.querySelectorAll("select")) field.value = "";
    element.dispatchEvent(new Event("change", { bubbles: true }));
  }
  return element;
}

/** @type {import('../core/types.js').Variants} */
export const variants = {
  printed: PRINTED,
  fields,

  read(values) {
    const changed = TILES.filter((tile) => values[`effects.${tile}`]);
    return {
      points: Number(values.points || PRINTED.points),
      effects: Object.fromEntries(changed.map((tile) => [tile, values[`effects.${tile}`]])),
      max_quiet_plies: Number(values.max_quiet_plies || PRINTED.max_quiet_plies),
    };
  },

  /** @param {Partial<Variant>} changes */
  tags: ({ points, effects = {}, max_quiet_plies: quiet }) => [
    ...(points ? [t("variant.tag.points", { count: points })] : []),
    ...Object.entries(effects).map(([tile, effect]) => tileName(tile, effect)),
    ...(quiet ? [t("variant.tag.quiet", { count: quiet })] : []),
  ],
};
