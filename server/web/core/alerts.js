// Reaches a player who is not looking: by a sound, or a notification. They choose each.
import { recall, remember } from "./storage.js";

const NOTES_HZ = [660, 880];
const NOTE_S = 0.14;

/** @type {AudioContext | undefined} */
let audio;

export const wantsSound = () => recall("sound") === true;

/** Browsers have them only over HTTPS, or on this computer. */
export const canNotify = () => isSecureContext && "Notification" in window;

export const wantsNotifications = () =>
  canNotify() && Notification.permission === "granted" && recall("notify") === true;

export function chime() {
  if (!wantsSound()) return;
  const context = (audio ??= new AudioContext());
  void context.resume();
  NOTES_HZ.forEach((frequency, index) => {
    const start = context.currentTime + index * NOTE_S;
    const tone = new OscillatorNode(context, { frequency });
    const volume = new GainNode(context, { gain: 0 });
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 2 * NOTE_S);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + 2 * NOTE_S);
  });
}

/** @param {boolean} on */
export function setSound(on) {
  remember("sound", on);
  chime();
}

/** Gives false if the browser refuses. @param {boolean} on */
export async function setNotifications(on) {
  remember("notify", on);
  return !on || (await Notification.requestPermission()) === "granted";
}

/** @type {Promise<ServiceWorkerRegistration> | undefined} */
let worker;

/** Phones show a notification only from a service worker. */
async function startWorker() {
  const { trustedTypes } = /** @type {any} */ (window);
  const rules = { createScriptURL: () => "/web/notifier.js" };
  const policy = trustedTypes?.createPolicy("notifier", rules) ?? rules;
  const registration = await navigator.serviceWorker.register(policy.createScriptURL(""));
  while (!registration.active) await new Promise((resume) => setTimeout(resume, 100));
  navigator.serviceWorker.onmessage = ({ data }) => (location.hash = data);
  return registration;
}

/** @param {string} text @param {string} hash Where a click on it leads. */
export async function notify(text, hash) {
  if (!wantsNotifications()) return;
  const options = { body: text, tag: hash, icon: "/web/icon-192.png", renotify: true };
  try {
    const notification = new Notification("Morpion", options);
    notification.addEventListener("click", () => {
      focus();
      location.hash = hash;
      notification.close();
    });
  } catch {
    await (await (worker ??= startWorker())).showNotification("Morpion", options);
  }
}

// A browser lets a page start sounding only from a click.
addEventListener("click", () => wantsSound() && void (audio ??= new AudioContext()).resume());
