import { EVENTS } from "#shared/engine/protocol/events.js";
import { Fleet, type loadPrograms } from "./fleet.js";
import { type BrokenRule, DAY_MS, History } from "./history.js";
import { hostProgram } from "./host-program.js";
import { moderate } from "./moderator.js";
import { Network } from "./network.js";
import { Person, Town } from "./person.js";
import { checkBackup } from "./rules/backups.js";
import { budgetRules } from "./rules/budgets.js";
import { tableRules } from "./rules/chips.js";
import { commandRules } from "./rules/commands.js";
import { featureRules } from "./rules/features.js";
import { newsRules } from "./rules/news.js";
import { checkServed, checkStored } from "./rules/settled.js";
import { storeRules } from "./rules/store.js";
import { wireRules } from "./rules/wire.js";
import { WISHES } from "./wishes.js";
import { Machine, World } from "./world.js";

const SLOTS = [0, 1, 2];
const STEPS_SHOWN = 25;

/** Starts those who are no players. It is over when the moderators are. */
type Others = () => Promise<unknown>;

export interface Run {
  seed: number;
  digest: string;
  commands: number;
  moves: number;
  faults: number;
  simulatedMs: number;
  /** The events that were accepted at least once. */
  accepted: string[];
  /** The broken rule, and the last steps that bear on it. */
  failure: { rule: string; steps: string[] } | null;
}

/** One exact history of the whole service. */
export async function simulate(
  seed: number,
  programs: Awaited<ReturnType<typeof loadPrograms>>,
  stepsShown = STEPS_SHOWN,
): Promise<Run> {
  for (const event of Object.keys(EVENTS))
    if (!(event in WISHES)) throw new Error(`Nobody sends ${event}. Add it to wishes.ts.`);
  const world = new World(seed);
  const network = new Network(world);
  const fleet = new Fleet(world, network, programs.server, programs.games);
  const history = new History(world, fleet);
  const { tap, witness, counts, finish } = wireRules(history);
  const rules: any[] = [
    { written: history.written.bind(history) },
    { ...tap, ...witness },
    storeRules(history),
    budgetRules(history),
    tableRules(history),
    commandRules(history),
    newsRules(history, network.lines),
    featureRules(history),
    hostProgram(history),
  ];
  const heed = (rule: (...given: unknown[]) => unknown, given: unknown[]) => {
    try {
      return rule(...given);
    } catch (error: any) {
      history.expect(false, "The rules can read what happens", error.stack);
    }
  };
  const toAll = (...names: string[]): any =>
    Object.fromEntries(
      names.map((name) => {
        const own = rules.flatMap((one) => one[name] ?? []);
        return [name, (...given: unknown[]) => own.map((rule) => heed(rule, given))];
      }),
    );
  network.tap = toAll("knocked", "turnedAway", "sent", "answered", "heard");
  fleet.witness = toAll("logged", "missed", "troubled", "pushed");
  const { appended, moderated, run, check } = toAll("appended", "moderated", "run", "check");
  fleet.store.observer = {
    ...toAll("removed", "written", "posted"),
    appended: (append) => appended(append, history.follow(append)),
  };
  const restore = takeOverGlobals(world, (error) =>
    history.expect(false, "Nothing throws unheard", error?.stack ?? error),
  );
  const uuid = { v4: () => Buffer.from(crypto.getRandomValues(new Uint8Array(16))).toString("hex") };
  const { Client } = programs.sdk(new Machine(world, "the browsers").globals(), {
    "socket.io-client": { io: network.io },
    uuid,
  });
  const town = new Town(world, network, Client);
  let isOver = false;
  const others = () => (run(town), moderate(town, history, moderated));
  script(town, fleet, history, others, () => Promise.all(check(town)))
    .then(finish, (error) => history.expect(false, "The script runs to its end", error.stack))
    .finally(() => (isOver = true));
  await world.run(() => (watch(history), isOver || history.broken !== null)).finally(restore);
  const { commands, moves, accepted } = counts;
  const failure = history.broken && explain(history.broken, world, stepsShown);
  return {
    seed,
    digest: world.digest(),
    commands,
    moves,
    faults: fleet.faults,
    simulatedMs: world.elapsed,
    accepted: [...accepted],
    failure,
  };
}

/** The hall is down while the store is, or while no server can answer. */
function watch(history: History) {
  const { fleet, world } = history;
  const isDown =
    fleet.storeIs !== "up" ||
    !fleet.servers.some((server) => server?.close && server.machine.stalledUntil <= world.now);
  history.setDown(isDown);
  if (isDown) history.facts.set("last down", world.now);
}

function explain({ message, about }: BrokenRule, world: World, count: number) {
  const ids = about.filter((id) => id.length > 3 && !id.includes("\n"));
  const own = new Set(
    world.steps.flatMap((step, at) =>
      step.includes(ids[0]!) && (!/"spectator"|leaveRoom/.test(step) || step.includes(ids[1]!)) ? at : [],
    ),
  );
  const isNear = (at: number) => [-3, -2, -1, 1, 2, 3].some((by) => own.has(at + by));
  const bearing = world.steps.filter(
    (step, at) => own.has(at) || (/FAULT|the host/.test(step) && (isNear(at) || ids.some((id) => step.includes(id)))),
  );
  return { rule: message, steps: (bearing.length > 0 ? bearing : world.steps).slice(-count) };
}

/** For code that all machines share: the rules of the games, and libraries. */
function takeOverGlobals(world: World, onThrow: (error: any) => void) {
  const real = { setImmediate, rejections: process.listeners("unhandledRejection") };
  globalThis.setImmediate = new Machine(world, "libraries").globals().setImmediate as any;
  crypto.getRandomValues = (array: any) => {
    for (let at = 0; at < array.length; at++) array[at] = world.between(0, 256 ** array.BYTES_PER_ELEMENT - 1);
    return array;
  };
  process.removeAllListeners("unhandledRejection").on("unhandledRejection", onThrow);
  return () => {
    Object.assign(globalThis, { setImmediate: real.setImmediate, hasBadDeploy: false });
    delete (crypto as any).getRandomValues;
    process.off("unhandledRejection", onThrow);
    for (const listener of real.rejections) process.on("unhandledRejection", listener);
  };
}

async function script(town: Town, fleet: Fleet, history: History, others: Others, checkMore: () => Promise<unknown>) {
  const { world } = town;
  for (let count = world.between(24, 36); count > 0; count--) new Person(town, `10.0.0.${1 + (count % 8)}`);
  await busyTime(town, fleet, history, others);
  if (!history.isGentle && world.chance(0.25)) {
    await passWeeks(town, fleet);
    await busyTime(town, fleet, history, others);
  }
  town.mood = "playing";
  history.facts.set("calm", history.upTime + 10_000);
  await world.sleep(15_000);
  town.mood = "still";
  await world.sleep(35_000);
  history.isSettled = true;
  checkStored(history, town);
  await checkMore();
  await checkServed(history, town);
  await checkQuickMatch(town, fleet, history);
}

async function busyTime(town: Town, fleet: Fleet, history: History, others: Others) {
  const { world } = town;
  const fragility = history.isGentle ? 0 : world.pick([0.1, 0.3, 0.6, 1]);
  SLOTS.forEach((slot) => fleet.start(slot));
  town.mood = "busy";
  for (const person of town.people) void person.live();
  const moderating = others();
  const backingUp = world.sleep(world.between(20_000, 60_000)).then(() => checkBackup(history));
  fleet.fragility = fragility;
  for (const until = world.now + world.between(60_000, 120_000); world.now < until;) {
    await world.sleep(world.between(500, 4000));
    await trouble(town, fleet, history);
  }
  fleet.fragility = 0;
  town.mood = "playing";
  await Promise.all([moderating, backingUp]);
}

/** The faults that are not tied to one call. */
async function trouble({ world, network }: Town, fleet: Fleet, history: History) {
  const slot = world.pick(SLOTS);
  const server = fleet.servers[slot];
  const redeploy = () => SLOTS.forEach((one) => fleet.kill(one, world.between(100, 3000)));
  const roll = world.between(1, history.isGentle ? 70 : 100);
  if (roll <= 55) {
    const line = world.pick([...network.lines]);
    if (!line) return;
    fleet.fault(`the connection of ${line.playerId} is cut`);
    line.cut();
  } else if (roll <= 70 && server) {
    server.machine.skew = world.between(-3600, 3600) * 1000;
    fleet.fault(`the clock of ${server.machine.name} is set`);
  } else if (roll <= 78 && server) {
    fleet.fault(`${server.machine.name} is killed`);
    fleet.kill(slot, world.between(200, 25_000));
  } else if (roll <= 84 && server?.close) {
    fleet.fault(`${server.machine.name} is stopped`);
    void server.close().then(() => fleet.servers[slot] === server && fleet.kill(slot));
  } else if (roll > 84 && roll <= 92) {
    fleet.fault(`the store is ${(fleet.storeIs = world.pick(["away", "full"] as const))}`);
    await world.sleep(world.between(3000, 15_000));
    fleet.storeIs = "up";
    world.tell("the store is back");
  } else if (roll === 93 || roll === 94) {
    const isMissing = roll === 93;
    fleet.fault(isMissing ? "a game is missing" : "a game throws");
    if (!isMissing) history.set("bad deploy");
    fleet.lackedGame = isMissing ? world.pick(["secrets", "secrets", "solo"]) : null;
    (globalThis as any).hasBadDeploy = !isMissing;
    redeploy();
    await world.sleep(world.between(8000, 25_000));
    [fleet.lackedGame, (globalThis as any).hasBadDeploy] = [null, false];
    world.tell("the game is back");
    redeploy();
  } else if (roll === 95) {
    fleet.fault("the hall is backed up, and restored into another store");
    SLOTS.forEach((one) => fleet.kill(one, null));
    const { observer } = fleet.store;
    const restoring = fleet.backUp().then((file) => fleet.restore(file));
    fleet.store = Object.assign(await world.standStill(restoring), { observer });
    history.facts.set("moved", history.upTime + 10_000);
    redeploy();
  }
}

/** Everyone goes, and one server is left to see to clocks and expiries. */
async function passWeeks(town: Town, fleet: Fleet) {
  const { world } = town;
  town.mood = "away";
  await world.sleep(70_000);
  for (const person of town.people) person.leave();
  SLOTS.slice(1).forEach((slot) => fleet.kill(slot, null));
  const days = world.pick([1, 1, 2, 4, 8, 15, 32]);
  fleet.fault(`${days} days pass`);
  await world.sleep(days * DAY_MS);
}

/** In a game that nobody else searches for, one stranger's search dies with its server, and two more come later. */
async function checkQuickMatch({ world, Client }: Town, fleet: Fleet, history: History) {
  history.isSettled = false;
  history.isGentle = false;
  const search = (host: number) => {
    const client = new Client(`http://10.7.7.${host}`);
    void client.quickMatch("wet-paint");
    return client;
  };
  const gone = search(1);
  await world.sleep(2000);
  SLOTS.forEach((slot) => fleet.kill(slot, 100));
  gone.close();
  await world.sleep(6000);
  const first = search(2);
  await world.sleep(2000);
  history.expect(!first.search?.roomId, "Quick match pairs only those who are there", first.playerId);
  history.expect(
    await Promise.race([search(3).next("matched"), world.sleep(15_000)]),
    "Strangers who search are paired",
  );
}
