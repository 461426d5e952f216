import type { Ending, Match } from "#shared/engine/driver/game.js";
import type { Outcome } from "#shared/engine/core/outcome.js";
import { type SavedRandom, SecretRandom } from "#shared/engine/chance/secret-random.js";
import type { Action, GameEvent } from "#shared/engine/protocol/state.js";
import { BESTIARY, MONSTER_KINDS } from "./bestiary.js";
import type { MansionBoard, Mark, MonsterKind, SeenRoom } from "./board.js";
import { MONSTER_CLASSES } from "./furnish.js";
import type { Direction } from "./grid.js";
import { HauntedMansion } from "./haunted-mansion.js";
import { Wraith } from "./monsters/wraith.js";
import { Player } from "./player.js";
import type { Room } from "./room.js";
import { boardOf } from "./view.js";

export interface MansionSecret {
  floorplan: readonly string[];
  /** Each monster's fright when the match began. */
  frights: Record<MonsterKind, number>;
  random: SavedRandom;
  /** Why the last explorer left, if it was not by play. */
  endedBy: string | null;
  keepsSecrets?: boolean;
}

/** A `HauntedMansion` as the room engine drives it. */
export class MansionMatch implements Match<MansionBoard, MansionSecret> {
  readonly #mansion: HauntedMansion;
  readonly #random: SecretRandom;
  #secret: MansionSecret;
  #board: MansionBoard | null;

  private constructor(
    mansion: HauntedMansion,
    random: SecretRandom,
    secret: MansionSecret,
    board: MansionBoard | null,
  ) {
    this.#mansion = mansion;
    this.#random = random;
    this.#secret = secret;
    this.#board = board;
  }

  /** `random` is the generator that the mansion was built with. */
  static begin(mansion: HauntedMansion, random: SecretRandom): MansionMatch {
    const frights = Object.fromEntries(MONSTER_KINDS.map((kind) => [kind, BESTIARY[kind].fright]));
    const { floorplan, keepsSecrets } = mansion;
    const secret = { floorplan, frights, random: random.save(), endedBy: null, keepsSecrets } as MansionSecret;
    return new MansionMatch(mansion, random, secret, null);
  }

  static restore(board: MansionBoard, secret: MansionSecret): MansionMatch {
    const random = new SecretRandom(secret.random);
    const mansion = new HauntedMansion({ floorplan: secret.floorplan }, random);
    mansion.keepsSecrets = secret.keepsSecrets ?? false;
    mansion.round = board.round;
    mansion.house = board.house;
    mansion.marks = board.marks;
    mansion.players = Object.entries(board.players).map(([seatId, explorer]) => {
      return Object.assign(new Player(explorer.name, explorer.courage, seatId), explorer);
    });
    for (const room of mansion.rooms.flat()) {
      const seen = board.rooms[room.row]?.[room.col];
      if (seen) refurnish(room, seen);
      else if (room.monster) room.monster.frightFactor = secret.frights[room.monster.kind];
    }
    return new MansionMatch(mansion, random, secret, board);
  }

  act(seatId: string, { event, payload }: Action): Outcome<{ events: GameEvent[] }> {
    const player = this.#player(seatId);
    if (event === "move") return this.#mansion.move(player, payload.direction as Direction);
    return this.#mansion.mark(player, { row: payload.row as number, col: payload.col as number }, payload.mark as Mark);
  }

  /** Marks are left out: they are not moves, and a bot that picks any legal action must get somewhere. */
  legalActions(seatId: string): Action[] {
    return this.#mansion
      .legalMoves(this.#player(seatId))
      .map((direction) => ({ event: "move", payload: { direction } }));
  }

  timeOut(): GameEvent[] {
    const outcome = this.#mansion.endRound();
    return outcome.ok ? outcome.events : [];
  }

  withdraw(seatId: string, reason: "resignation" | "forfeit"): Outcome<{ events: GameEvent[] }> {
    const wasLast = this.#mansion.players.filter((player) => player.fate === "inside").length === 1;
    const outcome = this.#mansion.withdraw(this.#player(seatId), reason);
    if (outcome.ok && wasLast) this.#secret = { ...this.#secret, endedBy: reason };
    return outcome;
  }

  turn(): { number: number; seatIds: string[] } | null {
    const mansion = this.#mansion;
    return mansion.isOver ? null : { number: mansion.round, seatIds: mansion.waitingFor.map((player) => player.id) };
  }

  result(): Ending | null {
    const { winner } = this.#mansion;
    return winner && { winner, reason: winner === "explorers" ? "escape" : (this.#secret.endedBy ?? "fright") };
  }

  board(): MansionBoard {
    return (this.#board = boardOf(this.#mansion, this.#board));
  }

  secret(): MansionSecret {
    const random = this.#random.save();
    if (random.position !== this.#secret.random.position) this.#secret = { ...this.#secret, random };
    return this.#secret;
  }

  #player(seatId: string): Player {
    return this.#mansion.players.find((player) => player.id === seatId) as Player;
  }
}

function refurnish(room: Room, seen: SeenRoom): void {
  room.explored = seen.explored;
  room.hasSnack = seen.snack === "waiting";
  room.snackEaten = seen.snack === "eaten";
  room.locked = seen.locked;
  room.clues = seen.clues;
  room.monster = null;
  if (seen.monster === null) return;
  const monster = new MONSTER_CLASSES[seen.monster.kind](seen.monster.name);
  monster.frightFactor = seen.monster.fright;
  if (monster instanceof Wraith) monster.roaming = seen.monster.roaming;
  room.monster = monster;
}
