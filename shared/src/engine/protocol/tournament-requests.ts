import { z } from "zod";
import { command, id, line, options, playerId } from "./requests.js";
import { LONGEST_TOURNAMENT_NAME, MOST_SWISS_ROUNDS } from "./tournaments.js";

const tournamentCommand = command.extend({ tournamentId: id });

/** The payloads of the events for tournaments. */
export const TOURNAMENT_REQUESTS = {
  createTournament: command.extend({
    game: id,
    format: z.enum(["swiss", "roundRobin"]),
    name: line(LONGEST_TOURNAMENT_NAME).optional(),
    rounds: z.int().min(1).max(MOST_SWISS_ROUNDS).optional(),
    startsAt: z.number().optional(),
    options: options.optional(),
  }),
  joinTournament: tournamentCommand,
  leaveTournament: tournamentCommand,
  startTournament: tournamentCommand,
  endTournament: tournamentCommand,
  removeEntrant: tournamentCommand.extend({ playerId }),
};
