// Rules that are checked at each answer and each event that a server sends.
import { createHash } from "node:crypto";
import { digestOf } from "../../support/receipts.js";
import type { Witness } from "../fleet.js";
import { type History, peopleIn, seatIn } from "../history.js";
import type { Line, Tap } from "../network.js";
import { WRONG_PASSWORD } from "../person.js";
import { SEED_MARK } from "../wishes.js";

const MOVES = /^(bid|add|attack|pass|move|learnSpell|steer|choose|call|fold|raise|place|offer|answer)$/;
const SAME_ANSWER = /^(createRoom|challengePlayer|acceptChallenge|createTournament|register|newRecoveryCode)$/;
/** A time may have the same digits in it. */
const LEAKED_SEED = new RegExp(`(?<!\\d)${String(SEED_MARK).slice(0, -3)}\\d{3}(?!\\d)`);

export function wireRules(history: History) {
  const { world } = history;
  const { expect } = history;
  const counts = { commands: 0, moves: 0, accepted: new Set<string>() };
  const firstAnswers = new Map<string, string>();
  const outcomes = new Map<string, string>();
  const hashes = new WeakMap<Line, string>();
  const refusedMoves: [roomId: string, playerId: string, commandId: string][] = [];
  const searchesSent = new Map<string, number>();
  const firstSentAt = new Map<string, number>();
  const versionsSent = new WeakMap<Line, Map<string, number>>();

  function mayBeHere(line: Line, graceMs?: number) {
    expect(!history.longHeld(`banned ${line.playerId}`, graceMs), "A banned player is kept out", line.playerId);
    expect(
      !history.longHeld(`revoked ${hashes.get(line)}`, graceMs),
      "A token that is signed out stops working",
      line.playerId,
    );
  }

  /** Someone may still be sent what was on its way as they sat down, until they are told of their seat. */
  function isKnownToPlay(line: Line, roomId: string, saidAt: number) {
    const plays = (state: any) => state?.phase === "playing" && peopleIn(state).includes(line.playerId!);
    const shown = history.statesOf(roomId)[versionsSent.get(line)?.get(roomId) ?? -1];
    return plays(history.matches.get(roomId)!.state) && (plays(shown) || history.statesOf(roomId, saidAt).every(plays));
  }

  function noteVersion(line: Line, roomId: string, version: number) {
    versionsSent.set(line, (versionsSent.get(line) ?? new Map()).set(roomId, version));
  }

  function accepted(playerId: string, event: string, payload: any, answer: any, sentAt: number) {
    const { roomId, commandId, tournamentId, challengeId } = payload;
    const match = history.matches.get(roomId);
    const key = playerId + JSON.stringify(commandId);
    const isFirst = !firstAnswers.has(key);
    const gist = JSON.stringify(SAME_ANSWER.test(event) ? answer : "");
    expect(
      (firstAnswers.get(key) ?? gist) === gist,
      "A command that comes again gets the same answer",
      commandId,
      playerId,
    );
    if (commandId) firstAnswers.set(key, gist);
    if (MOVES.test(event))
      expect(
        match?.keys.get(digestOf(playerId, commandId))?.version === answer.version &&
          (!payload.tag || match!.tags.has(payload.tag)),
        "An answered move is stored",
        roomId,
        commandId,
      );
    const mark = [payload.text, payload.name, payload.reason].find((text) => /^m\d+(?!\d|loadouts)/.test(text));
    const isKept = (text: string) => history.facts.has(`kept ${text}`);
    const isReplaced = () =>
      event === "rename" &&
      history.asks
        .since(playerId, event, history.asks.find(playerId, payload)?.sentAt ?? sentAt)
        .some((other) => isKept(other.payload.name));
    if (mark) expect(isKept(mark) || isReplaced(), "An answered command is stored", mark, playerId);
    if (event === "reportPlayer") history.set(`reported ${payload.reason}`);
    if (event === "deleteAccount")
      expect(history.facts.has(`erased ${playerId}`), "An answered command is stored", commandId, playerId);
    if (event === "register")
      expect(
        history.facts.has(`erased ${playerId}`) ||
          history.read(`player:${playerId}`)?.account?.username === payload.username,
        "An answered command is stored",
        commandId,
        playerId,
      );
    if (event === "cancelQuickMatch" && isFirst && (searchesSent.get(playerId) ?? 0) < sentAt - 10_000)
      history.set(`cancelled ${playerId}`);
    if (event === "challengePlayer" && isFirst) {
      const isBarred = [
        `blocks ${playerId} ${payload.playerId}`,
        `blocks ${payload.playerId} ${playerId}`,
        `banned ${payload.playerId}`,
      ].some((fact) => history.longHeld(fact));
      expect(
        !isBarred || history.facts.has(`resent ${key}`),
        "A block or a ban stops a challenge",
        commandId,
        playerId,
        payload.playerId,
      );
    }
    if (challengeId) {
      const outcome = answer.roomId ?? "called off";
      expect((outcomes.get(challengeId) ?? outcome) === outcome, "A challenge has one outcome", challengeId);
      outcomes.set(challengeId, outcome);
    }
    if (/^(startTournament|endTournament|removeEntrant)$/.test(event)) {
      expect(
        (history.read(`tournament:${tournamentId}`)?.makerId ?? playerId) === playerId,
        "Only its maker steers a tournament",
        tournamentId,
        playerId,
      );
    }
    if (answer.roomId) expect(history.matches.has(answer.roomId), "An answered room exists", answer.roomId, commandId);
    if (event === "joinRoom" && match?.state.daily?.endsAt > world.now)
      expect(seatIn(match!.state, playerId), "Today's daily stays hidden", roomId, playerId);
    if (event === "joinRoom") secretsIn(JSON.stringify(answer), roomId, playerId);
  }

  function secretsIn(text: string, roomId: string, playerId?: string) {
    for (const [, seatId] of text.matchAll(/for-(\w+)-alone/g)) {
      expect(
        seatId === seatIn(history.matches.get(roomId)!.state, playerId),
        "No client is sent another seat's secret",
        roomId,
        playerId,
      );
    }
  }

  const tap: Pick<Tap, "sent" | "answered" | "heard"> = {
    sent({ playerId }, event, payload) {
      const { roomId, tournamentId, commandId } = payload;
      const key = playerId + JSON.stringify(commandId);
      history.set(history.facts.has(`sent ${key}`) ? `resent ${key}` : `sent ${key}`);
      const own = payload.army?.name ?? payload.deck?.name ?? (event === "reportPlayer" && payload.reason);
      if (own) history.whispers.set(own, [...(history.whispers.get(own) ?? []), playerId!]);
      if (event === "chat" && !firstSentAt.has(payload.text)) firstSentAt.set(payload.text, world.now);
      if (event === "resign") history.set(`may resign ${playerId} ${roomId}`);
      if (event === "leaveTournament") history.set(`may resign ${playerId} ${tournamentId}`);
      if (event === "abortMatch") history.set(`aborts ${roomId}`);
      if (event === "deleteAccount") history.set(`may be erased ${playerId}`);
      // Being in a quick match's lobby can put a player back in the queue.
      if (event === "quickMatch" || history.matches.get(roomId)?.state.quickMatch) {
        searchesSent.set(playerId!, world.now);
        history.set(`cancelled ${playerId}`, false);
      }
    },

    answered(line, event, payload, answer, sentAt) {
      counts.commands++;
      if (MOVES.test(event)) counts.moves++;
      if (event !== "legalActions")
        world.tell(
          `${line.playerId} ${event} ${JSON.stringify(payload)} -> ${answer.error?.code ?? answer.roomId ?? answer.challengeId ?? "ok"}`,
        );
      if (answer.ok) {
        counts.accepted.add(event);
        if (event === "joinRoom") noteVersion(line, payload.roomId, answer.version);
        if (world.now - sentAt < 1000) mayBeHere(line);
        return accepted(line.playerId!, event, payload, answer, sentAt);
      }
      expect(
        answer.error.code !== "INTERNAL" || history.facts.has("bad deploy"),
        "The server does not fail",
        payload.commandId,
        event,
      );
      if (MOVES.test(event) && /^(STALE_TURN|WRONG_PHASE|NOT_SEATED)$/.test(answer.error.code)) {
        refusedMoves.push([payload.roomId, line.playerId!, payload.commandId]);
      }
    },

    heard(line, event, payload, text) {
      const { playerId } = line;
      expect(!LEAKED_SEED.test(text), "No client is sent a seed", playerId, text.slice(0, 300));
      if (event === "diff" || event === "snapshot") {
        secretsIn(text, payload.roomId, playerId);
        noteVersion(line, payload.roomId, payload.version);
      }
      if (event === "welcome") {
        world.tell(`${playerId} connects`);
        line.welcomedAt = history.upTime;
        hashes.set(line, createHash("sha256").update(payload.token).digest("hex"));
        history.lines.set(playerId!, [...(history.lines.get(playerId!) ?? []).slice(-20), line]);
        if (!history.facts.has(`issued ${hashes.get(line)}`)) {
          const isEnded = line.auth.username && history.asks.mayBeSignedOut(playerId!, line.openedAt);
          expect(isEnded, "A token is stored before it is given", playerId);
          history.set(`revoked ${hashes.get(line)}`);
        }
        expect(line.auth.password !== WRONG_PASSWORD, "A wrong password does nothing", playerId);
        if (world.now - line.openedAt < 1000) mayBeHere(line, 2000);
      }

      if (event === "matched")
        expect(
          history.matches.has(payload.roomId),
          "A player is called to a room that exists",
          payload.roomId,
          playerId,
        );
      if (event !== "chat") return;
      for (const message of payload.messages) {
        expect(
          !(message.spectator && isKnownToPlay(line, payload.roomId, firstSentAt.get(message.text)!)),
          "Players do not hear spectators during a match",
          payload.roomId,
          message.text,
        );
        const isSettledLine = world.now - line.openedAt > (history.isGentle ? 1000 : 15_000);
        expect(
          !isSettledLine || !history.isKnown(`blocks ${playerId} ${message.playerId}`),
          "A blocked player's chat is hidden",
          playerId,
          message.text,
        );
        expect(
          !history.longHeld(`erased ${message.playerId}`),
          "An erased player's chat is hidden",
          message.playerId,
          message.text,
        );
      }
    },
  };

  const witness: Pick<Witness, "logged" | "pushed"> = {
    logged(message, error: any) {
      const isExpected =
        /^The store is/.test(message) || (history.facts.has("bad deploy") && /bad deploy/.test(`${message} ${error}`));
      expect(isExpected, "The server logs no fault of its own", message, error?.stack ?? "");
    },
    pushed(endpoint, { Topic: topic }) {
      const playerId = endpoint.split("/").at(-1);
      const isSignedOut = history.facts.get(`signed out ${playerId} ${history.devices.get(endpoint)}`);
      expect(
        !history.isOld(isSignedOut, history.isGentle ? 500 : 10_000),
        "No notification goes to a device that is signed out",
        playerId,
      );
      history.facts.set(`pushed ${playerId} ${topic}`, history.upTime);
      expect(
        !history.longHeld(`unsubscribed ${playerId}`) && !history.longHeld(`erased ${playerId}`),
        "No notification goes to someone who wants none",
        playerId,
      );
    },
  };

  const finish = () => {
    for (const [roomId, playerId, commandId] of refusedMoves)
      expect(
        !history.matches.get(roomId)?.keys.has(digestOf(playerId, commandId)),
        "A refused move is not stored",
        roomId,
        commandId,
      );
  };
  return { tap, witness, counts, finish };
}
