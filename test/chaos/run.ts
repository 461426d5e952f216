import { setTimeout as delay } from "node:timers/promises";
import { QuickRandom } from "#shared/engine/chance/random.js";
import { eventually } from "../support/server.js";
import { Checker } from "./checker.js";
import { FAULTS, type Fault, faultsOn } from "./faults.js";
import { STUCK_AFTER_MS, startFleet } from "./fleet.js";
import { emptyHistory } from "./history.js";
import { refusedTokens, wrongRatings } from "./player-checks.js";
import { playGroup, playRated, visit } from "./players.js";
import type { Company } from "./seat.js";
import { copyRoom } from "./stored-logs.js";
import { type StoreName, startStore } from "./stores.js";
import { SHORT_CLOCKS, tableOf } from "./tables.js";

const DISK_MB = { short: 128, long: 1024 };
/** The groups that also have a spectator. */
const WATCHED_GROUPS = 6;

export interface Plan {
  seed: number;
  topology: StoreName;
  /** The embedded store has one, whatever this says. */
  processes: number;
  groups: number;
  /** The run goes on until it has had both this many commands and this many faults, or its time is up. */
  commands: number;
  faults: number;
  seconds: number;
  kinds?: readonly Fault[];
  sabotage?: string;
}

export async function runChaos(plan: Plan, say: (line: string) => void = () => undefined) {
  const random = new QuickRandom(plan.seed);
  const kinds: readonly Fault[] = plan.kinds ?? FAULTS[plan.topology];
  const isLong = plan.faults > 20;
  const diskMb = kinds.includes("full disk") ? DISK_MB[isLong ? "long" : "short"] : undefined;
  const topology = await startStore(plan.topology, diskMb);
  const fleet = await startFleet(plan.topology === "embedded" ? 1 : plan.processes, topology, plan.sabotage);
  const history = emptyHistory();
  const strike = faultsOn(fleet, topology, history, random, isLong);
  const tally: Partial<Record<Fault, number>> = {};
  let faults = 0;
  const endsAt = Date.now() + plan.seconds * 1000;
  const isDone = () => Date.now() > endsAt || (history.commands.length >= plan.commands && faults >= plan.faults);
  // Play goes on through the last fault.
  let isOver = false;
  const patienceMs = plan.sabotage ? 1000 : 45_000;

  const wreak = async () => {
    await eventually(() => history.commands.length > plan.groups * 20, STUCK_AFTER_MS);
    while (!isDone()) {
      for (const kind of random.shuffled(kinds)) {
        if (isDone()) break;
        await strike[kind]();
        // A fault counts once play has been seen to go on after it.
        const played = history.commands.length + plan.groups * 10;
        await Promise.all([
          delay(300 + random.below(600)),
          eventually(() => history.commands.length > played, STUCK_AFTER_MS),
        ]);
        tally[kind] = (tally[kind] ?? 0) + 1;
        say(`Fault ${++faults}, ${kind}: ${history.commands.length} commands`);
        const share = (plan.commands * faults) / plan.faults;
        while (history.commands.length < share && !isDone()) await delay(100);
      }
    }
  };

  const company = (index: number): Company => ({
    url: fleet.url,
    random: new QuickRandom(plan.seed * 1000 + index),
    history,
    patienceMs,
    isOver: () => isOver,
    arrived: fleet.timeRecoveries,
    ended: (roomId) => history.copies.set(roomId, copyRoom(topology.nodes, roomId)),
  });
  const groups = Array.from({ length: plan.groups }, (_, at) =>
    playGroup(tableOf(at), at < WATCHED_GROUPS, company(at)),
  );
  // What was played until a fault went wrong is still judged.
  const mishaps: string[] = [];
  const wreaked = wreak()
    .catch((error) => {
      mishaps.push(`The run was cut short. ${error.stack}`);
      // The store may be past reading, and then no verdict would say why.
      say(mishaps[0]!);
    })
    .finally(() => (isOver = true));
  await Promise.all([
    wreaked,
    ...groups,
    ...SHORT_CLOCKS.map((table, at) => playGroup(table, false, company(plan.groups + 2 + at))),
    playRated(company(plan.groups)),
    visit(company(plan.groups + 1), isLong ? 2000 : 400),
  ]);

  const checker = new Checker(history);
  await checker.judge(await topology.logs());
  const { verdict, endings, checked } = checker;
  verdict.refusedTokens = await refusedTokens(fleet.url, history);
  verdict.wrongRatings = await wrongRatings(fleet.url, endings, patienceMs);
  const counts = {
    commands: history.commands.length,
    accepted: history.commands.filter(({ answers }) => answers[0]!.ok).length,
    faults,
    viewers: history.views.length,
    ...checked,
    tokens: history.guests.length,
    ratedMatches: [...endings.values()].filter(({ rated, result }) => rated && result).length,
  };
  return { verdict, counts, tally, recoveries: fleet.recoveries, errors: [...mishaps, ...fleet.errors()] };
}
