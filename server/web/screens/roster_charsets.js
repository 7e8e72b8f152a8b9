// A class list that is not in UTF-8 does not say what it is in, and only its teacher knows how the
// names are spelt. So we show them as each likely charset reads them, and the teacher chooses.
import { button } from "../core/controls.js";
import { h } from "../core/dom.js";
import { language, t } from "../core/i18n.js";

/**
 * What spreadsheets save in, by names that both browsers and the server know, each with the
 * languages in which it is the likeliest. Western Europe's come first for all others.
 * @type {Record<string, string>}
 */
const CHARSETS = {
  "utf-16le": "",
  "utf-16be": "",
  "windows-1252": "",
  macintosh: "",
  "windows-1250": "bs cs hr hu pl ro sk sl sq",
  "windows-1251": "be bg kk mk ru sr uk",
  "windows-1253": "el",
  "windows-1254": "az tr",
  "windows-1255": "he",
  "windows-1256": "ar fa ur",
  "windows-1257": "et lt lv",
  "windows-1258": "vi",
  "windows-874": "th",
  shift_jis: "ja",
  gb18030: "zh",
  big5: "zh",
  "windows-949": "ko",
};
const SHOWN_AT_FIRST = 3;
const NAMES_SHOWN = 4;

/** @typedef {{charset: string, cells: Set<string>}} Reading */

/** Those of the user's languages first, in the order of those languages. */
function likelyCharsets() {
  const all = Object.keys(CHARSETS);
  const own = [...navigator.languages, language].flatMap((tag) => {
    const found = all.filter((name) => CHARSETS[name].split(" ").includes(tag.split("-")[0]));
    return found.length > 0 ? found : ["windows-1252", "macintosh"];
  });
  return [...new Set([...own, ...all])];
}

/** Null unless it gives lines of text. @param {ArrayBuffer} bytes @param {string} charset */
function decode(bytes, charset) {
  try {
    const text = new TextDecoder(charset, { fatal: true }).decode(bytes);
    return /[\r\n]/.test(text) && !/[^\P{Cc}\t\r\n]/u.test(text) ? text : null;
  } catch {
    return null;
  }
}

/**
 * Those that charsets can disagree on. The first row's come last: it has headings, not names.
 * @param {string} text
 */
function tellingCells(text) {
  const [first, ...rows] = text.split(/[\r\n]+/);
  const cells = [...rows, first]
    .flatMap((row) => row.split(/[,;\t"]/))
    .filter((cell) => cell.trim());
  const accented = cells.filter((cell) => /\P{ASCII}/u.test(cell));
  return new Set(accented.length > 0 ? accented : cells);
}

/**
 * Of charsets that read it alike, only the likeliest.
 * @param {ArrayBuffer} bytes
 * @returns {Reading[]}
 */
function readingsOf(bytes) {
  /** @type {Map<string, string>} */
  const charsets = new Map();
  for (const charset of likelyCharsets()) {
    const text = decode(bytes, charset);
    if (text && !charsets.has(text)) charsets.set(text, charset);
  }
  return [...charsets].map(([text, charset]) => ({ charset, cells: tellingCells(text) }));
}

/**
 * A few names, with one that sets it apart from each other reading.
 * @param {Reading} reading
 * @param {Reading[]} all
 */
function sample({ cells }, all) {
  const names = [...cells];
  const telling = all.flatMap((other) => names.find((name) => !other.cells.has(name)) ?? []);
  const shown = new Set([...names.slice(0, NAMES_SHOWN), ...telling]);
  return [...shown].map((name) => name.trim().slice(0, 40)).join(" · ");
}

/**
 * The question, with a button for each reading; or null if no charset reads the file.
 * @param {ArrayBuffer} bytes
 * @param {(charset: string) => Promise<unknown>} choose
 */
export function charsetQuestion(bytes, choose) {
  const readings = readingsOf(bytes);
  if (readings.length === 0) return null;
  const buttons = readings.map((reading) =>
    button(h("bdi", "", sample(reading, readings)), () => choose(reading.charset)),
  );
  const others = buttons.slice(SHOWN_AT_FIRST);
  return h(
    "div",
    { class: "stack", role: "group", "aria-label": t("roster.charset") },
    h("p", "", t("roster.charset")),
    h("div", "stack", buttons.slice(0, SHOWN_AT_FIRST)),
    others.length > 0 &&
      h("details", "", h("summary", "", t("roster.charset.others")), h("div", "stack", others)),
    h("small", "", t("roster.charset.help")),
  );
}
