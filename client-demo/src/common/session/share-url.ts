import { signal } from "@preact/signals";
import type { ServerInfo } from "#sdk/index.js";
import { fetchJson } from "./fetched.js";
import { HALL_URL } from "#client/design/base-path.js";

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\]|0\.0\.0\.0)$/;
const base = signal(HALL_URL);
let asked = false;

async function askServer(): Promise<void> {
  const answer = await fetchJson<ServerInfo>("/api/server");
  asked = answer.ok;
  if (!answer.ok) return;
  const { publicUrl, lanUrl } = answer.value;
  const own = new URL(HALL_URL);
  if (lanUrl && LOOPBACK.test(own.hostname)) own.hostname = new URL(lanUrl).hostname;
  base.value = (publicUrl ?? own.href).replace(/\/$/, "");
}

/** A page's address as it works from someone else's device. A component that asks is drawn again once that is known. */
export function shareUrl(path: string): string {
  if (!asked) {
    asked = true;
    void askServer();
  }
  return base.value + path;
}
