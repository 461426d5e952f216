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

/** The browser has changed its subscription, perhaps with no page open. This is all of Socket.IO that it takes to say so. */
async function renew({ oldSubscription, newSubscription }) {
  const { scope, pushManager } = self.registration;
  const { token } = await (await fetch(new URL("remembered", scope))).json();
  if (!token) return;
  const { publicKey } = await (await fetch(new URL("api/push", scope))).json();
  const subscription =
    newSubscription ??
    (await pushManager.subscribe(
      oldSubscription?.options ?? { userVisibleOnly: true, applicationServerKey: publicKey },
    ));
  const socket = new WebSocket(`${scope.replace(/^http/, "ws")}socket.io/?EIO=4&transport=websocket`);
  await new Promise((done) => {
    socket.onclose = done;
    socket.onmessage = ({ data }) => {
      if (data.startsWith("0")) socket.send(`40${JSON.stringify({ token })}`);
      else if (data.startsWith('42["welcome"'))
        socket.send(`421${JSON.stringify(["subscribePush", { subscription }])}`);
      else if (/^4[34]/.test(data)) socket.close();
    };
  });
}

self.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renew(event)));
self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("push", (event) => event.waitUntil(show(event.data.json())));
self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data.path));
});
