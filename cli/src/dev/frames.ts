import type { Socket } from "socket.io";
import type { Snapshot } from "#shared/engine/protocol/messages.js";
import { type Link, SPECTATOR, BENCH_ROOM } from "#shared/engine/protocol/workbench.js";
import { type Outcome, type Refusal, refuse } from "#shared/engine/core/outcome.js";
import { lookUp, plainLine } from "#shared/engine/core/text.js";
import { PROTOCOL_VERSION, seatOf } from "#shared/engine/protocol/state.js";
import { patchBetween } from "#shared/engine/protocol/patch.js";
import { eventsFor, ownTurn, viewOf } from "#shared/engine/room/seat-view.js";
import { hasSameSeats } from "#shared/engine/room/open-seats.js";
import { RESERVED_EVENTS, type ServerEvents } from "#shared/engine/protocol/events.js";
import { newCache } from "#server/platform/cache.js";
import { newId } from "#server/platform/ids.js";
import type { Bench } from "./bench.js";

const SLOW_LINK_MS = 250;

interface Frame {
  id: string;
  playerId: string;
  socket: Socket;
  /** What it has been told of the room. Null until it joins. */
  seen: Snapshot | null;
}

type Payload = Record<string, unknown>;

/** Speaks as much of the protocol as a room's page needs, to the site's own page in each of the workbench's frames. */
export class Frames {
  readonly links = new Map<string, Link>();
  readonly #bench: Bench;
  readonly #frames = new Set<Frame>();
  /** By command id, for a command that comes again after a dropped connection. */
  readonly #answers = newCache<Promise<Outcome>>(1000);

  constructor(bench: Bench) {
    this.#bench = bench;
  }

  connect(socket: Socket, id: string): void {
    if (this.links.get(id) === "dropped") return socket.conn.close();
    const { playerId = SPECTATOR, name = "Spectator" } = lookUp(this.#bench.record.state.seats, id) ?? {};
    const frame: Frame = { id, playerId, socket, seen: null };
    this.#frames.add(frame);
    socket.on("disconnect", () => this.#frames.delete(frame));
    socket.onAny((event: string, payload: Payload | undefined, answer: unknown) => {
      const reply = (outcome: Outcome): void => {
        const { code, message } = outcome as Refusal;
        if (typeof answer === "function")
          this.#across(frame, () => answer(outcome.ok ? outcome : { ok: false, error: { code, message } }));
      };
      this.#across(frame, () => {
        if (event !== "joinRoom") return void this.#once(frame, event, payload ?? {}).then(reply);
        frame.seen = this.#snapshotFor(frame);
        reply({ ok: true, seatId: this.#seatOf(frame), ...frame.seen } as Outcome);
        this.#tellPresence();
      });
    });
    this.#send(frame, "welcome", {
      protocol: PROTOCOL_VERSION,
      playerId,
      name,
      token: "workbench",
      serverTime: Date.now(),
    });
  }

  /** The game hears of a dropped connection at once, and not after `RECONNECT_SECONDS`. */
  async setLink(id: string, link: Link): Promise<void> {
    this.links.set(id, link);
    for (const frame of this.#frames) if (frame.id === id && link === "dropped") frame.socket.conn.close();
    if (this.#bench.game.has?.presence)
      await this.#bench.run({ type: "presence", seatId: id, isOnline: link !== "dropped" });
    this.#tellPresence();
  }

  /** Brings every frame to the bench's current version. */
  update(): void {
    for (const frame of this.#frames) {
      const [was, is] = [frame.seen, this.#snapshotFor(frame)];
      if (!was) continue;
      frame.seen = is;
      const [patch, viewPatch] = [patchBetween(was.state, is.state), patchBetween(was.view ?? null, is.view ?? null)];
      const { roomId, version, isMyTurn } = is;
      if (version === was.version + 1) {
        const events = eventsFor(this.#bench.timeline.current.events, this.#seatOf(frame));
        this.#send(frame, "diff", { roomId, version, patch, viewPatch, events, isMyTurn });
        if (!hasSameSeats(was.state, is.state)) this.#tellPresence();
      } else if (version !== was.version || patch.length + viewPatch.length > 0) this.#send(frame, "snapshot", is);
    }
  }

  #seatOf({ playerId }: Frame): string | null {
    return seatOf(this.#bench.record.state, playerId);
  }

  #snapshotFor(frame: Frame): Snapshot {
    const { record, version } = this.#bench.timeline.current;
    const seatId = this.#seatOf(frame);
    const own = seatId === null ? null : { view: viewOf(record, seatId), isMyTurn: ownTurn(record, seatId) };
    return { roomId: BENCH_ROOM, version, state: this.#bench.shown(record.state), ...own };
  }

  #once(frame: Frame, event: string, payload: Payload): Promise<Outcome> {
    const key = JSON.stringify([frame.id, payload.commandId ?? newId()]);
    const answer = this.#answers.get(key) ?? this.#answer(frame, event, payload);
    this.#answers.set(key, answer);
    return answer;
  }

  async #answer(
    frame: Frame,
    event: string,
    { roomId, commandId: _, turnNumber, ...payload }: Payload,
  ): Promise<Outcome<Payload>> {
    const bench = this.#bench;
    const { playerId } = frame;
    switch (event) {
      case "legalActions": {
        const { version, record } = bench.timeline.current;
        const moves = await bench.legalActions(this.#seatOf(frame) ?? "");
        const envelope = { roomId, turnNumber: record.state.turn?.number };
        return {
          ok: true,
          version,
          actions: moves.map((move) => ({ ...move, payload: { ...envelope, ...move.payload } })),
        };
      }
      case "resign":
      case "leaveSeat":
        return bench.run({ type: event, playerId });
      case "abortMatch":
        return bench.run({ type: "abort", playerId });
      case "chat":
        return this.#say(frame, plainLine(String(payload.text)));
      case "leaveRoom":
      case "watchMyRooms":
        return { ok: true, rooms: [] };
      default:
        if (RESERVED_EVENTS.has(event))
          return refuse("FORBIDDEN", "The workbench has just this match. Use New match above, or duskhall serve.");
        return bench.run({
          type: "act",
          playerId,
          action: { event, payload },
          turnNumber: turnNumber as number | undefined,
        });
    }
  }

  #say(speaker: Frame, text: string): Outcome {
    const { state, secret } = this.#bench.record;
    const seatId = this.#seatOf(speaker);
    const hearers = seatId === null ? [SPECTATOR] : secret.hearers?.[seatId];
    if (hearers?.length === 0) return refuse("SILENCED", "The game does not let you speak just now.");
    const name = state.seats[seatId ?? ""]?.name ?? "Spectator";
    const marks = { spectator: seatId === null, ...(seatId !== null && hearers && { private: true as const }) };
    const messages = [{ id: newId(), playerId: speaker.playerId, name, text, at: Date.now(), ...marks }];
    for (const frame of this.#frames)
      if (frame === speaker || (hearers?.includes(frame.id) ?? true))
        this.#send(frame, "chat", { roomId: BENCH_ROOM, messages });
    return { ok: true };
  }

  #tellPresence(): void {
    const seats = Object.entries(this.#bench.record.state.seats);
    const online = seats.flatMap(([seatId, { playerId }]) => (this.links.get(seatId) === "dropped" ? [] : playerId));
    for (const frame of this.#frames) this.#send(frame, "presence", { roomId: BENCH_ROOM, online, spectators: 1 });
  }

  #send<Event extends keyof ServerEvents>(frame: Frame, event: Event, payload: ServerEvents[Event]): void {
    this.#across(frame, () => frame.socket.emit(event, payload));
  }

  /** What crosses a frame's link, in either direction. */
  #across({ id }: Frame, arrive: () => unknown): void {
    if (this.links.get(id) === "slow") setTimeout(arrive, SLOW_LINK_MS);
    else arrive();
  }
}
