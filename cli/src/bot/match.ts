// A bot in one match on a live server, whether of a room that it was sent to or of a tournament.
import { randomInt } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { ClientOptions, Room } from "#sdk/index.js";
import { randomBot } from "#shared/engine/driver/bots.js";
import { lookUp, plainLine } from "#shared/engine/core/text.js";
import { LONGEST_NAME } from "#shared/engine/protocol/limits.js";
import { RESERVED_EVENTS } from "#shared/engine/protocol/events.js";
import type { LoadedGame } from "#server/core/games/load.js";

import { readLoadoutFile } from "#cli/army/army-file.js";
import { namedGame, servedGame } from "#cli/common/named-game.js";
import { asOutcome } from "#cli/common/connect.js";
import { type BotPlayer, type Fault, illegalMove } from "#cli/common/bots/bot-player.js";
import { type GameBots, loadBots, nameOfBot } from "#cli/common/bots/entries.js";
import { ownLoadout } from "#cli/army/own-loadout.js";
import { UsageError, accepted } from "#cli/common/usage-error.js";
import type { LiveFlags } from "./flags.js";
import { verdict } from "#cli/play/views/room.js";
import { render } from "#cli/play/lines.js";

export type Game = GameBots & Partial<Pick<LoadedGame, "actions" | "loadout" | "catalogue">>;

const RETRY_MS = 250;
/** Between the moves of one turn, in a game that allows any number. */
const PAUSE_MS = 100;
const NOT_THE_BOTS_FAULT = ["STALE_TURN", "NOT_YOUR_TURN", "WRONG_PHASE", "PAUSED", "RATE_LIMITED", "UNAVAILABLE"];

export const say = (line: string): void => console.log(plainLine(line));

export function identityOf(entry: string, { name, token }: LiveFlags): ClientOptions {
  return { name: name ?? nameOfBot(entry).slice(0, LONGEST_NAME), token };
}

export async function armyOf(
  { army }: LiveFlags,
  game: Game,
): Promise<{ side: string | null; loadout: unknown } | undefined> {
  return army === undefined ? undefined : accepted(await readLoadoutFile(army, game));
}

export async function startBot(game: Game, entry: string, flags: LiveFlags): Promise<BotPlayer> {
  const [bot] = (await loadBots(game, [entry], flags, console.error)) as [BotPlayer];
  const unready = await bot.prepare();
  if (!unready) return bot;
  bot.close();
  throw new UsageError(`${bot.name} ${unready.reason}`);
}

/** A module needs no copy of the rules, so without `--game` it can still play an outside game. */
export async function gameOf(server: string, id: string, path: string | undefined): Promise<Game> {
  const game = path === undefined ? await servedGame(server, id) : await namedGame(path);
  if (game && game.id !== id) throw new UsageError(`--game is "${game.id}", but this room plays "${id}".`);
  return game ?? { id, bots: { random: randomBot }, source: id, isBuiltIn: false };
}

export async function loadoutFor(game: Game, room: Room, bot: BotPlayer): Promise<unknown> {
  const side = room.state.seats[room.seatId ?? ""]?.side;
  if (!game.loadout || side === undefined || room.state.phase !== "lobby") return undefined;
  const own = await ownLoadout(bot, side, game);
  if (!own.ok) await room.leaveSeat();
  return accepted(own).loadout;
}

/** Says `ready` again whenever the host changes the options, or a pause is over. */
export async function awaitStart(room: Room, loadout: unknown): Promise<void> {
  for (;;) {
    await room.until(({ phase, seats, paused }) => phase !== "lobby" || (!paused && !seats[room.seatId ?? ""]?.ready));
    if (room.seatId === null) throw new UsageError("The host removed the bot from its seat.");
    if (room.state.phase !== "lobby") return;
    const answer = await room.ready(loadout);
    if (answer.ok || ["WRONG_PHASE", "PAUSED"].includes(answer.error.code)) continue;
    await room.leaveSeat();
    accepted(asOutcome(answer));
  }
}

export async function play(game: Game, room: Room, bot: BotPlayer): Promise<void> {
  while ((await room.until(({ phase }) => phase === "finished" || room.isMyTurn)).phase === "playing") {
    const fault = await move(game, room, bot);
    if (fault === null) continue;
    await room.resign();
    throw new UsageError(`${bot.name} resigned because it ${fault.reason}`);
  }
  say(`Result: ${render(verdict(room.state, room.seatId), false)}`);
}

async function move(game: Game, room: Room, bot: BotPlayer): Promise<Fault | null> {
  const legal = await room.legalActions();
  if (!legal.ok || legal.version !== room.version) return delay(RETRY_MS, null);
  const { state, view, seatId, isMyTurn } = room;
  if (!isMyTurn) return null;
  const actions = legal.actions.map(({ event, payload: { roomId: _room, turnNumber: _turn, ...payload } }) => {
    return { event, payload };
  });
  const choice = await bot.choose({ state, view, seatId: seatId as string, actions, seed: randomInt(2 ** 31) });
  if ("fault" in choice) return choice.fault;
  if (choice.action === null) return delay(RETRY_MS, null);
  const { event, payload } = choice.action;
  if (game.actions ? !lookUp(game.actions, event) : RESERVED_EVENTS.has(event)) {
    return illegalMove(bot, choice.action, { code: "INVALID", message: `a ${game.id} has no such action` });
  }
  const answer = await room.act({ event, payload: { ...payload, turnNumber: state.turn?.number } });
  if (answer.ok) return game.isBuiltIn || !room.isMyTurn ? null : delay(PAUSE_MS, null);
  // A move that was legal when it was chosen can be overtaken by another player's.
  const overtaken = actions.some((action) => isDeepStrictEqual(action, choice.action));
  if (!overtaken && !NOT_THE_BOTS_FAULT.includes(answer.error.code))
    return illegalMove(bot, choice.action, answer.error);
  return delay(answer.error.retryAfterMs ?? RETRY_MS, null);
}
