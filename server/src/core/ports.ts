import type { ModeratorNote } from "#shared/engine/protocol/moderation.js";
import { type Outcome, type Refusal, refuse } from "#shared/engine/core/outcome.js";
import type { ChatMessage } from "#shared/engine/protocol/messages.js";
import type { Viewer } from "./rooms/viewer.js";
import type { Player, Identity } from "./players/players.js";
import type { CachedRoom } from "./rooms/cached-room.js";
import type { IncomingHttpHeaders } from "node:http";

/** Someone who wants in. */
export interface Visitor {
  address: string;
  /** What the handshake said. */
  auth: Record<string, unknown>;
  headers?: IncomingHttpHeaders;
}

export interface AuditEntry {
  /** Null for whoever holds `ADMIN_TOKEN`. */
  moderatorId: string | null;
  action: string;
  playerId: string | null;
  detail: string;
}

/** `audit` is what the log should say in the end. The rest is the answer. */
export type Audited = Outcome<{ audit?: Partial<AuditEntry> }>;

/** Where features meet: one `offers` a member, and any other asks it through `core.ports`. */
export interface Ports {
  hasBlocked(playerId: string, otherId: string): Promise<boolean>;
  /** Whose chat a connection does not get. */
  blockedBy(viewer: Viewer): string[];
  ratingOf(player: Player, game: string): number;
  /** Who has registered this name, or one that looks like it. */
  nameOwner(name: string): Promise<string | null>;
  signIn(visitor: Visitor): Promise<Outcome<Identity>>;
  /** With `hearerId`, without what the game kept from that player. */
  chatIn(roomId: string, hearerId?: string): Promise<ChatMessage[]>;
  /** Carries a finished match's conversation on to the group's next room. */
  copyChat(roomId: string, nextRoomId: string): Promise<void>;
  /** The other room that hears what is said in this one. */
  chatGoesTo(room: CachedRoom): Promise<string | null>;
  /** The letters by which a room can be found. Null if it has none. */
  codeFor(roomId: string): Promise<string | null>;
  /** Null unless the host has stopped new matches. */
  refuseNewMatch(): Refusal | null;
  refuseGuest(visitor: Visitor): Promise<Refusal | null>;
  /** With asterisks in place of the words that the host does not want. */
  censor(text: string): string;
  /** Whose token this is. `moderatorId` is null for the host's. */
  authorise(token: string | undefined, address: string): Promise<Outcome<{ moderatorId: string | null }>>;
  isModerator(playerId: string): Promise<boolean>;
  /** Tells players what a moderator has done, now or when they come. It takes the place of a note on the same topic. */
  leaveNote(playerIds: string[], topic: string, note: Omit<ModeratorNote, "noteId" | "at">): Promise<void>;
  /** Notes an action before it is done. */
  audit(entry: AuditEntry, act: () => Promise<Audited>): Promise<Audited>;
}

/** What holds while no feature offers more. */
export function defaultPorts(): Ports {
  return {
    hasBlocked: async () => false,
    blockedBy: () => [],
    ratingOf: () => 0,
    nameOwner: async () => null,
    signIn: async () => refuse("BAD_LOGIN", "This server has no accounts."),
    chatIn: async () => [],
    copyChat: async () => undefined,
    chatGoesTo: async () => null,
    codeFor: async () => null,
    refuseNewMatch: () => null,
    refuseGuest: async () => null,
    censor: (text) => text,
    authorise: async () => refuse("FORBIDDEN", "This server has no moderators."),
    isModerator: async () => false,
    leaveNote: async () => undefined,
    audit: (_entry, act) => act(),
  };
}

/** False keeps two players out of each other's rooms. */
export async function mayMeet(ports: Ports, playerId: string, otherId: string): Promise<boolean> {
  return !(await Promise.all([ports.hasBlocked(playerId, otherId), ports.hasBlocked(otherId, playerId)])).includes(
    true,
  );
}
