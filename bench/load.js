// The process that plays. It runs one system's own client library, and does what the benchmark asks over IPC.
import { subscribe } from "node:diagnostics_channel";
import { setTimeout as delay } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { duelMove } from "./duel.js";
import { percentile } from "./statistics.js";
import { SEAT_IDS, TICK_MS, steering } from "./wet-paint.js";

const [clientName, ...urls] = process.argv.slice(2);
const [url] = urls;
const sockets = [];
subscribe("net.client.socket", ({ socket }) => sockets.push(socket));
const client = await import(`./clients/${clientName}.js`);

/** Milliseconds on a clock that all processes share. */
const now = () => Number(process.hrtime.bigint() / 1000n) / 1000;
const bytesRead = () => sockets.reduce((sum, socket) => sum + socket.bytesRead, 0);

async function inBatches(count, make) {
  let next = 0;
  await Promise.all(
    Array.from({ length: 25 }, async () => {
      while (next < count) await make(next++);
    }),
  );
}

/** A room with at most one command under way, which is done when the last of its viewers has heard of it. */
class Match {
  turn = 0;
  unheard = 0;
  done = null;

  /** Where there are several processes, each viewer goes to the next one. */
  async open(index, spectators, script) {
    const heard = () => --this.unheard === 0 && this.done();
    const urlOf = (viewer) => urls[(index + viewer) % urls.length];
    Object.assign(this, await client.open(urlOf(0), heard, script?.setup, urlOf), {
      viewers: 2 + spectators,
      moves: script?.moves,
    });
    for (let count = 0; count < spectators; count++) await client.watch(urlOf(2 + count), this.roomId, heard);
    return this;
  }

  step(done) {
    this.unheard = this.viewers;
    this.done = done;
    this.send(this.moves ? this.moves[this.turn++] : (client.move ?? duelMove)(this.turn++));
  }
}

const metronome = new Worker(new URL("metronome.js", import.meta.url));
const matches = [];
const hearings = [];
/**
 * For each ticking room, and each tick that a player has heard, `offsets` has when that was, less the tick's place in time.
 * `beat` is the least of them.
 */
const tickingRooms = [];
let onLateness = () => undefined;

const tasks = {
  async open({ rooms, spectators = 2, scripts }) {
    await inBatches(rooms, async (index) =>
      matches.push(await new Match().open(index, spectators, scripts?.[index % scripts.length])),
    );
    return matches.map(({ roomId }) => roomId);
  },

  keepBotsBusy({ rooms }) {
    for (let room = 0; room < rooms; room++) void client.hostBots(url, room % 2 === 0 ? "duel" : "skirmish");
  },

  /** Each room sends its next command as soon as its last is done, for a time, for some turns, or to its script's end. */
  async closedLoop({ seconds = Infinity, turns = Infinity }) {
    const [endsAt, bytesBefore] = [performance.now() + seconds * 1000, bytesRead()];
    let commands = 0;
    const play = (match) =>
      new Promise((resolve) => {
        const last = Math.min(match.turn + turns, match.moves?.length ?? Infinity);
        const next = () =>
          match.turn < last && performance.now() < endsAt ? (commands++, match.step(next)) : resolve();
        next();
      });
    await Promise.all(matches.map(play));
    return { commands, bytes: bytesRead() - bytesBefore };
  },

  /** Commands at a steady rate, whatever the answers do. One whose room is still busy is timed from when it was due. */
  async paced({ perSecond, seconds }) {
    const timings = [];
    const beats = perSecond * seconds;
    await new Promise((allSent) => {
      metronome.removeAllListeners("message").on("message", (beat) => {
        const match = matches[beat % matches.length];
        const sentAt = now();
        const send = () =>
          new Promise((resolve) => match.step(() => resolve(timings.push({ sentAt, took: now() - sentAt }))));
        match.last = match.unheard > 0 ? match.last.then(send) : send();
        if (beat === beats - 1) allSent();
      });
      metronome.postMessage({ beats, everyMs: 1000 / perSecond });
    });
    await Promise.all(matches.map(({ last }) => last));
    return timings;
  },

  /** Brings the ticking rooms up to this many. */
  async openTicking({ rooms }) {
    await inBatches(rooms - tickingRooms.length, () => {
      const [room, lastTicks] = [{ offsets: [], beat: Infinity }, []];
      tickingRooms.push(room);
      return client.openTicking(url, (seat, tick) => {
        if (!tick || tick === lastTicks[seat]) return null;
        lastTicks[seat] = tick;
        const offset = now() - tick * TICK_MS;
        room.offsets.push(offset);
        room.beat = Math.min(room.beat, offset);
        onLateness(offset - room.beat);
        return steering(seat, tick);
      });
    });
  },

  /**
   * The 99th percentile of how late a tick reaches a player, against the beat of its room's promptest one. A tick that
   * never came is late too. It stops early once so many were later than `latestMs` that the percentile must be.
   */
  async lateness({ seconds, latestMs }) {
    for (const room of tickingRooms) Object.assign(room, { offsets: [], beat: Infinity });
    const heardIn = (ms) => Math.floor(ms / TICK_MS) * SEAT_IDS.length;
    const [cpu, startedAt] = [process.cpuUsage(), now()];
    let mayBeLate = (heardIn(seconds * 1000) * tickingRooms.length) / 100;
    await new Promise((resolve) => {
      onLateness = (ms) => ms >= latestMs && --mayBeLate < 0 && resolve();
      setTimeout(resolve, seconds * 1000);
    });
    const [lastedMs, { user, system }] = [now() - startedAt, process.cpuUsage(cpu)];
    const late = tickingRooms.flatMap(({ offsets, beat }) => {
      const missing = Array(Math.max(0, heardIn(lastedMs - TICK_MS) - offsets.length)).fill(seconds * 1000);
      return [...offsets.map((offset) => offset - beat), ...missing];
    });
    return { p99: percentile(late, 0.99), lasted: lastedMs / 1000, loadShare: (user + system) / lastedMs / 1000 };
  },

  /** Opens one more room, which keeps moving for as long as the process lives. */
  async keepMoving({ everyMs }) {
    const match = await new Match().open(0, 0);
    setInterval(() => match.step(() => undefined), everyMs);
  },

  async spectate({ roomId, count }) {
    await inBatches(count, () => {
      let heard = 0;
      return client.watch(url, roomId, () => {
        const hearing = (hearings[heard++] ??= { count: 0 });
        hearing.count++;
        hearing.at = now();
      });
    });
  },

  /** When the last spectator heard each command, once all have heard them all. */
  async hearings({ commands, count }) {
    while (hearings[commands - 1]?.count !== count) await delay(50);
    return hearings.map(({ at }) => at);
  },
};

process.on("message", async ({ task, ...request }) => process.send({ result: await tasks[task](request) }));
process.on("disconnect", () => process.exit());
process.send({});
