// The process that plays. It runs one system's own client library, and does what the benchmark asks over IPC.
import { subscribe } from "node:diagnostics_channel";
import { setTimeout as delay } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { duelMove } from "./duel.js";
import { TICK_MS, steering } from "./wet-paint.js";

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
    this.send(this.moves ? this.moves[this.turn++] : duelMove(this.turn++));
  }
}

const metronome = new Worker(new URL("metronome.js", import.meta.url));
const groups = new Map();
const hearings = [];
/** For each ticking room, and each tick that a player has heard: when that was, less the tick's place in time. */
const tickOffsets = [];

const tasks = {
  async open({ group = "main", rooms, spectators = 2, scripts }) {
    const matches = [];
    await inBatches(rooms, async (index) =>
      matches.push(await new Match().open(index, spectators, scripts?.[index % scripts.length])),
    );
    groups.set(group, matches);
    return matches.map(({ roomId }) => roomId);
  },

  keepBotsBusy({ rooms }) {
    for (let room = 0; room < rooms; room++) void client.hostBots(url, room % 2 === 0 ? "duel" : "skirmish");
  },

  /** Each room sends its next command as soon as its last is done, for a time, for some turns, or to its script's end. */
  async closedLoop({ group = "main", seconds = Infinity, turns = Infinity }) {
    const [endsAt, bytesBefore] = [performance.now() + seconds * 1000, bytesRead()];
    let commands = 0;
    const play = (match) =>
      new Promise((resolve) => {
        const last = Math.min(match.turn + turns, match.moves?.length ?? Infinity);
        const next = () =>
          match.turn < last && performance.now() < endsAt ? (commands++, match.step(next)) : resolve();
        next();
      });
    await Promise.all(groups.get(group).map(play));
    return { commands, bytes: bytesRead() - bytesBefore };
  },

  /** Commands at a steady rate, whatever the answers do. One whose room is still busy is timed from when it was due. */
  async paced({ perSecond, seconds }) {
    const matches = groups.get("main");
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
    await inBatches(rooms - tickOffsets.length, () => {
      const [offsets, lastTicks] = [[], []];
      tickOffsets.push(offsets);
      return client.openTicking(url, (seat, tick) => {
        if (!tick || tick === lastTicks[seat]) return null;
        lastTicks[seat] = tick;
        offsets.push(now() - tick * TICK_MS);
        return steering(seat, tick);
      });
    });
  },

  /** How late each tick reaches each player, against the beat of its room's promptest one. A tick that never came is late too. */
  async lateness({ seconds }) {
    for (const offsets of tickOffsets) offsets.length = 0;
    const cpu = process.cpuUsage();
    await delay(seconds * 1000);
    const expected = ((seconds * 1000) / TICK_MS - 1) * 4;
    const late = tickOffsets.flatMap((offsets) => {
      const beat = Math.min(...offsets);
      const missing = Array(Math.max(0, expected - offsets.length)).fill(seconds * 1000);
      return [...offsets.map((offset) => offset - beat), ...missing];
    });
    const { user, system } = process.cpuUsage(cpu);
    return { late, loadShare: (user + system) / seconds / 1e6 };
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
