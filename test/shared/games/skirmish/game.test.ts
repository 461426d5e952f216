import { UNITS, UPGRADES } from "#shared/games/skirmish/army/catalogue.js";
import { QuickRandom, type Random } from "#shared/engine/chance/random.js";
import { SecretRandom } from "#shared/engine/chance/secret-random.js";
import { Table } from "#shared/engine/room/table.js";
import type { SkirmishBoard } from "#shared/games/skirmish/board.js";
import { skirmishGame } from "#shared/games/skirmish/game.js";
import { expect } from "chai";
import { must, startTable } from "../../../support/table.js";

const SIDES = ["hero", "enemy"];

function anyArmy(side: string, random: Random) {
  const unit = () => ({
    id: random.pick(UNITS.filter((entry) => entry.side === side)).id,
    upgrades: UPGRADES.filter(() => random.below(8) === 0).map(({ id }) => id),
  });
  return { name: side, units: Array.from({ length: 1 + random.below(random.below(10) ? 6 : 16) }, unit) };
}

function anyMatch(seed: number, random: Random) {
  const seats = SIDES.map((side) => ({ seatId: side, name: side, side, loadout: anyArmy(side, random) }));
  return skirmishGame.start({ options: { pointsLimit: 2000 }, seats, random: SecretRandom.fromSeed(seed) }).match;
}

/** A well-formed action that is as likely as not to break a rule. */
function anyAction({ units, tome }: SkirmishBoard, random: Random) {
  const { id: unitId, row, col } = random.pick(Object.values(units));
  const [targetId, spellId] = [random.pick(Object.keys(units)), random.pick(tome).id];
  return random.pick([
    { event: "move", payload: { unitId, to: { row: row + random.below(7) - 3, col: col + random.below(7) - 3 } } },
    { event: "attack", payload: { unitId, targetId } },
    { event: "attack", payload: { unitId, targetId, spellId } },
    { event: "learnSpell", payload: { unitId, spellId } },
    { event: "pass", payload: { unitId } },
  ]);
}

function isListed(action: any, legal: any[]): boolean {
  const { unitId, targetId, spellId, to } = action.payload;
  return legal.some(({ event, payload }) => {
    const same = payload.unitId === unitId && payload.targetId === targetId && payload.spellId === spellId;
    return event === action.event && same && payload.to?.row === to?.row && payload.to?.col === to?.col;
  });
}

function brokenInvariant(before: SkirmishBoard, after: SkirmishBoard, actorId: string | undefined): string | null {
  const living = Object.values(after.units).filter((unit) => unit.health > 0);
  if (new Set(living.map(({ row, col }) => row * 9 + col)).size < living.length) return "two units share a cell";
  if (actorId && before.units[actorId]!.health === 0) return "a dead unit acted";
  for (const unit of Object.values(after.units)) {
    const was = before.units[unit.id]!;
    if (was.health === 0 && unit !== was) return "a dead unit changed";
    if (unit.health < 0 || unit.health > unit.maxHealth) return "health is out of bounds";
    if (!".T".includes(after.terrain[unit.row]?.[unit.col] ?? "off")) return "a unit is on rocks or off the field";
    if (Math.abs(unit.row - was.row) + Math.abs(unit.col - was.col) > unit.speed) return "a unit outran its speed";
  }
  const lead = living.reduce((sum, unit) => sum + (unit.side === "hero" ? 1 : -1), 0);
  return after.status.includes(["enemies", "tie", "heroes"][Math.sign(lead) + 1]!) ? null : "the status is wrong";
}

function frozenCopy<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value), (_key, part) => Object.freeze(part));
}

describe("a skirmish in a room", () => {
  it("ends every one of 1,000 random matches, taking just the legal actions and keeping its invariants", () => {
    const seen = new Set<string>();
    for (let seed = 0; seed < 1000; seed++) {
      const random = new QuickRandom(seed);
      const match = anyMatch(seed, random);
      for (let steps = 0; match.result() === null; steps++) {
        const { number, seatIds } = match.turn()!;
        const [before, legal] = [match.board(), match.legalActions(seatIds[0]!)];
        const attacks = legal.filter(({ event }) => event === "attack");
        const choices = attacks.length > 0 && random.below(2) ? attacks : legal;
        const action = random.below(2) ? random.pick(choices) : anyAction(before, random);
        const outcome = match.act(seatIds[0]!, action);
        const after = match.board();
        const expectedTurn = number + (outcome.ok && action.event !== "move" ? 1 : 0);
        const fault =
          (outcome.ok !== isListed(action, legal) && "legalActions disagrees with act") ||
          (!outcome.ok && after !== before && "a refusal changed the board") ||
          ((match.turn()?.number ?? expectedTurn) !== expectedTurn && "the turn's number is wrong") ||
          (steps > 2000 && "the match does not end") ||
          (outcome.ok && brokenInvariant(before, after, action.payload.unitId as string));
        if (fault) expect.fail(`Seed ${seed}, ${JSON.stringify(action)}: ${fault}`);
        for (const kind of outcome.ok ? outcome.events.map(({ type }) => type) : [outcome.code]) seen.add(kind);
      }
    }
    expect([...seen]).to.include.members(["fell", "hurt", "healed", "spellCast", "ATTACKER_DEAD", "UNIT_DEAD"]);
  });

  it("carries on from its stored form, at every step, exactly as the live match does", () => {
    for (let seed = 0; seed < 12; seed++) {
      const random = new QuickRandom(seed);
      const live = anyMatch(seed, random);
      while (live.result() === null) {
        const copy = skirmishGame.restore(frozenCopy(live.board()), frozenCopy(live.secret()), { pointsLimit: 2000 });
        const seatId = live.turn()!.seatIds[0]!;
        const action = skirmishGame.bots.easy({
          state: { board: live.board() },
          random: () => random.fraction(),
        } as any);
        const [ours, theirs] = [live, copy].map((match) => {
          const outcomes = [match.legalActions(seatId), match.act(seatId, action)];
          return JSON.stringify([...outcomes, match.board(), match.secret(), match.turn(), match.result()]);
        });
        expect(theirs).to.equal(ours);
      }
    }
  });

  it("plays by the numbers that a match began with, not by today's catalogue", () => {
    const live = anyMatch(1, new QuickRandom(1));
    const stored: SkirmishBoard = JSON.parse(JSON.stringify(live.board()));
    for (const unit of Object.values(stored.units)) Object.assign(unit, { name: "Retired", range: 20, dice: 31 });
    const match = skirmishGame.restore(stored, live.secret(), { pointsLimit: 2000 });
    const attack = match.legalActions(stored.sideToAct).find(({ event }) => event === "attack")!;
    expect(must(match.act(stored.sideToAct, attack)).events[0]!.rolls).to.have.length.of.at.least(31);
  });

  it("gives a seat without an army a ready-made one that fits, by the seed", () => {
    const armies = (seed: number, pointsLimit: number) =>
      (startTable(skirmishGame, SIDES, { seed, pointsLimit }).state.board as SkirmishBoard).armies;
    for (const limit of [50, 300, 2000]) expect(armies(1, limit).hero.points).to.be.within(limit * 0.9, limit);
    expect(armies(2, 300)).to.deep.equal(armies(2, 300));
    expect(new Set(Array.from({ length: 20 }, (_, seed) => armies(seed, 300).enemy.name)).size).to.equal(3);
  });

  it("starts with a ready-made army if the one brought names a unit that has since left the catalogue", () => {
    const loadout = { name: "Old guard", units: [{ id: "retired", upgrades: [] }] };
    const seats = SIDES.map((side) => ({ seatId: side, name: side, side, loadout }));
    const { match } = skirmishGame.start({ options: { pointsLimit: 300 }, seats, random: SecretRandom.fromSeed(1) });
    expect(match.board().armies.hero.points).to.be.within(290, 300);
  });

  it("takes a points limit from 50 to 2000", () => {
    for (const pointsLimit of [49, 2001, 99.5, "300"]) {
      expect(Table.open(skirmishGame, "host", { pointsLimit })).to.include({
        code: "INVALID",
        message: "options.pointsLimit: must be a whole number from 50 to 2000",
      });
    }
  });

  it("passes for a player whose clock runs out, and ends when one resigns", () => {
    const table = startTable(skirmishGame, SIDES, { seed: 1 });
    const [late] = table.state.turn!.seatIds;
    const { events } = must(table.run({ type: "timeOut", turnNumber: 1 }, 0));
    expect(events.map(({ type }) => type)).to.deep.equal(["timedOut", "passed"]);
    expect(table.state.turn!.number).to.equal(2);
    expect(table.state.turn!.seatIds).not.to.include(late);
    must(table.run({ type: "resign", playerId: "hero1" }, 0));
    expect(table.state.result).to.deep.equal({ winner: "enemy", reason: "resignation", winners: ["enemy1"] });
  });
});
