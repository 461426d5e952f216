import { createHash, randomBytes } from "node:crypto";
import { DAY_MS, type Settings } from "#server/settings.js";
import { Documents } from "#server/store/documents.js";
import type { Records, Store } from "#server/store/store.js";
import { guestName } from "./guest-name.js";
import { asPlayer } from "./host-users.js";

const KEYS_KEPT = 32;

/** What a rating rests on. */
export interface Evidence {
  /** The first few different people played. */
  met: string[];
  /** Matches against someone who had played others, and the first few such opponents. */
  matches: number;
  opponents: string[];
}

export interface Skill {
  mu: number;
  sigma: number;
  games: number;
  evidence?: Evidence;
}

export interface Player {
  name: string;
  tokenHash: string;
  /** To the nearest day. */
  seenAt: number;
  /** Whether they have anything to come back to: a finished match, a chosen name or a saved loadout. */
  isRegular: boolean;
  /** By game. */
  skills: Record<string, Skill>;
  /** The latest matches that are counted in `skills`. */
  ratedRooms: string[];
  /** The latest commands that changed this record. */
  commandKeys: string[];
}

export interface Identity {
  playerId: string;
  token: string;
  name: string;
}

/** The keys with one more, or null if that one is among them: the command has been applied. */
export function withCommandKey(keys: string[], key: string | null): string[] | null {
  if (key === null) return keys;
  return keys.includes(key) ? null : [...keys, key].slice(-KEYS_KEPT);
}

/** The id is a one-way image of the token, so the token finds its player and is never stored. */
function fingerprint(token: string): { playerId: string; tokenHash: string } {
  const tokenHash = createHash("sha256").update(token).digest("hex");
  return { playerId: createHash("sha256").update(tokenHash).digest("hex").slice(0, 20), tokenHash };
}

function newPlayer(name: string, tokenHash: string, seenAt: number): Player {
  return { name, tokenHash, seenAt, isRegular: false, skills: {}, ratedRooms: [], commandKeys: [] };
}

/** Guests, or a host's own users: who they are, and how to know them again. */
export class Players {
  /** How long a regular's records last after their last visit. */
  readonly lifetimeMs: number;
  readonly #records: Records;
  readonly #now: () => number;
  readonly #authenticate: Settings["authenticate"];
  readonly #players: Documents<Player>;
  readonly #renewals: ((playerId: string) => Promise<unknown>)[] = [];

  constructor({ records, now }: Store, { guestDays, playerDays, authenticate }: Settings) {
    this.#authenticate = authenticate;
    this.lifetimeMs = playerDays * DAY_MS;
    this.#records = records;
    this.#now = now;
    this.#players = new Documents(records, "player", ({ isRegular }) =>
      isRegular ? this.lifetimeMs : guestDays * DAY_MS,
    );
  }

  /** A further record for each player, under their id, that each visit renews. By default it lasts as long as they do. */
  recordsOfKind<Value extends object>(kind: string, lifetimeMs = this.lifetimeMs): Documents<Value> {
    const documents = new Documents<Value>(this.#records, kind, () => lifetimeMs);
    this.#renewals.push((playerId) => documents.update(playerId, (value) => value && structuredClone(value)));
    return documents;
  }

  async welcomeGuest(name = guestName()): Promise<Identity> {
    const token = randomBytes(32).toString("base64url");
    const { playerId, tokenHash } = fingerprint(token);
    await this.#players.setOnce(playerId, newPlayer(name, tokenHash, this.#now()));
    return { playerId, token, name };
  }

  /** Whom the host's `authenticate` takes this for, or null. The host is the authority on their name too. */
  async welcomeHostUser(auth: Record<string, unknown>): Promise<Identity | null> {
    const user = await this.#authenticate?.(auth);
    if (!user) return null;
    const { playerId, name } = asPlayer(user);
    const player = await this.#players.update(playerId, (known) =>
      known?.name === name ? known : { ...(known ?? newPlayer(name, "", this.#now())), name },
    );
    await this.#noteVisit(playerId, player);
    return { playerId, token: typeof auth.token === "string" ? auth.token : "", name };
  }

  /** Null for a token that is not known. */
  async recognise(token: string): Promise<Identity | null> {
    if (this.#authenticate) return this.welcomeHostUser({ token });
    const { playerId, tokenHash } = fingerprint(token);
    const player = await this.#players.get(playerId);
    if (player?.tokenHash !== tokenHash) return null;
    await this.#noteVisit(playerId, player);
    return { playerId, token, name: player.name };
  }

  get(playerId: string): Promise<Player | null> {
    return this.#players.get(playerId);
  }

  /** Changes a player who still exists. */
  change(playerId: string, change: (player: Player) => Player): Promise<Player | null> {
    return this.#players.update(playerId, (player) => player && change(player));
  }

  async makeRegular(playerId: string): Promise<void> {
    await this.change(playerId, (player) => (player.isRegular ? player : { ...player, isRegular: true }));
  }

  /** Notes commands that must do nothing if they come again. */
  async spendKeys(playerId: string, keys: string[]): Promise<void> {
    if (keys.length === 0) return;
    await this.change(playerId, (player) => ({
      ...player,
      commandKeys: keys.reduce((kept, key) => withCommandKey(kept, key) ?? kept, player.commandKeys),
    }));
  }

  /** Gives the name that the player now has, which is a later one if this command is an old one come again. */
  async rename(playerId: string, name: string, key: string | null): Promise<string> {
    const renamed = await this.change(playerId, (player) => {
      const commandKeys = withCommandKey(player.commandKeys, key);
      return commandKeys ? { ...player, name, isRegular: true, commandKeys } : player;
    });
    return renamed?.name ?? name;
  }

  async #noteVisit(playerId: string, player: Player): Promise<void> {
    // A store that can be read and not written, being full, must still let its players in.
    if (this.#now() - player.seenAt > DAY_MS) await this.#renew(playerId).catch(() => undefined);
  }

  async #renew(playerId: string): Promise<void> {
    await Promise.all(this.#renewals.map((renew) => renew(playerId)));
    await this.change(playerId, (player) => ({ ...player, seenAt: this.#now() }));
  }
}
