function isAppleMobile(): boolean {
  // An iPad calls itself a Mac.
  return (
    /iPhone|iPad|iPod/.test(navigator.userAgent) || (/Mac/.test(navigator.userAgent) && navigator.maxTouchPoints > 1)
  );
}

/** Why this browser cannot be sent notifications, in words for its player. Null if it can. */
export function whyNoNotifications(): string | null {
  if (!isSecureContext) return "Browsers allow notifications only over HTTPS, and this site is on plain HTTP.";
  if (!("serviceWorker" in navigator && "PushManager" in window && "Notification" in window)) {
    return isAppleMobile()
      ? "An iPhone or iPad allows notifications only from the Home Screen. Choose Share, then Add to Home Screen, and open Duskhall from there."
      : "This browser cannot get notifications. A private window often cannot.";
  }
  if (Notification.permission === "denied") {
    return "Notifications are blocked for this site. Allow them in the browser's site settings, and reload.";
  }
  return null;
}
