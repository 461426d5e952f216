import { randomUUID } from "node:crypto";
import type { TestPlayer } from "../../support/player.js";
import { largeArmy } from "./steps.js";

export const LONG_TEXT = "語".repeat(300);

/** Sends an event, and gives its answer whether that is a success or not. */
export type Send = (from: TestPlayer, event: string, payload?: object) => Promise<any>;

const game = "duel";

async function playAMatch(send: Send, one: TestPlayer, other: TestPlayer) {
  const { roomId } = await send(one, "createRoom", { game, options: { rules: "classic" } });
  if (!roomId) return;
  await send(one, "setOptions", { roomId, options: { health: 999 } });
  await send(other, "joinRoom", { roomId, as: "hero" });
  const { seatId } = await send(other, "switchSeat", { roomId, as: "enemy" });
  await send(one, "removePlayer", { roomId, seatId });
  await send(one, "readmitPlayer", { roomId, playerId: other.playerId });
  await send(one, "removePlayer", {
    roomId,
    seatId: (await send(one, "addBot", { roomId, as: "enemy", level: "easy" })).seatId,
  });
  await send(one, "joinRoom", { roomId, as: "hero" });
  for (const event of ["ready", "unready", "leaveSeat"]) await send(one, event, { roomId });
  await send(one, "switchSeat", { roomId, as: "hero" });
  await send(other, "switchSeat", { roomId, as: "enemy" });
  for (const each of [one, other]) await send(each, "ready", { roomId });
  for (const each of [one, other, one, other]) await send(each, "pass", { roomId });
  await send(one, "legalActions", { roomId });
  await send(other, "chat", { roomId, text: LONG_TEXT });
  await send(one, "reportPlayer", { roomId, playerId: other.playerId, reason: randomUUID() });
  await send(other, "resign", { roomId });
  for (const each of [one, other]) await send(each, "rematch", { roomId });
  await send(one, "leaveRoom", { roomId });
}

async function findOpponents(send: Send, one: TestPlayer, other: TestPlayer) {
  const challenge = async () => {
    const { challengeId } = await send(one, "challengePlayer", { game, playerId: other.playerId });
    return { challengeId };
  };
  const { roomId } = await send(other, "acceptChallenge", await challenge());
  if (roomId) {
    for (const each of [one, other]) await send(each, "ready", { roomId });
    await send(one, "abortMatch", { roomId });
  }
  await send(one, "withdrawChallenge", await challenge());
  await send(other, "declineChallenge", await challenge());
  for (const event of ["quickMatch", "cancelQuickMatch", "quickMatch"]) await send(one, event, { game });
  await send(one, "startDaily", { game: "mansion" });
  await send(one, "unwatchRooms", { listId: (await send(one, "watchRooms", {})).listId });
  await send(one, "watchMyRooms");
}

async function holdATournament(send: Send, one: TestPlayer, other: TestPlayer) {
  const { tournamentId } = await send(one, "createTournament", { game, format: "swiss", name: "語".repeat(60) });
  if (!tournamentId) return;
  for (const each of [one, other]) await send(each, "joinTournament", { tournamentId });
  await send(one, "startTournament", { tournamentId });
  await send(one, "endTournament", { tournamentId });
  await send(one, "removeEntrant", { tournamentId, playerId: other.playerId });
  await send(one, "leaveTournament", { tournamentId });
}

async function keepRecords(send: Send, one: TestPlayer, other: TestPlayer, subscription: { endpoint: string }) {
  const [password, newPassword] = [randomUUID(), randomUUID()];
  for (const event of ["blockPlayer", "listBlockedPlayers", "unblockPlayer"]) {
    await send(one, event, { playerId: other.playerId });
  }
  for (const event of ["subscribePush", "unsubscribePush", "subscribePush"]) {
    await send(one, event, { subscription, endpoint: subscription.endpoint });
  }
  await send(one, "startHoliday", { days: 1 });
  await send(one, "endHoliday", {});
  await send(one, "dismissNote", { noteId: "none" });
  await send(one, "saveArmy", { army: largeArmy("Spare") });
  await send(one, "deleteArmy", { name: "Spare" });
  await send(one, "rename", { name: `Greedy ${randomUUID().slice(0, 8)}` });
  if ((await send(one, "register", { username: `G${randomUUID().slice(0, 13)}`, password })).ok) {
    await send(one, "newRecoveryCode", { password });
    await send(one, "changePassword", { password, newPassword });
  }
  await send(one, "newDeviceToken");
  const { devices = [] } = await send(one, "getAccount");
  await send(one, "signOutDevice", { deviceId: devices.find(({ isCurrent }: any) => !isCurrent)?.deviceId });
  await send(one, "signOutOtherDevices");
}

/** Two guests send every event that there is, in an order in which each can succeed. The second is erased at the end. */
export async function sendEveryEvent(
  send: Send,
  one: TestPlayer,
  other: TestPlayer,
  subscription: { endpoint: string },
) {
  for (const step of [playAMatch, findOpponents, holdATournament, keepRecords]) {
    await step(send, one, other, subscription);
  }
  await send(other, "deleteAccount");
}
