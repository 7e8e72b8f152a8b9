// The one way to tell the visitor something, and the one way to ask them.
import { ApiError } from "./api.js";
import { h } from "./dom.js";
import { explain, t } from "./i18n.js";
import { sessionChanges } from "./session.js";

/** @import { Child } from './dom.js' */

const MOST_TOASTS = 3;

export const toasts = h("div", { class: "toasts", role: "status" });

/** @param {string} text */
export function tell(text) {
  const others = [...toasts.children].filter((note) => note.textContent !== text);
  const note = h("p", "toast", text);
  toasts.replaceChildren(...others.slice(1 - MOST_TOASTS), note);
  setTimeout(() => note.remove(), 4000 + 50 * text.length);
}

/** Ends an action that the visitor has thought better of. Nothing is said of it. */
const backedOut = () => new ApiError(400, { code: "backed_out" });

/** @param {unknown} error */
export const isBackingOut = (error) => error instanceof ApiError && error.code === "backed_out";

/** @param {unknown} error */
export function complain(error) {
  if (!(error instanceof ApiError)) reportError(error);
  if (!isBackingOut(error)) tell(explain(error));
}

/**
 * Gives whether `accept` was called. A dialog ends, unanswered, with the screen and the player that it
 * was opened for.
 * @param {string} question
 * @param {(accept: () => void, back: HTMLElement) => Child} answers
 * @returns {Promise<boolean>}
 */
export function ask(question, answers) {
  const dialog = h("dialog", { class: "card", "aria-label": question });
  const open = new AbortController();
  const { signal } = open;
  return new Promise((resolve) => {
    /** @param {boolean} accepted */
    function end(accepted) {
      open.abort();
      dialog.close();
      dialog.remove();
      resolve(accepted);
    }
    const refuse = () => end(false);
    const back = h("button", { type: "button", class: "button", onclick: refuse }, t("page.back"));
    dialog.append(
      h(
        "div",
        "stack",
        h("p", "lead", question),
        answers(() => end(true), back),
      ),
    );
    dialog.addEventListener("close", refuse, { signal });
    addEventListener("hashchange", refuse, { signal });
    sessionChanges.listen(
      ({ isAnother, inPassing }) => isAnother && !inPassing && refuse(),
      signal,
    );
    document.body.append(dialog);
    dialog.showModal();
  });
}

/**
 * Goes on only if the visitor agrees.
 * @param {string} label @param {string} question @param {HTMLElement} [alternative]
 */
export async function confirm(label, question, alternative) {
  const agreed = await ask(question, (accept, back) => {
    const yes = h("button", { type: "button", class: "button primary", onclick: accept }, label);
    return h("div", "row", back, alternative, yes);
  });
  if (!agreed) throw backedOut();
}
