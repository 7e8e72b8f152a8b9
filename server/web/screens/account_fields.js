// The fields and the question that the account's screens share.
import { form, input } from "../core/forms.js";
import { t } from "../core/i18n.js";
import { ask } from "../core/messages.js";

/** @param {Record<string, unknown>} [more] */
export const nameField = (more) =>
  input(t("account.name"), { name: "name", required: true, autocomplete: "username", ...more });

/** @param {string} key @param {string} name */
export const knownPassword = (key, name, required = true) =>
  input(t(key), { name, type: "password", required, autocomplete: "current-password" });

/** @param {string} key @param {string} name */
export const codeField = (key, name) =>
  input(t(key), {
    name,
    required: true,
    maxlength: 64,
    // The next pupil at this computer must not be offered it.
    autocomplete: "off",
    autocapitalize: "characters",
    autocorrect: "off",
    spellcheck: "false",
  });

/**
 * Asks before something that needs the password. Gives whether it was done.
 * @param {string} label
 * @param {string} question
 * @param {boolean | undefined} hasPassword Undefined if the server will not say.
 * @param {(password?: string) => Promise<unknown>} action
 */
export function askWithPassword(label, question, hasPassword, action) {
  const key = hasPassword ? "account.current_password" : "account.any_password";
  const field = hasPassword !== false && knownPassword(key, "password", Boolean(hasPassword));
  return ask(question, (accept, back) => {
    const element = form(label, ({ password }) => action(password).then(accept), field);
    element.lastElementChild?.prepend(back);
    return element;
  });
}
