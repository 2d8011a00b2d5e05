/** Shows each push as a notification, and opens its page. `service/push/composing.py` makes the payload. */

/** @typedef {{ title: string, body: string, language: string, path: string, tag: string, at: string, waiting: number }} Pushed */

self.addEventListener("push", (event) => event.data && event.waitUntil(notify(event.data.json())));
self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data.path));
});

/** Safari ends a subscription whose pushes show nothing. So even news of the game in view is shown, and closed. */
async function notify(/** @type {Pushed} */ { title, body, language, path, tag, at, waiting }) {
  const isInView = /^(game|message)-/.test(tag) && (await windowsAt(path)).some(({ focused }) => focused);
  const options = {
    body,
    tag,
    lang: language,
    timestamp: Date.parse(at),
    icon: "/icons/192.png",
    badge: "/icons/badge.png",
    silent: isInView || null,
    renotify: !isInView,
    data: { path },
  };
  await self.registration.showNotification(title, options);
  await navigator.setAppBadge?.(waiting).catch(() => {});
  if (isInView) for (const shown of await self.registration.getNotifications({ tag })) shown.close();
}

/** A window on another page is left there, since it may hold a text that is not yet sent. */
async function openPage(/** @type {string} */ path) {
  const { href, origin } = new URL(path, location.origin);
  if (origin !== location.origin) return;
  const [open] = await windowsAt(path);
  await (open ? open.focus() : self.clients.openWindow(href));
}

async function windowsAt(/** @type {string} */ path) {
  const windows = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  return windows.filter(({ url }) => new URL(url).pathname === path);
}
