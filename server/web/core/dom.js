// Builds nodes. Strings only ever become text, so a user's markup cannot run.
import { noteAppearance } from "./guard.js";

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[]} Child */
/** @typedef {string | Record<string, unknown>} Attributes A string is the class. */

/** @param {Child[]} children */
function nodesOf(children) {
  return children.flat().flatMap((child) => {
    if (child instanceof Node) return [child];
    return child || child === 0 ? [document.createTextNode(String(child))] : [];
  });
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function dress(element, attributes, children) {
  const entries = typeof attributes === "string" ? { class: attributes || null } : attributes;
  for (const [name, value] of Object.entries(entries)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), (e) => value(e));
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== null && value !== undefined)
      element.setAttribute(name, String(value));
  }
  element.append(...nodesOf(children));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function h(tag, attributes = "", ...children) {
  return dress(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export function svg(tag, attributes, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces only the children that differ, so that live updates leave focus, choices and clicks alone.
 * A child that looks the same keeps its old listeners.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function update(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  const chosen = parent instanceof HTMLSelectElement ? parent.value : "";
  const nodes = nodesOf(children);
  const old = [...parent.childNodes];
  for (const node of old.slice(nodes.length)) node.remove();
  nodes.forEach((node, index) => {
    if (old[index]?.isEqualNode(node)) return;
    if (parent.isConnected) noteAppearance(node, old[index]);
    if (old[index]) old[index].replaceWith(node);
    else parent.append(node);
  });
  // A choice that has gone leaves none, rather than its neighbour.
  if (parent instanceof HTMLSelectElement) parent.value = chosen;
  if (focused && !focused.isConnected && parent instanceof HTMLElement) refocus(parent, focused);
}

/**
 * Makes these very nodes the children, for parts that hold a state of their own, such as an open fold.
 * The one with the focus is never moved, since that would lose it.
 * @param {Element} parent @param {Element[]} nodes
 */
export function arrange(parent, nodes) {
  const wanted = new Set(nodes);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  /** @type {Element | null} */
  let following = null;
  for (const node of [...nodes].reverse()) {
    const isInPlace = node.parentNode === parent && node.nextElementSibling === following;
    if (!isInPlace && !node.contains(document.activeElement)) parent.insertBefore(node, following);
    following = node;
  }
}

/** Never on a different control, which the next key would press.
 * @param {HTMLElement} parent @param {Element} gone */
function refocus(parent, gone) {
  const identity = (/** @type {Element} */ control) =>
    control.getAttribute("name") ?? control.ariaLabel ?? control.textContent;
  /** @type {HTMLElement[]} */
  const controls = [...parent.querySelectorAll("a, button, input, select")].filter(
    (control) => control instanceof HTMLElement,
  );
  const heir = controls.find((control) => identity(control) === identity(gone));
  if (!heir && !parent.hasAttribute("tabindex")) parent.tabIndex = -1;
  (heir ?? parent).focus({ preventScroll: true });
}

/** Text for screen readers only. @param {string} text */
export const spoken = (text) => h("span", "spoken", text);
