import { setTimeout as delay } from "node:timers/promises";
import type { Answer, Client, Tournament, TournamentStanding } from "#sdk/index.js";
import { counted } from "#shared/engine/core/text.js";
import { asOutcome, tryConnect } from "#cli/common/connect.js";
import type { BotPlayer } from "#cli/common/bots/bot-player.js";
import { UsageError, accepted } from "#cli/common/usage-error.js";
import type { LiveFlags } from "./flags.js";
import { type Game, armyOf, awaitStart, gameOf, identityOf, loadoutFor, play, say, startBot } from "./match.js";
import type { TournamentAddress } from "./tournament-address.js";

/** No event says that a tournament has ended, so between matches it is asked about. */
const ASK_EVERY_MS = 2000;
const PASSING = ["UNAVAILABLE", "RATE_LIMITED"];

interface Entrant {
  client: Client;
  game: Game;
  bot: BotPlayer;
  army: Awaited<ReturnType<typeof armyOf>>;
}

/** `duskhall bot` in a tournament. A fault costs the bot that match, and it goes on to the next. */
export async function playTournament(entry: string, address: TournamentAddress, flags: LiveFlags): Promise<void> {
  const { tournamentId } = address;
  if (flags.as !== undefined) throw new UsageError("A tournament gives out the sides, so leave --as out.");

  const { client } = accepted(await tryConnect(address, identityOf(entry, flags)));
  let bot: BotPlayer | undefined;
  try {
    const before = await read(client, tournamentId);
    const game = await gameOf(address.server, before.game, flags.game);
    const army = await armyOf(flags, game);
    bot = await startBot(game, entry, flags);
    accepted(asOutcome(await client.tournaments.join(tournamentId)));
    say(`${client.name} has entered ${before.name}.`);
    console.error(`To carry on after a restart, add --token=${client.token}`);
    const { standings, round, format } = await playRounds({ client, game, bot, army }, tournamentId);
    const own = standings.find(({ playerId }) => playerId === client.playerId);
    if (round === 0 || !own) throw new UsageError("The tournament was called off.");
    const place = own.rank === null ? "with no place" : `in place ${own.rank} of ${standings.length}`;
    const score = format === "knockout" ? counted(own.wins, "win") : counted(own.points, "point");
    say(`${own.name} finished ${place}, with ${score}.`);
  } finally {
    bot?.close();
    client.close();
  }
}

/** The tournament itself says which match is next, and `matched` only cuts the wait short. */
async function playRounds(entrant: Entrant, tournamentId: string): Promise<Tournament> {
  const { client } = entrant;
  const [called, played] = [new Set<string>(), new Set<string>()];
  let lastNews: string | null = null;
  let wake = (): void => undefined;
  client.on("matched", ({ roomId }) => {
    called.add(roomId);
    wake();
  });
  for (;;) {
    const woken = new Promise<void>((resolve) => (wake = resolve));
    const tournament = await read(client, tournamentId);
    if (tournament.phase === "finished") return tournament;
    const own = tournament.standings.find(({ playerId, hasLeft }) => playerId === client.playerId && !hasLeft);
    if (!own) throw new UsageError("The bot is no longer in the tournament.");
    if (own.isAway) await client.tournaments.join(tournamentId);
    const news = newsOf(tournament, own);
    if (news && news !== lastNews) say(news);
    lastNews = news;
    const board = tournament.rounds.at(-1)?.findLast(({ playerIds }) => playerIds.includes(client.playerId));
    // A board may still be waiting for its room.
    if (!board?.roomId || played.has(board.roomId) || !(board.live || called.has(board.roomId))) {
      await Promise.race([woken, delay(ASK_EVERY_MS)]);
      continue;
    }
    played.add(board.roomId);
    const names = board.playerIds.map((id) => tournament.standings.find(({ playerId }) => playerId === id)?.name);
    say(`Round ${tournament.round} of ${tournament.totalRounds}: ${names.join(" against ")}.`);
    await playMatch(entrant, board.roomId);
  }
}

function newsOf({ heldUp, nextRoundAt, round }: Tournament, own: TournamentStanding): string | null {
  if (own.isKnockedOut) return `${own.name} is knocked out, and waits for the final standings.`;
  if (heldUp) return `The tournament is held up. ${heldUp}`;
  return nextRoundAt === null
    ? null
    : `A break. Round ${round + 1} begins at ${new Date(nextRoundAt).toLocaleTimeString()}.`;
}

async function playMatch({ client, game, bot, army }: Entrant, roomId: string): Promise<void> {
  const joined = await withRetries(client, () => client.joinRoom(roomId));
  if (!joined.ok) return say(joined.error.message);
  const { room } = joined;
  try {
    // This starts it again if the last match ended in a fault.
    const unready = await bot.prepare();
    if (unready) throw new UsageError(`${bot.name} gave up the match because it ${unready.reason}`);
    const fits = army && [null, room.state.seats[room.seatId ?? ""]?.side].includes(army.side);
    await awaitStart(room, fits ? army.loadout : await loadoutFor(game, room, bot));
    await play(game, room, bot);
  } catch (error) {
    if (room.closedReason) return say(`The room was closed: ${room.closedReason}`);
    if (!(error instanceof UsageError)) throw error;
    console.error(error.message);
    process.exitCode = 1;
    if (!room.state.result) await (room.state.phase === "lobby" ? room.leaveSeat() : room.resign());
  }
  await room.leave();
}

async function read(client: Client, tournamentId: string): Promise<Tournament> {
  return accepted(asOutcome(await withRetries(client, () => client.tournaments.get(tournamentId, "latest"))))
    .tournament;
}

/** Asks again for as long as the refusal is one that passes. */
async function withRetries<Fields>(client: Client, ask: () => Promise<Answer<Fields>>): Promise<Answer<Fields>> {
  for (;;) {
    if (client.status === "closed") throw new UsageError("The server has closed the bot's connection for good.");
    const answer = await ask();
    if (answer.ok || !PASSING.includes(answer.error.code)) return answer;
    await delay(answer.error.retryAfterMs ?? ASK_EVERY_MS);
  }
}
