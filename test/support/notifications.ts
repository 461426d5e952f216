import type { Page } from "playwright-core";
import { eventually } from "./server.js";

/** Chromium would sign up with Google. This has it sign up with the test's own service instead. */
export function subscribeTo(subscription: { endpoint: string }) {
  return (page: Page) =>
    page.context().addInitScript(`if (window.PushManager) {
      const made = () => ({ endpoint: "${subscription.endpoint}", toJSON: () => (${JSON.stringify(subscription)}),
        options: {}, unsubscribe: async () => localStorage.removeItem("subscribed") });
      PushManager.prototype.subscribe = async () => (localStorage.setItem("subscribed", "yes"), made());
      PushManager.prototype.getSubscription = async () => (localStorage.getItem("subscribed") ? made() : null);
    }`);
}

/** Hands a message to the site's service worker as a push service would, and gives what the browser then shows. */
export async function deliver(page: Page, origin: string, notice: object): Promise<any[]> {
  const devTools = await page.context().newCDPSession(page);
  const registered = new Promise<string>((resolve) =>
    devTools.on(
      "ServiceWorker.workerRegistrationUpdated",
      ({ registrations: [one] }) => one && resolve(one.registrationId),
    ),
  );
  await devTools.send("ServiceWorker.enable");
  const [worker] = page.context().serviceWorkers();
  const registrationId = await registered;
  // Asking for the notifications while one is being shown can make Chromium forget it.
  await worker!.evaluate(`void (self.hasShown = new Promise((resolve) => {
    const show = registration.showNotification.bind(registration);
    registration.showNotification = (...details) => show(...details).then(resolve);
  }))`);
  await devTools.send("ServiceWorker.deliverPushMessage", { origin, registrationId, data: JSON.stringify(notice) });
  await worker!.evaluate("hasShown");
  const shown =
    "registration.getNotifications().then((all) => all.map(({ title, body, data }) => ({ title, body, data })))";
  return eventually(async () =>
    (await worker!.evaluate<any[]>(shown)).length > 0 ? worker!.evaluate<any[]>(shown) : null,
  );
}
