import { botTurn } from "#shared/engine/driver/bots.js";
import { check } from "#shared/engine/core/check.js";
import type { Game } from "#shared/engine/driver/game.js";
import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import { duelGame } from "#shared/games/duel/game.js";
import { readFloorplan } from "#shared/games/mansion/floorplan-text.js";
import { mansionGame } from "#shared/games/mansion/game.js";
import { playerName } from "#shared/engine/protocol/requests.js";
import { type Action, type RoomState, seatOf } from "#shared/engine/protocol/state.js";
import type { RoomCommand } from "#shared/engine/room/record.js";
import { Table } from "#shared/engine/room/table.js";
import { readTextFile } from "#cli/common/read-text-file.js";
import type { Bot } from "#shared/engine/driver/game.js";
import type { Flags } from "./flags.js";
import type { MatchSource, MatchListener } from "./match-source.js";

const ME = "terminal";

/** A match under way in this process: a mansion alone, or a duel against a bot. */
export async function openLocally(gameId: "mansion" | "duel", flags: Flags): Promise<Outcome<{ match: MatchSource }>> {
  const { rules, seed, difficulty, size, courage, health, level = "normal" } = flags;
  const side = flags.as ?? (gameId === "duel" ? "hero" : "explorer");
  const sides = gameId === "duel" ? ["hero", "enemy"] : ["explorer"];
  if (!sides.includes(side)) return refuse("INVALID", `--as must be ${sides.join(" or ")} in this game.`);
  const name = check(playerName, flags.name ?? (gameId === "duel" ? "Challenger" : "Explorer"), "--name");
  if (!name.ok) return name;
  const plan = await loadFloorplan(flags);
  if (!plan.ok) return plan;

  const options = { rules, seed, difficulty, size, courage, health, floorplan: plan.floorplan, turnSeconds: 0 };
  const opened = Table.open((gameId === "duel" ? duelGame : mansionGame) as Game, ME, options);
  if (!opened.ok) return refuse(opened.code, opened.message.replace(/^options\./, "--"));
  const { table } = opened;
  table.run({ type: "sit", player: { playerId: ME, name: name.value }, side }, 0);
  for (const other of sides) if (other !== side) table.run({ type: "addBot", playerId: ME, side: other, level }, 0);
  return { ok: true, match: new LocalMatch(table) };
}

async function loadFloorplan({ floorplan: path, size }: Flags): Promise<Outcome<{ floorplan?: string[] }>> {
  if (path === undefined) return { ok: true };
  const file = await readTextFile(path);
  if (!file.ok) return file;
  const plan = readFloorplan(file.text);
  if (!plan.ok) return refuse(plan.code, `${path}: ${plan.message}.`);
  if (size === undefined || size === plan.floorplan.length) return plan;
  return refuse("INVALID", `--size is ${size}, but ${path} has ${plan.floorplan.length} rows. Leave --size out.`);
}

class LocalMatch implements MatchSource {
  readonly farewell = "You leave before the end.";
  readonly #table: Table;
  #listener: MatchListener | null = null;

  constructor(table: Table) {
    this.#table = table;
  }

  get state(): RoomState {
    return this.#table.state;
  }

  get seatId(): string | null {
    return seatOf(this.state, ME);
  }

  secondsLeft(): null {
    return null;
  }

  listen(listener: MatchListener): void {
    this.#listener = listener;
    this.#run({ type: "ready", playerId: ME });
  }

  async act(action: Action): Promise<Outcome> {
    return this.#run({ type: "act", playerId: ME, action });
  }

  async resign(): Promise<Outcome> {
    return this.#run({ type: "resign", playerId: ME });
  }

  async ready(): Promise<Outcome> {
    return { ok: true };
  }

  async say(): Promise<Outcome> {
    return refuse("INVALID", "There is nobody here to talk to.");
  }

  close(): void {}

  /** The bots answer at once, and their moves are part of the same news. */
  #run(command: RoomCommand): Outcome {
    const table = this.#table;
    const change = table.run(command, 0);
    if (!change.ok) return change;
    const events = change.events.filter((event) => event.type !== "ready");
    for (;;) {
      const seatId = this.state.turn?.seatIds[0] ?? "";
      const seat = this.state.seats[seatId];
      if (!seat?.level) break;
      const action = (table.game.bots[seat.level] as Bot)(botTurn(table.botRequest(seatId)));
      const answer = table.run({ type: "act", playerId: seat.playerId, action }, 0);
      if (!answer.ok) throw new Error(`${seat.name} chose a move that was refused: ${answer.message}`);
      events.push(...answer.events);
    }
    this.#listener?.news(events.map((event) => event.message));
    return { ok: true };
  }
}
