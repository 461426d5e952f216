import { timingSafeEqual } from "node:crypto";
import { z } from "zod";
import { refuse, type Outcome, type Refusal } from "#shared/engine/core/outcome.js";
import { check } from "#shared/engine/core/check.js";
import { plainLine } from "#shared/engine/core/text.js";
import { playerName } from "#shared/engine/protocol/requests.js";
import { withNote } from "#shared/engine/room/distinct-names.js";
import { plainName } from "#shared/engine/core/names.js";
import type { Settings } from "#server/platform/settings.js";
import { sha256 } from "#server/platform/ids.js";
import { ifAvailable } from "#server/platform/store/trouble.js";
import type { Limits, Rate } from "./limits/limits.js";
import type { Budgets } from "./budgets/budgets.js";
import { type Players, type Identity, withCommandKey, PLAYER_NOT_FOUND } from "./players/players.js";
import type { Ports, Visitor } from "./ports.js";
import { guestName } from "./players/guest-name.js";

const BAD_TOKEN = refuse("BAD_TOKEN", "This server does not know that token. Connect without one to be a new guest.");
const UNKNOWN_USER = refuse("BAD_LOGIN", "This server does not know you. Sign in at the site that runs it.");
const NOT_INVITED = refuse("MEMBERS_ONLY", "This server is for members. To join, you need its invitation code.");
const BAD_NAME = refuse("INVALID", "That name has a word in it that this server does not allow.");
export const NAME_TAKEN = refuse("NAME_TAKEN", "That name, or one that looks like it, belongs to someone else.");

const guest = z.object({ name: z.string().nullish() });

interface AdmissionContext {
  settings: Settings;
  limits: Limits;
  budgets: Budgets;
  players: Players;
  ports: Ports;
}

export function isGiven(value: unknown): boolean {
  return value !== undefined && value !== null && value !== "";
}

export function isSecret(given: unknown, secret: string | undefined): boolean {
  if (typeof given !== "string" || secret === undefined) return false;
  return timingSafeEqual(Buffer.from(sha256(given.trim())), Buffer.from(sha256(secret)));
}

/** A phone begins whatever is typed with a capital. */
function asTyped(code: unknown): string | undefined {
  return typeof code === "string" ? code.toLowerCase() : undefined;
}

/** Who may come in, and under what name. Guests may share a name, but none may have one that someone has registered. */
export class Admission {
  readonly #context: AdmissionContext;
  readonly #guests: Rate;

  constructor(context: AdmissionContext) {
    this.#context = context;
    this.#guests = context.limits.rate("guests", "new guests from your address", context.settings.guestsPerMinute);
  }

  /** The player whom a token or a password brings back, or else a new guest. */
  async identify(visitor: Visitor): Promise<Outcome<Identity>> {
    const { players, ports, settings } = this.#context;
    const { auth } = visitor;
    const admit = async (identity: Identity): Promise<Outcome<Identity>> =>
      (await players.refuseIf("ban", identity.playerId)) ?? { ok: true, ...identity };
    if (settings.authenticate) {
      const identity = await players.welcomeHostUser(auth, visitor.headers);
      return identity ? admit(identity) : UNKNOWN_USER;
    }
    const checked = check(guest, auth, "auth");
    if (!checked.ok) return checked;
    if (isGiven(auth.token)) {
      const identity = typeof auth.token === "string" ? await players.recognise(auth.token) : null;
      return identity ? admit(await this.#withAllowedName(identity)) : BAD_TOKEN;
    }
    return isGiven(auth.username) || isGiven(auth.password)
      ? ports.signIn(visitor)
      : this.#newGuest(checked.value.name ?? "", visitor);
  }

  /** A name is a way to speak, so someone who is muted can give none. */
  async refuseName(playerId: string, name: string): Promise<Refusal | null> {
    return this.#refuseWords(name) ?? this.#context.players.refuseIf("mute", playerId);
  }

  /** Changes the name that is shown, on every connection and in every lobby. A username stays as it is. */
  async rename(playerId: string, name: string, key: string | null): Promise<Outcome<{ name: string }>> {
    if (await this.#isAnothers(name, playerId)) return NAME_TAKEN;
    const player = await this.#context.players.changeAndTell(playerId, (known) => {
      const commandKeys = withCommandKey(known.commandKeys, key);
      return commandKeys ? { ...known, name, isRegular: true, commandKeys } : known;
    });
    return player ? { ok: true, name } : PLAYER_NOT_FOUND;
  }

  async #newGuest(name: string, visitor: Visitor): Promise<Outcome<Identity>> {
    const { players, budgets, ports, settings } = this.#context;
    const { address, auth } = visitor;
    const named = plainName(name) === "" ? null : check(playerName, name, "auth.name");
    if (named?.ok === false) return named;
    const isInvited =
      settings.invitationCode === undefined || isSecret(asTyped(auth.invitationCode), asTyped(settings.invitationCode));
    const refusal =
      (await this.#guests.spend(address)) ??
      (await ports.refuseGuest(visitor)) ??
      (isInvited ? this.#refuseWords(name) : NOT_INVITED) ??
      (await budgets.admitGuest(address));
    return refusal ?? { ok: true, ...(await players.welcomeGuest(await this.#nearest(name, null))) };
  }

  /** A player who comes back may find that their name has been registered since, or is no longer a valid one. */
  async #withAllowedName(identity: Identity): Promise<Identity> {
    const { playerId, registered } = identity;
    // A part of the store that is down must not keep out a player whose own record can be read.
    const name = registered ? identity.name : await this.#nearest(identity.name, playerId).catch(() => identity.name);
    if (name === identity.name) return identity;
    const renamed = this.#context.players.changeAndTell(playerId, (player) =>
      player.name === identity.name ? { ...player, name } : player,
    );
    await ifAvailable(renamed, null);
    return { ...identity, name };
  }

  /** The nearest to a wanted name that a player may have. `playerId` is null for a new guest. */
  async #nearest(wanted: string, playerId: string | null): Promise<string> {
    const name = plainName(wanted) || guestName();
    return (await this.#isAnothers(name, playerId)) ? withNote(name, "guest") : name;
  }

  async #isAnothers(name: string, playerId: string | null): Promise<boolean> {
    return ((await this.#context.ports.nameOwner(name)) ?? playerId) !== playerId;
  }

  #refuseWords(name: string): Refusal | null {
    return this.#context.ports.censor(plainLine(name)) === plainLine(name) ? null : BAD_NAME;
  }
}
