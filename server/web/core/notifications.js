// Notifications, from a hidden tab and by Web Push. The service worker, notifier.js, shows them.
//
// They belong to the player who switched them on, and to nobody who signs in here afterwards. No
// change is handled by itself: after any of them, `settle` compares what is wanted with what the
// browser has, and mends the difference.
import { ApiError, isNotFound, request } from "./api.js";
import { Channel } from "./channel.js";
import { language } from "./i18n.js";
import { screenChanges } from "./router.js";
import { isSuspended, session, sessionChanges } from "./session.js";
import { recall, remember } from "./storage.js";
import { sleep } from "./time.js";

/**
 * How far notifications reach: `push` is even to a closed page. With the last three they need an
 * open tab, because of the site, the browser, or a failure that may pass.
 * @typedef {'off' | 'push' | 'no_site_push' | 'no_browser_push' | 'unsent'} Reach
 */

/** Where the worker reads whom it serves. It has the same two names. */
const CACHE = "notifier";
const SUBSCRIBER = "/web/subscriber";
/** A browser that cannot reach its push service may never say so. */
const SUBSCRIBING_MS = 15000;
/** A tab may stay open for longer than the site keeps its key, or the subscription. */
const RECHECK_MS = 3600000;

/** @type {Channel<void>} */
export const reachChanges = new Channel();

/** @type {Reach} */
let reach = "off";
let settledAt = 0;

export const notificationReach = () => reach;

/** Why this browser can show none at all, if that is so. */
export function notificationObstacle() {
  if (!isSecureContext) return "insecure";
  if ("Notification" in window && "serviceWorker" in navigator) return null;
  // Only Apple's browsers have this, and it is true once the page is on the Home Screen.
  return /** @type {any} */ (navigator).standalone === false ? "uninstalled" : "unsupported";
}

export const wantsNotifications = () =>
  !notificationObstacle() &&
  Notification.permission === "granted" &&
  recall("notify") === session()?.id;

const findWorker = () => navigator.serviceWorker.getRegistration("/web/");

async function startWorker() {
  const found = await findWorker();
  // It controls no page, so the browser would seldom look for a newer one by itself.
  found?.update().catch(() => undefined);
  const registration = found ?? (await navigator.serviceWorker.register(workerAddress()));
  while (!registration.active && (registration.installing || registration.waiting)) await sleep(50);
  return registration;
}

/** @type {{createScriptURL: (text: string) => string} | undefined} */
let policy;

/** In the form that the Content-Security-Policy asks for. */
function workerAddress() {
  const rules = { createScriptURL: () => "/web/notifier.js" };
  policy ??= /** @type {any} */ (window).trustedTypes?.createPolicy("notifier", rules);
  return (policy ?? rules).createScriptURL("");
}

/** @param {ServiceWorkerRegistration | undefined} worker @param {string} [tag] Or else all. */
async function closeNotifications(worker, tag) {
  for (const notification of (await worker?.getNotifications({ tag })) ?? []) notification.close();
}

/** @param {ServiceWorkerRegistration} worker @param {string} [token] Of whoever subscribed. */
async function unsubscribe(worker, token) {
  await caches.delete(CACHE);
  await closeNotifications(worker);
  const subscription = await worker.pushManager?.getSubscription();
  // If this fails, the server learns it from the push service, or has ended it with the token.
  const told = subscription && token && request("DELETE", "/me/push", { token }).catch(() => null);
  await Promise.all([subscription?.unsubscribe(), told]);
}

/** @param {PushSubscription} subscription @param {string} key In base64url. */
function isForKey({ options }, key) {
  const bytes = new Uint8Array(options.applicationServerKey ?? new ArrayBuffer(0));
  return String.fromCharCode(...bytes) === atob(key.replaceAll("-", "+").replaceAll("_", "/"));
}

/** @param {ServiceWorkerRegistration} worker @param {string} token @returns {Promise<Reach>} */
async function subscribe({ pushManager }, token) {
  if (!pushManager) return "no_browser_push";
  const site = await request("GET", "/push", { token }).catch((error) => {
    if (!isNotFound(error)) throw error;
  });
  if (!site) return "no_site_push";
  const old = await pushManager.getSubscription();
  if (old && !isForKey(old, site.public_key)) await old.unsubscribe();
  // It gives the one that it has, if there is one.
  const subscription = await Promise.race([
    pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: site.public_key }),
    sleep(SUBSCRIBING_MS),
  ]);
  if (!subscription) return "no_browser_push";
  await request("PUT", "/me/push", { token, body: { ...subscription.toJSON(), language } });
  return "push";
}

/** @returns {Promise<Reach>} */
async function mend() {
  const token = wantsNotifications() ? session()?.token : undefined;
  const worker = await (token ? startWorker() : findWorker());
  if (!worker) return "off";
  const former = await (await caches.match(SUBSCRIBER, { cacheName: CACHE }))?.json();
  // The next subscription has new keys, so that not even a push that is on its way can be read.
  if (!token || token !== former?.token) await unsubscribe(worker, former?.token);
  if (!token) return "off";
  await (await caches.open(CACHE)).put(SUBSCRIBER, Response.json({ token, language }));
  return isSuspended() ? "unsent" : subscribe(worker, token);
}

/** The server refuses a push service that it does not allow.
 * @param {unknown} error @returns {Reach} */
const reachAfter = (error) =>
  error instanceof ApiError && error.status !== 422 ? "unsent" : "no_browser_push";

/** One tab at a time, since they share the subscription. */
async function settle() {
  if (notificationObstacle()) return;
  reach = await navigator.locks.request("morpion.notifier", mend).catch(reachAfter);
  settledAt = Date.now();
  reachChanges.send();
}

/** Gives false if the browser refuses. @param {boolean} on */
export async function setNotifications(on) {
  if (on && (await Notification.requestPermission()) !== "granted") return false;
  remember("notify", on && session()?.id);
  await settle();
  return true;
}

/** Tells it as a push would.
 * @param {{type: string, body: string, url: string, ply: number | null}} message */
export async function notify(message) {
  if (!wantsNotifications()) return;
  (await findWorker())?.active?.postMessage({ title: "Morpion", ...message });
}

/** A notification's tag is the address of its match or tournament. */
function closeThoseSeen() {
  const [screen] = location.hash.match(/^#\/(match|tournament)\/[\w-]+/) ?? [];
  if (screen && !document.hidden && wantsNotifications())
    findWorker()
      .then((worker) => closeNotifications(worker, screen))
      .catch(() => undefined);
}

export function startNotifications() {
  if (notificationObstacle()) return;
  // A browser may hold the choice from when it did not say whose it was.
  if (recall("notify") === true) remember("notify", session()?.id ?? false);
  navigator.serviceWorker.onmessage = ({ data }) => (location.hash = data);
  const recheck = () => (reach === "unsent" || Date.now() - settledAt > RECHECK_MS) && settle();
  sessionChanges.listen(settle);
  screenChanges.listen(closeThoseSeen);
  addEventListener("online", recheck);
  addEventListener("storage", ({ key }) => key === "morpion.notify" && settle());
  document.addEventListener("visibilitychange", () => {
    closeThoseSeen();
    void recheck();
  });
  void settle();
}
