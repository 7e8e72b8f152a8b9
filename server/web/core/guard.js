// A click counts only on a control that its maker can have seen: not on one that has just appeared,
// nor on whatever the first half of a double click has put under the pointer.

const CONTROLS = "button, a, summary";
/** About the time that it takes to see something and stop one's hand. */
const NOTICE_MS = 400;
const DOUBLE_CLICK_MS = 500;
const SAME_SPOT_PX = 24;

/** @type {WeakMap<Node, number>} */
const appearances = new WeakMap();
/** @type {{control: Element, x: number, y: number, at: number} | null} */
let last = null;

/** @param {Node | undefined} node */
function controlsIn(node) {
  if (!(node instanceof Element)) return "";
  const controls = [...(node.matches(CONTROLS) ? [node] : []), ...node.querySelectorAll(CONTROLS)];
  return controls.map((control) => control.getAttribute("href") ?? control.textContent).join("\n");
}

/** @param {Node} node @param {Node} [replaced] What had its place. */
export function noteAppearance(node, replaced) {
  const isSame = controlsIn(node) === controlsIn(replaced);
  const since = isSame ? replaced && appearances.get(replaced) : performance.now();
  if (since) appearances.set(node, since);
}

/** @param {Node | null} node @param {number} now @returns {boolean} */
const isNew = (node, now) =>
  node !== null &&
  (now - (appearances.get(node) ?? -Infinity) < NOTICE_MS || isNew(node.parentNode, now));

/** @param {Element} control @param {MouseEvent} event */
function isSecondHalf(control, { clientX, clientY, timeStamp }) {
  if (!last || timeStamp - last.at > DOUBLE_CLICK_MS) return false;
  if (Math.hypot(clientX - last.x, clientY - last.y) > SAME_SPOT_PX) return false;
  // Squares and steps stay where they are, and are meant to be pressed quickly.
  return ![control, last.control].every((one) => one.matches(".square, .step"));
}

/** @param {MouseEvent} event */
function check(event) {
  const control = event.target instanceof Element && event.target.closest(CONTROLS);
  // The keyboard's clicks have no count, and go where the focus is.
  if (!control || !event.detail) return;
  if (isNew(control, event.timeStamp) || isSecondHalf(control, event)) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    last = { control, x: event.clientX, y: event.clientY, at: event.timeStamp };
  }
}

export const guardClicks = () => document.addEventListener("click", check, { capture: true });
