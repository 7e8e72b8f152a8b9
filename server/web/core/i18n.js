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

/** As +8, −12 or ±0. @param {number} value */
export const signed = (value) =>
  Math.round(value) ? Math.round(value).toLocaleString(language, { signDisplay: "always" }) : "±0";

/** For a game that is newer than the page. @param {string} key @param {string} text */
export function learn(key, text) {
  texts[key] ??= text;
}

/** @param {ApiError} error @param {string[]} typed */
function explainField({ problem, message }, typed) {
  const field = String(problem.field);
  const rule = t(hasText(`invalid.${field}`) ? `invalid.${field}` : "error.invalid_field", {
    field,
  });
  const code = message.match(/U\+([\dA-F]{4,6})/)?.[1];
  const character = code && `${String.fromCodePoint(parseInt(code, 16))} (U+${code})`;
  const name = typed.length > 1 && typed.find((one) => message.includes(`"${one}"`));
  if (character) return `${t("invalid.character", { character })} ${rule}`;
  return name ? `${t("invalid.this_name", { name })} ${rule}` : rule;
}

/**
 * In the page's own words: the server's are for programmers, and only English.
 * @param {unknown} error
 * @param {string[]} [typed] The names in the field that was refused.
 */
export function explain(error, typed = []) {
  if (!(error instanceof ApiError) || !hasText(`error.${error.code}`)) return t("error.internal");
  const { rule, row } = error.problem;
  if (row || hasText(`list.${rule}`)) {
    const fault = hasText(`list.${rule}`) ? `list.${rule}` : `error.${error.code}`;
    const text = t(fault === "error.invalid_field" ? "list.row_fault" : fault);
    return row ? t("list.row", { row, text }) : text;
  }
  if (error.code === "invalid_field" && !hasText(`rule.${rule}`)) return explainField(error, typed);
  const opening = error.code === "illegal_move" && error.message.match(/^Opening (\d+)/)?.[1];
  if (opening) return t("invalid.this_opening", { opening, move: error.problem.ply + 1 });
  if (hasText(`rule.${rule}`)) return t(`rule.${rule}`);
  const { code, retryAfterMs: ms } = error;
  if (code !== "rate_limited" || !ms) return t(`error.${code}`);
  const time = duration(ms > 90000 ? 60000 * Math.ceil(ms / 60000) : ms);
  return `${t("error.rate_limited")} ${t("error.wait", { time })}`;
}

/**
 * The server's own names, in words. Each has a character that no chosen name can, so that nobody can
 * pass for one.
 * @param {string} name
 */
export function nameOf(name) {
  const [, kind, digits] = name.match(/^(guest|computer|deleted)-(\d+)$/) ?? [];
  return kind ? t(`name.${kind}`, { digits }) : name;
}

/** Without case, accents, or anything but letters. @param {string} text */
const lettersOf = (text) => text.normalize("NFD").replace(/\P{L}/gu, "").toLowerCase();

/**
 * The beginnings of the server's own names that `text` may be the beginning of, as they are shown in
 * any language. "Inv" gives `guest-`, and "Computer (level 2" gives `computer-2`.
 * @param {string} text
 */
export function serverNamesLike(text) {
  const [, words, digits] = text.match(/^(\D*)(\d*)[\s)]*$/) ?? [];
  if (words === undefined || !(lettersOf(words) || words.includes("#"))) return [];
  /** @param {string} shown */
  const fits = (shown) =>
    lettersOf(shown.split("{")[0]).startsWith(lettersOf(words)) &&
    (shown.includes("#") || !words.includes("#"));
  return ["guest", "computer"]
    .filter((kind) => Object.values(LANGUAGES).some((table) => fits(table[`name.${kind}`])))
    .map((kind) => `${kind}-${digits}`);
}

/**
 * The API's name for what was typed: the reverse of `nameOf`. "Guest 14" may be a name that somebody
 * has chosen, and "Guest #14" cannot.
 * @param {string} text
 */
export const typedName = (text) =>
  (/[#(].*\d/.test(text) && serverNamesLike(text)[0]) || text.trim();

/** @param {string[]} names */
export const listOf = (names) => new Intl.ListFormat(language).format(names.map(nameOf));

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
  const { initial_ms, increment_ms, per_move_ms, first_move_extra_ms: extra } = clock;
  const name = per_move_ms
    ? t("clock.per_move", { time: duration(per_move_ms) })
    : [initial_ms, increment_ms].flatMap((ms) => (ms ? duration(ms) : [])).join(" + ");
  return extra ? t("clock.extra", { clock: name, time: duration(extra) }) : name;
}
