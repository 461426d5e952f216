import { distance, placeName, placeOf } from "#shared/engine/core/place.js";
import { type MansionEvent, POINTS_A_ROUND, SNACK_COURAGE } from "./board.js";
import { cluesInWords } from "./clue-words.js";
import type { Grounds } from "./grounds.js";
import type { Player } from "./player.js";
import type { Room } from "./room.js";
import { stir } from "./stir.js";

/** All that follows from a step into a room: the snack, the fright, the haunt, and the clues where it ends. */
export function enter(mansion: Grounds<Room>, player: Player, room: Room): MansionEvent[] {
  const events: MansionEvent[] = [];
  const [seatId, at] = [player.id, placeOf(room)];
  const isWrongGuess = room.isLair && !room.explored;
  room.explored = true;
  if (player.dark > 0 && --player.dark === 0) {
    events.push({ type: "relit", seatId, at, message: `${player.name} finds a new candle.` });
  }
  if (room.hasSnack) {
    room.hasSnack = false;
    room.snackEaten = true;
    player.courage += SNACK_COURAGE;
    const message = `${player.name} eats a Scooby Snack and gains ${SNACK_COURAGE} courage.`;
    events.push({ type: "snackEaten", seatId, at, change: SNACK_COURAGE, message });
  }
  if (isWrongGuess) events.push(...stir(mansion, player, room));
  const { monster } = room;
  if (monster) {
    player.courage -= monster.frightFactor;
    const greeting = monster.toString();
    const message = `"${greeting}" ${player.name} loses ${monster.frightFactor} courage.`;
    events.push({
      type: "frightened",
      seatId,
      at,
      change: -monster.frightFactor,
      kind: monster.kind,
      greeting,
      message,
    });
    if (player.fate === "lost") return [...events, lostNerve(player)];
    events.push(...monster.haunt(player, mansion).events);
  }

  const standing = mansion.roomAt(player.row, player.col) ?? room;
  if (!standing.isExit) return [...events, ...shareLight(mansion, standing), ...notice(mansion, standing, player)];
  player.fate = "escaped";
  player.score = player.courage + POINTS_A_ROUND * Math.max(0, (mansion.house?.midnight ?? 0) - mansion.round);
  const found = `${player.name} finds the exit at ${placeName(player)}`;
  const message = `${found}, and escapes with ${player.courage} courage! That scores ${player.score}.`;
  return [...events, { type: "escaped", seatId, at: player.place, message }];
}

export function lostNerve(player: Player): MansionEvent {
  const message = `${player.name}'s courage is gone. The mansion keeps them.`;
  return { type: "lost", seatId: player.id, at: player.place, message };
}

/** Reads a room's clues, the first time that someone stands in it with a candle. */
export function notice(mansion: Grounds<Room>, room: Room, player: Player): MansionEvent[] {
  if (mansion.house === null || room.clues !== null || player.dark > 0) return [];
  const steps = distance(room, mansion.exit);
  room.clues = {
    whispers: mansion.roomsAround(room).filter((next) => next.isLair).length,
    draught: steps <= mansion.house.draughtRange ? steps : null,
  };
  const message = cluesInWords(room.clues);
  return [{ type: "clues", seatId: player.id, at: placeOf(room), ...room.clues, message }];
}

function shareLight(mansion: Grounds<Room>, room: Room): MansionEvent[] {
  const company = mansion.playersIn(room);
  const friend = company.find((player) => player.dark === 0);
  if (!friend) return [];
  return company
    .filter((player) => player.dark > 0)
    .map((player) => {
      player.dark = 0;
      const message = `${friend.name} gives ${player.name} a light.`;
      return { type: "relit", seatId: player.id, at: player.place, message };
    });
}
