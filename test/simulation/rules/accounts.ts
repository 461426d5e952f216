import { createHash } from "node:crypto";
import type { Ask } from "../asks.js";
import { type History, isInForce, isSame } from "../history.js";
import type { Line } from "../network.js";
import type { FeatureRules } from "./features.js";

const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");
const devicesOf = (player: any): any[] => (player ? (player.devices ?? [{ ...player, deviceId: "first" }]) : []);
const idsOf = (player: any): string[] => devicesOf(player).map(({ deviceId }) => deviceId);
const hasCode = (player: any, code?: string) =>
  code && player?.account?.recoveryHash === sha256(code.replace(/-/g, ""));

/** By the stand-in for scrypt. */
function hasPassword(player: any, password: string) {
  const { salt, hash } = player?.account?.password ?? {};
  return createHash("sha512").update(`${salt} ${password}`).digest().toString("base64url", 0, 32) === hash;
}

export function accountRules(history: History): FeatureRules {
  const { world, asks, expect } = history;
  /** By username in lower case, or by a token's hash: the latest player to have it. */
  const owners = new Map<string, string>();
  const during = ({ playerId, sentAt }: Ask) => history.since(`player:${playerId}`, sentAt);
  const isOn = ({ lines }: Ask, player: any) => lines.some(({ deviceId }) => idsOf(player).includes(deviceId!));
  const isAloneOn = (ask: Ask, player: any) => idsOf(player).length <= 1 && isOn(ask, player);
  const ownerSince = (name: string, since: number) => history.since(`player:${owners.get(name.toLowerCase())}`, since);
  const playerBehind = ({ auth, openedAt }: Line) =>
    ownerSince(auth.token ? sha256(auth.token) : auth.username, openedAt);
  const mayGuess = (key: string) => history.isWithinRate(`guesses ${key}`, 1, 10);

  function changed(id: string, before: any, after: any) {
    const login = `login ${after.account?.username.toLowerCase()}`;
    const [was, is] = [idsOf(before), idsOf(after)];
    const [gone, added] = [was.filter((one) => !is.includes(one)), is.filter((one) => !was.includes(one))];
    const isReset = asks.isOpen("admin", "POST /players/:id/reset-password", (asked) => asked.id === id);
    if (isReset && after.account?.password === null && is.length === 0) return;
    if (before.account && !isSame(before.account.password, after.account?.password)) {
      const isRecovery = ({ recoveryCode, password }: any) =>
        hasCode(before, recoveryCode) && hasPassword(after, password) && !after.account.recoveryHash;
      const isChange = ({ password, newPassword }: any, ask: Ask) =>
        hasPassword(before, password) && hasPassword(after, newPassword) && isAloneOn(ask, after);
      const hasCause =
        (asks.isOpen(login, "connect", isRecovery) && isSame(is, added)) || asks.spend(id, "changePassword", isChange);
      return expect(hasCause, "A password is changed by its holder, who alone stays signed in", id);
    }
    if (before.account && before.account.recoveryHash !== after.account.recoveryHash) {
      const hasCause = asks.spend(id, "newRecoveryCode", ({ password }) => hasPassword(before, password));
      expect(hasCause && after.account.recoveryHash, "A recovery code is changed by the password's holder", id);
    }
    expect(!before.account || before.account.username === after.account.username, "A username stays", id);
    if (added.length > 0) {
      const hasCause =
        asks.of(id, "newDeviceToken").some((ask) => ask.pending > 0 && isOn(ask, before)) ||
        asks.isOpen(login, "connect", ({ password }) => hasPassword(before, password));
      expect(hasCause && is.length <= 10, "A device is signed in by the password, or by another", id);
    }
    if (gone.length > 0 && is.length < 10) {
      const hasCause =
        asks.spend(id, "signOutDevice", ({ deviceId }, ask) => isSame(gone, [deviceId]) && isOn(ask, before)) ||
        asks.spend(id, "signOutOtherDevices", (_, ask) => isAloneOn(ask, after));
      expect(hasCause, "A device is signed out only by one that is signed in", id);
    }
    if (before.name === after.name || after.name.endsWith("(guest)")) return;
    const hasCause =
      (!before.account && after.account) ||
      asks.spend(id, "rename", ({ name }) => name === after.name) ||
      asks.isOpen("admin", "POST /players/:id/rename", (asked) => asked.id === id && asked.name === after.name);
    expect(hasCause, "A name is changed only on request, and once", id, after.name);
  }

  function visited(id: string) {
    const claims = history
      .all("username")
      .flatMap(([name, { playerId }]) => (playerId === id ? `username:${name}` : []));
    const own = ["blocks", "loadouts", "history", "holidays", "daily", "ledger", "push"].map((kind) => `${kind}:${id}`);
    const isRenewed = (key: string) => history.since(key, world.now - 120_000).length > 1;
    for (const key of own)
      expect(isRenewed(key) || !history.read(key), "A visit renews all that is kept of a player", id, key);
    // A crash may have left a claim to another name, which is not renewed.
    expect(!history.read(`player:${id}`).account || claims.some(isRenewed), "A visit renews a username", id);
  }

  function erased(id: string) {
    const isAllowed = ({ password }: any, ask: Ask) =>
      during(ask).some((player) => isOn(ask, player) && (!player.account || hasPassword(player, password)));
    const hasCause =
      asks.isOpen(id, "deleteAccount", isAllowed) ||
      asks.isOpen("admin", "DELETE /players/:id", (asked) => asked.id === id && !asked.askerId);
    expect(hasCause, "A player is erased by the host, or by whoever has their password", id);
  }

  /** Another attempt at that name, or of that player, may have cancelled this one. */
  function isNameTaken({ playerId, payload, event }: Ask, since: number) {
    const name = (payload.username ?? payload.name).toLowerCase();
    const isRival = (ask: Ask) =>
      (ask.playerId === playerId || ask.payload.username.toLowerCase() === name) &&
      (ask.payload !== payload || ask.lines.length > 1) &&
      (ask.pending > 0 || ask.sentAt > since - 30_000);
    return (
      ownerSince(name, since).some(Boolean) ||
      (event === "register" && [...history.lines.keys()].some((id) => asks.of(id, "register").some(isRival)))
    );
  }

  const isWrongPassword = ({ playerId, payload }: Ask, since: number, line: Line) =>
    history
      .since(`player:${playerId}`, since)
      .some(
        (player, _, [first]) =>
          !hasPassword(player, payload.password) || !isSame(player.account.password, first?.account?.password),
      ) && mayGuess(`${playerId} ${line.deviceId}`);

  return {
    stored: {
      player(id, before, after) {
        for (const { tokenHash } of devicesOf(after)) owners.set(tokenHash, id);
        if (after?.account) owners.set(after.account.username.toLowerCase(), id);
        if (before && after && before.seenAt !== after.seenAt) visited(id);
        if (before && after) changed(id, before, after);
        else if (before) erased(id);
      },
    },

    accepted: {
      connect({ payload: { token, username } }, welcome, line) {
        const values = history.since(`player:${welcome.playerId}`, line.openedAt);
        const device = values.flatMap(devicesOf).find(({ tokenHash }) => tokenHash === sha256(welcome.token));
        line.deviceId = device?.deviceId;
        const isOwner = !username || owners.get(username.toLowerCase()) === welcome.playerId || !values.at(-1);
        const isLetIn = values.some((player) => !isInForce(player?.sanctions?.ban, world.now));
        const isKnown = device || (username && asks.mayBeSignedOut(welcome.playerId, line.openedAt));
        return isKnown && isOwner && isLetIn && (token ?? welcome.token) === welcome.token;
      },
      register: (ask, { recoveryCode }) =>
        during(ask).some((player) => hasPassword(player, ask.payload.password) && hasCode(player, recoveryCode)),
      changePassword: (ask) => during(ask).some((player) => hasPassword(player, ask.payload.newPassword)),
      newRecoveryCode: (ask, { recoveryCode }) => during(ask).some((player) => hasCode(player, recoveryCode)),
      newDeviceToken: (ask, { token }) =>
        owners.get(sha256(token)) === ask.playerId || asks.mayBeSignedOut(ask.playerId, ask.sentAt),
      signOutDevice: (ask) => during(ask).some((player) => !idsOf(player).includes(ask.payload.deviceId)),
      signOutOtherDevices: (ask) => during(ask).some((player) => isAloneOn(ask, player)),
      rename: (ask) =>
        history.asks.since(ask.playerId, "rename", ask.sentAt).some(({ payload }) =>
          during(ask)
            .slice(payload === ask.payload ? 0 : 1)
            .some((player) => player?.name === payload.name),
        ) &&
        (owners.get(ask.payload.name.toLowerCase()) === ask.playerId ||
          !ownerSince(ask.payload.name, ask.sentAt).every((player) => player?.account)),
      getAccount: (ask, { username, hasRecoveryCode, devices }, line) =>
        devices.every(({ deviceId, isCurrent }: any) => isCurrent === (deviceId === line.deviceId)) &&
        during(ask).some(
          (player) =>
            isSame(idsOf(player), idsOf({ devices })) &&
            isOn(ask, player) &&
            username === (player.account?.username ?? null) &&
            hasRecoveryCode === Boolean(player.account?.recoveryHash),
        ),
      "POST /players/:id/reset-password": ({ payload, sentAt }, { recoveryCode }) =>
        history
          .since(`player:${payload.id}`, sentAt)
          .some((player) => hasCode(player, recoveryCode) && !player.account.password && idsOf(player).length === 0),
    },

    refused: {
      "connect BAD_TOKEN": ({ payload }, _, line) =>
        playerBehind(line).some((one) => !devicesOf(one).some(({ tokenHash }) => tokenHash === sha256(payload.token))),
      "connect BANNED": ({ payload: { token, username } }, since, line) =>
        !(token ?? username) || playerBehind(line).some((player) => isInForce(player?.sanctions?.ban, since)),
      // A change of password ends the sign-ins that are under way, even if it is to the same one.
      "connect BAD_LOGIN": ({ payload: { username, password, recoveryCode } }, _, line) =>
        playerBehind(line).some(
          (player, _at, [first]) =>
            (!hasPassword(player, password) && !hasCode(player, recoveryCode)) ||
            !isSame(player?.account, first?.account),
        ) && mayGuess(`${line.address} ${username.toLowerCase()}`),
      "changePassword BAD_LOGIN": (ask, since, line) =>
        during(ask).some((player) => !isOn({ ...ask, lines: [line] }, player)) || isWrongPassword(ask, since, line),
      "newRecoveryCode BAD_LOGIN": isWrongPassword,
      "deleteAccount BAD_LOGIN": isWrongPassword,
      "register NAME_TAKEN": isNameTaken,
      "rename NAME_TAKEN": isNameTaken,
      "register ALREADY_REGISTERED": (ask) =>
        during(ask).some((player) => player?.account) &&
        !(ask.isAccepted && during(ask).every((one, at, all) => at === 0 || isSameLogin(all[at - 1], one))),
    },

    async look(get, playerId, token) {
      const since = world.now;
      const data = token && (await get("/me/data", token));
      expect(data || !token || !history.isSettled, "A player can download their data, even if banned", playerId);
      if (!data) return;
      for (const kind of ["blocks", "loadouts", "holidays", "daily", "push", "notes"]) {
        const isThere = history.since(`${kind}:${playerId}`, since).some((one) => isSame(one ?? null, data[kind]));
        expect(isThere, "A download has what is kept of its player", playerId, kind);
      }
      const { records } = history.fleet.store;
      const claims = history.all("username").filter(([, claim]) => claim.playerId === playerId);
      const lastsAsLong = ([id]: [string, any]) =>
        records.get(`username:${id}`)!.expiresAt >= records.get(`player:${playerId}`)!.expiresAt;
      if (history.read(`player:${playerId}`)?.account)
        expect(claims.some(lastsAsLong), "A username lasts as long as its account", playerId);
    },
  };
}

function isSameLogin(earlier: any, later: any) {
  return later && (!earlier?.account || isSame(earlier.account, later.account));
}
