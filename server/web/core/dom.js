// Builds nodes. Strings only ever become text, so a user's markup cannot run.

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
 * Replaces only the children that differ, so that live updates leave focus and clicks alone.
 * A child that looks the same keeps its old listeners.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function update(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  const nodes = nodesOf(children);
  const old = [...parent.childNodes];
  for (const node of old.slice(nodes.length)) node.remove();
  nodes.forEach((node, index) => {
    if (!old[index]) parent.append(node);
    else if (!old[index].isEqualNode(node)) old[index].replaceWith(node);
  });
  if (!focused || focused.isConnected) return;
  const controls = [...parent.querySelectorAll("a"), ...parent.querySelectorAll("button")];
  const heir = controls.find((control) => control.textContent === focused.textContent);
  (heir ?? controls[0])?.focus({ preventScroll: true });
}

/** Text for screen readers only. @param {string} text */
export const spoken = (text) => h("span", "spoken", text);
