// Rules that set what was sent against what became of it: a late copy changes nothing, and a limit refuses nobody early.
import type { History } from "../history.js";
import type { Line } from "../network.js";

/** By event and refusal: how many of them it takes at least, from one player, about one player, or in all. */
const LIMITS: Record<string, { from?: number; about?: number; all?: number }> = {
  "challengePlayer TOO_MANY_CHALLENGES": { from: 10, about: 8 },
  "createTournament TOO_MANY_TOURNAMENTS": { all: 10 },
  "reportPlayer SERVER_FULL": { all: 50 },
  "blockPlayer TOO_MANY_BLOCKS": { from: 200 },
};

export function commandRules(history: History) {
  const { world } = history;
  const { expect } = history;
  const seen = new Set<string>();
  const counts = new Map<string, number>();
  const searchesAtCancel = new Map<string, string[]>();
  const cancelled = new Set<string>();

  const tallies = (playerId: string | undefined, event: string, payload: any) => {
    // Entering a tournament counts as making one does.
    const all = event.replace("joinTournament", "createTournament");
    return { from: `${event} from ${playerId}`, about: `${event} about ${payload.playerId}`, all };
  };

  return {
    sent({ playerId }: Line, event: string, payload: any) {
      const { commandId } = payload;
      if (seen.has(playerId + commandId)) return;
      seen.add(playerId + commandId);
      for (const tally of Object.values(tallies(playerId, event, payload)))
        counts.set(tally, (counts.get(tally) ?? 0) + 1);
      if (event === "cancelQuickMatch")
        searchesAtCancel.set(commandId, history.read(`search:${playerId}`)?.commandKeys);
    },

    answered({ playerId }: Line, event: string, payload: any, answer: any, sentAt: number) {
      const { commandId } = payload;
      const limits = LIMITS[`${event} ${answer.error?.code}`];
      const own = Object.entries(tallies(playerId, event, payload));
      if (limits)
        expect(
          own.some(([by, tally]) => counts.get(tally)! > (limits[by as "all"] ?? Infinity)),
          "A limit refuses only those who have reached it",
          playerId,
          commandId,
        );
      const searches = searchesAtCancel.get(commandId) ?? [];
      searchesAtCancel.delete(commandId);
      if (!answer.ok) return;
      // A search that went with its connection meanwhile was not cancelled.
      if (
        world.now - sentAt < 1000 &&
        !history.lines.get(playerId!)!.some(({ closedAt = 0 }) => closedAt > sentAt - 20_000)
      )
        for (const key of searches) cancelled.add(playerId + key);
    },

    written(key: string, beforeText: string | null, afterText: string | null) {
      const playerId = /^search:(.*)/.exec(key)?.[1];
      if (!playerId || history.facts.has(`erased ${playerId}`)) return;
      const [before, after] = [beforeText, afterText].map((text) => JSON.parse(text ?? "{}").value);
      const isBack =
        after?.claim && !before?.claim && after.commandKeys.every((one: string) => cancelled.has(playerId + one));
      const isForgotten = (key: string) => {
        const ask = history.asks.find(playerId, { commandId: /"(.*)"/.exec(key)?.[1] });
        return ask ? history.asks.mayBeForgotten(ask) : history.read(`player:${playerId}`)?.commandKeys.length === 32;
      };
      expect(
        !isBack || after.commandKeys.length === 0 || after.commandKeys.some(isForgotten),
        "A cancelled search stays cancelled",
        playerId,
      );
    },
  };
}
