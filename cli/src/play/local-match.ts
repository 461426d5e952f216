import { botTurn } from "#shared/engine/driver/bots.js";
import { check } from "#shared/engine/core/check.js";
import type { Bot } from "#shared/engine/driver/game.js";
import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import { playerName } from "#shared/engine/protocol/requests.js";
import { type Action, type RoomState, seatOf } from "#shared/engine/protocol/state.js";
import type { RoomCommand } from "#shared/engine/room/record.js";
import { Table } from "#shared/engine/room/table.js";
import { loadGame } from "#server/core/games/load.js";
import { type Flags, refuseStrayFlag } from "./flags.js";
import type { MatchSource, MatchListener } from "./match-source.js";
import { OFFLINE_GAMES, chosenLoadout } from "./views/offline-games.js";
import { lookUp } from "#shared/engine/core/text.js";

const ME = "terminal";

/** A match under way in this process, with bots on the other sides. */
export async function openLocally(name: string, flags: Flags): Promise<Outcome<{ match: MatchSource }>> {
  const game = await loadGame(name).catch((error: Error) => error);
  if (game instanceof Error) return refuse("INVALID", game.message);
  const rules = game.basedOn ?? game.id;
  const offline = lookUp(OFFLINE_GAMES, rules);
  if (!offline) return refuse("INVALID", `${game.title} is played in the browser. Run: duskhall serve --game ${name}`);
  const stray = refuseStrayFlag(rules, flags);
  if (stray) return stray;
  const { sides } = offline;
  const brought = await chosenLoadout(game, flags);
  if (!brought.ok) return brought;
  const { as: side = brought.chosen?.side ?? (sides[0] as string), level = "normal" } = flags;
  if (!sides.includes(side)) return refuse("INVALID", `--as must be ${sides.join(" or ")} in this game.`);
  const player = check(playerName, flags.name ?? offline.playerName, "--name");
  if (!player.ok) return player;
  const chosen = await offline.options(flags);
  if (!chosen.ok) return chosen;

  const opened = Table.open(game, ME, { ...chosen.options, turnSeconds: 0 });
  if (!opened.ok) return refuse(opened.code, opened.message.replace(/^options\./, "--"));
  const { table } = opened;
  const fitted = brought.chosen?.fit(table.state.options, side);
  if (fitted?.ok === false) return fitted;
  table.run({ type: "sit", player: { playerId: ME, name: player.value }, side }, 0);
  for (const other of sides) if (other !== side) table.run({ type: "addBot", playerId: ME, side: other, level }, 0);
  return { ok: true, match: new LocalMatch(table, fitted?.loadout) };
}

class LocalMatch implements MatchSource {
  readonly farewell = "You leave before the end.";
  readonly #table: Table;
  readonly #loadout: unknown;
  #listener: MatchListener | null = null;

  constructor(table: Table, loadout: unknown) {
    this.#loadout = loadout;
    this.#table = table;
  }

  get state(): RoomState {
    return this.#table.state;
  }

  get seatId(): string | null {
    return seatOf(this.state, ME);
  }

  now(): number {
    return Date.now();
  }

  listen(listener: MatchListener): void {
    this.#listener = listener;
    this.#run({ type: "ready", playerId: ME, loadout: this.#loadout });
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
