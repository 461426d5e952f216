// Judges a chaos run from what the clients saw and what Redis holds. It shares no code with the server: it reads Redis
// through another client library, and applies patches with another JSON Patch library.
import { isDeepStrictEqual } from "node:util";
import { gunzipSync } from "node:zlib";
import jsonPatch from "fast-json-patch";
import { createClient, RESP_TYPES } from "redis";

export interface SentCommand {
  roomId: string;
  playerId: string;
  commandId: string;
  event: string;
  /** Every definite answer that it got. A command sent again on purpose has more than one. */
  answers: ({ ok: true; version: number } | { ok: false; error: { code: string } })[];
  /** The events of the answered version, as the sender was shown them. */
  shown?: unknown;
}

export interface History {
  commands: SentCommand[];
  /** What each viewer held once everything had settled. */
  views: { roomId: string; version: number; state: unknown }[];
}

export interface Verdict {
  lost: string[];
  doubled: string[];
  refusedYetApplied: string[];
  astray: string[];
}

interface StoredLog {
  diffs: { version: number; patch: any[]; events: { type: string }[] }[];
  state: unknown;
  /** The version that each command key was applied at. */
  applied: Map<string, number>;
}

/** The entries that the server makes by itself. */
const OF_THE_CLOCK = ["timedOut", "clockExtended", "hostChanged"];

async function readLogs(redisUrl: string): Promise<Map<string, StoredLog>> {
  const client = await createClient({ url: redisUrl, RESP: 2 }).connect();
  const binary = client.withTypeMapping({ [RESP_TYPES.BLOB_STRING]: Buffer });
  const logs = new Map<string, StoredLog>();
  for (const key of await client.keys("duskhall:*:room:*")) {
    const roomId = key.split(":").at(-1)!;
    const fields = await client.hGetAll(key);
    const lines =
      "0" in fields
        ? Array.from({ length: Number(fields.version) + 1 }, (_, version) => fields[version]!.split("\n")[1]!)
        : gunzipSync((await binary.hGet("duskhall:{archive}:data", roomId))!)
            .toString()
            .split("\n")
            .slice(1);
    const [state, ...diffs] = lines.map((line) => JSON.parse(line));
    for (const { patch } of diffs) jsonPatch.applyPatch(state, structuredClone(patch), true);
    const commands = Object.entries(fields).filter(([name]) => name.startsWith("c:"));
    logs.set(roomId, {
      diffs,
      state,
      applied: new Map(commands.map(([name, answer]) => [name.slice(2), parseInt(answer)])),
    });
  }
  client.destroy();
  return logs;
}

export async function judge({ commands, views }: History, redisUrl: string): Promise<Verdict> {
  const logs = await readLogs(redisUrl);
  const verdict: Verdict = { lost: [], doubled: [], refusedYetApplied: [], astray: [] };
  const claimed = new Set<string>();

  for (const { roomId, playerId, commandId, event, answers, shown } of commands) {
    const name = `${event} ${commandId} in ${roomId}`;
    const log = logs.get(roomId);
    const appliedAt = log?.applied.get(playerId + JSON.stringify(commandId));
    const versions = new Set(answers.flatMap((answer) => (answer.ok ? [answer.version] : [])));
    if (versions.size === 0 && appliedAt !== undefined) verdict.refusedYetApplied.push(name);
    if (versions.size > 1) verdict.doubled.push(`${name} was answered with versions ${[...versions]}`);
    if (answers[0]?.ok && answers.some(({ ok }) => !ok))
      verdict.doubled.push(`${name} was judged afresh when sent again`);
    for (const version of versions) {
      const diff = log?.diffs[version - 1];
      const isTaken = claimed.has(`${roomId} ${version}`);
      claimed.add(`${roomId} ${version}`);
      if (!diff || isTaken || (appliedAt ?? version) !== version || (shown && !isDeepStrictEqual(shown, diff.events))) {
        verdict.lost.push(`${name} is not at version ${version}`);
      }
    }
  }

  // Whatever no answer accounts for was applied a second time, or in spite of a refusal.
  for (const [roomId, { diffs }] of logs) {
    for (const { version, events } of diffs) {
      if (claimed.has(`${roomId} ${version}`) || OF_THE_CLOCK.includes(events[0]?.type ?? "")) continue;
      verdict.doubled.push(`version ${version} of ${roomId} (${events[0]?.type}) answers no command`);
    }
  }
  const roomIds = new Set(commands.map(({ roomId }) => roomId));
  for (const roomId of logs.keys()) if (!roomIds.has(roomId)) verdict.doubled.push(`${roomId} answers no createRoom`);

  for (const { roomId, version, state } of views) {
    const log = logs.get(roomId);
    if (version !== log?.diffs.length || !isDeepStrictEqual(state, log.state)) {
      verdict.astray.push(`a viewer of ${roomId} is at version ${version}, and the store at ${log?.diffs.length}`);
    }
  }
  return verdict;
}
