import { refuse, type Outcome } from "#shared/engine/core/outcome.js";
import type { PayloadOf } from "#shared/engine/protocol/events.js";
import type { Guest } from "#shared/engine/room/record.js";
import type { Challenge } from "#shared/engine/protocol/matchmaking.js";
import { heldSeat } from "#shared/engine/room/seats.js";
import type { Seat } from "#shared/engine/protocol/state.js";
import { isSlow } from "#shared/engine/room/options.js";
import { defineFeature } from "#server/core/feature.js";
import { TaskQueues } from "#server/platform/task-queue.js";
import type { Call } from "#server/core/players/session.js";
import { newId, shortHash } from "#server/platform/ids.js";
import { shownAs } from "#server/core/players/players.js";
import { DAY_MS } from "#server/platform/clock.js";
import { sizeOf } from "#server/core/budgets/budgets.js";
import { CALLED_OFF, KEPT_APART, withOptionWarnings } from "#server/core/seating/room-maker.js";
import type { StoredRoom } from "#server/core/rooms/stored-room.js";
import { mayMeet } from "#server/core/ports.js";
import { ChallengeRecords, type StoredChallenge, NOT_TAKING_CHALLENGES, CHALLENGE_MS } from "./challenge-records.js";
import { challengeLobby, customOptions } from "./challenge-lobby.js";

const LONGEST_OPTIONS = 1024;
/** Of the 20 that a player can have waiting. */
const MOST_FROM_ONE_ADDRESS = 8;
const RETRY_MS = 10_000;
const GONE = refuse(
  "CHALLENGE_NOT_FOUND",
  "There is no such challenge. It may have expired, or been answered or withdrawn.",
);

type Ending = "declined" | "withdrawn";

/**
 * One player's offer of a match to another. The decision on its room's key says whether it was accepted or called off,
 * so that both cannot happen. Its record only follows that.
 */
export const challenges = defineFeature("challenges", (core) => {
  const { rooms, players, maker, budgets, online, jobs, ports, now } = core;
  const records = new ChallengeRecords(core.store);
  const queues = new TaskQueues();
  const keyOf = ({ challengeId }: { challengeId: string }): string => `challenge ${challengeId}`;
  const tellBoth = ({ from, to }: StoredChallenge): Promise<void> =>
    online.tell("challenges", [from.playerId, to.playerId]);

  /** Comes before each change, so that a process which dies in the middle of one leaves nothing undone. */
  const finishLater = ({ challengeId, from, to }: StoredChallenge, ending: Ending | "" = ""): Promise<void> =>
    jobs.followUp("finishChallenge", `${to.playerId} ${challengeId} ${from.playerId} ${ending}`);

  async function offer(
    request: PayloadOf<"challengePlayer">,
    { session, key }: Call,
  ): Promise<Outcome<{ challengeId: string }>> {
    const { playerId, game, as: side, options = {} } = request;
    const from = session.player;
    const found = rooms.game(game);
    if (!found.ok) return found;
    if (playerId === from.playerId) return refuse("INVALID", "playerId: you cannot challenge yourself");
    const player = await players.get(playerId);
    if (!player) return refuse("INVALID", "playerId: there is no such player");
    const challengeId = key === null ? newId() : shortHash(`${key} ${playerId}`, 32);
    const isSent = (await records.receivedBy(playerId)).some((one) => one.challengeId === challengeId);
    // A ban removes even those that were answered.
    if (isSent || (await maker.isOn(keyOf({ challengeId }))) !== null) return { ok: true, challengeId };
    const to = shownAs(playerId, player);
    const lobby = await rooms.guard(game, "options", () => challengeLobby(found.game, { ...from, side }, to, options));
    if (!lobby.ok) return lobby;
    const { state, secret } = lobby.record;
    if (JSON.stringify(secret.givenOptions).length > LONGEST_OPTIONS) {
      return refuse("INVALID", `options: those of a challenge must fit in ${LONGEST_OPTIONS} characters`);
    }
    if (await maker.refuseGroup([from.playerId, playerId])) return NOT_TAKING_CHALLENGES;
    const party = (one: Guest): Challenge["from"] => ({
      ...one,
      side: (heldSeat(state, one.playerId)?.[1] as Seat).side,
    });
    const lifetimeMs = isSlow(state.options) ? DAY_MS : CHALLENGE_MS;
    const challenge: StoredChallenge = {
      challengeId,
      from: party(from),
      to: party(to),
      game,
      options: state.options,
      customOptions: await rooms.guard(game, "options", () => customOptions(found.game, state.options)),
      rated: state.rated,
      status: "open",
      roomId: null,
      sentAt: now(),
      expiresAt: now() + lifetimeMs,
      givenOptions: secret.givenOptions,
    };
    const place = [`challenges to ${playerId}`, from.playerId, challengeId] as const;
    const refusal =
      (await maker.refuseByHost(from.playerId, game, options)) ??
      (await maker.admit(from.playerId)) ??
      ((await budgets.takePlace(...place, MOST_FROM_ONE_ADDRESS, lifetimeMs))
        ? await finishLater(challenge).then(() => records.add(challenge))
        : refuse("TOO_MANY_CHALLENGES", "That player has too many challenges from your address. Try again later."));
    if (refusal) return budgets.leavePlace(...place).then(() => refusal);
    await budgets.post("rooms", from.playerId, challengeId, sizeOf(challenge), lifetimeMs);
    await tellBoth(challenge);
    return { ok: true, challengeId };
  }

  async function find(
    playerId: string,
    role: "from" | "to",
    challengeId: string,
  ): Promise<StoredChallenge | undefined> {
    const all = await (role === "to" ? records.receivedBy(playerId) : records.sentBy(playerId));
    return all.find((one) => one.challengeId === challengeId);
  }

  /** Its place at its sender's address is free once it has left the lists, or at once if it was welcome. */
  async function close(
    challenge: StoredChallenge,
    status: StoredChallenge["status"],
    roomId: string | null,
  ): Promise<void> {
    const { challengeId, from, to } = challenge;
    await records.edit(to.playerId, (all) =>
      all.map((one) =>
        one.challengeId === challengeId && one.status === "open"
          ? { ...one, status, roomId, expiresAt: now() + CHALLENGE_MS }
          : one,
      ),
    );
    await budgets.takePlace(
      `challenges to ${to.playerId}`,
      from.playerId,
      challengeId,
      Infinity,
      roomId === null ? CHALLENGE_MS : 0,
    );
    await tellBoth(challenge);
  }

  /** Safe to repeat. */
  async function accept(challenge: StoredChallenge): Promise<Outcome<{ roomId: string }>> {
    const { from, to, game, givenOptions, options } = challenge;
    const made = await maker.make({
      key: keyOf(challenge),
      lifetimeMs: Math.max(1, challenge.expiresAt - now()) + CHALLENGE_MS,
      game,
      payers: [from.playerId, to.playerId],
      build: (rules) => challengeLobby(rules, from, to, givenOptions),
    });
    if (!made.ok) return made === CALLED_OFF || made === KEPT_APART ? GONE : made;
    const room = rooms.get(made.roomId);
    await room.loaded();
    if (isSlow(options) && !room.game?.loadout && !room.game?.readSaved) {
      // After a crash, its host may have changed it before this is done.
      const isAsOffered = ({ record }: StoredRoom): boolean =>
        JSON.stringify(record.state.options) === JSON.stringify(options);
      for (const { playerId } of [from, to])
        await room.commit({ type: "ready", playerId }, `accepted ${playerId}`, isAsOffered);
    }
    await close(challenge, "accepted", made.roomId);
    return made;
  }

  async function end(challenge: StoredChallenge | undefined, status: Ending): Promise<Outcome> {
    if (challenge?.status !== "open") return challenge?.status === status ? { ok: true } : GONE;
    await finishLater(challenge, status);
    if (!(await maker.callOff(keyOf(challenge), Math.max(1, challenge.expiresAt - now())))) return GONE;
    await close(challenge, status, null);
    return { ok: true };
  }

  async function list(playerId: string): Promise<Challenge[]> {
    return (await records.allOf(playerId)).flatMap(({ givenOptions: _secret, sentAt: _, status, ...shown }) =>
      status === "withdrawn" ? [] : { ...shown, status },
    );
  }

  function remove({ challengeId, from, to }: StoredChallenge): Promise<void> {
    return online.tellAfter("challenges", [from.playerId, to.playerId], () =>
      records.edit(to.playerId, (all) => all.filter((one) => one.challengeId !== challengeId)),
    );
  }

  /** Removes every challenge that names the player. Their own record goes last, so that it is safe to repeat. */
  async function removeAll(playerId: string): Promise<void> {
    for (const challenge of (await records.allOf(playerId)).reverse()) await remove(challenge);
  }

  /** Does what a process that died may have left undone. False if that must wait, as when this one lacks the game. */
  async function finish(challenge: StoredChallenge, ending: Ending | ""): Promise<boolean> {
    const isOn = challenge.status === "open" ? await maker.isOn(keyOf(challenge)) : null;
    if (isOn && !(await accept(challenge)).ok) return false;
    if (isOn === false && ending) await close(challenge, ending, null);
    // It may have been stored just after a ban or an erasure had removed the others.
    const parties = [challenge.to, challenge.from].map(({ playerId }) => players.inGoodStanding(playerId));
    if ((await Promise.all(parties)).includes(null)) await remove(challenge);
    return true;
  }

  return {
    events: {
      challengePlayer: async (request, call) =>
        withOptionWarnings(
          await queues.run(call.playerId, () => offer(request, call)),
          rooms,
          request.game,
          request.options,
        ),
      async acceptChallenge({ challengeId }, { playerId }) {
        const challenge = await find(playerId, "to", challengeId);
        if (challenge?.status !== "open") return challenge?.roomId ? { ok: true, roomId: challenge.roomId } : GONE;
        await finishLater(challenge);
        return accept(challenge);
      },
      declineChallenge: async ({ challengeId }, { playerId }) =>
        end(await find(playerId, "to", challengeId), "declined"),
      withdrawChallenge: async ({ challengeId }, { playerId }) =>
        end(await find(playerId, "from", challengeId), "withdrawn"),
    },
    jobs: {
      async finishChallenge(id) {
        const [playerId = "", challengeId = "", fromId = "", ending] = id.split(" ");
        const challenge = await find(playerId, "to", challengeId);
        if (challenge && !(await finish(challenge, ending as Ending | ""))) return now() + RETRY_MS;
        await online.tell("challenges", [playerId, fromId]);
        return null;
      },
    },
    feeds: {
      challenges: {
        async refresh(playerId, sessions) {
          const payload = { challenges: await list(playerId) };
          for (const session of sessions) session.update("challengesChanged", payload, { challenges: [] });
        },
      },
    },
    on: {
      async blocked(pair) {
        const [playerId = "", otherId = ""] = pair.split(" ");
        if (await mayMeet(ports, playerId, otherId)) return;
        const between = (await records.allOf(playerId)).filter(
          ({ from, to }) => from.playerId === otherId || to.playerId === otherId,
        );
        for (const challenge of between)
          await end(challenge, challenge.to.playerId === playerId ? "declined" : "withdrawn");
      },
      banChanged: async (playerId) => ((await players.inGoodStanding(playerId)) ? null : removeAll(playerId)),
      erased: (playerId) => removeAll(playerId).then(() => records.forgetSent(playerId)),
    },
    downloads: { challenges: list },
  };
});
