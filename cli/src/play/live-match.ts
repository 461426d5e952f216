import type { ChatMessage, Client, Room } from "#sdk/index.js";
import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import type { Action, RoomState } from "#shared/engine/protocol/state.js";
import { firstSideWithRoom } from "#shared/engine/room/seats.js";
import type { Address } from "#cli/common/address.js";
import { asOutcome, tryConnect } from "#cli/common/connect.js";
import type { Flags } from "./flags.js";
import { loadToken, saveToken, tokenPath } from "./token-file.js";
import type { MatchSource, MatchListener } from "./match-source.js";
import { viewOf } from "./views/index.js";
import { chosenLoadout } from "./views/offline-games.js";

/** Someone is waiting at the keyboard, so this is less than the SDK would allow. */
const PROMPTLY = { timeoutMs: 5000 };

export async function joinToWatch(address: Address): Promise<Outcome<{ match: MatchSource }>> {
  const connected = await tryConnect(address, PROMPTLY);
  if (!connected.ok) return connected;
  return follow(connected.client, address, async () => ({ ok: true }), "You stop watching.");
}

/** Takes a seat and says `ready`, or goes back to the seat that an earlier run held. */
export async function joinToPlay(address: Address, given: Flags): Promise<Outcome<{ match: MatchSource }>> {
  const flags = { ...given, server: address.server };
  const { name, token } = flags;
  const path = tokenPath(address.server, name);
  let connected = await tryConnect(address, { ...PROMPTLY, name, token: token ?? (await loadToken(path)) });
  if (!connected.ok && connected.code === "BAD_TOKEN" && token === undefined)
    connected = await tryConnect(address, { ...PROMPTLY, name });
  if (!connected.ok) return connected;
  const { client } = connected;
  const farewell =
    token !== undefined || (await saveToken(path, client.token))
      ? "You leave. Your seat is kept: run the same command to come back."
      : `You leave. ${path} could not be written, so to get your seat back add: --token ${client.token}`;
  return follow(client, address, (room) => takeSeat(client, room, flags), farewell, flags);
}

async function follow(
  client: Client,
  { roomId }: Address,
  settleIn: (room: Room) => Promise<Outcome>,
  farewell: string,
  flags: Flags = {},
): Promise<Outcome<{ match: MatchSource }>> {
  const joined = asOutcome(await client.joinRoom(roomId));
  if (!joined.ok) {
    client.close();
    return joined;
  }
  const match = new LiveMatch(client, joined.room, farewell, flags);
  const settled = await settleIn(joined.room);
  if (!settled.ok) client.close();
  return settled.ok ? { ok: true, match } : settled;
}

/** An army is priced from the catalogue of the room's own game. */
async function loadoutFor(id: string, flags: Flags): ReturnType<typeof chosenLoadout> {
  if (flags.army === undefined) return { ok: true, chosen: null };
  const { servedGame } = await import("#cli/common/named-game.js");
  const game = await servedGame(flags.server as string, id).catch((error: Error) => error);
  if (game instanceof Error) return refuse("UNAVAILABLE", game.message);
  return game ? chosenLoadout(game, flags) : refuse("INVALID", `--army does not apply to a ${id}.`);
}

async function takeSeat(client: Client, room: Room, flags: Flags): Promise<Outcome> {
  const { game, phase } = room.state;
  const orWatch = "You can follow it with: duskhall watch";
  if (!viewOf(room.state).controls) return refuse("INVALID", `A ${game} is played in the browser. ${orWatch}`);
  const brought = await loadoutFor(game, flags);
  if (!brought.ok) return brought;
  if (room.seatId === null) {
    if (phase !== "lobby") return refuse("WRONG_PHASE", `This match began without you. ${orWatch}`);
    const side = flags.as ?? brought.chosen?.side ?? firstSideWithRoom(room.state);
    if (side === undefined) return refuse("ROOM_FULL", `Every seat is taken. ${orWatch}`);
    const fitted = brought.chosen?.fit(room.state.options, side);
    if (fitted?.ok === false) return fitted;
    const seated = asOutcome(await client.joinRoom(room.id, side));
    if (!seated.ok) return seated;
  }
  return room.state.phase === "lobby" ? sayReady(room, flags) : { ok: true };
}

/** A file is read again each time, so it can be mended. It is no failure if the match has begun, or is paused. */
async function sayReady(room: Room, flags: Flags): Promise<Outcome> {
  const { game, options, seats } = room.state;
  const seat = seats[room.seatId ?? ""];
  const brought = await loadoutFor(game, flags);
  if (!brought.ok) return brought;
  const fitted = seat && brought.chosen?.fit(options, seat.side);
  if (fitted?.ok === false) return fitted;
  // Saying it again with nothing would give up what an earlier run brought.
  if (seat?.ready && !fitted) return { ok: true };
  const outcome = asOutcome(await room.ready(fitted?.loadout));
  return !outcome.ok && ["WRONG_PHASE", "PAUSED"].includes(outcome.code) ? { ok: true } : outcome;
}

function chatLine({ name, text, spectator, private: isPrivate }: ChatMessage): string {
  return `<${name}${spectator ? ", watching" : isPrivate ? ", not to everyone" : ""}> ${text}`;
}

class LiveMatch implements MatchSource {
  readonly farewell: string;
  readonly #client: Client;
  readonly #room: Room;
  readonly #flags: Flags;
  readonly #backlog: string[][];
  #listener: MatchListener | null = null;
  /** Why the move that is on its way was last refused, so that each cause is told once. */
  #holdUp: string | null = null;

  constructor(client: Client, room: Room, farewell: string, flags: Flags) {
    this.#flags = flags;
    this.farewell = farewell;
    this.#client = client;
    this.#room = room;
    this.#backlog = [room.messages.map(chatLine)];
    room.on("change", ({ events }) => this.#tell(events.map((event) => event.message)));
    room.on("chat", (messages) => messages.forEach((message) => this.#tell([chatLine(message)])));
    room.on("closed", ({ reason }) => this.#listener?.closed(reason));
    client.on("resending", ({ error: { message } }) => {
      if (message !== this.#holdUp) this.#tell([`${message.split(". ")[0]}. Trying again...`]);
      this.#holdUp = message;
    });
    client.on("status", (status) => {
      if (status === "reconnecting") this.#tell(["The connection is lost. Trying again..."]);
      if (status === "online") this.#tell(["Connected again."]);
    });
  }

  get state(): RoomState {
    return this.#room.state;
  }

  get seatId(): string | null {
    return this.#room.seatId;
  }

  now(): number {
    return this.#client.serverNow();
  }

  listen(listener: MatchListener): void {
    this.#listener = listener;
    for (const lines of this.#backlog.splice(0)) listener.news(lines);
  }

  async act(action: Action): Promise<Outcome> {
    this.#holdUp = null;
    return asOutcome(await this.#room.act(action));
  }

  async resign(): Promise<Outcome> {
    return asOutcome(await this.#room.resign());
  }

  ready(): Promise<Outcome> {
    return sayReady(this.#room, this.#flags);
  }

  async say(text: string): Promise<Outcome> {
    return asOutcome(await this.#room.chat(text));
  }

  close(): void {
    this.#listener = null;
    this.#client.close();
  }

  #tell(lines: string[]): void {
    if (this.#listener) this.#listener.news(lines);
    else this.#backlog.push(lines);
  }
}
