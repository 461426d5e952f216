/* global self */
// Shows a slow game's turns while the site is closed. It caches nothing, and sees no request.

const WHEN = new Intl.DateTimeFormat(undefined, {
  weekday: "long",
  hour: "numeric",
  minute: "2-digit",
  day: "numeric",
  month: "short",
});

async function windowAt(path) {
  const windows = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  return windows.find(({ url }) => new URL(url).pathname === path);
}

/** Browsers withdraw the subscription of a site that takes a push and shows nothing, so this always shows one. */
async function show({ roomId, title, deadline, others }) {
  const path = new URL(`room/${encodeURIComponent(roomId)}`, self.registration.scope).pathname;
  const isLooking = (await windowAt(path))?.focused === true;
  await self.registration.showNotification(`Your turn: ${title}`, {
    body: `${others.length > 0 ? `With ${others.join(", ")}. ` : ""}Move by ${WHEN.format(deadline)}.`,
    icon: "icon.png",
    tag: roomId,
    renotify: !isLooking,
    silent: isLooking,
    data: { path },
  });
}

async function open(path) {
  const found = await windowAt(path);
  await (found ? found.focus() : self.clients.openWindow(path));
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("push", (event) => event.waitUntil(show(event.data.json())));
self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data.path));
});
