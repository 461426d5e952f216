import { randomUUID } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import { type Client, type Room, connect } from "#sdk/index.js";
import type { Random } from "#shared/engine/chance/random.js";
import { onCleanUp } from "../support/clean-up.js";
import { must } from "../support/table.js";
import type { History, SentCommand } from "./checker.js";

const TABLES = [
  { game: "duel", sides: ["hero", "enemy"], options: { health: 300 } },
  { game: "mansion", sides: ["explorer", "explorer", "explorer"], options: { size: 13, courage: 400 } },
  { game: "skirmish", sides: ["hero", "enemy"], options: {} },
];

export interface Company {
  random: Random;
  history: History;
  isOver(): boolean;
  /** Told of each answered command, with the client that sent it. */
  answered(client: Client): void;
}

/** A group of SDK clients, one of them a spectator, who play match after match of one game until the run is over. */
export async function playGroup(index: number, url: string, company: Company) {
  const { game, sides, options } = TABLES[index % TABLES.length]!;
  const { random, history } = company;
  const clients = await Promise.all([...sides, "spectator"].map(() => connect(url, { timeoutMs: 60_000 })));
  for (const client of clients) onCleanUp(() => client.close());

  const send = async (client: Client, roomId: string, event: string, payload: object, shown?: Map<number, unknown>) => {
    const command: SentCommand = { roomId, playerId: client.playerId, commandId: randomUUID(), event, answers: [] };
    history.commands.push(command);
    const post = async () => {
      const answer: any = await client.send(event, { ...payload, roomId, commandId: command.commandId });
      command.answers.push(answer);
      if (answer.ok) command.shown ??= shown?.get(answer.version);
      company.answered(client);
    };
    await post();
    // As if the ack had been lost.
    if (command.answers[0]!.ok && random.below(20) === 0) await post();
  };

  const playSeat = async (client: Client, room: Room) => {
    const shown = new Map<number, unknown>();
    const stop = room.on("change", ({ version, events }) => events.length > 0 && shown.set(version, events));
    while (!company.isOver() && room.state.phase !== "finished" && room.closedReason === null) {
      const { actions = [] } = room.isMyTurn ? ((await room.legalActions()) as any) : {};
      if (actions.length > 0) {
        const { event, payload } = random.pick<any>(actions);
        await send(client, room.id, event, payload, shown);
      } else if (random.below(30) === 0) {
        await send(client, room.id, "pass", { turnNumber: room.state.turn?.number ?? 0 }, shown);
      } else await nextChange(room);
    }
    stop();
  };

  while (!company.isOver()) {
    const { roomId } = must(
      await clients[0]!.createRoom(game, { ...options, turnSeconds: 20, seed: random.below(1e9) }),
    );
    const rooms = await Promise.all(clients.map(async (client) => must(await client.joinRoom(roomId)).room));
    const seated = clients.slice(0, sides.length);
    await Promise.all(seated.map((client, at) => send(client, roomId, "switchSeat", { as: sides[at] })));
    await Promise.all(seated.map((client) => send(client, roomId, "ready", {})));
    await Promise.all(seated.map((client, at) => playSeat(client, rooms[at]!)));
    if (rooms[0]!.state.phase !== "finished") await send(clients[0]!, roomId, "resign", {});
    for (const client of seated.slice(1))
      if (game === "mansion" && company.isOver()) await send(client, roomId, "resign", {});

    // A viewer that never sees the end is recorded as it stands, and the checker finds it astray.
    const patience = new AbortController();
    const ended = Promise.allSettled(rooms.map((room) => room.until(({ phase }) => phase === "finished")));
    await Promise.race([ended, delay(35_000, null, patience).catch(() => null)]);
    patience.abort();
    history.views.push(...rooms.map(({ version, state }) => ({ roomId, version, state })));
    await Promise.all(rooms.map((room) => room.leave()));
  }
}

/** Also wakes now and then, to notice that the run is over. */
function nextChange(room: Room): Promise<void> {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      stop();
      resolve();
    };
    const timer = setTimeout(wake, 500);
    const stop = room.on("change", wake);
  });
}
