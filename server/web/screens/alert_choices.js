import {
  canNotify,
  setNotifications,
  setSound,
  wantsNotifications,
  wantsSound,
} from "../core/alerts.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { tell } from "../core/messages.js";

/** @param {string} key @param {boolean} on @param {(box: HTMLInputElement) => unknown} change */
function choice(key, on, change) {
  const box = h("input", { type: "checkbox" });
  // Not as an attribute, which would make a refresh replace the box once it is ticked.
  box.checked = on;
  box.addEventListener("change", () => change(box));
  return h("label", "check", box, t(key));
}

/** @param {HTMLInputElement} box */
async function switchNotifications(box) {
  if (await setNotifications(box.checked)) return;
  box.checked = false;
  tell(t("alerts.blocked"));
}

/** How the player wants to be called to a game. */
export const alertChoices = () =>
  h(
    "div",
    "stack wide alerts",
    choice("alerts.sound", wantsSound(), (box) => setSound(box.checked)),
    canNotify() && choice("alerts.notify", wantsNotifications(), switchNotifications),
  );
