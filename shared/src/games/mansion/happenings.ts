import type { Happenings, MansionEvent } from "./board.js";

export function happened(events: MansionEvent[]): { ok: true } & Happenings {
  return { ok: true, events, message: events.map((event) => event.message).join(" ") };
}
