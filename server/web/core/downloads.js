// Files for a spreadsheet.
import { request } from "./api.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { language } from "./i18n.js";
import { session } from "./session.js";

const PATIENCE_MS = 600000;

/** Spreadsheets that write a half as 0,5 expect semicolons. */
const delimiter = (0.5).toLocaleString(language).includes(",") ? "semicolon" : "comma";

/** @param {Record<string, string>} [filters] */
export const csvQuery = (filters) => new URLSearchParams({ ...filters, format: "csv", delimiter });

/**
 * Its bytes as they came, whatever their charset.
 * @param {string} method @param {string} path @param {object} [body] @returns {Promise<Blob>}
 */
export const fetchFile = (method, path, body) =>
  request(method, path, { body, asFile: true, timeoutMs: PATIENCE_MS });

/** @param {string} name @param {Blob} file */
export function saveFile(name, file) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), PATIENCE_MS);
}

/** @param {string} name @param {string} method @param {string} path */
export const download = async (name, method, path) => saveFile(name, await fetchFile(method, path));

/**
 * A link carries no token, which an organiser's labels and a site for members need.
 * @param {string} label @param {string} name @param {string} path @param {Record<string, string>} [filters]
 */
export function csvLink(label, name, path, filters) {
  const target = `${path}?${csvQuery(filters)}`;
  if (session()) return button(label, () => download(`${name}.csv`, "GET", target));
  return h("a", { class: "button", href: `/v1${target}`, download: true }, label);
}
