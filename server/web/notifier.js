// The service worker. It shows every notification, whether a push or a hidden tab brings it, so
// that one place knows what has been shown. It handles no request of the page, and imports nothing,
// since `--page-from` serves it unbundled. core/notifications.js is the page's half.

/** @typedef {Record<'type' | 'title' | 'body' | 'url', string> & {ply?: number | null}} Message */

const worker = /** @type {any} */ (self);

/** A worker has no local storage, so it keeps its records in a cache. The page writes the first. */
const CACHE = "notifier";
const SUBSCRIBER = "/web/subscriber";
const SHOWN = "/web/shown";
const MOST_REMEMBERED = 100;

/** @param {string} record */
const read = async (record) => (await caches.match(record, { cacheName: CACHE }))?.json();

/** Of an address, only a match or a tournament is taken, and it is always opened on this site.
 * @param {string} url */
const screenOf = (url) => String(url).match(/#\/(match|tournament)\/[\w-]+$/)?.[0] ?? "#/";

/**
 * Notes that `source` has brought this, and gives whether it is known. The server never pushes a
 * thing twice, but several tabs may hear of it at once.
 * @param {Message} message @param {'push' | 'tab'} source
 */
async function isRepeat({ type, url, ply }, source) {
  if (typeof ply !== "number") return false;
  // A match that begins with the player's turn is one piece of news.
  const news = `${screenOf(url)} ${type === "begun" ? "turn" : type} ${ply}`;
  /** @type {string[]} */
  const shown = (await read(SHOWN)) ?? [];
  const latest = [`${source} ${news}`, ...shown].slice(0, MOST_REMEMBERED);
  await (await caches.open(CACHE)).put(SHOWN, Response.json(latest));
  return shown.includes(`tab ${news}`) || (source === "tab" && shown.includes(`push ${news}`));
}

/** @param {Message} message @param {'push' | 'tab'} source */
async function show(message, source) {
  const { registration } = worker;
  // Whoever it is for has left this browser, or has switched notifications off.
  if (!(await read(SUBSCRIBER))) return;
  const options = { tag: screenOf(message.url), icon: "/web/icon-192.png" };
  const { title, body } = message;
  // A full disk must not keep a notification back.
  if (!(await isRepeat(message, source).catch(() => false)))
    return registration.showNotification(title, { ...options, body, renotify: true });
  if (source === "tab") return;
  // Browsers end a subscription whose pushes show nothing. So what is there is put there again,
  // without a sound, and what the player has dismissed is dismissed again.
  const shown = () => registration.getNotifications({ tag: options.tag });
  const [present] = await shown();
  const again = { ...options, body: present?.body ?? body, silent: true };
  await registration.showNotification(present?.title ?? title, again);
  if (!present) for (const notification of await shown()) notification.close();
}

/** @type {Promise<unknown>} */
let showing = Promise.resolve();

/** One at a time, since a push and a tab may bring the same news at once.
 * @param {Message} message @param {'push' | 'tab'} source */
function showInTurn(message, source) {
  const next = () => show(message, source);
  return (showing = showing.then(next, next));
}

/** In the tab that is there already, or else in any but a projector's or the API's reference.
 * @param {string} screen */
async function openScreen(screen) {
  /** @type {any[]} */
  const windows = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tabs = windows.filter(({ url }) => new URL(url).pathname === "/" && !/\/screen$/.test(url));
  const tab = tabs.find(({ url }) => url.endsWith(screen)) ?? tabs[0];
  tab?.postMessage(screen);
  await (tab ? tab.focus() : worker.clients.openWindow(`/${screen}`));
}

/** The browser has ended the subscription, perhaps while no tab is open.
 * @param {PushSubscription | null} [replacement] */
async function subscribeAgain(replacement) {
  const subscriber = await read(SUBSCRIBER);
  if (!subscriber) return;
  const headers = { Authorization: `Bearer ${subscriber.token}` };
  const site = await fetch("/v1/push", { headers, cache: "no-store" });
  if (!site.ok) return;
  const wanted = { userVisibleOnly: true, applicationServerKey: (await site.json()).public_key };
  const subscription = replacement ?? (await worker.registration.pushManager.subscribe(wanted));
  await fetch("/v1/me/push", {
    method: "PUT",
    headers: { ...headers, "Content-Type": "application/json" },
    body: JSON.stringify({ ...subscription.toJSON(), language: subscriber.language }),
  });
}

/** @param {string} type @param {(event: any) => Promise<unknown>} handle */
const on = (type, handle) =>
  self.addEventListener(type, (/** @type {any} */ event) => event.waitUntil(handle(event)));

on("push", async ({ data }) => showInTurn(data.json(), "push"));
on("message", ({ data }) => showInTurn(data, "tab"));
// Under the page's lock, so that it cannot subscribe somebody who is just signing out.
on("pushsubscriptionchange", ({ newSubscription }) =>
  navigator.locks.request("morpion.notifier", () => subscribeAgain(newSubscription)),
);
on("notificationclick", ({ notification }) => {
  notification.close();
  return openScreen(screenOf(notification.tag));
});
