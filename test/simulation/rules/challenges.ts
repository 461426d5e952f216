import type { Ask } from "../asks.js";
import { DAY_MS, type History, isSame, isSlow, peopleIn, seatIn } from "../history.js";
import type { FeatureRules } from "./features.js";

const CHALLENGE_MS = 600_000;
const ANSWERS = ["acceptChallenge", "declineChallenge", "withdrawChallenge"];

export function challengeRules(history: History): FeatureRules {
  const { world, asks, matches, expect } = history;
  /** Every challenge, as it was last stored. */
  const all = new Map<string, any>();
  const rooms = new Map<string, number>();
  const receivedIn = (box: any): any[] => box?.received.filter(({ expiresAt }: any) => expiresAt > world.now) ?? [];
  const asksAbout = ({ challengeId, from, to }: any, event: string) =>
    asks
      .of((event === "withdrawChallenge" ? from : to).playerId, event)
      .filter(({ payload }) => payload.challengeId === challengeId);
  const areApart = ({ from, to, sentAt }: any) => history.mayBeApart(from.playerId, to.playerId, sentAt - 70_000);
  const sentSince = ({ playerId, payload }: Ask, since: number): any[][] =>
    history
      .since(`challenges:${payload.playerId}`, since)
      .map((box) => box?.received.filter(({ from }: any) => from.playerId === playerId) ?? []);
  const isUnwanted = (earlier: any[]) =>
    earlier.some(({ status }) => status === "declined") ||
    earlier.filter(({ status }) => status !== "accepted").length >= 3;

  function added(challenge: any, earlier: any[]) {
    const { challengeId, from, to, game, options, sentAt, expiresAt, rated } = challenge;
    const fits = ({ playerId, game: asked, as = from.side, options: given }: any) =>
      isSame([playerId, asked, as], [to.playerId, game, from.side]) &&
      isSame([rated, options.private], [given.rated === true, given.private ?? true]);
    const theirs = earlier.filter((one) => one.from.playerId === from.playerId);
    const isBack = all.has(challengeId) && areApart(challenge);
    expect(isBack || asks.spend(from.playerId, "challengePlayer", fits), "A challenge is sent as asked", challengeId);
    expect(
      from.playerId !== to.playerId && !isUnwanted(theirs) && theirs.every(({ status }) => status !== "open"),
      "Nobody is pestered with challenges",
      challengeId,
    );
    expect(
      expiresAt - sentAt === (isSlow(challenge) ? DAY_MS : CHALLENGE_MS),
      "A challenge lasts its time",
      challengeId,
    );
  }

  function answered(before: any, challenge: any) {
    const { challengeId, status, roomId, from, to, options, rated } = challenge;
    const event = ANSWERS[["accepted", "declined", "withdrawn"].indexOf(status)]!;
    const hasCause = asksAbout(challenge, event).length > 0 || (status !== "accepted" && areApart(challenge));
    expect(before.status === "open" && hasCause, "A challenge is answered once, by whoever may", challengeId, status);
    if (status !== "accepted") return;
    const [made] = history.statesOf(roomId);
    const isAsShown =
      [from, to].every(({ playerId, side }) => made.seats[seatIn(made, playerId)!]?.side === side) &&
      isSame([made.options, made.rated], [options, rated]);
    expect(isAsShown, "A challenge's room is as it was offered", challengeId, roomId);
    const { state } = matches.get(roomId)!;
    const isUntouched = history.statesOf(roomId).length <= 3 && isSame(peopleIn(state), peopleIn(made));
    if (isUntouched && history.isGentle && isSlow(made))
      expect(state.phase === "playing", "A slow challenge begins once it is accepted", challengeId, roomId);
  }

  function checkTabs(playerId: string) {
    history.whenQuiet(`challenges ${playerId}`, () => {
      const gistOf = (list: any[]) =>
        list
          .filter(({ expiresAt, status }) => expiresAt > world.now && status !== "withdrawn")
          .map(({ challengeId, status, roomId }) => `${challengeId} ${status} ${roomId}`)
          .sort();
      const ever = [...all.values()].filter(({ from, to }) => from.playerId === playerId || to.playerId === playerId);
      const own = ever.filter(({ isGone }) => !isGone);
      // A crash in the middle of a ban's removals may leave the other side untold.
      if (!history.isGentle && own.length < ever.length) return;
      for (const { told } of history.settledLines(playerId)) {
        const shown = told.challengesChanged?.challenges ?? [];
        const isRight = isSame(gistOf(shown), gistOf(own)) && shown.every(({ status }: any) => status !== "withdrawn");
        expect(isRight, "Both sides' tabs follow a challenge", playerId, gistOf(shown), gistOf(own));
      }
    });
  }

  const endsAs =
    (status: string) =>
    ({ payload, playerId, event }: Ask, { roomId = null }: any) => {
      const challenge = all.get(payload.challengeId);
      const isOwn = challenge[event === "withdrawChallenge" ? "from" : "to"].playerId === playerId;
      const isSo =
        challenge.status === status || (status !== "accepted" && challenge.status !== "open" && !challenge.roomId);
      return isOwn && (challenge.isGone || challenge.expiresAt <= world.now || (isSo && challenge.roomId === roomId));
    };

  return {
    stored: {
      challenges(_, before, after) {
        const [was, is] = [receivedIn(before), receivedIn(after)];
        for (const { challengeId } of [...was, ...is]) {
          const [old, present] = [was, is].map((list) => list.find((one) => one.challengeId === challengeId));
          if (isSame(old, present)) continue;
          const { from, to, sentAt } = present ?? old;
          if (!old) added(present, was);
          else if (present) answered(old, present);
          else {
            const hasCause = [from, to].some(({ playerId }) => history.mayBeOut(playerId, sentAt - 70_000));
            expect(hasCause, "No challenge vanishes", challengeId);
          }
          all.set(challengeId, present ?? { ...old, isGone: true });
          for (const { playerId } of [from, to]) checkTabs(playerId);
        }
      },
      blocks(id, _, after) {
        for (const otherId of after?.playerIds ?? []) {
          const fact = `blocks ${id} ${otherId}`;
          history.whenQuiet(fact, () => {
            for (const { challengeId, from, to, status, isGone, sentAt } of history.facts.has(fact)
              ? all.values()
              : []) {
              const isBetween = [from, to].every(({ playerId }) => [id, otherId].includes(playerId));
              const isOpen =
                status === "open" && !isGone && sentAt < world.now - 20_000 && sentAt > world.now - CHALLENGE_MS;
              expect(!isBetween || !isOpen, "A block ends the challenges between its two", challengeId, id, otherId);
            }
          });
        }
      },
    },
    accepted: {
      challengePlayer: ({ playerId }, { challengeId }) => all.get(challengeId)?.from.playerId === playerId,
      acceptChallenge: endsAs("accepted"),
      declineChallenge: endsAs("declined"),
      withdrawChallenge: endsAs("withdrawn"),
    },
    refused: {
      ALREADY_CHALLENGED: (ask, since) =>
        sentSince(ask, since).some((one) => one.some(({ status }) => status === "open")),
      CHALLENGE_REFUSED: (ask, since) =>
        sentSince(ask, since).some(isUnwanted) || history.mayBeApart(ask.playerId, ask.payload.playerId, since),
      CHALLENGE_NOT_FOUND({ playerId, event, payload }) {
        const challenge = all.get(payload.challengeId);
        const isOwn = challenge[event === "withdrawChallenge" ? "from" : "to"].playerId === playerId;
        const isContested = ANSWERS.some((other) => other !== event && asksAbout(challenge, other).length > 0);
        return !isOwn || isContested || areApart(challenge) || challenge.expiresAt <= world.now;
      },
    },
    told: { welcome: ({ playerId }) => checkTabs(playerId!) },
    room({ match: { roomId, state }, before }) {
      const people = peopleIn(state);
      if (before || people.length !== 2 || state.quickMatch || state.rematch || state.tournament || state.heldFor)
        return;
      const pair = `${state.hostId} ${people.find((one) => one !== state.hostId)}`;
      const wanted = [...all.values()].filter(
        (one) =>
          `${one.from.playerId} ${one.to.playerId}` === pair &&
          /open|accepted/.test(one.status) &&
          asksAbout(one, "acceptChallenge").length > 0,
      );
      rooms.set(pair, (rooms.get(pair) ?? 0) + 1);
      expect(rooms.get(pair)! <= wanted.length, "Only an accepted challenge gets a room, and one", roomId);
    },
  };
}
