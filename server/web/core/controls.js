// Buttons, messages, tables and lists that several screens use.
import { ApiError, get } from "./api.js";
import { h, update } from "./dom.js";
import { explain, language, t } from "./i18n.js";
import { address } from "./router.js";

/** @import { Child } from './dom.js' */

export const toasts = h("div", { class: "toasts", role: "status" });

/** @param {string} text */
export function toast(text) {
  const note = h("p", "toast", text);
  toasts.replaceChildren(note);
  setTimeout(() => note.remove(), 6000);
}

/** @param {unknown} error */
export function complain(error) {
  if (!(error instanceof ApiError)) reportError(error);
  toast(explain(error));
}

/**
 * Runs one action at a time, and shows its failure.
 * @param {Child} label
 * @param {() => unknown} action
 */
export function button(label, action, kind = "") {
  const element = h("button", { type: "button", class: `button ${kind}`.trim() }, label);
  element.addEventListener("click", async () => {
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    try {
      await action();
    } catch (error) {
      complain(error);
    }
    element.removeAttribute("aria-busy");
  });
  return element;
}

/**
 * For what cannot be undone.
 * @param {string} label
 * @param {string} question
 * @param {() => unknown} action
 */
export function carefulButton(label, question, action, kind = "") {
  return button(label, async () => (await ask(label, question)) && action(), kind);
}

/** @param {string} label @param {string} question @returns {Promise<boolean>} */
function ask(label, question) {
  const dialog = h("dialog", { class: "card", "aria-label": question }, h("p", "lead", question));
  const no = button(t("page.back"), () => dialog.close());
  const yes = button(label, () => dialog.close("yes"), "primary");
  dialog.append(h("div", "row", no, yes));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}

/** @param {Child} label @param {string} href */
export const link = (label, href, kind = "") => h("a", { href, class: kind || null }, label);

/** @param {string} name */
export const playerLink = (name) => link(h("bdi", "", name), address("player", name));

/** @param {(string | false | null)[]} labels */
export const tags = (labels) => h("ul", "tags", ...labels.map((text) => text && h("li", "", text)));

/** @param {string} title @param {Child[]} children */
export const section = (title, ...children) =>
  h("section", "card stack", h("h2", "", title), ...children);

/** @param {string} title @param {Child[]} beside */
export const heading = (title, ...beside) => h("div", "heading", h("h1", "", title), ...beside);

/** @param {string} label @param {string} path @param {Record<string, string>} [filters] */
export function csvLink(label, path, filters) {
  // Spreadsheets that write a half as 0,5 expect semicolons.
  const delimiter = (0.5).toLocaleString(language).includes(",") ? "semicolon" : "comma";
  const href = `/v1${path}?${new URLSearchParams({ ...filters, format: "csv", delimiter })}`;
  return h("a", { class: "button", href, download: true }, label);
}

/** This screen's address, ready to copy. */
export function shareBox() {
  const input = h("input", { readonly: true, value: location.href, "aria-label": t("share.link") });
  input.addEventListener("focus", () => input.select());
  async function copy() {
    input.select();
    // The clipboard API is missing over plain HTTP, as on a classroom's network.
    if (navigator.clipboard) await navigator.clipboard.writeText(input.value);
    else document.execCommand("copy");
    toast(t("share.copied"));
  }
  const local = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  return h(
    "div",
    "share",
    input,
    button(t("share.copy"), copy),
    local && h("small", "", t("share.local")),
  );
}

/** @param {Child[]} cells */
export const tableRow = (cells, kind = "") =>
  h("tr", kind, ...cells.map((cell) => h("td", "", cell)));

/**
 * @param {string} label
 * @param {string[]} columns Keys under `column.`.
 * @param {HTMLElement} body
 */
export function table(label, columns, body) {
  const cells = columns.map((key) => h("th", { scope: "col" }, h("span", "", t(`column.${key}`))));
  const head = h("thead", "", h("tr", "", cells));
  const scroller = { class: "scroller", tabindex: 0, role: "group", "aria-label": label };
  return h("div", scroller, h("table", { "aria-label": label }, head, body));
}

/**
 * Fills `into` with a list's first page, and returns what follows it: a way to more, or `empty`.
 * @param {HTMLElement} into
 * @param {{path: string, query: Record<string, unknown>, empty: string}} list
 * @param {(item: any) => HTMLElement} draw
 */
export async function paged(into, { path, query, empty }, draw) {
  const footer = h("div", "list-end");
  /** @type {string | null} */
  let cursor = null;
  const more = button(t("page.more"), load);
  async function load() {
    const page = await get(path, { limit: 25, ...query, cursor });
    into.append(...page.items.map(draw));
    cursor = page.next_cursor;
    update(footer, cursor && more, !into.children.length && h("p", "empty", empty));
  }
  await load();
  return footer;
}
