import { existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { expect } from "chai";
import { restore } from "#server/core/backup/restore.js";
import type { ServerOptions } from "#server/index.js";
import { settingsFrom } from "#server/platform/settings.js";
import { applyPatch } from "#shared/engine/protocol/patch.js";
import { onCleanUp, tempFolder } from "../support/clean-up.js";
import { player } from "../support/player.js";
import { needs } from "../support/programs.js";
import { type TestRedis, startRedis } from "../support/redis.js";
import { getJson } from "../support/server.js";

const FIXTURES = new URL("../fixtures/", import.meta.url);
const CENTURY_SECONDS = 36_500 * 86_400;

/** Such as `1` and `2-final`. A format is recorded when it is released, so today's may have no fixture yet. */
export const RECORDED_FORMATS = readdirSync(FIXTURES).flatMap((name) => /^format-(.+)$/.exec(name)?.slice(1) ?? []);

/** Long enough for the job of an unfinished erasure to be due. */
const OPENED_AFTER_MS = 61_000;

type Format = number | string;

/** Settings under which nothing in a fixture expires, and its matches can be played out at once. */
export const KEEP_ALL = {
  commandsPerSecond: 100_000,
  replayDays: 36_500,
  matchIdleSeconds: CENTURY_SECONDS,
  lobbyIdleSeconds: CENTURY_SECONDS,
};

export const tokensOf = (players: { token: string }[]) => players.map(({ token }) => token);
export const signIn = (url: string, tokens: string[]) => Promise.all(tokens.map((token) => player(url, { token })));

const read = (format: Format, name: string) =>
  gunzipSync(readFileSync(new URL(`format-${format}/${name}.gz`, FIXTURES)));

function unpack(format: Format, name: string) {
  const folder = tempFolder();
  writeFileSync(join(folder, name), read(format, name));
  return folder;
}

const recordedOn = (format: Format, store: string) => JSON.parse(read(format, `${store}.json`).toString());

/** Sets the embedded store's clock, which is this process's, to just after a recording that noted its time. */
export function rewindProcess({ at }: { at?: number }) {
  if (at === undefined) return;
  const realNow = Date.now;
  const ahead = at + OPENED_AFTER_MS - realNow();
  Date.now = () => realNow() + ahead;
  onCleanUp(() => (Date.now = realNow));
}

/** The same for a hall in Redis, by the correction that a hall keeps for Redis's clock. */
export async function rewindRedis(redis: TestRedis, { at }: { at?: number }) {
  if (at === undefined) return;
  const now = Number((await redis.command("TIME"))[0]) * 1000;
  await redis.command("SET", "duskhall:clock", `${at + OPENED_AFTER_MS + 1000 - now} ${now}`);
}

/** A fresh copy of a recorded store, and what its server answered then. */
export async function embeddedFixture(format: Format) {
  const recorded = recordedOn(format, "embedded");
  rewindProcess(recorded);
  return { options: { dataDir: unpack(format, "data.mdb") }, recorded };
}

export async function redisFixture(format: Format) {
  const recorded = recordedOn(format, "redis");
  const redis = await startRedis(["--dir", unpack(format, "dump.rdb"), "--appendonly", "no"], {
    keepsConnections: true,
  });
  // Only now: a Redis that starts with its log on does not read a snapshot.
  await redis.command("CONFIG", "SET", "appendonly", "yes");
  for (const [key, left] of Object.entries(recorded.lifetimes ?? {})) await redis.command("PEXPIRE", key, `${left}`);
  await rewindRedis(redis, recorded);
  return { options: { redisUrl: redis.url }, recorded, redis };
}

/** The backup that the release made of its recorded store. Null if it made none. */
export function backupFixture(format: Format, store: "embedded" | "redis") {
  const file = fileURLToPath(new URL(`format-${format}/${store}.backup.gz`, FIXTURES));
  return existsSync(file) ? { file, recorded: recordedOn(format, store) } : null;
}

/** One test for each way to open a fixture: as each store, and as each backup restored into each store. */
export function onEachCopy(
  format: Format,
  title: string,
  test: (options: ServerOptions, recorded: any) => Promise<void>,
) {
  it(`${title}, in the embedded store`, async () => {
    const { options, recorded } = await embeddedFixture(format);
    await test(options, recorded);
  });

  describe("in Redis", () => {
    needs("redis");

    it(title, async () => {
      const { options, recorded } = await redisFixture(format);
      await test(options, recorded);
    });
  });

  for (const store of ["embedded", "redis"] as const) {
    const { file, recorded } = backupFixture(format, store) ?? {};
    if (!file) continue;
    describe(`in its backup of the ${store} store`, () => {
      needs("redis");

      it(`${title}, in the embedded store`, async () => {
        const options = { dataDir: tempFolder() };
        rewindProcess(recorded);
        await restore(settingsFrom(options), file);
        await test(options, recorded);
      });

      it(`${title}, in Redis`, async () => {
        const redis = await startRedis();
        await rewindRedis(redis, recorded);
        await restore(settingsFrom({ redisUrl: redis.url }), file);
        await test({ redisUrl: redis.url }, recorded);
      });
    });
  }
}

/** `now` less the fields that were added after `then` was recorded. Later releases may add, and may not take away. */
export function asThen(now: any, then: any): any {
  if (Array.isArray(now) && Array.isArray(then)) return now.map((item, at) => asThen(item, then[at]));
  if (!now || !then || typeof now !== "object" || typeof then !== "object") return now;
  return Object.fromEntries(Object.keys(then).map((key) => [key, asThen(now[key], then[key])]));
}

/** A replay with the state after each step in place of its patch, as a patch also carries the added fields. */
export function withStates(body: any) {
  if (!body.diffs) return body;
  let { state } = body;
  return {
    ...body,
    diffs: body.diffs.map(({ patch, ...diff }: any) => ({ ...diff, state: (state = applyPatch(state, patch)) })),
  };
}

export async function answersAsRecorded(url: string, recorded: any) {
  for (const [path, body] of Object.entries(recorded.replies)) {
    const [now, then] = [(await getJson(`${url}/api/${path}`)).body, body].map(withStates);
    expect(asThen(now, then), path).to.eql(then);
  }
}
