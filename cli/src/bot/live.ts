import type { Client, Room } from "#sdk/index.js";
import { firstSideWithRoom } from "#shared/engine/room/seats.js";
import { findAddress } from "#cli/common/address.js";
import { asOutcome, tryConnect } from "#cli/common/connect.js";
import type { BotPlayer } from "#cli/common/bots/bot-player.js";
import { UsageError, accepted } from "#cli/common/usage-error.js";
import type { LiveFlags } from "./flags.js";
import { armyOf, awaitStart, gameOf, identityOf, loadoutFor, play, say, startBot } from "./match.js";
import { findTournament } from "./tournament-address.js";
import { playTournament } from "./tournament.js";
import { botFor } from "#shared/engine/driver/bots.js";
import { namedGame } from "#cli/common/named-game.js";

/** `duskhall bot`. A bot that would forfeit in the arena resigns here, and the command fails with the reason. */
export async function playLive(asked: string, link: string | undefined, flags: LiveFlags): Promise<void> {
  const entry = flags.game === undefined ? asked : botFor(await namedGame(flags.game), asked);
  const tournament = findTournament(link, flags);
  if (tournament) return playTournament(entry, tournament, flags);
  const address = accepted(findAddress(link, flags));

  const { client } = accepted(await tryConnect(address, identityOf(entry, flags)));
  let bot: BotPlayer | undefined;
  let room: Room | undefined;
  try {
    room = accepted(asOutcome(await client.joinRoom(address.roomId))).room;
    const game = await gameOf(address.server, room.state.game, flags.game);
    const army = (await armyOf(flags, game))?.loadout;
    bot = await startBot(game, entry, flags);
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

async function sit(client: Client, room: Room, wanted: string | undefined): Promise<void> {
  if (room.seatId === null) {
    const side = wanted ?? firstSideWithRoom(room.state);
    if (side === undefined) throw new UsageError("There is no free seat in this room.");
    accepted(asOutcome(await room.switchSeat(side)));
  }
  say(`${client.name} sits as ${room.seatId}.`);
  console.error(`To take this seat back after a restart, add --token=${client.token}`);
}
