import { remembered } from "#client/design/preferences.js";
import { fetchJson } from "#client/common/session/fetched.js";
import { client } from "#client/common/session/session.js";
import { isTabPlayer } from "#client/common/session/tokens.js";
import { whyNoNotifications } from "./why-not.js";
import { HALL_URL } from "#client/design/base-path.js";

const NO_SERVICE = "This browser could not sign up with its push service. A private window often cannot.";

/** The id of the player whose turns this browser is told of, or empty. */
export const notifiedPlayer = remembered<string>("notified", "");

function bytesOf(base64url: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(base64url.replaceAll("-", "+").replaceAll("_", "/")), (one) => one.charCodeAt(0));
}

async function subscriptionFor(publicKey: string): Promise<PushSubscription> {
  const { pushManager, active, installing, waiting } = await navigator.serviceWorker.register(
    `${HALL_URL}/service-worker.js`,
  );
  // `serviceWorker.ready` may be a worker of the site around the hall.
  const worker = active ?? installing ?? waiting;
  while (worker && worker.state !== "activated" && worker.state !== "redundant")
    await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
  const applicationServerKey = bytesOf(publicKey);
  const old = await pushManager.getSubscription();
  const isOurs = old && new Uint8Array(old.options.applicationServerKey ?? []).join() === applicationServerKey.join();
  if (isOurs && notifiedPlayer.peek() === client.playerId) return old;
  await old?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
}

/** Gives why it failed, or null. */
async function subscribe(): Promise<string | null> {
  const key = await fetchJson<{ publicKey: string }>("/api/push");
  if (!key.ok) return key.error.message;
  const subscription = await subscriptionFor(key.value.publicKey).catch(() => null);
  if (!subscription) return NO_SERVICE;
  const answer = await client.send("subscribePush", { subscription: subscription.toJSON() });
  if (!answer.ok) {
    return answer.error.code === "INVALID"
      ? "This server does not send to this browser's push service."
      : answer.error.message;
  }
  notifiedPlayer.value = client.playerId;
  return null;
}

/** Call it from a press, or browsers will not ask. Gives why it failed, or null. */
export async function turnNotificationsOn(): Promise<string | null> {
  if ((await Notification.requestPermission()) === "granted") return subscribe();
  return whyNoNotifications() ?? "The browser was not given permission to show notifications.";
}

export async function turnNotificationsOff(): Promise<null> {
  notifiedPlayer.value = "";
  const subscription = await (await registration())?.pushManager.getSubscription();
  if (!subscription) return null;
  // Either is enough to stop them.
  await Promise.allSettled([
    subscription.unsubscribe(),
    client.send("unsubscribePush", { endpoint: subscription.endpoint }),
  ]);
  return null;
}

/** Takes down a room's notification, now that its player is there. */
export async function dismissNotification(roomId: string): Promise<void> {
  for (const shown of (await (await registration())?.getNotifications({ tag: roomId })) ?? []) shown.close();
}

async function registration(): Promise<ServiceWorkerRegistration | undefined> {
  if (whyNoNotifications()) return undefined;
  const nearest = await navigator.serviceWorker.getRegistration().catch(() => undefined);
  return nearest?.scope === `${HALL_URL}/` ? nearest : undefined;
}

// A browser may change its subscription at any time, and one that has changed its player must hear no more of the last.
// A new token is a new device, and the old one's subscription has ended.
let checkedToken: string | undefined;
client.on("welcome", ({ playerId, token }) => {
  if (token === checkedToken) return;
  checkedToken = token;
  const notified = notifiedPlayer.peek();
  if (notified === "" || whyNoNotifications()) return;
  if (notified === playerId && Notification.permission === "granted") void subscribe();
  else if (!isTabPlayer()) void turnNotificationsOff();
});
