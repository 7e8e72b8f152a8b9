import en from "../lang/en.js";
import fr from "../lang/fr.js";
import { ApiError } from "./api.js";
import { recall } from "./storage.js";

/** @import { ClockControl } from './types.js' */

/** @type {Record<string, Record<string, string>>} */
export const LANGUAGES = { en, fr };

export const language =
  [recall("language"), ...navigator.languages.map((tag) => tag.split("-")[0])].find((code) =>
    Object.hasOwn(LANGUAGES, code),
  ) ?? "en";

/** With the browser's region, which decides the order of a date. */
const locale = navigator.languages.find((tag) => tag.startsWith(language)) ?? language;
const texts = LANGUAGES[language] ?? en;
const plurals = new Intl.PluralRules(language);

/** @param {number} value */
export const number = (value) => value.toLocaleString(language, { useGrouping: false });

/** @param {string} key */
export const hasText = (key) => key in texts;

/**
 * `{name}` is filled from `values`, and a `count` picks `key.one` where the language has one.
 * A game or reason that is newer than the page shows as its own name.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  const plural = typeof values.count === "number" ? plurals.select(values.count) : "";
  const text = texts[`${key}.${plural}`] ?? texts[key] ?? key.slice(key.indexOf(".") + 1);
  return text.replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name] ?? "";
    return typeof value === "number" ? number(value) : value;
  });
}

/** @param {unknown} error */
export function explain(error) {
  if (!(error instanceof ApiError)) return t("error.internal");
  if (error.code !== "invalid_field")
    return hasText(`error.${error.code}`) ? t(`error.${error.code}`) : error.message;
  // The server's own words are more exact, but only English.
  if (language === "en") return error.message;
  const field = String(error.problem.field);
  return t(hasText(`invalid.${field}`) ? `invalid.${field}` : "error.invalid_field", { field });
}

/** @param {string[]} names */
export const listOf = (names) => new Intl.ListFormat(language).format(names);

/** @param {string} time */
export const dateOf = (time) =>
  new Date(time).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });

/** @param {number} ms */
export function duration(ms) {
  const units = Object.entries({ day: 86400000, hour: 3600000, minute: 60000 });
  const [unit, size] = units.find(([, length]) => ms && ms % length === 0) ?? ["second", 1000];
  return (ms / size).toLocaleString(language, { style: "unit", unit });
}

/** @param {ClockControl | null} clock */
export function clockName(clock) {
  if (!clock) return t("clock.none");
  if (clock.per_move_ms) return t("clock.per_move", { time: duration(clock.per_move_ms) });
  const initial = duration(clock.initial_ms ?? 0);
  return clock.increment_ms ? `${initial} + ${duration(clock.increment_ms)}` : initial;
}
