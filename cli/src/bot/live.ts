import { randomInt } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { Client, MatchResult, Room } from "#sdk/index.js";
import { randomBot } from "#shared/engine/driver/bots.js";
import { lookUp, plainLine } from "#shared/engine/core/text.js";
import { LONGEST_NAME } from "#shared/engine/protocol/limits.js";
import { RESERVED_EVENTS } from "#shared/engine/protocol/reserved.js";
import { firstSideWithRoom } from "#shared/engine/room/seats.js";
import { type LoadedGame, loadGames } from "#server/games/load.js";
import { readArmyFile } from "#cli/army/army-file.js";
import { findAddress } from "#cli/common/address.js";
import { namedGame } from "#cli/common/named-game.js";
import { outcomeOf, reach } from "#cli/common/reach.js";
import { type BotPlayer, type Fault, illegalMove } from "#cli/common/bots/bot-player.js";
import { type GameBots, enter, nameOfBot } from "#cli/common/bots/entries.js";
import { ownLoadout } from "#cli/army/own-loadout.js";
import { UsageError, accepted } from "#cli/common/usage-error.js";
import type { LiveFlags } from "./flags.js";

type Game = GameBots & Partial<Pick<LoadedGame, "actions" | "loadout">>;

const RETRY_MS = 250;
/** Between the moves of one turn, in a game that allows any number. */
const PAUSE_MS = 100;
const NOT_THE_BOTS_FAULT = ["STALE_TURN", "NOT_YOUR_TURN", "WRONG_PHASE", "RATE_LIMITED", "UNAVAILABLE"];

const say = (line: string): void => console.log(plainLine(line));

/** `duskhall bot`. A bot that would forfeit in the arena resigns here, and the command fails with the reason. */
export async function playLive(entry: string, link: string | undefined, flags: LiveFlags): Promise<void> {
  const address = accepted(findAddress(link, flags));
  const army = flags.army === undefined ? undefined : accepted(await readArmyFile(flags.army)).list;
  const name = flags.name ?? nameOfBot(entry).slice(0, LONGEST_NAME);
  const { client } = accepted(await reach(address, { name, token: flags.token }));
  let bot: BotPlayer | undefined;
  let room: Room | undefined;
  try {
    room = accepted(outcomeOf(await client.joinRoom(address.roomId))).room;
    const game = await gameOf(room.state.game, flags.game);
    [bot] = (await enter(game, [entry], flags.timeout, console.error)) as [BotPlayer];
    const unready = await bot.prepare();
    if (unready) throw new UsageError(`${bot.name} ${unready.reason}`);
    await sit(client, room, flags.as);
    room.on("change", ({ events }) => events.forEach(({ message }) => say(message)));
    await awaitStart(room, army ?? (await loadoutFor(game, room, bot)));
    await play(game, room, bot);
  } catch (error) {
    throw room?.closedReason ? new UsageError(`The room was closed: ${room.closedReason}`) : error;
  } finally {
    bot?.close();
    client.close();
  }
}

/** A module needs no copy of the rules, so without `--game` it can still play an outside game. */
async function gameOf(id: string, path: string | undefined): Promise<Game> {
  const game = path === undefined ? (await loadGames([])).find((known) => known.id === id) : await namedGame(path);
  if (game && game.id !== id) throw new UsageError(`--game is "${game.id}", but this room plays "${id}".`);
  return game ?? { id, bots: { random: randomBot }, source: id, isBuiltIn: false };
}

async function sit(client: Client, room: Room, wanted: string | undefined): Promise<void> {
  if (room.seatId === null) {
    const side = wanted ?? firstSideWithRoom(room.state);
    if (side === undefined) throw new UsageError("There is no free seat in this room.");
    accepted(outcomeOf(await room.switchSeat(side)));
  }
  say(`${client.name} sits as ${room.seatId}.`);
  console.error(`To take this seat back after a restart, add --token=${client.token}`);
}

async function loadoutFor(game: Game, room: Room, bot: BotPlayer): Promise<unknown> {
  const side = room.state.seats[room.seatId ?? ""]?.side;
  if (!game.loadout || side === undefined || room.state.phase !== "lobby") return undefined;
  const own = await ownLoadout(bot, side);
  if (!own.ok) await room.leaveSeat();
  return accepted(own).loadout;
}

/** Says `ready` again whenever the host changes the options. */
async function awaitStart(room: Room, loadout: unknown): Promise<void> {
  for (;;) {
    await room.until(({ phase, seats }) => phase !== "lobby" || !seats[room.seatId ?? ""]?.ready);
    if (room.seatId === null) throw new UsageError("The host removed the bot from its seat.");
    if (room.state.phase !== "lobby") return;
    const answer = await room.ready(loadout);
    if (answer.ok || answer.error.code === "WRONG_PHASE") continue;
    await room.leaveSeat();
    accepted(outcomeOf(answer));
  }
}

async function play(game: Game, room: Room, bot: BotPlayer): Promise<void> {
  while ((await room.until(({ phase }) => phase === "finished" || room.isMyTurn)).phase === "playing") {
    const fault = await move(game, room, bot);
    if (fault === null) continue;
    await room.resign();
    throw new UsageError(`${bot.name} resigned because it ${fault.reason}`);
  }
  const { winner, winners, reason } = room.state.result as MatchResult;
  say(`Result: ${winner === null ? "a draw" : `won by ${game.isBuiltIn ? winner : winners.join(", ")}`} (${reason}).`);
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
