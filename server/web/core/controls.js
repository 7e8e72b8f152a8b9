// Buttons, links, tables and lists that several screens use.
import { get } from "./api.js";
import { h, update } from "./dom.js";
import { nameOf, t } from "./i18n.js";
import { complain, confirm, tell } from "./messages.js";
import { playerAddress } from "./people.js";

/** @import { Child } from './dom.js' */

const MOST_EMPTY_PAGES = 5;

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
  return button(label, () => confirm(label, question).then(action), kind);
}

/** @param {Child} label @param {string} href */
export const link = (label, href, kind = "") => h("a", { href, class: kind || null }, label);

/** @param {string} name */
export const nameTag = (name) => h("bdi", "", nameOf(name));

/** A removed player has no page. @param {string} name @param {string} id */
export const playerLink = (name, id) =>
  name.startsWith("deleted-") ? nameTag(name) : link(nameTag(name), playerAddress(name, id));

/** Goes after the name of a declared bot. @param {boolean} bot */
export const botBadge = (bot) => bot && h("small", "bot", t("player.bot"));

/** @param {(string | false | null)[]} labels */
export const tags = (labels) => h("ul", "tags", ...labels.map((text) => text && h("li", "", text)));

/** @param {string} title @param {Child[]} children */
export const section = (title, ...children) =>
  h("section", "card stack", h("h2", "", title), ...children);

/** @param {string} title @param {Child[]} beside */
export const heading = (title, ...beside) => h("div", "heading", h("h1", "", title), ...beside);

/** Whether the page was opened at an address that no other computer can use. */
export const isOnlyHere = () => /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);

/** @param {string} text @param {string} done What to say then. */
export async function copyText(text, done) {
  if (navigator.clipboard) await navigator.clipboard.writeText(text);
  else {
    // The clipboard API is missing over plain HTTP, as on a classroom's network.
    const focused = document.activeElement;
    const source = h("input", { class: "spoken", readonly: true, value: text });
    // Nothing outside an open dialog can be selected.
    const near = document.querySelector("dialog[open] > *") ?? focused?.closest("main *");
    (near ?? document.body.lastElementChild)?.after(source);
    source.select();
    document.execCommand("copy");
    source.remove();
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  }
  tell(done);
}

/** An address of the page, ready to copy, which can change without moving from under a finger. */
export function createShareBox() {
  const input = h("input", { readonly: true, "aria-label": t("share.link") });
  input.addEventListener("focus", () => input.select());
  const copy = button(t("share.copy"), () => copyText(input.value, t("share.copied")));
  return {
    element: h("div", "share", input, copy, isOnlyHere() && h("small", "", t("share.local"))),
    /** @param {string} hash */
    show: (hash) => input.setAttribute("value", new URL(hash, location.href).href),
  };
}

export function shareBox(hash = location.hash) {
  const { element, show } = createShareBox();
  show(hash);
  return element;
}

/** @param {Child[]} cells */
export const tableRow = (cells, kind = "") =>
  h("tr", kind, ...cells.map((cell) => h("td", "", cell)));

/**
 * @param {string} label
 * @param {(string | number)[]} columns Keys under `column.`, or numbers.
 * @param {HTMLElement} body
 */
export function table(label, columns, body) {
  const cells = columns.map((key) => h("th", { scope: "col" }, h("span", "", t(`column.${key}`))));
  const head = h("thead", "", h("tr", "", cells));
  const scroller = { class: "scroller", tabindex: 0, role: "group", "aria-label": label };
  return h("div", scroller, h("table", { "aria-label": label }, head, body));
}

/**
 * Reads a list as far as the visitor has asked to see it. `refresh` reads that much again.
 * @template Item
 * @param {string} path
 * @param {Record<string, unknown> | (() => Record<string, unknown>)} query A function if it varies.
 * @param {(items: Item[], hasMore: boolean) => void} draw
 * @param {import('./api.js').Reader} [reader]
 */
export async function paged(path, query, draw, reader = get) {
  const footer = h("div", "list-end");
  /** @type {Item[]} */
  let items = [];
  /** @type {string | null} */
  let next = null;
  let pages = 1;
  let readings = 0;
  const more = button(t("page.more"), () => read(items, next, 1).then(() => pages++));

  /** @param {Item[]} found @param {string | null} cursor @param {number} count */
  async function read(found, cursor, count) {
    const reading = ++readings;
    const filters = typeof query === "function" ? query() : query;
    let emptyPages = 0;
    do {
      const page = await reader(path, { limit: 25, ...filters, cursor });
      [found, cursor] = [[...found, ...page.items], page.next_cursor];
      // A filter can leave a page empty, though more follow.
      if (page.items.length || ++emptyPages > MOST_EMPTY_PAGES) count--;
    } while (cursor && count);
    if (reading !== readings) return;
    [items, next] = [found, cursor];
    draw(items, Boolean(next));
    update(footer, next && more);
  }

  await read([], null, 1);
  return { footer, refresh: async () => more.ariaBusy || read([], null, pages) };
}

/** @param {HTMLElement[]} entries @param {string} key The text for when there are none. */
export const orEmpty = (entries, key) => (entries.length ? entries : [h("li", "empty", t(key))]);
