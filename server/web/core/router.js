// Addresses are #/SCREEN or #/SCREEN/ARGUMENT.
import { ApiError, persist } from "./api.js";
import { Channel } from "./channel.js";
import { h } from "./dom.js";
import { explain, t } from "./i18n.js";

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

/** @param {HTMLElement} main @param {Record<string, Screen>} screens */
export function startRouter(main, screens) {
  let visit = new AbortController();

  /** @param {boolean} moveFocus */
  async function draw(moveFocus) {
    visit.abort();
    visit = new AbortController();
    const { signal } = visit;
    const [, name = "", argument = ""] = location.hash.split("/");
    main.replaceChildren(h("p", "loading", t("page.loading")));
    const view = await persist(async () => {
      const screen = Object.hasOwn(screens, name) && screens[name];
      if (!screen) throw notFound();
      return screen(decode(argument), signal);
    }, signal).catch((error) => (signal.aborted ? null : failure(error)));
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
  void draw(false);
}
