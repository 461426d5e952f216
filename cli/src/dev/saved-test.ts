import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join, parse, relative, sep } from "node:path";
import { inspect } from "node:util";
import type { Moment } from "#shared/engine/testing/history.js";
import { countOn } from "#shared/engine/room/seats.js";
import type { DefinedSecret } from "#shared/engine/define/defined-match.js";
import type { RoomCommand } from "#shared/engine/room/record.js";
import { type RoomState, seatOf } from "#shared/engine/protocol/state.js";
import type { Bench } from "./bench.js";

const literal = (value: unknown): string =>
  inspect(value, { depth: null, maxArrayLength: null, maxStringLength: null, breakLength: 110 });

/** Writes a test beside the game, which plays the match up to the version that is shown. Gives the file's path. */
export async function saveAsTest(bench: Bench, exportFile: string | undefined): Promise<string> {
  const { source, isDefined } = bench.game;
  if (!isDefined) throw new Error("Only a game from defineGame can be saved as a test.");
  const { dir, name, ext } = parse(source);
  const text = testOf(
    bench,
    `./${name}${ext.replace("t", "j")}`,
    exportFile && relative(dir, exportFile).replaceAll(sep, "/"),
  );
  const pathOf = (number: number): string => join(dir, `saved-${number}.test${ext}`);
  let number = 1;
  while (existsSync(pathOf(number))) number++;
  const file = pathOf(number);
  await writeFile(file, text, { flag: "wx" });
  return file;
}

function testOf(
  { timeline: { past, current }, exported, setup, failed }: Bench,
  gamePath: string,
  exportPath?: string,
): string {
  const moments = past.slice(exported ? past.findLastIndex((moment, at) => moment === exported[at]) : 0);
  const [first] = moments as [Moment];
  const { capacity } = first.record.state;
  const seats = Object.fromEntries(Object.keys(capacity).map((side) => [side, countOn(first.record.state, side)]));
  const opening = exported
    ? [
        `const from = JSON.parse(readFileSync(new URL(${literal(exportPath)}, import.meta.url), "utf8"));`,
        `const match = testMatch(game, { from, version: ${first.version} });`,
      ]
    : [`const match = testMatch(game, ${literal({ seed: setup.seed, seats, options: setup.options })});`];
  const ending = failed
    ? ["// That last step failed in the workbench, so this test fails until the rules are mended."]
    : [
        "// This is what the workbench showed. If that was the bug, write here what should be.",
        `assert.deepEqual(match.board, ${literal(current.record.state.board)});`,
        `assert.deepEqual(match.result, ${literal(current.record.state.result)});`,
      ];
  const body = [...opening, ...stepsOf(moments, failed), ...ending].join("\n").replace(/^/gm, "  ");
  return `import assert from "node:assert/strict";
${exported ? 'import { readFileSync } from "node:fs";\n' : ""}import { test } from "node:test";
import { testMatch } from "duskhall/testing";
import game from ${JSON.stringify(gamePath)};

test("a match from the workbench, up to version ${current.version}", () => {
${body}
});
`;
}

/** Timers and clocks run out by themselves as time passes. Time is left out where nothing depends on it. */
function stepsOf(moments: Moment[], failed: Bench["failed"]): string[] {
  const isTimed = moments.some(
    ({ record: { state, secret } }) =>
      state.turn?.deadline ?? secret.timers ?? (secret.match as DefinedSecret | null)?.now !== undefined,
  );
  const steps = [...moments.slice(1), ...(failed ? [failed] : [])];
  let time = (moments[0] as Moment).at;
  return steps.flatMap(({ command, at }, index) => {
    const call = command && callFor(command, (moments[index] as Moment).record.state);
    if (!call && index < steps.length - 1) return [];
    const wait = isTimed && (at > time || !call) ? [`match.advance(${at - time});`] : [];
    time = at;
    return call ? [...wait, `match.${call};`] : wait;
  });
}

function callFor(command: RoomCommand, state: RoomState): string | null {
  const call = (name: string, ...values: unknown[]): string => `${name}(${values.map(literal).join(", ")})`;
  switch (command.type) {
    case "act": {
      const { event, payload } = command.action;
      return call("act", seatOf(state, command.playerId), event, ...(Object.keys(payload).length > 0 ? [payload] : []));
    }
    case "resign":
    case "abort":
      return call(command.type, seatOf(state, command.playerId));
    case "leaveSeat":
      return call("leave", seatOf(state, command.playerId));
    case "sit":
      return call("join", command.side);
    case "presence":
      return call("presence", command.seatId, command.isOnline);
    default:
      return null;
  }
}
