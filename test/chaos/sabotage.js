// Loaded into a server before it starts, to break parts of the promise and so show that the checker notices.
// chaos.test.ts has the topology and the kinds of fault under which each one shows.
import { setTimeout as delay } from "node:timers/promises";
import { pathToFileURL } from "node:url";

const load = (file) => import(new URL(`../../server/src/${file}`, pathToFileURL(process.argv[1])).href);
const { RedisRoomLogs } = await load("platform/store/redis/room-logs.js");
const { Replicas } = await load("platform/store/redis/replicas/replicas.js");
const { CachedRoom } = await load("core/rooms/cached-room.js");
const { Answers } = await load("core/rooms/answers.js");
const { Heartbeat } = await load("core/rooms/heartbeat.js");
const { Scheduler } = await load("core/scheduler/scheduler.js");

/** `instead` gets the real method, the object and the arguments. */
function replace({ prototype }, name, instead) {
  const real = prototype[name];
  if (!real) throw new Error(`There is no method ${name} to sabotage`);
  prototype[name] = function (...args) {
    return instead(real.bind(this), this, ...args);
  };
}

/** Only the first, so that there are pauses left for the other sabotages. */
function inPlaceOfFirstPause(harm) {
  let pauses = 0;
  replace(CachedRoom, "pause", (pause, room, ...args) => (pauses++ === 0 ? harm(room, ...args) : pause(...args)));
}

const SABOTAGES = {
  /** Writes behind, in order. Nothing goes wrong with that until a process dies. */
  "answer-first"() {
    const writes = new Map();
    replace(RedisRoomLogs, "append", async (append, _, entry) => {
      if (entry.version < 8) return append(entry);
      const write = Promise.all([writes.get(entry.roomId), delay(200)]).then(() => append(entry));
      writes.set(
        entry.roomId,
        write.catch(() => undefined),
      );
      return true;
    });
    replace(RedisRoomLogs, "read", async (read, _, roomId, ...rest) => {
      await writes.get(roomId);
      return read(roomId, ...rest);
    });
  },
  "no-deduplication": () => replace(Answers, "get", () => null),
  "no-replica-wait": () => replace(Replicas, "confirm", async () => undefined),
  "end-match": () => inPlaceOfFirstPause((room, reason) => room.commit({ type: "halt", reason, message: "" }, null)),
  "remove-room"() {
    let scheduler;
    replace(Scheduler, "start", (start, self) => ((scheduler = self), start()));
    inPlaceOfFirstPause((room) => scheduler.close(room.id).then(() => ({ ok: false })));
  },
  "never-resume": () =>
    replace(CachedRoom, "commit", async (commit, _, command, ...rest) =>
      command.type === "resume" ? { ok: false } : commit(command, ...rest),
    ),
  "no-time-back": () => replace(Heartbeat, "outagesOf", (outagesOf, _, ...args) => outagesOf(...args).then(() => [])),
};

for (const name of process.env.SABOTAGE.split(",")) {
  if (!Object.hasOwn(SABOTAGES, name)) throw new Error(`--sabotage takes some of: ${Object.keys(SABOTAGES).join()}`);
  SABOTAGES[name]();
}
