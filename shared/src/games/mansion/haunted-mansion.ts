import { type Outcome, type Refusal, refuse } from "#shared/engine/core/outcome.js";
import { type Place, distance, placeName, placeOf } from "#shared/engine/core/place.js";
import type { Random } from "#shared/engine/chance/random.js";
import { SecretRandom } from "#shared/engine/chance/secret-random.js";
import {
  type ChalkMark,
  type Happenings,
  type HouseRules,
  MARKS,
  MARKS_A_ROUND,
  MOST_EXPLORERS,
  type MansionEvent,
  type Mark,
} from "./board.js";
import { LEVELS, houseRules } from "./difficulty.js";
import { enter, notice } from "./entering.js";
import { furnish } from "./furnish.js";
import { generateFloorplan } from "./generate.js";
import { DIRECTIONS, type Direction, middleOf, neighbours, step } from "./grid.js";
import { happened } from "./happenings.js";
import type { Monster } from "./monsters/monster.js";
import { passTheNight } from "./night.js";
import type { Player } from "./player.js";
import type { Room } from "./room.js";
import { type MansionSettings, checkSettings } from "./settings.js";

const OVER = refuse("WRONG_PHASE", "The match is over.");
const STRANGER = refuse("NOT_SEATED", "That player is not in this mansion.");
const MARK_WORDS: Record<Mark, string> = { danger: "dangerous", safe: "safe", go: "the way to go" };

/** A square grid of rooms, one of them the exit, and the players who are looking for it. */
export class HauntedMansion {
  /** The mansion as it was at the start. */
  accessor floorplan: readonly string[];
  /** By row, then column. */
  accessor rooms: Room[][];
  accessor exit: Room;
  accessor players: readonly Player[] = [];
  accessor round = 1;
  /** Null under the classic rules. */
  accessor house: HouseRules | null;
  accessor marks: readonly ChalkMark[] = [];
  /** Whether the exit and the unexplored rooms stay hidden at the end, because others will play this mansion too. */
  accessor keepsSecrets = false;
  /** Decides drops and roaming. */
  accessor random: Random;

  /** Throws a `RangeError` for settings that `HauntedMansion.build` would refuse. */
  constructor(settings: MansionSettings = {}, random?: Random) {
    const checked = checkSettings(settings);
    if (!checked.ok) throw new RangeError(checked.message);
    const { rules = "standard", difficulty = "normal", size = LEVELS[difficulty].size, seed } = settings;
    this.random = random ?? (seed === undefined ? new SecretRandom() : SecretRandom.fromSeed(seed));
    this.floorplan = [...(settings.floorplan ?? generateFloorplan(size, difficulty, rules, this.random))];
    this.rooms = furnish(this.floorplan);
    this.exit = this.rooms.flat().find((room) => room.isExit) as Room;
    this.house = rules === "classic" ? null : houseRules(this.size, difficulty);
    if (this.house && !settings.floorplan) this.house = { ...this.house, isExitByWall: true };
  }

  /** A new mansion, or `INVALID` with the cause. */
  static build(settings: MansionSettings = {}): Outcome<{ mansion: HauntedMansion }, "INVALID"> {
    const checked = checkSettings(settings);
    return checked.ok ? { ok: true, mansion: new HauntedMansion(settings) } : checked;
  }

  /** How many rooms there are along one wall. */
  get size(): number {
    return this.rooms.length;
  }

  /** Whether players came, and none is inside any more. */
  get isOver(): boolean {
    return this.players.length > 0 && !this.players.some((player) => player.fate === "inside");
  }

  /** Null until the match is over. */
  get winner(): "explorers" | "mansion" | null {
    if (!this.isOver) return null;
    return this.players.some((player) => player.fate === "escaped") ? "explorers" : "mansion";
  }

  /** Those who are inside and have yet to move in this round. */
  get waitingFor(): Player[] {
    return this.players.filter((player) => player.fate === "inside" && !player.moved);
  }

  /** Undefined beyond the outer wall. */
  roomAt(row: number, col: number): Room | undefined {
    return this.rooms[row]?.[col];
  }

  /** The rooms one step from a place. */
  roomsAround(place: Place): Room[] {
    return neighbours(this.size, place).map(({ row, col }) => this.roomAt(row, col) as Room);
  }

  /** Where a monster is now. */
  roomOf(monster: Monster): Room | undefined {
    return this.rooms.flat().find((room) => room.monster === monster);
  }

  /** Those who are still inside, and in that room. */
  playersIn(place: Place): Player[] {
    return this.players.filter((player) => player.fate === "inside" && distance(player, place) === 0);
  }

  /** Puts a player in the middle room. */
  addPlayer(player: Player): Outcome<Happenings> {
    if (this.isOver) return OVER;
    if (this.players.includes(player)) return refuse("INVALID", `${player.name} is in the mansion already.`);
    if (this.players.length >= MOST_EXPLORERS) {
      return refuse("ROOM_FULL", `A mansion holds at most ${MOST_EXPLORERS} explorers.`);
    }
    this.players = [...this.players, player];
    player.place = player.cameFrom = middleOf(this.size);
    const room = this.roomAt(player.row, player.col) as Room;
    room.explored = true;
    return happened(notice(this, room, player));
  }

  /** The ways that `move` would let a player go now. */
  legalMoves(player: Player): Direction[] {
    if (this.#refuseTurn(player)) return [];
    return DIRECTIONS.filter((direction) => {
      const { row, col } = step(player, direction);
      return this.roomAt(row, col)?.locked === false;
    });
  }

  /** A player's one step of this round. The round ends by itself once everyone inside has taken theirs. */
  move(player: Player, direction: Direction): Outcome<Happenings> {
    if (!DIRECTIONS.includes(direction)) return refuse("INVALID", `direction: must be one of ${DIRECTIONS.join(", ")}`);
    const refusal = this.#refuseTurn(player);
    if (refusal) return refusal;
    const [from, to] = [player.place, step(player, direction)];
    const room = this.roomAt(to.row, to.col);
    if (!room) return refuse("WALL", "That is the outer wall. There is no way through.");
    if (room.locked) return refuse("LOCKED", `The doors of ${placeName(room)} are locked for good.`);

    player.cameFrom = from;
    player.place = to;
    player.moved = true;
    const message = `${player.name} goes ${direction} to ${placeName(to)}.`;
    const moved: MansionEvent = { type: "moved", seatId: player.id, direction, from, to, message };
    return happened([moved, ...enter(this, player, room), ...this.#carryOn()]);
  }

  /** Chalks a mark on any room for all to see, or with null rubs it out. It is not a move. */
  mark(player: Player, place: Place, mark: Mark | null): Outcome<Happenings> {
    if (!this.players.includes(player)) return STRANGER;
    if (this.isOver) return OVER;
    if (mark !== null && !MARKS.includes(mark)) return refuse("INVALID", `mark: must be ${MARKS.join(", ")} or null`);
    if (!this.roomAt(place.row, place.col)) return refuse("INVALID", `row, col: must be from 0 to ${this.size - 1}`);
    if (player.chalk === 0) return refuse("NO_CHALK", `You can make ${MARKS_A_ROUND} marks a round.`);

    player.chalk--;
    const [seatId, at] = [player.id, placeOf(place)];
    const others = this.marks.filter((other) => distance(other, at) > 0);
    this.marks = mark === null ? others : [...others, { ...at, mark, seatId }];
    const deed =
      mark === null ? `rubs out the mark on ${placeName(at)}` : `marks ${placeName(at)} as ${MARK_WORDS[mark]}`;
    return happened([{ type: "marked", seatId, at, mark, message: `${player.name} ${deed}.` }]);
  }

  /** Ends the round now, as the clock does. Whoever has not moved stays where they are. */
  endRound(): Outcome<Happenings> {
    return this.isOver ? OVER : happened(this.#nextRound());
  }

  /** A player gives up, or forfeits by the clock, and is lost. The others play on. */
  withdraw(player: Player, reason: "resignation" | "forfeit" = "resignation"): Outcome<Happenings> {
    const refusal = this.#refuseOutsider(player);
    if (refusal) return refusal;
    player.fate = "lost";
    const deed = reason === "forfeit" ? "has stood still for too long" : "gives up";
    const message = `${player.name} ${deed}. The mansion keeps them.`;
    return happened([{ type: "lost", seatId: player.id, at: player.place, message }, ...this.#carryOn()]);
  }

  #refuseOutsider(player: Player): Refusal | null {
    if (!this.players.includes(player)) return STRANGER;
    if (this.isOver) return OVER;
    if (player.fate === "inside") return null;
    return refuse("NOT_YOUR_TURN", player.fate === "escaped" ? "You have escaped already." : "You have lost already.");
  }

  #refuseTurn(player: Player): Refusal | null {
    return (
      this.#refuseOutsider(player) ?? (player.moved ? refuse("NOT_YOUR_TURN", "You have moved in this round.") : null)
    );
  }

  #carryOn(): MansionEvent[] {
    if (this.isOver) return [this.#ending()];
    return this.waitingFor.length === 0 ? this.#nextRound() : [];
  }

  #nextRound(): MansionEvent[] {
    const events = passTheNight(this);
    if (this.isOver) return [...events, this.#ending()];
    this.round++;
    for (const player of this.players) {
      player.moved = false;
      player.chalk = MARKS_A_ROUND;
    }
    return events;
  }

  #ending(): MansionEvent {
    const where = this.keepsSecrets ? "" : ` The exit was at ${placeName(this.exit)}.`;
    const message = this.winner === "explorers" ? "The explorers win!" : `The mansion wins.${where}`;
    return { type: "ended", message };
  }
}
