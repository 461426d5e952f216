import type { Sanctions, Sanction } from "#shared/engine/protocol/admin.js";
import type { Guest } from "#shared/engine/room/record.js";
import { refuse, type Refusal, type Outcome } from "#shared/engine/core/outcome.js";
import type { NamedPlayer } from "#shared/engine/protocol/moderation.js";
import { ERASED_NAME } from "#shared/engine/protocol/accounts.js";
import type { Settings } from "#server/platform/settings.js";
import { Documents } from "#server/platform/store/documents.js";
import type { Store } from "#server/platform/store/store.js";
import type { Hooks } from "#server/core/jobs/hooks.js";
import { DAY_MS, LONGEST_MATCH_MS } from "#server/platform/clock.js";
import type { Job } from "#server/core/jobs/jobs.js";
import { randomText } from "#server/platform/ids.js";
import { FIRST_DEVICE, type Tokens, devicesOf, fingerprint } from "./devices.js";
import { ErasedPlayers } from "./erased-players.js";
import { guestName } from "./guest-name.js";
import { asPlayer } from "./host-users.js";
import type { IncomingHttpHeaders } from "node:http";

export const KEYS_KEPT = 32;
export const PLAYER_NOT_FOUND = refuse("PLAYER_NOT_FOUND", "There is no such player.");
export const SIGNED_OUT = refuse("BAD_TOKEN", "This device has been signed out.");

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

export interface StoredPassword {
  /** The parameters of scrypt. */
  cost: { N: number; r: number; p: number };
  salt: string;
  hash: string;
}

export interface Account {
  username: string;
  /** Null once the host has reset it. */
  password: StoredPassword | null;
  /** Null once the code has been used. */
  recoveryHash: string | null;
}

export interface Player extends Tokens {
  name: string;
  account?: Account;
  sanctions?: Sanctions;
  /** The attempt to register that may still go through. See `Usernames`. */
  attempt?: string;
  /** To the nearest day. */
  seenAt: number;
  /** Whether they have anything to come back to: a finished match, a chosen name or a saved loadout. */
  isRegular: boolean;
  /** By game. */
  skills: Record<string, Skill>;
  /** The latest matches that are counted in `skills`. */
  ratedRooms: string[];
  /** When a moderator last took their ratings back. A match that had ended by then is never added to `skills`. */
  takenBackAt?: number;
  /** The latest commands that changed this record. */
  commandKeys: string[];
}

export interface Identity extends Guest {
  token: string;
  deviceId: string;
}

/** The keys with one more, or null if that one is among them: the command has been applied. */
export function withCommandKey(keys: string[], key: string | null): string[] | null {
  if (key === null) return keys;
  return keys.includes(key) ? null : [...keys, key].slice(-KEYS_KEPT);
}

/** A player as others see them. */
export function shownAs(playerId: string, { name, account }: Pick<Player, "name" | "account">): Guest {
  return account?.username === name ? { playerId, name, registered: true } : { playerId, name };
}

function newPlayer(name: string, tokenHash: string, seenAt: number): Player {
  return { name, tokenHash, seenAt, isRegular: false, skills: {}, ratedRooms: [], commandKeys: [] };
}

export function inForce(sanction: Sanction | undefined, now: number): Sanction | undefined {
  return (sanction?.until ?? Infinity) > now ? sanction : undefined;
}

/** The refusal for someone who is banned or muted, or null. */
export function refuseIfSanctioned(player: Player | null, kind: keyof Sanctions, now: number): Refusal | null {
  const sanction = inForce(player?.sanctions?.[kind], now);
  if (!sanction) return null;
  const { reason, until } = sanction;
  const end = until === null ? "" : ` until ${new Date(until).toISOString().slice(0, 16).replace("T", " ")} UTC`;
  const [code, what] = kind === "ban" ? ["BANNED", "banned from this server"] : ["MUTED", "muted"];
  return refuse(code, `You are ${what}${end}. The reason: ${reason}`);
}

export function isSignedIn(player: Player | null, deviceId: string): player is Player {
  return player !== null && devicesOf(player).some((device) => device.deviceId === deviceId);
}

interface PlayerContext {
  store: Store;
  settings: Settings;
  hooks: Hooks;
}

/** Guests, or a host's own users: who they are, and how to know them again. */
export class Players {
  /** How long a regular's records last after their last visit. */
  readonly lifetimeMs: number;
  /** How long any record of a player can last without a visit: the end of a slow match renews it. */
  readonly longestAbsenceMs: number;
  /** By name: what is kept about a player, for their own eyes. */
  readonly downloads = new Map<string, (playerId: string) => Promise<unknown>>();
  readonly erased: ErasedPlayers;
  readonly #context: PlayerContext;
  readonly #players: Documents<Player>;
  readonly #renewals: ((playerId: string, player: Player) => Promise<unknown>)[] = [];

  constructor(context: PlayerContext) {
    const { records } = context.store;
    const { guestDays, playerDays, replayDays } = context.settings;
    this.#context = context;
    this.lifetimeMs = playerDays * DAY_MS;
    this.longestAbsenceMs = this.lifetimeMs + LONGEST_MATCH_MS;
    const exists = async (playerId: string): Promise<boolean> => (await this.get(playerId)) !== null;
    this.erased = new ErasedPlayers(records, this.longestAbsenceMs + replayDays * DAY_MS, exists);
    this.#players = new Documents(records, "player", ({ isRegular }) =>
      isRegular ? this.lifetimeMs : guestDays * DAY_MS,
    );
  }

  /**
   * A further record for each player, under their id, that each visit renews. By default it lasts as long as they do.
   * It is in their download, and is erased with them.
   */
  recordsOfKind<Value extends object>(kind: string, lifetimeMs = this.lifetimeMs): Documents<Value> {
    const documents = new Documents<Value>(this.#context.store.records, kind, () => lifetimeMs);
    this.onVisit((playerId) => documents.update(playerId, (value) => value && structuredClone(value)));
    return this.adopt(documents);
  }

  /** Has records that are kept under a player's id shown in their download, and erased with them. */
  adopt<Value>(documents: Documents<Value>): Documents<Value> {
    this.downloads.set(documents.kind, (playerId) => documents.get(playerId));
    this.onErased(`records.${documents.kind}`, (playerId) => documents.remove(playerId));
    return documents;
  }

  /** It runs once the player's own record has gone, and not if they exist after all. */
  onErased(name: string, erase: Job): void {
    this.#context.hooks.on("erased", name, async (id) => ((await this.erased.has(id)) ? erase(id) : null));
  }

  /** For what must be renewed while a player keeps coming. */
  onVisit(renew: (playerId: string, player: Player) => Promise<unknown>): void {
    this.#renewals.push(renew);
  }

  async welcomeGuest(name = guestName()): Promise<Identity> {
    const token = randomText(32);
    const { playerId, tokenHash } = fingerprint(token);
    await this.#players.setOnce(playerId, newPlayer(name, tokenHash, this.#context.store.now()));
    return { playerId, token, name, deviceId: FIRST_DEVICE };
  }

  /** Whom the host's `authenticate` takes this for, or null. The host is the authority on their name too. */
  async welcomeHostUser(auth: Record<string, unknown>, headers: IncomingHttpHeaders = {}): Promise<Identity | null> {
    const user = await this.#context.settings.authenticate?.(auth, { headers });
    if (!user) return null;
    const { playerId, name } = asPlayer(user);
    const player = await this.#players.update(playerId, (known) =>
      known?.name === name ? known : { ...(known ?? newPlayer(name, "", this.#context.store.now())), name },
    );
    await this.noteVisit(playerId, player, FIRST_DEVICE);
    return { playerId, token: typeof auth.token === "string" ? auth.token : "", name, deviceId: FIRST_DEVICE };
  }

  /** Makes a player of one of the host's users who may not have come yet. */
  introduce({ playerId, name }: Guest): Promise<Player> {
    return this.#players.setOnce(playerId, newPlayer(name, "", this.#context.store.now()));
  }

  /** Null for a token that is not known. */
  async recognise(token: string): Promise<Identity | null> {
    if (this.#context.settings.authenticate) return this.welcomeHostUser({ token });
    const { playerId, tokenHash } = fingerprint(token);
    const player = await this.#players.get(playerId);
    const device = player && devicesOf(player).find((one) => one.tokenHash === tokenHash);
    if (!player || !device) return null;
    await this.noteVisit(playerId, player, device.deviceId);
    return { ...shownAs(playerId, player), token, deviceId: device.deviceId };
  }

  get(playerId: string): Promise<Player | null> {
    return this.#players.get(playerId);
  }

  /** Null for someone who is banned, as for someone who is gone. Whatever shows or seats a player asks here. */
  async inGoodStanding(playerId: string): Promise<Player | null> {
    const player = await this.get(playerId);
    return inForce(player?.sanctions?.ban, this.#context.store.now()) ? null : player;
  }

  async refuseIf(kind: keyof Sanctions, playerId: string): Promise<Refusal | null> {
    return refuseIfSanctioned(await this.get(playerId), kind, this.#context.store.now());
  }

  /** Lists keep ids, and get names as they are read, so that they hold no name of anyone who is erased. */
  async named(playerId: string): Promise<NamedPlayer> {
    return { playerId, name: (await this.get(playerId))?.name ?? ERASED_NAME };
  }

  /** For a change that the player's connections must hear of: to their name, or to who may act as them. */
  changeAndTell(playerId: string, change: (player: Player) => Player): Promise<Player | null> {
    return this.#context.hooks.after("playerChanged", playerId, () => this.change(playerId, change));
  }

  /** Changes a player who still exists. */
  change(playerId: string, change: (player: Player) => Player): Promise<Player | null> {
    return this.#players.update(playerId, (player) => player && change(player));
  }

  async makeRegular(playerId: string): Promise<void> {
    await this.change(playerId, (player) => (player.isRegular ? player : { ...player, isRegular: true }));
  }

  /** Whether this command has been applied, by `spendKeys` or by a change to the player's record. */
  async hasSpent(playerId: string, key: string | null): Promise<boolean> {
    return key !== null && (await this.get(playerId))?.commandKeys.includes(key) === true;
  }

  /** Notes commands that must do nothing if they come again. */
  async spendKeys(playerId: string, keys: string[]): Promise<void> {
    if (keys.length === 0) return;
    await this.change(playerId, (player) => ({
      ...player,
      commandKeys: keys.reduce((kept, key) => withCommandKey(kept, key) ?? kept, player.commandKeys),
    }));
  }

  /** For a command that is safe to repeat, but of which a late copy must not undo what has happened since. */
  async once(
    { playerId, key }: { playerId: string; key: string | null },
    act: () => Promise<Outcome>,
  ): Promise<Outcome> {
    if (await this.hasSpent(playerId, key)) return { ok: true };
    const outcome = await act();
    if (outcome.ok && key !== null) await this.spendKeys(playerId, [key]);
    return outcome.ok ? { ok: true } : outcome;
  }

  /** Safe to repeat and to interrupt. False, with nothing done, if there never was such a player. */
  async erase(playerId: string): Promise<boolean> {
    if (!(await this.get(playerId)) && !(await this.erased.has(playerId))) return false;
    const remove = (): Promise<void> => this.erased.note(playerId).then(() => this.#players.remove(playerId));
    await this.#context.hooks.after("erased", playerId, remove);
    return true;
  }

  /** Renews what is kept of a player, once a day for each device. */
  async noteVisit(playerId: string, player: Player, deviceId: string): Promise<void> {
    const seenAt = Math.min(
      player.seenAt,
      player.devices?.find((one) => one.deviceId === deviceId)?.seenAt ?? Infinity,
    );
    // A store that can be read and not written, being full, must still let its players in.
    if (this.#context.store.now() - seenAt > DAY_MS)
      await this.#renew(playerId, player, deviceId).catch(() => undefined);
  }

  async #renew(playerId: string, known: Player, deviceId: string): Promise<void> {
    await Promise.all(this.#renewals.map((renew) => renew(playerId, known)));
    const seenAt = this.#context.store.now();
    await this.change(playerId, (player) => {
      const devices = player.devices?.map((one) => (one.deviceId === deviceId ? { ...one, seenAt } : one));
      return { ...player, seenAt, devices };
    });
  }
}
