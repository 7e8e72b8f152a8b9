// Stands between a visitor's browser and the tests' push service. A browser would subscribe at its
// maker's service, so its `PushManager` is replaced. Its service worker is the real one.
import assert from "node:assert/strict";

import { until } from "../support/until.js";

/** Runs in each new page. */
function replacePushManager() {
  if (!window.PushManager) return;
  const bytesOf = (key) =>
    Uint8Array.from(atob(key.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
  const asSubscription = (held) =>
    held && {
      options: { applicationServerKey: bytesOf(held.key).buffer },
      toJSON: () => held.json,
      unsubscribe: () => window.testPush("unsubscribe"),
    };
  PushManager.prototype.getSubscription = () => window.testPush("get").then(asSubscription);
  PushManager.prototype.subscribe = ({ applicationServerKey }) =>
    window.testPush("subscribe", applicationServerKey).then(asSubscription);
}

/** Runs in the worker. Chromium loses a notification if they are listed while it is being shown. */
function keepListingApart() {
  const { prototype } = ServiceWorkerRegistration;
  for (const name of ["showNotification", "getNotifications"]) {
    const original = prototype[name];
    prototype[name] = (...given) =>
      navigator.locks.request("test", () => original.apply(self.registration, given));
  }
}

/** Runs in the worker. Only a browser's own events may be extended, so this waits in its place. */
async function dispatch([type, tag, json]) {
  PushManager.prototype.subscribe = async () => ({ toJSON: () => json });
  // Without a real tap, the browser lets no window take the focus.
  self.WindowClient.prototype.focus = async () => undefined;
  const [notification] = await self.registration.getNotifications({ tag });
  let handling;
  const waitUntil = (promise) => (handling = promise);
  self.dispatchEvent(Object.assign(new Event(type), { notification, waitUntil }));
  await handling;
}

/** Before the visitor's first page. `browser` is the service's end of the subscription, if any. */
export async function equipForPush({ page, url }, service) {
  const context = page.context();
  const devtools = await context.newCDPSession(page);
  let registrationId;
  devtools.on("ServiceWorker.workerRegistrationUpdated", ({ registrations: [first] }) => {
    registrationId = first?.registrationId ?? registrationId;
  });
  await devtools.send("ServiceWorker.enable");
  context.on("serviceworker", (started) => started.evaluate(keepListingApart));
  const worker = () => context.serviceWorkers().at(-1);

  const push = {
    browser: null,
    /** The site's key that the subscription was made for. */
    key: null,

    /** Hands the worker a message, as its push service would. */
    deliver: ({ text: data }) =>
      devtools.send("ServiceWorker.deliverPushMessage", { origin: url, registrationId, data }),

    notifications: () =>
      worker().evaluate(async () =>
        (await self.registration.getNotifications()).map(({ tag, body, silent }) => ({
          text: `${tag} ${body}`,
          silent,
        })),
      ),

    /** Waits until these are all that is shown, each as its tag and its body. */
    async shows(texts) {
      const shown = async () => (await push.notifications()).map(({ text }) => text);
      await until(async () => String(await shown()) === String(texts)).catch(async () =>
        assert.deepEqual(await shown(), texts),
      );
    },

    tap: (tag) => worker().evaluate(dispatch, ["notificationclick", tag]),

    /** The browser ends the subscription, and tells the worker so. */
    renew() {
      push.browser = service.browser(push.key);
      const json = push.browser.subscription;
      return worker().evaluate(dispatch, ["pushsubscriptionchange", "", json]);
    },
  };

  await context.exposeFunction("testPush", (request, key) => {
    if (request === "unsubscribe") push.browser = null;
    if (request === "subscribe" && push.browser) assert.equal(key, push.key);
    else if (request === "subscribe") Object.assign(push, { key, browser: service.browser(key) });
    return push.browser && { key: push.key, json: push.browser.subscription };
  });
  await context.addInitScript(replacePushManager);
  return push;
}
