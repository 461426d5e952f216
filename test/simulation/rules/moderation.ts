import type { Ask } from "../asks.js";
import { ADMIN_TOKEN } from "../fleet.js";
import { type History, isInForce, isSame, peopleIn } from "../history.js";
import type { Line } from "../network.js";
import type { FeatureRules } from "./features.js";

const HOSTS_OWN = /reset-password|moderators|export|^DELETE \/players\/:id$/;
const ROUTES = [
  ...["ban", "mute"].flatMap((kind) => [`POST /players/:id/${kind}`, `DELETE /players/:id/${kind}`]),
  ...["rename", "reset-password", "take-back-ratings"].map((action) => `POST /players/:id/${action}`),
  ...["close", "end", "resume"].map((action) => `POST /rooms/:id/${action}`),
  ...["PUT /moderators/:id", "DELETE /moderators/:id", "PUT /maintenance", "DELETE /players/:id"],
  ...["DELETE /reports/:id", "POST /tournaments/:id/close", "GET /rooms/:id/export"],
  ...["GET /rooms/:id", "GET /players/:id", "GET /reports"],
];
const AT_FIRST = { notice: null, isPaused: false, moderators: [], closedAddresses: [] };

export function moderationRules(history: History): FeatureRules {
  const { world, asks, expect } = history;
  const entries = new Map<string, any>();
  const hallSince = (since: number) => history.since("hall:state", since).map((hall) => hall ?? AT_FIRST);
  const isAsked = (event: string, id: string | undefined, fits = (_: any): unknown => true) =>
    asks.isOpen("admin", event, (asked, ask) => asked.id === id && fits(asked) && verdictsOn(ask).includes(true));
  const playerFor = ({ payload, sentAt }: Ask) => history.since(`player:${payload.id}`, sentAt);

  /** Whether its sender may do it, by each state that the hall has been in since. */
  function verdictsOn({ event, payload: { askerId, id }, sentAt }: Ask): boolean[] {
    if (!askerId) return [true];
    const standings = history
      .since(`player:${askerId}`, sentAt)
      .map((one) => one && !isInForce(one.sanctions?.ban, world.now));
    const lists: string[][] = hallSince(sentAt).map(({ moderators }) => moderators);
    const mayAct = lists.map((moderators) => event.startsWith("GET") || !moderators.includes(id));
    const parts = [
      standings,
      lists.map((moderators) => moderators.includes(askerId)),
      mayAct,
      [!HOSTS_OWN.test(event)],
    ];
    return [parts.every((part) => part.some(Boolean)), parts.every((part) => part.every(Boolean))];
  }

  /** A store that is full keeps no note. */
  function isNoted(
    { payload, sentAt }: Ask,
    playerIds: string[],
    fits = (note: any) => note.reason === payload.reason,
  ) {
    return playerIds.every(
      (playerId) =>
        history.facts.get("last down")! >= sentAt ||
        !history.read(`player:${playerId}`) ||
        history.since(`notes:${playerId}`, sentAt).some((notes) => notes?.some(fits)),
    );
  }

  const effects: Record<string, (ask: Ask, answer: any) => unknown> = {
    "POST /players/:id/rename": (ask) =>
      playerFor(ask).some((player) => player?.name === ask.payload.name) && isNoted(ask, [ask.payload.id]),
    "POST /players/:id/take-back-ratings": (ask) => isNoted(ask, [ask.payload.id]),
    "PUT /moderators/:id": (ask) =>
      hallSince(ask.sentAt).some(({ moderators }) => moderators.includes(ask.payload.id)) &&
      playerFor(ask).some((player) => player?.account),
    "DELETE /moderators/:id": (ask) =>
      hallSince(ask.sentAt).some(({ moderators }) => !moderators.includes(ask.payload.id)),
    "PUT /maintenance": ({ payload: { notice = null, isPaused = false }, sentAt }) =>
      hallSince(sentAt).some((hall) => hall.notice === notice && hall.isPaused === isPaused),
    "POST /rooms/:id/close"(ask) {
      const states = history.statesOf(ask.payload.id, ask.sentAt);
      const wasClosed = asks
        .of("admin", ask.event)
        .some((other) => other !== ask && other.payload.id === ask.payload.id);
      const { phase, hostId } = states.at(-1);
      const wentWithHost = phase === "lobby" && history.facts.has(`may resign ${hostId}`);
      const throughout = peopleIn(states[0]).filter((id) => states.every((one) => peopleIn(one).includes(id)));
      return (
        history.matches.get(ask.payload.id)!.removedAt &&
        (wasClosed || wentWithHost || states.at(-1).result || isNoted(ask, throughout))
      );
    },
    "POST /tournaments/:id/close": (ask) => {
      const [first] = history.since(`tournament:${ask.payload.id}`, ask.sentAt);
      return !history.read(`tournament:${ask.payload.id}`) && isNoted(ask, first ? [first.makerId] : []);
    },
    "GET /players/:id": (ask, shown) =>
      playerFor(ask).some((player) =>
        ["ban", "mute"].every((kind) =>
          [ask.sentAt, world.now].some((at) =>
            isSame(shown[kind], isInForce(player?.sanctions?.[kind], at) ? player.sanctions[kind] : undefined),
          ),
        ),
      ),
    "GET /rooms/:id": ({ payload: { askerId } }, { phase, chat }) =>
      !askerId ||
      phase !== "playing" ||
      chat.every(({ text }: any) => history.whispers.get(text)?.includes(askerId) ?? true),
  };
  for (const kind of ["ban", "mute"]) {
    effects[`POST /players/:id/${kind}`] = (ask) => {
      const { id, reason, until = null, keepAddressOut } = ask.payload;
      const isClosed = ({ closedAddresses }: any) => closedAddresses.some(({ playerId }: any) => playerId === id);
      return (
        playerFor(ask).some((player) => isSame(player?.sanctions?.[kind], { reason, until }) && player.isRegular) &&
        (kind === "mute" || hallSince(ask.sentAt).some((hall) => isClosed(hall) === Boolean(keepAddressOut))) &&
        isNoted(ask, [id])
      );
    };
    effects[`DELETE /players/:id/${kind}`] = (ask) =>
      playerFor(ask).some((player) => !player?.sanctions?.[kind]) &&
      (kind === "mute" ||
        hallSince(ask.sentAt).some((hall) =>
          hall.closedAddresses.every(({ playerId }: any) => playerId !== ask.payload.id),
        ));
  }

  function isAudited({ event, payload: { askerId = null, id }, sentAt }: Ask) {
    const isOwn = (entry: any) => entry.at >= sentAt && entry.moderatorId === askerId && !entry.isUnfinished;
    const isOnPlayer = /players|moderators/.test(event);
    return [...entries.values()].some((entry) => isOwn(entry) && (!isOnPlayer || entry.playerId === id));
  }

  /** A ban closes one of its player's addresses: surely this one if `every` connection came from it, and perhaps if `some` did. */
  const isClosedTo =
    ({ address }: Line, at: number, howMany: "some" | "every") =>
    (hall: any) =>
      hall.closedAddresses.some(
        ({ playerId, until }: any) =>
          until > at && history.lines.get(playerId)?.[howMany]((line) => line.address === address),
      );

  function checkTabs(playerId: string) {
    history.whenGentle(`notes ${playerId}`, () => {
      const idsOf = (notes: any[] = []) => notes.map(({ noteId }) => noteId);
      for (const { told } of history.settledLines(playerId)) {
        const isRight = isSame(idsOf(told.notesChanged?.notes), idsOf(history.read(`notes:${playerId}`)));
        expect(isRight, "Every tab has its player's notes", playerId);
      }
    });
  }

  return {
    stored: {
      audit: (id, _, after) => (after ? entries.set(id, after) : entries.delete(id)),

      player(id, before, after) {
        for (const kind of after && before ? ["ban", "mute"] : []) {
          const sanction = after.sanctions?.[kind];
          if (isSame(before.sanctions?.[kind], sanction)) continue;
          const event = `${sanction ? "POST" : "DELETE"} /players/:id/${kind}`;
          const hasCause = isAsked(event, id, ({ reason }) => !sanction || reason === sanction.reason);
          expect(hasCause, "A sanction is set or lifted only by whoever may", id, kind);
          const isOnRecord = [...entries.values()].some(
            ({ isUnfinished, detail }) => isUnfinished && detail.includes(id),
          );
          expect(isOnRecord || !history.isGentle, "A moderator's action is on record before it is done", id);
        }
        if (!after)
          history.whenQuiet(`moderator ${id}`, () =>
            expect(!hallSince(world.now).at(-1).moderators.includes(id), "An erased player is no moderator", id),
          );
      },

      hall(_, was = AT_FIRST, is) {
        const changed = (one: string[], other: string[]) => one.filter((id) => !other.includes(id));
        for (const id of changed(is.moderators, was.moderators))
          expect(isAsked("PUT /moderators/:id", id), "Only the host names a moderator", id);
        for (const id of changed(was.moderators, is.moderators))
          expect(
            isAsked("DELETE /moderators/:id", id) || history.facts.has(`erased ${id}`),
            "A moderator stays until dismissed",
            id,
          );
        if (was.notice !== is.notice || was.isPaused !== is.isPaused)
          expect(isAsked("PUT /maintenance", undefined), "Maintenance begins and ends only on request");
        for (const { playerId, until } of was.closedAddresses) {
          const isKept = until <= world.now || is.closedAddresses.some((one: any) => one.playerId === playerId);
          const hasCause = ["POST", "DELETE"].some((method) => isAsked(`${method} /players/:id/ban`, playerId));
          expect(isKept || hasCause, "A closed address stays closed", playerId);
        }
        for (const { playerId, until } of is.closedAddresses) {
          const fits = ({ payload }: Ask) =>
            payload.id === playerId &&
            payload.keepAddressOut &&
            until <= Math.min(payload.until ?? Infinity, world.now + 30 * 86_400_000);
          expect(
            asks.of("admin", "POST /players/:id/ban").some(fits),
            "An address is closed no longer than its ban, or a month",
            playerId,
          );
        }
        history.whenQuiet("hall", () => {
          for (const { told, playerId } of [...history.lines.keys()].flatMap((id) => history.settledLines(id))) {
            const { notice = null, isPaused = false } = told.hallChanged ?? {};
            expect(notice === is.notice && isPaused === is.isPaused, "Every tab has the hall's notice", playerId);
          }
        });
      },

      notes(id, was = [], is = []) {
        checkTabs(id);
        for (const { noteId, topic } of history.facts.has(`erased ${id}`) || is.length === 20 ? [] : was) {
          const hasCause =
            is.some((note: any) => note.topic === topic) ||
            asks.of(id, "dismissNote").some(({ payload }) => payload.noteId === noteId);
          expect(hasCause, "A note waits until it is dismissed", id, noteId);
        }
      },
    },

    accepted: {
      ...Object.fromEntries(
        ROUTES.map((route) => [
          route,
          (ask: Ask, answer: any) => {
            const { id = "", askerId } = ask.payload;
            expect(verdictsOn(ask)[0], "Only a moderator moderates, and only as far as they may", askerId, route, id);
            expect(
              (route.startsWith("GET") && !route.endsWith("export")) || isAudited(ask),
              "What moderators do is on record",
              id,
              route,
            );
            return !effects[route] || effects[route](ask, answer);
          },
        ]),
      ),
      dismissNote: ({ playerId, payload, sentAt }) =>
        history
          .since(`notes:${playerId}`, sentAt)
          .some((notes) => !notes?.some(({ noteId }: any) => noteId === payload.noteId)),
      connect: ({ payload: { token, username } }, _, line) =>
        token || username || !hallSince(line.openedAt - history.graceMs).every(isClosedTo(line, world.now, "every")),
      ...Object.fromEntries(
        ["rename", "register", "createTournament"].map((event) => [
          event,
          ({ playerId, sentAt }: Ask) =>
            history
              .since(`player:${playerId}`, sentAt)
              .some((player) => !isInForce(player?.sanctions?.mute, world.now)),
        ]),
      ),
    },

    refused: {
      FORBIDDEN: (ask) => ask.playerId !== "admin" || !verdictsOn(ask).at(-1),
      MUTED: ({ playerId }, since) =>
        history.since(`player:${playerId}`, since).some((player) => isInForce(player?.sanctions?.mute, since)),
      MAINTENANCE: (_, since) => hallSince(since - history.graceMs).some(({ isPaused }) => isPaused),
      "connect BANNED": ({ payload: { token, username } }, since, line) =>
        token || username || hallSince(since - history.graceMs).some(isClosedTo(line, since, "some")),
    },

    told: { welcome: ({ playerId }) => checkTabs(playerId!) },

    async survey(get) {
      if (!history.isSettled) return;
      const { entries: shown } = await get("/admin/audit?limit=100", ADMIN_TOKEN);
      const isInOrder = shown.every(({ at }: any, place: number) => place === 0 || at <= shown[place - 1].at);
      const done = [...entries.values()].filter(({ isUnfinished }) => !isUnfinished);
      expect(
        isInOrder && (!history.isGentle || shown.length === Math.min(100, done.length)),
        "The audit log has what was done, and no more",
      );
    },
  };
}
