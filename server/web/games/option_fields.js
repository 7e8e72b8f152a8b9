// The fields for a game's options, which the forms and the free board share. They are built once and
// read when they are needed, so nothing that was typed waits for a request or is drawn over.
import { checkbox, input, labelsOf, select, when } from "../core/forms.js";
import { t } from "../core/i18n.js";
import { drawingOf } from "./index.js";
import { rulesIn, variantIn } from "./options.js";

/** @param {string} game @param {Record<string, unknown>} options */
export function ruleFields(game, options) {
  const { choices, variants } = drawingOf(game);
  const menus = Object.entries(choices).map(([name, values]) =>
    select(t(`option.${name}`), name, labelsOf(`option.${name}`, values), String(options[name])),
  );
  return { menus, variant: variants?.fields(variantIn(game, options)) };
}

/** @param {string} game @param {Record<string, string>} values Of `ruleFields`. */
export function rulesChosen(game, values) {
  const { choices, variants } = drawingOf(game);
  const chosen = Object.keys(choices).map((name) => [name, values[name]]);
  return { ...Object.fromEntries(chosen), ...variants?.read(values) };
}

/**
 * Every option of a game, to be put in a form.
 * @param {string} game
 * @param {Record<string, unknown>} options What the fields begin with.
 * @param {{mayShuffle: boolean}} kind Whether the layout may be left to the server.
 */
export function createOptionFields(game, options, { mayShuffle }) {
  const { layoutPicker, limits = {} } = drawingOf(game);
  const { menus, variant } = ruleFields(game, options);
  let layout = {};
  const picker = layoutPicker?.(options, (picked) => (layout = picked));
  const hasLayout = Object.keys(layout).some((name) => name in options);
  // Only an address sets a limit, and then it must be seen.
  const limited = Object.keys(limits).filter((name) => name in rulesIn(game, options));
  /** @param {string} name */
  function limitField(name) {
    const range = { min: 10, max: limits[name], placeholder: limits[name] };
    return input(t(`option.${name}`), { name, type: "number", value: options[name], ...range });
  }

  return {
    /** Those that leave the game as it is printed. */
    menus,
    /** Those that make it another, and rule out a rating. */
    others: [
      picker && mayShuffle && checkbox(t("form.own_layout"), "layout", { checked: hasLayout }),
      picker && (mayShuffle ? when("layout", ["on"], picker) : picker),
      variant,
      ...limited.map(limitField),
    ].filter((field) => field instanceof Element),

    /** @param {Record<string, string>} values Of the form. @returns {Record<string, unknown>} */
    read(values) {
      const read = { ...options, ...layout, ...rulesChosen(game, values) };
      for (const name of limited) read[name] = Number(values[name] || limits[name]);
      if (mayShuffle && !values.layout) for (const name of Object.keys(layout)) delete read[name];
      return read;
    },
  };
}
