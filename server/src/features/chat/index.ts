import { refuse, type Refusal, type Outcome } from "#shared/engine/core/outcome.js";
import type { Guest } from "#shared/engine/room/record.js";
import { distinctName } from "#shared/engine/room/distinct-names.js";
import type { ChatMessage } from "#shared/engine/protocol/messages.js";
import { REMOVED } from "#shared/engine/room/hosting.js";
import { seatOf } from "#shared/engine/protocol/state.js";
import { DAY_MS, LONGEST_MATCH_MS } from "#server/platform/clock.js";
import { defineFeature } from "#server/core/feature.js";
import { Documents } from "#server/platform/store/documents.js";
import type { Session } from "#server/core/players/session.js";
import { sizeOf } from "#server/core/budgets/budgets.js";
import { type CachedRoom, ROOM_NOT_FOUND } from "#server/core/rooms/cached-room.js";
import type { Audience } from "#server/core/rooms/audience.js";
import { type Viewer, Notice } from "#server/core/rooms/viewer.js";
import { shortHash, newId } from "#server/platform/ids.js";

const MESSAGES_KEPT = 100;
/** How many people may share an address and all speak at once. */
const CLASSROOM = 40;
/** Chat is given back to its speakers' budgets as it goes. This only catches what a crash left behind. */
const COUNTED_FOR_MS = 30 * DAY_MS;
const SILENCED = refuse("SILENCED", "The game does not let you speak just now.");
const OVERHEARD = refuse("STALE_TURN", "More people hear you now, so that was not sent. Send it again if they may.");
const CHAT_OFF = refuse("CHAT_OFF", "The host has turned chat off.");
const NO_SPACE = refuse(
  "SERVER_FULL",
  "This server has no more space for chat from you or your address. It comes back as rooms end.",
);

/** A message that the game let only some hear has the ids of those players. It stays theirs after the match too. */
type Said = ChatMessage & { hearers?: string[] };

/** New messages, with the room's version when they were said. */
interface ChatNews {
  chat?: Said[];
  version?: number;
}

/** What a player may have of these messages. */
function heardBy(playerId: string, messages: Said[]): ChatMessage[] {
  return messages.flatMap(({ hearers, ...message }) =>
    !hearers ? message : hearers.includes(playerId) ? { ...message, private: true } : [],
  );
}

/** A player speaks under the name of their seat. No two people in one chat have names that look alike. */
function nameInChat(speaker: Guest, seats: Guest[], earlier: Guest[]): string {
  return distinctName(seats.find(({ playerId }) => playerId === speaker.playerId) ?? speaker, [...seats, ...earlier]);
}

function speakersOf(messages: ChatMessage[]): string[] {
  return [...new Set(messages.map(({ playerId }) => playerId))];
}

/** Room chat. It is no part of the room's state, since it has two audiences and would cost a version a message. */
export const chat = defineFeature(
  "chat",
  ({ store, settings, limits, budgets, space, players, rooms, ports, inBackground }) => {
    const logs = new Documents<Said[]>(store.records, "chat", () => LONGEST_MATCH_MS);
    const each = settings.chatMessagesPerMinute;
    const burst = Math.max(CLASSROOM, 2 * each);
    const rates = {
      address: limits.rate("chat-address", "chat messages from your address", CLASSROOM * each, 5 * burst),
      // Well under the room's, so that one address cannot silence the others.
      addressInRoom: limits.rate("chat-address-room", "chat messages from your address in this room", 2 * each, burst),
      room: limits.rate("chat-room", "chat messages in this room", 6 * each, 2 * burst),
    };

    /** A crowd of spectators never silences those who have a seat. */
    async function refuseSpeaker({ playerId, address, audiences }: Session, roomId: string): Promise<Refusal | null> {
      const refusal =
        limits.spend("chat", playerId) ?? (settings.chatEnabled ? await players.refuseIf("mute", playerId) : CHAT_OFF);
      if (refusal) return refusal;
      const isSeated = audiences.get(roomId)?.playerIds().includes(playerId);
      const inRoom = isSeated
        ? null
        : ((await rates.addressInRoom.spend(`${roomId} ${address}`)) ?? (await rates.room.spend(roomId)));
      return inRoom ?? rates.address.spend(address);
    }

    /** Changes a room's chat. A message counts against whoever said it, for as long as the room keeps it. */
    async function update(roomId: string, change: (log: Said[]) => Said[], given: Said[] = []): Promise<Said[]> {
      let before: Said[] = [];
      const count = (playerId: string, log?: Said[]): Promise<void> => {
        const bytesIn = (said: Said[] | null): number =>
          (said ?? []).reduce((sum, one) => sum + (one.playerId === playerId ? sizeOf(one) : 0), 0);
        const measure = (): Promise<number> => logs.get(roomId).then(bytesIn);
        return budgets.count(
          "chat",
          playerId,
          `${roomId} ${playerId}`,
          COUNTED_FOR_MS,
          log ? bytesIn(log) : null,
          measure,
        );
      };
      const writing = logs.update(roomId, (log) => {
        const next = change((before = log ?? []));
        return next.length > 0 ? next : null;
      });
      writing.catch(() => speakersOf(given).map((playerId) => count(playerId)));
      const after = (await writing) ?? [];
      const changed = [
        ...before.filter((one) => !after.includes(one)),
        ...after.filter((one) => !before.includes(one)),
      ];
      await Promise.all(speakersOf([...changed, ...given]).map((playerId) => count(playerId, after)));
      return after;
    }

    /** Stores those that are new, and sends all as they were first stored. */
    async function add({ id: roomId, stored }: CachedRoom, messages: Said[]): Promise<void> {
      const seats = Object.values(stored?.record.state.seats ?? {});
      const log = await update(
        roomId,
        (earlier) => {
          const added = messages.filter(({ id }) => !earlier.some((other) => other.id === id));
          const named = added.map((message) => ({ ...message, name: nameInChat(message, seats, earlier) }));
          return added.length === 0
            ? earlier
            : [...earlier, ...named].sort((one, other) => one.at - other.at).slice(-MESSAGES_KEPT);
        },
        messages,
      );
      const chat = log.filter(({ id }) => messages.some((other) => other.id === id));
      await rooms.announce(roomId, { chat, version: stored?.version } satisfies ChatNews);
    }

    async function sayIn(
      room: CachedRoom,
      message: Omit<ChatMessage, "spectator">,
      writtenIn = Infinity,
    ): Promise<Outcome> {
      const record = (await room.refresh())?.record;
      if (!record) return ROOM_NOT_FOUND;
      if (room.isArchived) return refuse("WRONG_PHASE", "This match is long over, and its chat is closed.");
      if (record.secret.removed.includes(message.playerId)) return REMOVED;
      space.throwIfFull();
      if ((await budgets.used("chat", message.playerId)) >= 1) return NO_SPACE;
      const { state, secret } = record;
      const seatId = seatOf(state, message.playerId);
      const heardLast = secret.hearers?.[seatId ?? ""];
      const seatIds = state.phase === "playing" ? heardLast : undefined;
      // A match that is stopped from outside its game still has the hearers of its last turn.
      const widenedIn = heardLast && !seatIds ? Infinity : (secret.widenedIn?.[seatId ?? ""] ?? 0);
      const hasLeft = seatId === null && secret.leavers?.some(({ playerId }) => playerId === message.playerId);
      // Only a seat names a turn, and what that seat wrote may have been a whisper.
      const isStale = hasLeft
        ? writtenIn !== Infinity && Boolean(secret.hearers ?? secret.widenedIn)
        : writtenIn !== state.turn?.number && writtenIn < widenedIn;
      const refusal = seatIds?.length === 0 ? SILENCED : isStale ? OVERHEARD : null;
      if (refusal) return (await logs.get(room.id))?.some(({ id }) => id === message.id) ? { ok: true } : refusal;
      const hearers = seatIds && [message.playerId, ...seatIds.map((id) => state.seats[id]?.playerId as string)];
      await add(room, [{ ...message, spectator: state.phase === "playing" && seatId === null, hearers }]);
      return { ok: true };
    }

    /** Without what erased players said. */
    async function messagesIn(roomId: string): Promise<Said[]> {
      const messages = (await logs.get(roomId)) ?? [];
      const erased = await players.erased.among(messages);
      return messages.filter(({ playerId }) => !erased.has(playerId));
    }

    function deliver(audience: Audience, messages: Said[], viewers: Iterable<Viewer> = audience.viewers): void {
      const { id: roomId, stored } = audience.room;
      const keptFrom = stored?.record.state.phase === "finished" ? [] : audience.playerIds();
      const open = messages.filter(({ spectator }) => !spectator);
      const noticeOf = (some: Said[]): Notice | null =>
        some.length === 0 ? null : Notice.of("chat", { roomId, messages: some });
      const isAnyPrivate = messages.some(({ hearers }) => hearers);
      const [forPlayers, forOthers] = [noticeOf(open), noticeOf(messages)];
      for (const viewer of forOthers ? viewers : []) {
        if (stored?.record.secret.removed.includes(viewer.playerId)) continue;
        const [heard, usual] = keptFrom.includes(viewer.playerId) ? [open, forPlayers] : [messages, forOthers];
        const blocked = ports.blockedBy(viewer);
        const own = (): ChatMessage[] =>
          heardBy(viewer.playerId, heard).filter(({ playerId }) => !blocked.includes(playerId));
        const notice = blocked.length > 0 || isAnyPrivate ? noticeOf(own()) : usual;
        if (notice && audience.viewers.has(viewer)) viewer.notify(notice, false);
      }
    }

    /** Sends what has been said so far: to a newcomer, or at the end of the match to everyone. */
    async function retell(audience: Audience, viewers?: Viewer[]): Promise<void> {
      deliver(audience, await messagesIn(audience.room.id), viewers);
    }

    return {
      events: {
        async chat({ roomId, text, turnNumber }, { session, key }) {
          const refusal = await refuseSpeaker(session, roomId);
          if (refusal) return refusal;
          const message = {
            id: shortHash(key ?? newId(), 16),
            ...session.player,
            text: ports.censor(text),
            at: store.now(),
          };
          const said = await sayIn(rooms.get(roomId), message, turnNumber);
          const otherId = said.ok ? await ports.chatGoesTo(rooms.get(roomId)) : null;
          // A late copy of what was said in private stays where it was.
          const isOpen = (one: Said): boolean => one.id === message.id && !one.hearers;
          if (otherId !== null && (await logs.get(roomId))?.some(isOpen)) await sayIn(rooms.get(otherId), message);
          return said;
        },
      },
      rooms: {
        joined: (audience, viewer) => inBackground(retell(audience, [viewer])),
        changed(audience, before) {
          return before.phase !== "finished" && audience.room.stored?.record.state.result
            ? retell(audience)
            : undefined;
        },
        announced(audience, { chat = [], version = -1 }: ChatNews) {
          // A process that is behind does not know who has sat down, or been removed, since.
          if (version <= (audience.room.stored?.version ?? -1)) deliver(audience, chat);
          else inBackground(audience.room.refresh().then(() => deliver(audience, chat)));
        },
      },
      on: {
        async roomRemoved(roomId) {
          // First, as nothing says who spoke once the chat has gone.
          const speakers = speakersOf((await logs.get(roomId)) ?? []);
          await Promise.all(speakers.map((playerId) => budgets.giveBack("chat", playerId, `${roomId} ${playerId}`)));
          if (speakers.length > 0) await update(roomId, () => []);
        },
      },
      offers: {
        chatIn: async (roomId, hearerId) => {
          const messages = await messagesIn(roomId);
          return hearerId === undefined
            ? messages.map(({ hearers, ...message }) => ({ ...message, ...(hearers && { private: true }) }))
            : heardBy(hearerId, messages);
        },
        async copyChat(roomId, nextRoomId) {
          // What spectators said is no secret any more.
          const open = (await messagesIn(roomId)).flatMap((message) =>
            message.hearers ? [] : { ...message, spectator: false },
          );
          if (open.length > 0) await add(rooms.get(nextRoomId), open);
        },
      },
    };
  },
);
