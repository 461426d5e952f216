import { findUnit } from "#shared/games/skirmish/army/catalogue.js";
import { QuickRandom, Random } from "#shared/engine/chance/random.js";
import { type FieldUnit, fieldOf } from "#shared/games/skirmish/board.js";
import type { SkirmishAction } from "#shared/games/skirmish/choices.js";
import { deploy } from "#shared/games/skirmish/deploy.js";
import { Skirmish } from "#shared/games/skirmish/skirmish.js";
import { must } from "../../../support/table.js";

/** Shows the faces that it is given, and then 8s, which neither hit nor save. */
class LoadedDice extends Random {
  faces: number[] = [];
  protected word() {
    return ((this.faces.shift() ?? 8) - 1) * 2 ** 29;
  }
}

const cell = (name: string) => ({ row: Number(name[1]) - 1, col: name.charCodeAt(0) - 65 });

/**
 * A skirmish on open ground, with units from the catalogue where the test wants them, as in `{A1: "archer+shield"}`.
 * Units are known by the cell that they start on. The side of the first one is to act.
 */
export function stage(placed: Record<string, string>, ground: Record<string, string> = {}) {
  const listed = Object.entries(placed).map(([at, text]) => {
    const [id, ...upgrades] = text.split("+") as [string, ...string[]];
    return { at, id, upgrades, side: findUnit(id)!.side };
  });
  const bySide = (side: string) => listed.filter((unit) => unit.side === side);
  const player = (side: string) => ({ seatId: side, list: { name: side, units: bySide(side) } });
  const board = deploy({ hero: player("hero"), enemy: player("enemy") }, new QuickRandom(1));
  const names = [...bySide("hero"), ...bySide("enemy")].map(({ at }) => at);
  const units = Object.values(board.units).map((unit, index) => ({
    ...unit,
    ...cell(names[index]!),
    id: names[index]!,
  }));
  const terrain = [..."123456789"].map((row) => [..."ABCDEFGHI"].map((col) => ground[col + row] ?? ".").join(""));
  const firstSide = listed[0]!.side;
  const dice = new LoadedDice();
  const field = { ...fieldOf(board), terrain, units };
  const skirmish = new Skirmish(field, { ...board, firstSide }, { ...board, sideToAct: firstSide }, dice);
  const events: any[] = (skirmish.field.events = []);
  const act = (event: string, payload: object) => skirmish.act({ event, payload } as SkirmishAction);
  const attack = (unitId: string, targetId: string, spellId?: string) => act("attack", { unitId, targetId, spellId });

  return {
    skirmish,
    events,
    attack,
    unit: (id: string) => skirmish.field.find(id)!,
    set: (id: string, changes: Partial<FieldUnit>) => skirmish.field.change(id, changes),
    lost: (id: string) => skirmish.field.find(id)!.maxHealth - skirmish.field.find(id)!.health,
    move: (unitId: string, to: string) => act("move", { unitId, to: cell(to) }),
    learn: (unitId: string, spellId: string) => act("learnSpell", { unitId, spellId }),
    pass: (unitId?: string) => act("pass", { unitId }),
    /** Attacks with these faces, the attacker's dice first, and returns the event. */
    roll(unitId: string, targetId: string, ...faces: number[]) {
      dice.faces = faces;
      must(attack(unitId, targetId));
      return events.findLast((event) => event.type === "attacked");
    },
    endRound() {
      const { round } = skirmish.progress;
      while (skirmish.progress.round === round && !skirmish.verdict) must(act("pass", {}));
    },
  };
}
