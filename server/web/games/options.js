// A game's options in an address: `tiles=a,b,c&points=5&effects.veil=blank`.
import { ApiError, replay } from "../core/api.js";
import { t } from "../core/i18n.js";
import { tell } from "../core/messages.js";
import { address } from "../core/router.js";
import { drawingOf } from "./index.js";
import { optionsIn } from "./option_texts.js";

/** Each costs a request. */
const MOST_FAULTS = 8;

/** @param {string} screen @param {string} game @param {object} values */
export function addressWith(screen, game, values) {
  const pairs = Object.entries(values).flatMap(([name, value]) =>
    typeof value === "object" && !Array.isArray(value)
      ? Object.entries(value ?? {}).map(([key, word]) => [`${name}.${key}`, String(word)])
      : [[name, String(value)]],
  );
  const query = String(new URLSearchParams(pairs)).replace(/%2C|%3A/g, decodeURIComponent);
  return `${address(screen, game)}${query && "?"}${query}`;
}

/** @param {Record<string, unknown>} defaults @param {object} options */
function changesTo(defaults, options) {
  const changed = Object.entries(options).filter(
    ([name, value]) => name in defaults && JSON.stringify(value) !== JSON.stringify(defaults[name]),
  );
  return Object.fromEntries(changed);
}

/** Those of the options that make a variant, where they do. @param {string} game @param {object} options */
export const variantIn = (game, options) =>
  changesTo(drawingOf(game).variants?.printed ?? {}, options);

/** Those that change what the rules say. @param {string} game @param {object} options */
export const rulesIn = (game, options) => ({
  ...variantIn(game, options),
  ...changesTo(drawingOf(game).limits ?? {}, options),
});

/** Without a variant's defaults, which would only make an address long.
 * @param {string} game @param {object} options */
export function shortOptions(game, options) {
  const printed = drawingOf(game).variants?.printed ?? {};
  const others = Object.entries(options).filter(([name]) => !(name in printed));
  return { ...Object.fromEntries(others), ...variantIn(game, options) };
}

/** @param {string} game @param {object} options */
export const rulesAddress = (game, options) => addressWith("rules", game, rulesIn(game, options));

/** @param {string} game @param {object} options @returns {string[]} */
export const variantTags = (game, options) =>
  drawingOf(game).variants?.tags(variantIn(game, options)) ?? [];

/** @param {string} game @param {object} options @param {string[]} moves @param {number} ply */
export function boardAddress(game, options, moves, ply) {
  const line = { ...(moves.length && { moves }), ...(ply < moves.length && { ply }) };
  return addressWith("board", game, { ...shortOptions(game, options), ...line });
}

/** The option that the server has refused, as `effects.veil`, if that is what it did.
 * @param {unknown} error */
export const refusedOption = (error) =>
  error instanceof ApiError ? String(error.problem.field).match(/^options\.(.+)/)?.[1] : undefined;

/**
 * The server checks them, and shuffles what is left open. Those that it refuses are left out.
 * @param {string} game @param {Record<string, string>} texts From an address.
 * @returns {Promise<{options: Record<string, any>, given: string[], faults: string[]}>} `given`
 *   names the options that were used, and `faults` has a sentence for each of the others.
 */
export async function checkOptions(game, texts) {
  const left = new Map(Object.entries(texts));
  const faults = [];
  for (;;) {
    const given = optionsIn(Object.fromEntries(left));
    try {
      const { options } = await replay(game, { options: given, moves: [] });
      return { options, given: Object.keys(given), faults };
    } catch (error) {
      const name = refusedOption(error);
      const path = [...left.keys()].find((one) => `${one}.`.startsWith(`${name}.`));
      if (!path || faults.length === MOST_FAULTS) throw error;
      faults.push(t("address.bad_option", { text: `${path}=${left.get(path)}`.slice(0, 120) }));
      left.delete(path);
    }
  }
}

/** For a screen that has no place of its own for the faults.
 * @param {string} game @param {Record<string, string>} texts */
export async function readOptions(game, texts) {
  const { options, faults } = await checkOptions(game, texts);
  faults.forEach(tell);
  return options;
}
