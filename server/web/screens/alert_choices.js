// How the player wants to be called to a game, and how far that reaches.
import { h, update } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { tell } from "../core/messages.js";
import {
  notificationObstacle,
  notificationReach,
  reachChanges,
  setNotifications,
  wantsNotifications,
} from "../core/notifications.js";
import { screenChanges } from "../core/router.js";
import { setSound, wantsSound } from "../core/sound.js";

/** @param {string} key @param {boolean} on @param {(on: boolean) => unknown} change */
function choice(key, on, change) {
  const box = h("input", { type: "checkbox", "data-choice": key });
  // Not as an attribute, which would make a refresh replace the box once it is ticked.
  box.checked = on;
  box.addEventListener("change", () => change(box.checked));
  return h("label", "check", box, t(key));
}

export function reachNote() {
  const reach = notificationObstacle() ?? notificationReach();
  return reach === "off" ? "" : t(`alerts.${reach}`);
}

/** Of the choices that are on the screen, wherever it has put them. */
function refresh() {
  for (const note of document.querySelectorAll(".alerts .reach")) update(note, reachNote());
  for (const box of document.querySelectorAll('[data-choice="alerts.notify"]'))
    if (box instanceof HTMLInputElement) box.checked = wantsNotifications();
}

/** @param {boolean} on */
export async function switchNotifications(on) {
  if (await setNotifications(on)) return;
  refresh();
  tell(t("alerts.blocked"));
}

export const alertChoices = () =>
  h(
    "div",
    "stack wide alerts",
    choice("alerts.sound", wantsSound(), setSound),
    !notificationObstacle() && choice("alerts.notify", wantsNotifications(), switchNotifications),
    h("small", { class: "reach", "aria-live": "polite" }, reachNote()),
  );

reachChanges.listen(refresh);
screenChanges.listen(refresh);
