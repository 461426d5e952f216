import { z } from "zod";
import { type ExportedStep, EXPORT_FORMAT, type MatchExport } from "#shared/engine/room/exported.js";
import type { RoomCommand, RoomRecord } from "#shared/engine/room/record.js";
import type { Game } from "#shared/engine/driver/game.js";
import { check } from "#shared/engine/core/check.js";
import { applyPatch } from "#shared/engine/protocol/patch.js";
import { Table, storedVersion } from "#shared/engine/room/table.js";
import { type RoomState, seatOf } from "#shared/engine/protocol/state.js";
import { seatsOnTurn } from "#shared/engine/room/seat-view.js";
import { stateOf, type DefinedSecret } from "#shared/engine/define/defined-match.js";
import { lookUp } from "#shared/engine/core/text.js";

/** A room at one version, and what led there. */
export interface Moment extends Pick<ExportedStep, "version" | "at" | "outages" | "events"> {
  /** Null for the first. */
  command: RoomCommand | null;
  record: RoomRecord;
}

/** The first command whose outcome is another under today's rules. */
export interface Difference {
  version: number;
  command: RoomCommand;
  /** A sentence that names the command, and what has changed. */
  message: string;
}

const LONGEST_VALUE = 80;

const step = z.looseObject({
  version: z.int(),
  at: z.number(),
  command: z.looseObject({ type: z.string() }),
  patch: z.array(z.unknown()),
  secretPatch: z.array(z.unknown()),
  events: z.array(z.unknown()),
});
const exported = z.looseObject({
  exportFormat: z.literal(EXPORT_FORMAT, "is missing, or of a later release"),
  game: z.string(),
  version: z.int(),
  at: z.number(),
  record: z.looseObject({ state: z.looseObject({}), secret: z.looseObject({}) }),
  steps: z.array(step),
});

/** Every version in an export, as it was stored. No rule is run. Throws if it is not an export of this game. */
export function momentsOf(game: Game, from: unknown): [Moment, ...Moment[]] {
  const checked = check(exported, from, "export");
  if (!checked.ok) throw new TypeError(`That is not what duskhall admin export gives. ${checked.message}`);
  const { game: id, version, at, record: first, steps } = from as MatchExport;
  if (id !== game.id) throw new TypeError(`That is an export of "${id}", and this game is "${game.id}".`);
  let record = first;
  const later = steps.map(({ patch, secretPatch, ...moment }) => {
    record = { state: applyPatch(record.state, patch), secret: applyPatch(record.secret, secretPatch) };
    return { ...moment, record };
  });
  return [{ version, at, command: null, record: first, events: [] }, ...later];
}

/** The place of a version among these. Throws if it is not there. */
export function indexOfVersion(moments: Moment[], version: number): number {
  const at = moments.findIndex((moment) => moment.version === version);
  if (at < 0)
    throw new RangeError(
      `The export has the versions ${moments[0]?.version} to ${moments.at(-1)?.version}, and not ${version}.`,
    );
  return at;
}

/** Runs the commands after the first moment under a game's rules, each at its own time, until one is refused or fails. */
export function rerun(game: Game, [first, ...later]: Moment[]): { moments: Moment[]; difference: Difference | null } {
  const moments = [first as Moment];
  const table = new Table({ ...game, allowSeed: true }, (first as Moment).record);
  let difference: Difference | null = null;
  for (const was of later) {
    const { version, at, outages } = was;
    const command = was.command as RoomCommand;
    const sent = inWords(command, table.state);
    const differs = (how: string): Difference => ({ version, command, message: `Version ${version}, ${sent}: ${how}` });
    let change;
    try {
      change = table.run(command, at, outages);
    } catch (error) {
      return { moments, difference: difference ?? differs(`it now fails. ${(error as Error).message}`) };
    }
    if (!change.ok)
      return { moments, difference: difference ?? differs(`it is now refused as ${change.code}. ${change.message}`) };
    const now = { ...was, record: change.record, events: change.seatEvents ?? change.events };
    moments.push(now);
    const how = difference ? null : howItDiffers(game, was, now);
    if (how) difference = differs(how);
  }
  return { moments, difference };
}

/** Such as `player1 bid {"card":3}`. */
export function inWords(command: RoomCommand, state: RoomState): string {
  const playerId = "player" in command ? command.player.playerId : "playerId" in command ? command.playerId : undefined;
  const who =
    "seatId" in command && command.type === "presence" ? command.seatId : (seatOf(state, playerId ?? "") ?? "");
  const payload =
    command.type === "act" && Object.keys(command.action.payload).length > 0 ? shown(command.action.payload) : "";
  return [who, command.type === "act" ? command.action.event : command.type, payload].filter(Boolean).join(" ");
}

/** The game's own state is compared only if it still has the same shape, as its `version` says. */
function howItDiffers(game: Game, was: Moment, now: Moment): string | null {
  const isSameShape = game.isDefined && storedVersion(game, was.record) === storedVersion(game, now.record);
  const outcome = ({ record: { state, secret }, events }: Moment): object => ({
    result: state.result,
    board: state.board,
    views: secret.views,
    turn: { ...state.turn, seatIds: seatsOnTurn({ state, secret }) },
    events,
    saved: secret.saved,
    state: isSameShape && secret.match ? stateOf(secret.match as DefinedSecret, state.board) : null,
  });
  return firstDifference(outcome(was), outcome(now), []);
}

function firstDifference(was: unknown, now: unknown, path: string[]): string | null {
  if (was === now) return null;
  if (typeof was !== "object" || typeof now !== "object" || was === null || now === null)
    return `${path.join(".")} was ${shown(was)}, and is now ${shown(now)}.`;
  for (const key of new Set([...Object.keys(was), ...Object.keys(now)])) {
    const found = firstDifference(
      lookUp(was as Record<string, unknown>, key),
      lookUp(now as Record<string, unknown>, key),
      [...path, key],
    );
    if (found) return found;
  }
  return null;
}

function shown(value: unknown): string {
  const text = JSON.stringify(value) ?? "missing";
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}
