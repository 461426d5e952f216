import { z } from "zod";
import { looksLikeAny, nameKeys } from "#shared/engine/core/names.js";
import { type Outcome, refuse, type Refusal } from "#shared/engine/core/outcome.js";
import { ERASED_NAME } from "#shared/engine/protocol/accounts.js";
import { isBotName } from "#shared/engine/room/distinct-names.js";
import { playerName, password, newPassword, line } from "#shared/engine/protocol/requests.js";
import { check } from "#shared/engine/core/check.js";
import { LONGEST_NAME } from "#shared/engine/protocol/limits.js";
import { keepingDevices, newDevice, withDevice, withDevices } from "#server/core/players/devices.js";
import {
  type Account,
  type Identity,
  type Player,
  shownAs,
  withCommandKey,
  isSignedIn,
  SIGNED_OUT,
  PLAYER_NOT_FOUND,
} from "#server/core/players/players.js";
import type { Core } from "#server/core/core.js";
import type { Rate } from "#server/core/limits/limits.js";
import { TaskQueues } from "#server/platform/task-queue.js";
import type { Session } from "#server/core/players/session.js";
import type { Visitor } from "#server/core/ports.js";
import { isGiven, NAME_TAKEN } from "#server/core/admission.js";
import { randomBuffer } from "#server/platform/ids.js";
import { type KnownPassword, Passwords, hashOfCode, recoveryCodeFor } from "./passwords.js";
import type { Usernames } from "./usernames.js";

/** An account with its name's claim, and as many devices as it may have. */
const ACCOUNT_BYTES = 3072;

const BAD_LOGIN = refuse("BAD_LOGIN", "That username or that password is wrong.");
const BAD_CODE = refuse("BAD_LOGIN", "That username or that recovery code is wrong.");
const WRONG_PASSWORD = refuse("BAD_LOGIN", "That is not your password.");
const NOT_REGISTERED = refuse("NOT_REGISTERED", "A guest has no password.");
const ALREADY_REGISTERED = refuse("ALREADY_REGISTERED", "You have an account already.");
const CODE_REPLACED = refuse("INVALID", "That recovery code has been used or replaced since. Ask for a new one.");
const NO_SPACE = refuse("SERVER_FULL", "This server has no more space for accounts from your address.");

const signingIn = z.object({ username: line(LONGEST_NAME), password, device: playerName.nullish() });
const recovering = signingIn.extend({ password: newPassword, recoveryCode: z.string().max(64) });

type WithCode = Outcome<{ recoveryCode: string }>;

export interface Login {
  username: string;
  /** With a recovery code, the new one. */
  password: string;
  recoveryCode?: string | null;
  /** What to call the device in the player's list. */
  device?: string | null;
}

/** Usernames and passwords: registering, signing in, and getting back in. Each change is one write to the player. */
export class Logins {
  readonly #context: Core;
  readonly #usernames: Usernames;
  readonly #guesses: Record<"address" | "addressAtName" | "name" | "device", Rate>;
  readonly #passwords = new Passwords();
  readonly #queues = new TaskQueues();

  constructor(core: Core, usernames: Usernames) {
    const { limits } = core;
    this.#context = core;
    this.#usernames = usernames;
    this.#guesses = {
      // A whole class can sign in at once.
      address: limits.rate("passwords-from", "passwords from your address", 10, 40),
      addressAtName: limits.rate("passwords-at", "passwords for that name", 1, 10),
      // It takes many addresses to spend this, and it never stops a device that is signed in.
      name: limits.rate("passwords-for", "passwords for that name", 10, 100),
      device: limits.rate("passwords-on", "passwords from this device", 1, 10),
    };
  }

  register(session: Session, login: Login, key: string | null): Promise<WithCode> {
    const { playerId } = session;
    return this.#queues.run(playerId, async () => {
      const known = await this.#context.players.get(playerId);
      if (!isSignedIn(known, session.deviceId)) return SIGNED_OUT;
      return known.account ? this.#registerAgain(session, login, key) : this.#create(session, login, key);
    });
  }

  /** Gives a new token. A recovery code works once: it sets the password, and signs every other device out. */
  async signIn({ auth, address }: Visitor): Promise<Outcome<Identity>> {
    const given = check<Login>(isGiven(auth.recoveryCode) ? recovering : signingIn, auth, "auth");
    if (!given.ok) return given;
    const { username, password, recoveryCode, device: label = null } = given.value;
    const { players, store } = this.#context;
    const owner = await this.#usernames.ownerOf(username);
    const account = owner?.player.account;
    const isRecovery = Boolean(recoveryCode) && hashOfCode(recoveryCode as string) === account?.recoveryHash;
    // A code cannot be guessed, so its holder gets in however hard others are trying the password.
    const tooFast =
      (await this.#guesses.address.spend(address)) ?? (isRecovery ? null : await this.#guessAt(username, address));
    if (tooFast) return tooFast;
    // A recovery whose welcome was lost comes again with a spent code, and with what is now the password.
    const known = await (isRecovery
      ? this.#passwords.hash(password, address)
      : this.#passwords.check(password, account?.password, address));
    if (!owner || !known) return recoveryCode ? BAD_CODE : BAD_LOGIN;
    const { playerId } = owner;
    const refusal = await players.refuseIf("ban", playerId);
    if (refusal) return refusal;

    const { token, device } = newDevice(playerId, label, store.now());
    const player = await players.changeAndTell(playerId, (now) => {
      if (!isRecovery) return hasPassword(now, known) ? withDevice(now, device) : now;
      if (now.account?.recoveryHash !== account?.recoveryHash) return now;
      return withAccount(withDevices(now, [device]), { password: known.stored, recoveryHash: null });
    });
    if (!isSignedIn(player, device.deviceId)) return BAD_LOGIN;
    await players.noteVisit(playerId, player, device.deviceId);
    return { ok: true, ...shownAs(playerId, player), token, deviceId: device.deviceId };
  }

  /** Signs every other device out. */
  async changePassword(session: Session, password: string, newPassword: string, key: string | null): Promise<Outcome> {
    const { playerId, deviceId } = session;
    const { players } = this.#context;
    const isDone = (player: Player | null): boolean => key !== null && player?.commandKeys.includes(key) === true;
    return this.#queues.run(playerId, async (): Promise<Outcome> => {
      if (isDone(await players.get(playerId))) return { ok: true };
      const known = await this.confirm(session, password);
      if (!known.ok) return known;
      const next = await this.#passwords.hash(newPassword, session.address);
      const player = await players.changeAndTell(playerId, (now) => {
        const commandKeys = withCommandKey(now.commandKeys, key);
        if (!commandKeys || !hasPassword(now, known) || !isSignedIn(now, deviceId)) return now;
        const alone = keepingDevices({ ...now, commandKeys }, (id) => id === deviceId);
        return withAccount(alone, { password: next.stored });
      });
      return hasPassword(player, next) || isDone(player) ? { ok: true } : WRONG_PASSWORD;
    });
  }

  /** The earlier code stops working. */
  async newRecoveryCode(session: Session, password: string, key: string | null): Promise<WithCode> {
    const known = await this.confirm(session, password);
    if (!known.ok) return known;
    const recoveryCode = recoveryCodeFor(known.secret, key);
    const player = await this.#context.players.change(session.playerId, (now) => {
      const commandKeys = withCommandKey(now.commandKeys, key);
      if (!commandKeys || !hasPassword(now, known)) return now;
      return withAccount({ ...now, commandKeys }, { recoveryHash: hashOfCode(recoveryCode) });
    });
    if (!hasPassword(player, known)) return WRONG_PASSWORD;
    return player?.account?.recoveryHash === hashOfCode(recoveryCode) ? { ok: true, recoveryCode } : CODE_REPLACED;
  }

  /** For the host: ends the password and every sign-in, and gives a recovery code to hand to the player. */
  async resetPassword(playerId: string): Promise<Outcome<{ username: string; recoveryCode: string }>> {
    const recoveryCode = recoveryCodeFor(randomBuffer(32), null);
    const player = await this.#context.players.changeAndTell(playerId, (now) =>
      now.account ? withAccount(withDevices(now, []), { password: null, recoveryHash: hashOfCode(recoveryCode) }) : now,
    );
    if (!player?.account) return player ? NOT_REGISTERED : PLAYER_NOT_FOUND;
    return { ok: true, username: player.account.username, recoveryCode };
  }

  /** Checks the password of someone who is signed in. No stranger can spend what this counts against. */
  async confirm({ playerId, deviceId, address }: Session, password: string): Promise<Outcome<KnownPassword>> {
    const player = await this.#context.players.get(playerId);
    if (!isSignedIn(player, deviceId)) return SIGNED_OUT;
    if (!player.account) return NOT_REGISTERED;
    // A device can make more devices, so together they have a limit too.
    const { device, name } = this.#guesses;
    const tooFast = (await device.spend(`${playerId} ${deviceId}`)) ?? (await name.spend(`signed in as ${playerId}`));
    const known = tooFast ? null : await this.#passwords.check(password, player.account.password, address);
    return known ? { ok: true, ...known } : (tooFast ?? WRONG_PASSWORD);
  }

  /** A name that nobody has is limited like any other. */
  async #guessAt(username: string, address: string): Promise<Refusal | null> {
    const [name] = nameKeys(username);
    return (await this.#guesses.addressAtName.spend(`${address} ${name}`)) ?? this.#guesses.name.spend(name);
  }

  async #create(session: Session, login: Login, key: string | null): Promise<WithCode> {
    const { budgets, players, space } = this.#context;
    const { username, password } = login;
    if (isBotName(username) || looksLikeAny(username, [ERASED_NAME])) return NAME_TAKEN;
    const owner = await this.#usernames.ownerOf(username);
    if (owner && owner.playerId !== session.playerId) return NAME_TAKEN;
    const payers = await budgets.ownerFor(session.playerId);
    const refusal =
      (await space.refuseIfCrowded()) ??
      ((await budgets.used("records", payers)) >= 1 ? NO_SPACE : await this.#guesses.address.spend(session.address));
    if (refusal) return refusal;

    const known = await this.#passwords.hash(password, session.address);
    const recoveryCode = recoveryCodeFor(known.secret, key);
    const account = { username, password: known.stored, recoveryHash: hashOfCode(recoveryCode) };
    const player = await this.#usernames.register(session.playerId, account);
    if (!player?.account) return player ? NAME_TAKEN : SIGNED_OUT;
    if (!hasPassword(player, known)) return this.#registerAgain(session, login, key);
    await budgets.post("records", payers, `account ${session.playerId}`, ACCOUNT_BYTES, players.lifetimeMs);
    return { ok: true, recoveryCode };
  }

  /** The code follows from the password and the command, so it can be given again without ever being stored. */
  async #registerAgain(session: Session, { username, password }: Login, key: string | null): Promise<WithCode> {
    const player = await this.#context.players.get(session.playerId);
    if (key === null || player?.account?.username !== username) return ALREADY_REGISTERED;
    const known = await this.confirm(session, password);
    if (!known.ok) return known === WRONG_PASSWORD ? ALREADY_REGISTERED : known;
    const recoveryCode = recoveryCodeFor(known.secret, key);
    return hashOfCode(recoveryCode) === player.account.recoveryHash ? { ok: true, recoveryCode } : ALREADY_REGISTERED;
  }
}

function hasPassword(player: Player | null, { stored }: KnownPassword): boolean {
  return player?.account?.password?.hash === stored.hash;
}

function withAccount(player: Player, change: Partial<Account>): Player {
  return { ...player, account: { ...(player.account as Account), ...change } };
}
