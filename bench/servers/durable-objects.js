// The duel as a Durable Object, one for each room. This file runs in workerd.
/* global WebSocketPair */
import { DurableObject } from "cloudflare:workers";
import { PlainDuel, TURN_SECONDS } from "../duel.js";

export class DuelRoom extends DurableObject {
  #sql = this.ctx.storage.sql;
  #viewers = new Set();
  #duel;
  #deadline;

  constructor(ctx, env) {
    super(ctx, env);
    this.#sql.exec(`
      CREATE TABLE IF NOT EXISTS moves (id TEXT PRIMARY KEY, turn INTEGER, move TEXT) WITHOUT ROWID;
      CREATE TABLE IF NOT EXISTS room (id INTEGER PRIMARY KEY, state TEXT)`);
    const [row] = this.#sql.exec("SELECT state FROM room");
    const state = row && JSON.parse(row.state);
    this.#duel = new PlainDuel(state);
    this.#deadline = state?.deadline ?? Date.now() + TURN_SECONDS * 1000;
  }

  fetch(request) {
    const seatId = new URL(request.url).pathname.split("/")[2];
    const [client, socket] = Object.values(new WebSocketPair());
    socket.accept();
    socket.addEventListener("message", ({ data }) => this.#play(socket, seatId, JSON.parse(data)));
    for (const end of ["close", "error"]) socket.addEventListener(end, () => this.#viewers.delete(socket));
    this.#viewers.add(socket);
    socket.send(JSON.stringify({ state: this.#state() }));
    return new Response(null, { status: 101, webSocket: client });
  }

  /** Writes with no `await` between them are one transaction, and the output gate holds each `send` until it is on disk. */
  #play(socket, seatId, { id, event, payload }) {
    const duel = this.#duel;
    const move = JSON.stringify({ seatId, event, payload });
    const { rowsWritten } = this.#sql.exec("INSERT OR IGNORE INTO moves VALUES (?, ?, ?)", id, duel.turn, move);
    if (rowsWritten === 0) return socket.send(JSON.stringify({ id, isRepeat: true }));
    if (!duel.play(seatId, event, payload)) {
      this.#sql.exec("DELETE FROM moves WHERE id = ?", id);
      return socket.send(JSON.stringify({ id, isRefused: true }));
    }
    this.#deadline = Date.now() + TURN_SECONDS * 1000;
    const state = this.#state();
    this.#sql.exec("INSERT OR REPLACE INTO room VALUES (1, ?)", JSON.stringify(state));
    const changed = event === "attack" ? payload.targetId : seatId;
    const diff = JSON.stringify({ id, diff: { ...state, people: { [changed]: state.people[changed] } } });
    for (const viewer of this.#viewers) viewer.send(diff);
  }

  #state() {
    return { ...this.#duel.state(), deadline: this.#deadline };
  }
}

export default {
  fetch(request, env) {
    if (request.headers.get("Upgrade") !== "websocket") return new Response(null, { status: 426 });
    return env.ROOMS.getByName(new URL(request.url).pathname.split("/")[1]).fetch(request);
  },
};
