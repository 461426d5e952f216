import { setTimeout as delay } from "node:timers/promises";
import { type Client, connect } from "#sdk/index.js";
import { onCleanUp } from "../support/clean-up.js";
import { STUCK_AFTER_MS } from "./fleet.js";
import { type Company, Seat } from "./seat.js";
import { EXAMPLES, type Table } from "./tables.js";

const RATED_MATCHES_A_PAIR = 5;
const LONGEST_SEARCH_MS = 20_000;

async function newGuest({ url, history, arrived }: Company): Promise<Client> {
  const client = await connect(url, { timeoutMs: STUCK_AFTER_MS });
  onCleanUp(() => client.close());
  history.guests.push({ playerId: client.playerId, token: client.token });
  arrived(client);
  return client;
}

/** Null if the room is gone, which the checker reports. */
async function seatsIn(roomId: string, clients: Client[], company: Company, sides: string[] = []) {
  const answers = await Promise.all(clients.map((client, at) => client.joinRoom(roomId, sides[at])));
  const seats = answers.flatMap((answer, at) => (answer.ok ? new Seat(clients[at]!, answer.room, company) : []));
  return seats.length === clients.length ? seats : null;
}

async function finish(seated: Seat[]) {
  for (const seat of seated) await seat.resign();
}

/** A group of SDK clients, who play match after match of one game until the run is over. */
export async function playGroup(table: Table, hasSpectator: boolean, company: Company) {
  const people = table.sides.length + (hasSpectator ? 1 : 0);
  const clients = await Promise.all(Array.from({ length: people }, () => newGuest(company)));
  await Promise.all(Array.from({ length: table.atOnce ?? 1 }, () => playMatches(table, clients, company)));
}

async function playMatches(table: Table, clients: Client[], company: Company) {
  const { game, sides, options } = table;
  while (!company.isOver()) {
    // A game with hidden hands takes no seed.
    const seed = game === "heirlooms" ? undefined : company.random.below(1e9);
    const made = await clients[0]!.createRoom(game, { ...options, seed });
    // An example game may be away.
    const isAway = !made.ok && EXAMPLES.includes(game) && made.error.message.startsWith("game: ");
    if (!made.ok && made.error.code === "INVALID" && !isAway) throw new Error(made.error.message);
    if (made.ok) company.history.roomIds.add(made.roomId);
    const seats = made.ok && (await seatsIn(made.roomId, clients, company));
    if (!seats) {
      await delay(250);
      continue;
    }
    const seated = seats.slice(0, sides.length);
    await Promise.all(seated.map((seat, at) => seat.insist("switchSeat", { as: sides[at] })));
    await Promise.all(seated.map((seat) => seat.insist("ready")));
    await Promise.all(seated.map((seat) => seat.play(table)));
    await finish(seated);
    if (EXAMPLES.includes(game)) company.ended(made.roomId);
    await Promise.all(seats.map((seat) => seat.leave()));
  }
}

/** Pairs of new guests, who meet by quick match for a few short rated duels. */
export async function playRated(company: Company) {
  while (!company.isOver()) {
    const pair = await Promise.all([newGuest(company), newGuest(company)]);
    for (let played = 0; played < RATED_MATCHES_A_PAIR && !company.isOver(); played++) {
      if (!(await playRatedMatch(pair, company))) break;
    }
    for (const client of pair) client.close();
  }
}

/** False if the two did not get to play: in an outage a search or a lobby can lapse. */
async function playRatedMatch(pair: Client[], company: Company): Promise<boolean> {
  const sides = ["hero", "enemy"];
  const giveUpAt = Date.now() + LONGEST_SEARCH_MS;
  const found: (string | undefined)[] = [undefined, undefined];
  const stops = pair.map((client, at) => client.on("matched", ({ roomId }) => (found[at] = roomId)));
  const areMatched = () => found[0] !== undefined && found[0] === found[1] && !company.history.roomIds.has(found[0]);
  await Promise.all(pair.map((client, at) => client.quickMatch("duel", sides[at])));
  while (!areMatched() && Date.now() < giveUpAt && !company.isOver()) await delay(50);
  for (const stop of stops) stop();
  const seats = areMatched() && (await seatsIn(found[0]!, pair, company, sides));
  if (!seats || seats.some(({ room }) => room.seatId === null)) return false;

  const answers = await Promise.all(seats.map((seat) => seat.send("ready")));
  const { room } = seats[0]!;
  while (room.state.phase === "lobby" && Date.now() < giveUpAt + LONGEST_SEARCH_MS) await seats[0]!.nextChange();
  if (answers.some(({ ok }) => !ok) || room.state.phase === "lobby") return false;
  company.history.roomIds.add(room.id);
  await Promise.all(seats.map((seat) => seat.play({}, 6)));
  await finish(company.random.shuffled(seats));
  await Promise.all(seats.map((seat) => seat.leave()));
  return true;
}

/** People who come, are given a token, and go. */
export async function visit(company: Company, restMs: number) {
  while (!company.isOver()) {
    (await newGuest(company)).close();
    await delay(restMs);
  }
}
