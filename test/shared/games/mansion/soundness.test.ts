import { expect } from "chai";
import { QuickRandom } from "#shared/engine/chance/random.js";
import { HauntedMansion, type Place, Player, type Room } from "#shared/games/mansion/index.js";
import { must } from "../../../support/table.js";

const MANSIONS = Number(process.env.MANSIONS ?? 276);
const ROUNDS = 60;

/** Written apart from the rules' own search, so that it can disagree with it. */
function reachesExit(mansion: HauntedMansion, from: Place, isOpen: (room: Room) => boolean): boolean {
  const seen = new Set([mansion.roomAt(from.row, from.col)!]);
  for (const { row, col, isExit } of seen) {
    if (isExit) return true;
    for (const room of [
      mansion.roomAt(row - 1, col),
      mansion.roomAt(row + 1, col),
      mansion.roomAt(row, col - 1),
      mansion.roomAt(row, col + 1),
    ]) {
      if (room && isOpen(room)) seen.add(room);
    }
  }
  return false;
}

const isSafe = (room: Room) => room.monster === null;
const canBeCrossed = ({ locked, monster }: Room) => !locked && (!monster || ["imp", "wraith"].includes(monster.kind));

/** Random explorers with courage to spare, so that they meet all that there is. */
function wander(mansion: HauntedMansion, seed: number, tally: Record<string, number>): void {
  const random = new QuickRandom(seed);
  const label = `seed ${seed}: ${mansion.floorplan.join("/")}`;
  for (let count = 1 + random.below(8); count > 0; count--) must(mansion.addPlayer(new Player(`${count}`, 100_000)));
  expect(reachesExit(mansion, mansion.players[0]!, isSafe), `a safe route in ${label}`).to.equal(true);
  while (!mansion.isOver && mansion.round <= ROUNDS) {
    const player = random.pick(mansion.waitingFor);
    const { events } = must(mansion.move(player, random.pick(mansion.legalMoves(player))));
    for (const event of events) {
      tally[event.type] = (tally[event.type] ?? 0) + 1;
      if (event.type === "dropped")
        expect(mansion.roomAt(event.to.row, event.to.col), label).to.include({ locked: false, monster: null });
    }
    // Only a lock or a drop can change what is in reach of whom: any step can be taken back.
    if (!events.some(({ type }) => type === "locked" || type === "dropped")) continue;
    for (const other of mansion.players)
      expect(reachesExit(mansion, other, canBeCrossed), `shut in, ${label}`).to.equal(true);
  }
  for (const player of mansion.players)
    expect(reachesExit(mansion, player, canBeCrossed), `shut in, ${label}`).to.equal(true);
}

describe("a mansion's soundness", function () {
  this.timeout(this.timeout() + MANSIONS * 100);

  it(`gives ${MANSIONS} generated mansions a safe route, and shuts nobody in`, () => {
    const tally = {};
    for (let seed = 0; seed < MANSIONS; seed++) {
      const difficulty = (["easy", "normal", "hard"] as const)[seed % 3];
      const rules = seed % 4 === 0 ? "classic" : "standard";
      wander(new HauntedMansion({ seed, size: 3 + (seed % 23), difficulty, rules }), seed, tally);
    }
    expect(tally).to.include.keys("locked", "dropped", "roamed", "robbed", "escaped");
  });

  it("lets whispers alone prove a way out of every generated mansion", () => {
    for (let seed = 0; seed < MANSIONS / 4; seed++) {
      const difficulty = (["easy", "normal", "hard"] as const)[seed % 3];
      const mansion = new HauntedMansion({ seed, size: 3 + (seed % 23), difficulty });
      const middle = Math.floor(mansion.size / 2);
      const safe = new Set([mansion.roomAt(middle, middle)!]);
      const lairs = new Set<Room>();
      for (let known = 0; known < safe.size + lairs.size;) {
        known = safe.size + lairs.size;
        for (const room of safe) {
          const around = mansion.roomsAround(room);
          const unplaced =
            around.filter((next) => next.isLair).length - around.filter((next) => lairs.has(next)).length;
          const unknown = around.filter((next) => !safe.has(next) && !lairs.has(next));
          if (unplaced === 0 || unplaced === unknown.length)
            unknown.forEach((next) => (unplaced ? lairs : safe).add(next));
        }
      }
      expect(safe.has(mansion.exit), `seed ${seed}`).to.equal(true);
    }
  });

  it("shuts nobody in on any floorplan that it accepts, however crowded", () => {
    const random = new QuickRandom(1);
    const tally = {};
    for (let accepted = 0; accepted < MANSIONS;) {
      const size = 3 + random.below(5);
      const letters = Array.from({ length: size * size }, () => random.pick([..."....SGUUPPIWW"]));
      letters[random.below(letters.length)] = "E";
      const floorplan = letters.join("").match(new RegExp(`.{${size}}`, "g"))!;
      const built = HauntedMansion.build({ floorplan, seed: accepted });
      if (built.ok) wander(built.mansion, accepted++, tally);
    }
    expect(tally).to.include.keys("locked", "dropped", "roamed");
  });
});
