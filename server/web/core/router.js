// An address is #/SCREEN, then any /ARGUMENTS, then perhaps a ?QUERY.
import { ApiError, persist } from "./api.js";
import { Channel } from "./channel.js";
import { h } from "./dom.js";
import { explain, t } from "./i18n.js";
import { session, sessionChanges } from "./session.js";

/** @import { Screen } from './types.js' */

/** Sent with the screen's name once it is drawn. @type {Channel<string>} */
export const screenChanges = new Channel();

/** @param {string} screen @param {string} [argument] */
export const address = (screen, argument) =>
  argument ? `#/${screen}/${encodeURIComponent(argument)}` : `#/${screen}`;

/** @param {string} screen @param {string} [argument] */
export function go(screen, argument) {
  if (location.hash === address(screen, argument)) redraw();
  else location.hash = address(screen, argument);
}

export function redraw() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/** Changes the address without drawing. @param {string} hash */
export function keepAddress(hash) {
  try {
    history.replaceState(null, "", hash);
  } catch {
    // Safari allows only so many a minute, and the next one makes up for it.
  }
}

let beforeAccount = address("");

/** To where the visitor was when they came to sign in. */
export function goBack() {
  location.hash = beforeAccount;
}

export const notFound = () => new ApiError(404, { code: "not_found" });

/** @param {string} text */
function decode(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    throw notFound();
  }
}

/** @param {unknown} error */
function failure(error) {
  if (!(error instanceof ApiError)) reportError(error);
  return h(
    "div",
    "card narrow stack",
    h("h1", "", t("page.failed")),
    h("p", "", explain(error)),
    h("p", "", h("a", { class: "button primary", href: address("") }, t("page.home"))),
  );
}

/**
 * @param {HTMLElement} main
 * @param {Record<string, Screen>} screens
 * @param {() => HTMLElement} membersOnly Stands in for a screen that cannot be read without a token.
 */
export function startRouter(main, screens, membersOnly) {
  let visit = new AbortController();

  /** @param {boolean} moveFocus */
  async function draw(moveFocus) {
    visit.abort();
    visit = new AbortController();
    const { signal } = visit;
    const [path, search] = location.hash.split("?");
    const [, name = "", argument = "", detail = ""] = path.split("/");
    if (name !== "account") beforeAccount = location.hash || address("");
    main.replaceChildren(h("p", "loading", t("page.loading")));
    const view = await persist(async (failures) => {
      const screen = Object.hasOwn(screens, name) && screens[name];
      if (!screen) throw notFound();
      const query = new URLSearchParams(search);
      return screen(decode(argument), signal, { detail: decode(detail), query, failures });
    }, signal).catch((error) => {
      if (signal.aborted) return null;
      return error?.status === 401 && !session() ? membersOnly() : failure(error);
    });
    if (signal.aborted || !view) return;
    main.replaceChildren(view);
    const heading = view.querySelector("h1");
    heading?.setAttribute("tabindex", "-1");
    if (moveFocus) {
      heading?.focus({ preventScroll: true });
      scrollTo(0, 0);
    }
    screenChanges.send(name);
  }

  addEventListener("hashchange", () => void draw(true));
  // No screen outlives the player for whom it was drawn, unless it is they who are busy on it.
  sessionChanges.listen(({ isAnother, inPassing }) => isAnother && !inPassing && void draw(false));
  void draw(false);
}
