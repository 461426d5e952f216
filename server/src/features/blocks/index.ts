import { refuse, type Outcome } from "#shared/engine/core/outcome.js";
import { defineFeature } from "#server/core/feature.js";
import type { Viewer } from "#server/core/rooms/viewer.js";
import type { Call } from "#server/core/players/session.js";
import { PLAYER_NOT_FOUND, withCommandKey } from "#server/core/players/players.js";

const MOST_BLOCKED = 200;
const NO_SPACE = refuse(
  "TOO_MANY_BLOCKS",
  `You can block up to ${MOST_BLOCKED} players, space allowing. Unblock one first.`,
);

/** Whom each player has blocked. The other is never told. */
export const blocks = defineFeature("blocks", ({ players, budgets, online, hooks }) => {
  const lists = players.recordsOfKind<{ playerIds: string[]; commandKeys: string[] }>("blocks");
  const blockedBy = async (playerId: string): Promise<string[]> => (await lists.get(playerId))?.playerIds ?? [];
  /** So that passing chat on reads nothing. */
  const ofSessions = new WeakMap<Viewer, string[]>();

  async function set({ playerId, key }: Call, otherId: string, isBlocked: boolean): Promise<Outcome> {
    if (otherId === playerId) return refuse("INVALID", "playerId: must be someone else");
    if (isBlocked && !(await players.get(otherId))) return PLAYER_NOT_FOUND;
    let isFull = false;
    await hooks.after("blocked", `${playerId} ${otherId}`, () =>
      budgets.updateRecord(lists, playerId, (list, mayGrow) => {
        const commandKeys = withCommandKey(list?.commandKeys ?? [], key);
        const others = (list?.playerIds ?? []).filter((one) => one !== otherId);
        isFull = commandKeys !== null && isBlocked && (!mayGrow || others.length >= MOST_BLOCKED);
        if (!commandKeys || isFull || (!list && !isBlocked && key === null)) return list;
        return { playerIds: isBlocked ? [...others, otherId] : others, commandKeys };
      }),
    );
    return isFull ? NO_SPACE : { ok: true };
  }

  return {
    events: {
      blockPlayer: ({ playerId }, call) => set(call, playerId, true),
      unblockPlayer: ({ playerId }, call) => set(call, playerId, false),
      listBlockedPlayers: async (_payload, { playerId }) => ({
        ok: true,
        players: await Promise.all((await blockedBy(playerId)).map((otherId) => players.named(otherId))),
      }),
    },
    feeds: {
      blocks: {
        async refresh(playerId, sessions) {
          const blocked = await blockedBy(playerId);
          for (const session of sessions) ofSessions.set(session, blocked);
        },
      },
    },
    on: {
      async blocked(pair) {
        const [playerId = ""] = pair.split(" ");
        await Promise.all([online.refresh("blocks", playerId), online.tell("blocks", [playerId])]);
      },
    },
    offers: {
      hasBlocked: async (playerId, otherId) => (await blockedBy(playerId)).includes(otherId),
      blockedBy: (viewer) => ofSessions.get(viewer) ?? [],
    },
  };
});
