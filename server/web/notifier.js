// The service worker behind a phone's notifications. It handles no request, and caches nothing.
const { clients } = /** @type {any} */ (self);

/** @param {string} hash */
async function show(hash) {
  const [tab] = await clients.matchAll({ type: "window", includeUncontrolled: true });
  tab?.postMessage(hash);
  await (tab ? tab.focus() : clients.openWindow(`/${hash}`));
}

self.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.tag));
});
