import type { Ask } from "../asks.js";
import { type History, isSame } from "../history.js";
import type { FeatureRules } from "./features.js";

export function blockRules(history: History): FeatureRules {
  const { asks, expect } = history;
  const during = ({ playerId, sentAt }: Ask): string[][] =>
    history.since(`blocks:${playerId}`, sentAt).map((list) => list?.playerIds ?? []);
  return {
    stored: {
      blocks(id, before, after) {
        if (history.facts.has(`erased ${id}`)) return;
        const [was, is]: string[][] = [before?.playerIds ?? [], after?.playerIds ?? []];
        expect(new Set([id, ...is!]).size === is!.length + 1, "A list of blocks has others, each once", id);
        for (const other of [...was!, ...is!].filter((one) => was!.includes(one) !== is!.includes(one))) {
          const event = is!.includes(other) ? "blockPlayer" : "unblockPlayer";
          const hasCause = asks.spend(id, event, ({ playerId }) => playerId === other);
          expect(hasCause, "A block is set or lifted only on request, and once", id, event, other);
        }
      },
    },
    accepted: {
      blockPlayer: (ask) => during(ask).some((ids) => ids.includes(ask.payload.playerId)),
      unblockPlayer: (ask) => during(ask).some((ids) => !ids.includes(ask.payload.playerId)),
      listBlockedPlayers: (ask, { players }) =>
        during(ask).some((ids) =>
          isSame(
            ids,
            players.map(({ playerId }: any) => playerId),
          ),
        ),
    },
    refused: {
      "unblockPlayer PLAYER_NOT_FOUND": () => false,
      "unblockPlayer TOO_MANY_BLOCKS": () => false,
    },
  };
}
