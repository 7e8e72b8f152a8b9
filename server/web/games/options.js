// A game's options in an address: `tiles=a,b,c&points=5&effects.veil=blank`.
import { replay } from "../core/api.js";
import { address } from "../core/router.js";
import { drawingOf } from "./index.js";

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

/**
 * The server checks them, and shuffles what is left open.
 * @param {string} game @param {Record<string, string>} texts From an address.
 */
export async function readOptions(game, texts) {
  /** @type {Record<string, any>} */
  const given = Object.create(null);
  for (const [path, text] of Object.entries(texts)) {
    const [name, key] = path.split(".");
    if (key) given[name] = { ...given[name], [key]: text };
    else given[name] = text.includes(",") ? text.split(",") : text;
  }
  return (await replay(game, { options: given, moves: [] })).options;
}
