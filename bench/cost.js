import { scaled } from "./scale.js";

/** Starts the load with rooms of two players and two spectators, and plays until the server's code is compiled. */
export async function warmedUp(system, rooms) {
  const load = await system.startLoad();
  await load("open", { rooms: scaled(rooms) });
  await load("closedLoop", { seconds: scaled(4) });
  return load;
}

/** What `work` gives, and the microseconds of CPU that the server and its Redis took meanwhile. */
export async function withCpu(system, work) {
  const before = system.cpu();
  const result = await work();
  const after = system.cpu();
  return [result, { total: after.total - before.total, redis: after.redis - before.redis }];
}
