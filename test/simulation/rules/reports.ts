import { ADMIN_TOKEN } from "../fleet.js";
import { type History, isSame } from "../history.js";
import type { FeatureRules } from "./features.js";

export function reportRules(history: History): FeatureRules {
  const { asks, expect } = history;
  /** As each was filed. */
  const filed = new Map<string, any>();
  const isErased = ({ playerId }: any) => history.facts.has(`may be erased ${playerId}`);

  function made({ id, by, about, reason, roomId, messages }: any) {
    const ask = asks.of(by.playerId, "reportPlayer").find(({ payload }) => payload.reason === reason);
    const isAsAsked = ask?.payload.playerId === about.playerId && (ask!.payload.roomId ?? null) === roomId;
    expect(isAsAsked && by.playerId !== about.playerId, "A report is filed as asked", id, reason);
    expect(history.isWithinRate(`reports ${by.playerId}`, 10 / 60, 10), "Nobody floods the moderators", by.playerId);
    // What is said openly in a finished room may be carried to its rematch as a whisper.
    const mayHear = ({ text, hearers = history.whispers.get(text) }: any) => hearers?.includes(by.playerId) ?? true;
    const fits = (log: any[] = []) => {
      const last = log.findLast(
        (one) => one.playerId === about.playerId && mayHear(one) && one.id === (ask?.payload.messageId ?? one.id),
      );
      return last?.text === messages.at(-1)?.text;
    };
    const isEvidence = isErased(about) || history.since(`chat:${roomId}`, ask?.sentAt ?? 0).some(fits);
    expect(isEvidence && messages.every(mayHear), "A report's evidence is what its sender could hear", reason);
  }

  return {
    stored: {
      report(id, before, after) {
        if (after && !filed.has(id)) made(after);
        if (after && !filed.has(id)) filed.set(id, after);
        expect(before !== false || !after, "A closed report stays closed", id);
        if (before && !after)
          expect(
            asks.isOpen("admin", "DELETE /reports/:id", (asked) => asked.id === id),
            "No report vanishes",
            id,
          );
      },
    },
    accepted: { "DELETE /reports/:id": ({ payload }) => !history.read(`report:${payload.id}`) },
    async survey(get) {
      for (const { id, by, about, messages } of (await get("/admin/reports?limit=100", ADMIN_TOKEN))?.reports ?? []) {
        const isGone = ({ playerId }: any) => history.longHeld(`erased ${playerId}`, 70_000);
        const textsOf = (some: any[]) =>
          some.filter((one) => one.playerId === about.playerId || !isErased(one)).map(({ text }) => text);
        const isHidden = [by, about, ...messages].every((one) => !isGone(one) || one.name === "Former player");
        const isRight =
          isSame(textsOf(messages), textsOf(filed.get(id).messages)) &&
          messages.every((one: any) => one.playerId === about.playerId || !isGone(one));
        expect(isHidden && isRight, "A report outlives an account, with no name and only the words reported", id);
      }
    },
  };
}
