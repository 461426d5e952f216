import { z } from "zod";
import type { TournamentSummary, Tournament } from "#shared/engine/protocol/tournaments.js";
import type { ServerEvents } from "#shared/engine/protocol/events.js";
import { defineFeature } from "#server/core/feature.js";
import type { Session } from "#server/core/players/session.js";
import { Refused, TextReply, audited, reasonOf } from "#server/core/routes.js";
import { StoredTournaments, TOURNAMENT_NOT_FOUND } from "./stored-tournaments.js";
import { Director } from "./director.js";
import { Organiser } from "./organiser.js";
import { TournamentViews, type WantedRounds } from "./views.js";
import { type TournamentRecord, openBoardOf, entrantOf } from "./record.js";
import { standingsCsv, matchesCsv } from "./csv.js";

const MOST_OF_MINE = 20;

const oneRound = z.object({
  round: z
    .union([z.literal("latest"), z.coerce.number().int().min(1)], "must be a round's number, or latest")
    .optional(),
});

/** Swiss, round robin and knockout tournaments, of any game for two. */
export const tournaments = defineFeature("tournaments", (core) => {
  const { admission, rooms, ports } = core;
  const stored = new StoredTournaments(core);
  const director = new Director(core, stored);
  const organiser = new Organiser(core, stored);
  const views = new TournamentViews(core, stored);
  /** The one request that costs by the whole tournament. */
  const wholeFiles = core.limits.rate("tournament-files", "downloads of matches from your address", 10);
  const greeted = new WeakSet<Session>();
  const listed = async (): Promise<object> => ({ tournaments: await views.listed() });

  /** The index also names those that the player has left, or was refused. */
  async function mine(playerId: string, most: number): Promise<TournamentSummary[]> {
    const ids = await organiser.all.ids(playerId);
    const found: TournamentSummary[] = [];
    while (ids.length > 0 && found.length < most) found.push(...(await views.summaries(ids.splice(0, most), playerId)));
    return found.slice(0, most);
  }

  async function read(tournamentId: string, rounds: WantedRounds): Promise<Tournament> {
    const tournament = await views.one(tournamentId, rounds);
    if (!tournament) throw new Refused(TOURNAMENT_NOT_FOUND);
    return tournament;
  }

  /** The rooms in which a player has a match to play. */
  async function callsFor(playerId: string, unfinished: TournamentRecord[]): Promise<ServerEvents["matched"][]> {
    const calls = unfinished.map(async (tournament) => {
      const roomId = openBoardOf(tournament, playerId)?.roomId;
      const isOn =
        roomId &&
        !entrantOf(tournament, playerId)?.hasLeft &&
        (await rooms.current(roomId))?.record.state.result === null;
      return isOn ? { roomId, tournamentId: tournament.tournamentId } : [];
    });
    return (await Promise.all(calls)).flat();
  }

  return {
    events: {
      createTournament: async (request, call) =>
        (request.name === undefined ? null : await admission.refuseName(call.playerId, request.name)) ??
        organiser.create(request, call),
      joinTournament: ({ tournamentId }, call) => organiser.join(tournamentId, call),
      leaveTournament: ({ tournamentId }, call) => organiser.leave(tournamentId, call),
      startTournament: ({ tournamentId }, call) => organiser.start(tournamentId, call),
      endTournament: ({ tournamentId }, { playerId }) => organiser.end(tournamentId, playerId),
      removeEntrant: ({ tournamentId, playerId }, call) => organiser.remove(tournamentId, call.playerId, playerId),
    },
    routes: {
      "GET /tournaments": listed,
      "GET /me/tournaments": async ({ askerId }) => ({ tournaments: await mine(askerId as string, MOST_OF_MINE) }),
      "GET /tournaments/:id": ({ id, query }) => read(id, query(oneRound).round),
      "GET /tournaments/:id/standings.csv": async ({ id }) =>
        new TextReply(standingsCsv(await read(id, "latest")), "standings.csv"),
      "GET /tournaments/:id/matches.csv": async ({ id, address }) =>
        (await wholeFiles.spend(address)) ?? new TextReply(matchesCsv(await read(id, "all")), "matches.csv"),
      "GET /admin/tournaments": listed,
      /** It is gone at once, and its matches are played out as any others. */
      "POST /admin/tournaments/:id/close": audited(ports, "close tournament", async (request) => {
        const [tournament, reason] = [await stored.get(request.id), reasonOf(request)];
        if (!tournament) return TOURNAMENT_NOT_FOUND;
        const { tournamentId, makerId, entrants, name } = tournament;
        const playerIds = [...new Set([makerId, ...entrants.map(({ playerId }) => playerId)])];
        await ports.leaveNote(playerIds, tournamentId, {
          text: `A moderator removed your tournament, ${name}.`,
          reason,
        });
        await stored.remove(tournamentId);
        return { ok: true };
      }),
    },
    jobs: {
      tournament: (tournamentId) => director.look(tournamentId),
      wakeTournament: (tournamentId) => core.jobs.wake("tournament", tournamentId),
      finishRemoval: (tournamentId) => stored.remove(tournamentId),
    },
    feeds: {
      tournaments: {
        async refresh(playerId, sessions, call) {
          const unfinished = call ? [] : await organiser.unfinished(playerId);
          for (const matched of call ? [call as ServerEvents["matched"]] : await callsFor(playerId, unfinished)) {
            for (const session of sessions)
              session.update("matched", matched, undefined, `matched ${matched.tournamentId}`);
          }
          if (call || sessions.every((session) => greeted.has(session))) return;
          // A new connection is someone who has come back.
          await Promise.all(unfinished.map((tournament) => organiser.welcomeBack(tournament, playerId)));
          for (const session of sessions) greeted.add(session);
        },
      },
    },
    on: {
      matchEnded: (roomId) => director.count(roomId),
      banChanged: (playerId) => organiser.followBan(playerId),
      erased: (playerId) => organiser.erase(playerId),
    },
    downloads: { tournaments: (playerId) => mine(playerId, Infinity) },
  };
});
