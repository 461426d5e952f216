import { type Side, THE_SIDE, otherSide } from "./army/side.js";
import { type Outcome, type Refusal, refuse } from "#shared/engine/core/outcome.js";
import { placeName, distance } from "#shared/engine/core/place.js";
import type { Random } from "#shared/engine/chance/random.js";
import { Battlefield } from "./battlefield.js";
import { holderOf } from "./beacons.js";
import type { Cell, Field, FieldUnit, Progress, Scenario } from "./board.js";
import { type SkirmishAction, rangeOf, unitsToAct } from "./choices.js";
import { tryCasting, tryLearning, whyNotStrike } from "./duel-rules.js";
import { terrainAt } from "./grid.js";
import { destinations } from "./movement.js";
import { type Verdict, describeVerdict, verdictOnPoints } from "./verdict.js";

type Schedule = Pick<Scenario, "rounds" | "firstSide">;

const DONE = { ok: true } as const;
const NO_SUCH_SPELL = refuse("INVALID", "spellId: the tome has no such spell");

/** The order of play, and what may be done in it. Real matches and the bots' imagined ones both run on this. */
export class Skirmish {
  readonly field: Battlefield;
  readonly schedule: Schedule;
  readonly progress: Progress;
  verdict: Verdict | null = null;
  readonly #random: Random;

  constructor(field: Field, { rounds, firstSide }: Schedule, progress: Progress, random: Random) {
    const { round, score, sideToAct, activeUnitId } = progress;
    this.field = new Battlefield(field);
    this.schedule = { rounds, firstSide };
    this.progress = { round, score, sideToAct, activeUnitId };
    this.#random = random;
  }

  /** Acts for the side whose turn it is. Anything but a move ends the activation. A refusal changes nothing. */
  act({ event, payload }: SkirmishAction): Outcome {
    const unit = this.#actor(event, payload.unitId);
    if ("code" in unit) return unit;
    switch (event) {
      case "move":
        return this.#whyNotActivate(unit) ?? this.#move(unit, payload.to);
      case "attack":
        return this.#attack(unit, payload.targetId, payload.spellId);
      case "learnSpell":
        return this.#whyNotActivate(unit) ?? this.#learn(unit, payload.spellId);
      case "pass":
        return this.#whyNotActivate(unit) ?? this.#pass(unit);
    }
  }

  finish(verdict: Verdict): void {
    this.verdict = verdict;
    this.progress.activeUnitId = null;
    this.field.events?.push({ type: "finished", ...verdict, message: describeVerdict(verdict) });
  }

  announceRound(): void {
    const { round, sideToAct: side } = this.progress;
    const message = `Round ${round} of ${this.schedule.rounds}: ${THE_SIDE[side]} go first.`;
    this.field.events?.push({ type: "roundStarted", round, side, message });
  }

  /** With no id: the only unit that can be meant, or for a pass the first that is ready. */
  #actor(event: string, unitId: string | undefined): FieldUnit | Refusal {
    if (unitId === undefined) {
      const [first, second] = unitsToAct(this.field, this.progress);
      return first && (!second || event === "pass") ? first : refuse("INVALID", "unitId: say which unit acts");
    }
    const unit = this.field.find(unitId);
    if (!unit) return refuse("INVALID", "unitId: there is no such unit");
    return unit.side === this.progress.sideToAct ? unit : refuse("NOT_YOUR_UNIT", `${unit.label} is not your unit.`);
  }

  #whyNotActivate(unit: FieldUnit): Refusal | null {
    if (unit.health === 0) return refuse("UNIT_DEAD", `${unit.label} is dead.`);
    if (!unit.ready) return refuse("ALREADY_ACTED", `${unit.label} has already acted in this round.`);
    const { activeUnitId } = this.progress;
    if (activeUnitId === null || activeUnitId === unit.id) return null;
    return refuse("OTHER_UNIT_ACTIVE", `${this.field.find(activeUnitId)?.label} has moved, and must finish first.`);
  }

  #move(unit: FieldUnit, { row, col }: Cell): Outcome {
    const to = { row, col };
    if (terrainAt(this.field, to) === undefined) return refuse("INVALID", "to: that cell is off the field");
    if (this.progress.activeUnitId !== null) return refuse("ALREADY_MOVED", `${unit.label} has already moved.`);
    if (!destinations(this.field, unit).some((cell) => cell.row === row && cell.col === col)) {
      const cause = distance(unit, to) > unit.speed ? `its speed is ${unit.speed}` : "the cell or the way is blocked";
      return refuse("UNREACHABLE", `${unit.label} cannot reach ${placeName(to)}: ${cause}.`);
    }
    this.field.change(unit.id, to);
    this.progress.activeUnitId = unit.id;
    this.field.events?.push({
      type: "moved",
      unitId: unit.id,
      from: { row: unit.row, col: unit.col },
      to,
      message: `${unit.label} moves from ${placeName(unit)} to ${placeName(to)}.`,
    });
    return DONE;
  }

  #attack(unit: FieldUnit, targetId: string, spellId: string | undefined): Outcome {
    const { field } = this;
    const target = field.find(targetId);
    if (!target) return refuse("INVALID", "targetId: there is no such unit");
    const spell = spellId === undefined ? null : field.tome.find((entry) => entry.id === spellId);
    if (spell === undefined) return NO_SUCH_SPELL;
    const cast = spell && tryCasting(unit, target, spell, field.tome);
    if (cast?.ok === false) return cast;
    const refusal = (cast ? null : whyNotStrike(unit, target)) ?? this.#whyNotActivate(unit);
    if (refusal) return refusal;
    const [steps, range] = [distance(unit, target), rangeOf(unit, spell)];
    if (steps > range) {
      return refuse("OUT_OF_RANGE", `${target.label} is ${steps} steps away, and the range is ${range}.`);
    }
    if (spell && cast) field.cast(unit, target, spell, cast.damage);
    else field.rollAttack(unit, target, this.progress.activeUnitId !== null, this.#random);
    return this.#endActivation(unit);
  }

  #learn(unit: FieldUnit, spellId: string): Outcome {
    const spell = this.field.tome.find((entry) => entry.id === spellId);
    if (!spell) return NO_SUCH_SPELL;
    const learned = tryLearning(unit, spell, this.field.tome);
    if (!learned.ok) return learned;
    this.field.change(unit.id, { spells: [...unit.spells, spellId] });
    const message = `${unit.label} learns ${spell.name}.`;
    this.field.events?.push({ type: "learned", unitId: unit.id, spellId, message });
    return this.#endActivation(unit);
  }

  #pass(unit: FieldUnit): Outcome {
    this.field.events?.push({ type: "passed", unitId: unit.id, message: `${unit.label} holds ${placeName(unit)}.` });
    return this.#endActivation(unit);
  }

  #endActivation({ id, side }: FieldUnit): Outcome {
    const { field, progress } = this;
    const foe = otherSide(side);
    const stands = (of: Side): boolean => field.units.some((unit) => unit.side === of && unit.health > 0);
    const waits = (of: Side): boolean => field.units.some((unit) => unit.side === of && unit.ready);
    field.change(id, { ready: false });
    progress.activeUnitId = null;
    if (!stands(foe)) this.finish({ winner: side, reason: "elimination" });
    else if (!stands(side)) this.finish({ winner: foe, reason: "elimination" });
    else if (waits(foe)) progress.sideToAct = foe;
    else if (!waits(side)) this.#endRound();
    return DONE;
  }

  #endRound(): void {
    const { field, progress, schedule } = this;
    const { round } = progress;
    const holders = field.beacons.map((beacon) => holderOf(field, beacon));
    const held = (side: Side): number => holders.filter((holder) => holder === side).length;
    const score = { hero: progress.score.hero + held("hero"), enemy: progress.score.enemy + held("enemy") };
    progress.score = score;
    field.events?.push({
      type: "scored",
      round,
      holders,
      score,
      message:
        `Round ${round} ends. Beacons held: heroes ${held("hero")}, enemies ${held("enemy")}. ` +
        `Score: heroes ${score.hero}, enemies ${score.enemy}.`,
    });
    if (round === schedule.rounds) return this.finish(verdictOnPoints(field, score));
    field.rest();
    progress.round++;
    progress.sideToAct = schedule.firstSide;
    this.announceRound();
  }
}
