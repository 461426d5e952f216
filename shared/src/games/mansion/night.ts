import type { MansionEvent } from "./board.js";
import { lostNerve } from "./entering.js";
import type { Grounds } from "./grounds.js";
import { Wraith } from "./monsters/wraith.js";
import type { Room } from "./room.js";

/** What the mansion does between two rounds. */
export function passTheNight(mansion: Grounds<Room>): MansionEvent[] {
  const events = spreadDread(mansion);
  if (mansion.isOver) return events;
  const roamers: [Wraith, Room][] = [];
  for (const rooms of mansion.rooms) {
    for (const room of rooms) {
      const { monster } = room;
      if (monster instanceof Wraith && monster.roaming) roamers.push([monster, room]);
    }
  }
  for (const [wraith, room] of roamers) events.push(...wraith.roam(room, mansion).events);
  if (mansion.house?.midnight === mansion.round + 1) {
    const message = `The clock strikes midnight. From now on each round costs ${mansion.house.dread} courage.`;
    events.push({ type: "midnight", message });
  }
  return events;
}

function spreadDread(mansion: Grounds<Room>): MansionEvent[] {
  const { house } = mansion;
  if (house === null || mansion.round < house.midnight) return [];
  // Company is settled first: a friend who is lost in this very round still counts.
  const inside = mansion.players
    .filter((player) => player.fate === "inside")
    .map((player) => ({ player, alone: mansion.playersIn(player).length === 1 }));
  return inside.flatMap(({ player, alone }) => {
    const cost = alone ? house.dread : Math.ceil(house.dread / 2);
    player.courage -= cost;
    const message = `Dread costs ${player.name} ${alone ? `${cost} courage` : `only ${cost} courage, in company`}.`;
    const dread: MansionEvent = { type: "dread", seatId: player.id, at: player.place, change: -cost, message };
    return player.fate === "lost" ? [dread, lostNerve(player)] : [dread];
  });
}
