import { h } from "./dom.js";
import { explain, t, typedName } from "./i18n.js";
import { ask, isBackingOut } from "./messages.js";
import { recall, remember } from "./storage.js";

/** @import { Child } from './dom.js' */

/** @param {string} label @param {HTMLElement} control @param {string} [help] */
const labelled = (label, control, help) =>
  h("label", "field", h("span", "", label), control, help && h("small", "", help));

/** @param {string} label @param {Record<string, unknown>} attributes @param {string} [help] */
export const input = (label, attributes, help) => labelled(label, h("input", attributes), help);

/** @param {string} label @param {Record<string, unknown>} attributes @param {string} [help] */
export const textArea = (label, attributes, help) =>
  labelled(label, h("textarea", { rows: 4, spellcheck: "false", ...attributes }), help);

/**
 * @param {string} label
 * @param {string} name
 * @param {[string, string][]} options Values with their labels.
 * @param {string} [chosen]
 */
export function select(label, name, options, chosen) {
  const items = options.map(([value, text]) =>
    h("option", { value, selected: value === chosen }, text),
  );
  return labelled(label, h("select", { name }, items));
}

/**
 * @param {string} label
 * @param {string} name
 * @param {[string, Child][]} options
 * @param {string} [chosen]
 */
export function radios(label, name, options, chosen = options[0]?.[0]) {
  const items = options.map(([value, text]) =>
    h("label", "pill", h("input", { type: "radio", name, value, checked: value === chosen }), text),
  );
  return h("fieldset", "field", h("legend", "", label), h("div", "pills", items));
}

/** Values with their labels, whose keys are `PREFIX.VALUE`.
 * @param {string} prefix @param {string[]} values @returns {[string, string][]} */
export const labelsOf = (prefix, values) => values.map((value) => [value, t(`${prefix}.${value}`)]);

/** @param {string} label @param {string} name @param {Record<string, unknown>} [more] */
export const checkbox = (label, name, more) =>
  h("label", "check", h("input", { type: "checkbox", name, ...more }), label);

/** Off at first, and then as it was last left. `recall(name)` gives its state.
 * @param {string} label @param {string} name @param {() => unknown} [onChange] */
export function rememberedCheckbox(label, name, onChange) {
  /** @param {{target: HTMLInputElement}} event */
  function onchange({ target }) {
    remember(name, target.checked);
    onChange?.();
  }
  return checkbox(label, name, { checked: recall(name) === true, onchange });
}

/** A password that can be looked at before it is set. @param {string} label @param {string} help */
export function newPassword(label, help) {
  const attributes = {
    name: "password",
    type: "password",
    minlength: 8,
    autocomplete: "new-password",
  };
  const secret = h("input", attributes);
  const shown = h("input", { type: "checkbox" });
  shown.addEventListener("change", () => (secret.type = shown.checked ? "text" : "password"));
  return h(
    "div",
    "field",
    labelled(label, secret, help),
    h("label", "check", shown, t("form.show")),
  );
}

/** A field cannot be mended inside a closed fold. @param {unknown} field */
function unfold(field) {
  if (field instanceof Element) field.closest("details")?.setAttribute("open", "");
}

/**
 * Fields that apply only while the field `name` has one of `values`.
 * @param {string} name
 * @param {string[]} values
 * @param {Child[]} fields
 */
export const when = (name, values, ...fields) =>
  h("fieldset", { class: "stack", "data-when": name, "data-is": values.join(" ") }, ...fields);

/** @param {HTMLFormElement} element */
export const valuesOf = (element) =>
  Object.fromEntries([...new FormData(element)].map(([name, value]) => [name, String(value)]));

/** Shows the fields made by `when` that apply now, and no others. @param {HTMLFormElement} element */
export function reveal(element) {
  for (const group of element.querySelectorAll("fieldset")) {
    const { when: name, is = "" } = group.dataset;
    if (name)
      group.hidden = group.disabled = !is.split(" ").includes(valuesOf(element)[name] ?? "");
  }
}

/**
 * Calls `listener` at each key and each choice, so that nothing waits for a field to be left.
 * @param {HTMLElement} element @param {() => void} listener
 */
export function onEdit(element, listener) {
  for (const type of ["input", "change"]) element.addEventListener(type, listener);
}

/** Shows a field that is wrong, even inside a fold. @param {HTMLFormElement} element */
export function reportFault(element) {
  unfold(element.querySelector("input:invalid"));
  return !element.reportValidity();
}

/** @param {string | undefined} text Names, with commas between them. */
export const namesIn = (text) => (text ?? "").split(",").flatMap((name) => typedName(name) || []);

/** What a form's own check has found, in words for the visitor. */
export class Refusal extends Error {}

/**
 * @param {string} label
 * @param {(values: Record<string, string>) => Promise<unknown>} submit
 * @param {Child[]} fields
 */
export function form(label, submit, ...fields) {
  const problem = h("p", { class: "problem", role: "alert" });
  const send = h("button", "button primary", label);
  const element = h("form", "stack", ...fields, problem, h("div", "row", send));
  const values = () => valuesOf(element);

  /** @param {any} error */
  function refuse(error) {
    if (isBackingOut(error)) return;
    const name = String(error.problem?.field);
    unfold(element.elements.namedItem(name));
    problem.textContent =
      error instanceof Refusal ? error.message : explain(error, namesIn(values()[name]));
  }

  element.addEventListener("change", () => reveal(element));
  element.addEventListener("invalid", (event) => unfold(event.target), { capture: true });
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (send.ariaBusy) return;
    send.ariaBusy = "true";
    problem.textContent = "";
    await submit(values()).catch(refuse);
    send.removeAttribute("aria-busy");
  });
  reveal(element);
  return element;
}

/**
 * A form in a dialog, which stays open with what was typed until `submit` succeeds. Gives whether it did.
 * @param {string} question
 * @param {string} label
 * @param {(values: Record<string, string>) => Promise<unknown>} submit
 * @param {Child[]} fields
 */
export const askWithForm = (question, label, submit, ...fields) =>
  ask(question, (accept, back) => {
    const element = form(label, (values) => submit(values).then(accept), ...fields);
    element.lastElementChild?.prepend(back);
    return element;
  });
