import { counted } from "#shared/engine/core/text.js";
import type { Cause, Finding, Report } from "./report.js";

/** A player begins to notice a wait of about this long. */
export const SLOW_MS = 250;
const BUSY = 0.8;

/** The last takes every other code. */
const BY_CODE: { cause: Cause; codes?: string[]; message: string }[] = [
  {
    cause: "limits",
    codes: ["RATE_LIMITED", "TOO_MANY_ROOMS", "HANDSHAKE_REFUSED"],
    message:
      "The server's rate limits gave way, which says nothing of its capacity: all these players share one address. " +
      "Start the server with RATE_LIMITS=off for the test.",
  },
  {
    cause: "tool",
    codes: ["OUT_OF_SOCKETS"],
    message: "This machine, not the server, ran out of sockets. Raise ulimit -n, or spread the load over machines.",
  },
  {
    cause: "budgets",
    codes: ["SERVER_FULL", "ROOM_LIMIT"],
    message: "The store is nearly full, or a budget is spent. RATE_LIMITS=off lifts the budgets.",
  },
  { cause: "store", codes: ["UNAVAILABLE"], message: "The server could not get an answer from its store in time." },
  {
    cause: "connections",
    codes: ["DISCONNECTED", "UNREACHABLE", "NO_ANSWER"],
    message: "Connections were lost or went unanswered: the server, or the way to it, is overloaded or down.",
  },
  { cause: "refusals", message: "The server refused or failed for another reason, which the errors give." },
];

/** What gave way in a run. Empty if nothing did. */
export function findingsOf(run: Omit<Report, "gaveWay">): Finding[] {
  const findings = [...errorFindings(run), ...busyTool(run)];
  // A wait for a limit, or for this process, is not the server's slowness.
  if (!findings.some(({ cause }) => cause === "limits" || cause === "tool")) findings.push(...slowServer(run));
  if (findings.length > 0) return findings;
  const asked = run.players + run.spectators;
  if (run.ending === "finished" && run.mostConnected < asked) {
    return [{ cause: "slow", message: `Only ${run.mostConnected} of ${asked} had got in by the end.` }];
  }
  if (run.delays.move !== null) return [];
  return [{ cause: "idle", message: "No move was made, so nothing was measured. Try a longer --duration." }];
}

function errorFindings({ errors }: Pick<Report, "errors">): Finding[] {
  const kindOf = (code: string): unknown => BY_CODE.find(({ codes }) => codes?.includes(code) ?? true);
  return BY_CODE.flatMap((kind) => {
    const [first] = errors.filter(({ code }) => kindOf(code) === kind).sort((one, other) => one.second - other.second);
    if (!first) return [];
    const when = `It began after ${Math.round(first.second)} s, at ${counted(first.connected, "connection")}.`;
    return { cause: kind.cause, message: `${kind.message} ${when}` };
  });
}

function busyTool({ samples }: Pick<Report, "samples">): Finding[] {
  const first = samples.find(({ toolBusy }) => toolBusy >= BUSY);
  if (!first) return [];
  const message =
    `The load tool's own CPU gave way: it was ${Math.round(first.toolBusy * 100)}% busy at ` +
    `${counted(first.connected, "connection")}, so the delays are partly its own. ` +
    "Use a longer --ramp, or run several smaller ones, on other cores or machines than the server's.";
  return [{ cause: "tool", message }];
}

function slowServer({ samples, delays }: Pick<Report, "samples" | "delays">): Finding[] {
  const worst = Math.max(delays.move?.p99 ?? 0, delays.viewer?.p99 ?? 0);
  if (worst <= SLOW_MS) return [];
  const first = samples.find(({ move }) => (move?.p99 ?? 0) > SLOW_MS);
  const when = first ? ` It began at ${counted(first.connected, "connection")}.` : "";
  const message = `The server, or the way to it, was slow: one move in 100 took ${Math.round(worst)} ms or more.${when}`;
  return [{ cause: "slow", message }];
}
