import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { HEALTH, PlainDuel, SEATS, TOME, TURN_SECONDS } from "../duel.js";

const Spell = schema({ id: t.string(), name: t.string(), power: t.uint8(), evilness: t.float32() }, "Spell");
const Person = schema({ name: t.string(), side: t.string(), health: t.uint32(), spells: t.array(Spell) }, "Person");
const State = schema(
  {
    people: t.map(Person),
    tome: t.array(Spell),
    status: t.string(),
    turn: t.uint32(),
    seatId: t.string(),
    deadline: t.float64(),
  },
  "State",
);

class DuelRoom extends Room {
  state = new State();
  duel = new PlainDuel();
  messages = {
    attack: (client, payload) => this.play(client, "attack", payload),
    learnSpell: (client, payload) => this.play(client, "learnSpell", payload),
  };

  onCreate() {
    // Each move is patched at once. Switching the interval off would start a 60 Hz clock in its place, which costs far more.
    this.patchRate = 3_600_000;
    this.state.tome.push(...TOME.map((spell) => new Spell(spell)));
    for (const seatId of SEATS)
      this.state.people.set(seatId, new Person({ name: seatId, side: seatId.slice(0, -1), health: HEALTH }));
    this.showTurn();
  }

  onJoin(client, { seatId }) {
    client.userData = { seatId };
  }

  play(client, event, payload) {
    const { seatId } = client.userData;
    if (!this.duel.play(seatId, event, payload)) return client.send("refused");
    const { people } = this.state;
    if (event === "attack") people.get(payload.targetId).health = this.duel.people[payload.targetId].health;
    else people.get(seatId).spells.push(new Spell(TOME.find(({ id }) => id === payload.spellId)));
    this.showTurn();
    this.broadcastPatch();
  }

  showTurn() {
    const { state, duel } = this;
    state.status = duel.battle.whoIsWinning();
    state.turn = duel.turn;
    state.seatId = SEATS[duel.turn % 2];
    state.deadline = Date.now() + TURN_SECONDS * 1000;
  }
}

const server = new Server({ transport: new WebSocketTransport({ pingInterval: 20_000 }), greet: false });
server.define("duel", DuelRoom);
if (process.env.GAMES) server.define("wet-paint", (await import("./colyseus-wet-paint.js")).WetPaintRoom);
await server.listen(Number(process.env.PORT), "127.0.0.1");
