// Each feature's rules. They ask that every change has a cause, that every answer was true at some moment while its
// command was under way, and that whoever should be told is.
import type { Ask } from "../asks.js";
import type { Change, History } from "../history.js";
import type { Line } from "../network.js";
import type { Town } from "../person.js";
import { accountRules } from "./accounts.js";
import { blockRules } from "./blocks.js";
import { challengeRules } from "./challenges.js";
import { chatRules } from "./chat.js";
import { dailyRules } from "./daily.js";
import { holidayRules } from "./holidays.js";
import { loadoutRules } from "./loadouts.js";
import { moderationRules } from "./moderation.js";
import { myRoomRules } from "./my-rooms.js";
import { privacyRules } from "./privacy.js";
import { profileRules } from "./profiles.js";
import { pushRules } from "./push.js";
import { quickMatchRules } from "./quick-match.js";
import { rematchRules } from "./rematch.js";
import { reportRules } from "./reports.js";
import { roomListRules } from "./room-lists.js";
import { tournamentRules } from "./tournaments.js";

/** Gives a page's body, or null unless its status is 200. */
export type Get = (path: string, token?: string) => Promise<any>;

export interface FeatureRules {
  /** By kind of record. */
  stored?: Record<string, (id: string, before: any, after: any) => unknown>;
  /** By event: whether what it asked for was so, when it is first accepted. */
  accepted?: Record<string, (ask: Ask, answer: any, line: Line) => unknown>;
  /** The same for each copy that is accepted. */
  served?: FeatureRules["accepted"];
  /** By code, or by event and code: whether there was a ground for it, since the refused copy was sent. */
  refused?: Record<string, (ask: Ask, since: number, line: Line) => unknown>;
  /** By event. */
  told?: Record<string, (line: Line, payload: any) => unknown>;
  room?(change: Change): unknown;
  /** Reads pages as this player. It runs now and then, and for everyone at the end. */
  look?(get: Get, playerId: string, token?: string): Promise<unknown>;
  /** The same for pages that are nobody's own. */
  survey?(get: Get): Promise<unknown>;
  /** Sees every packet's and every page's text. */
  shown?(text: string, playerId: string | undefined, path?: string): unknown;
  pushed?(endpoint: string, headers: any, status: number): unknown;
}

const FEATURES = [
  ...[accountRules, blockRules, challengeRules, chatRules, dailyRules, holidayRules, loadoutRules, moderationRules],
  ...[myRoomRules, privacyRules, profileRules, pushRules, quickMatchRules, rematchRules, reportRules, roomListRules],
  tournamentRules,
];
const INDEFINITE = /^(UNAVAILABLE|INTERNAL)$/;

export function featureRules(history: History) {
  const { world, asks, expect } = history;
  const all: FeatureRules[] = FEATURES.map((rulesOf) => rulesOf(history));
  const byName = (part: "stored" | "accepted" | "served" | "refused" | "told") => {
    const rules = new Map<string, ((...given: any[]) => unknown)[]>();
    for (const [name, rule] of all.flatMap((one) => Object.entries<any>(one[part] ?? {})))
      rules.set(name, [...(rules.get(name) ?? []), rule]);
    return (name: string) => rules.get(name) ?? [];
  };
  const [stored, accepted, refused, told] = [byName("stored"), byName("accepted"), byName("refused"), byName("told")];
  const served = byName("served");
  const readers = all.flatMap(({ shown }) => shown ?? []);
  const logins = new Map<Line, Ask>();

  function settle(ask: Ask, answer: any, since: number, line?: Line) {
    const { event, playerId, payload } = ask;
    const code = answer.error?.code;
    const about = [payload.commandId ?? payload.id ?? line?.playerId ?? playerId, playerId, event, code ?? answer];
    if (INDEFINITE.test(code)) return;
    ask.pending--;
    ask.answeredAt = history.world.now;
    for (const rule of code ? [...refused(code), ...refused(`${event} ${code}`)] : [])
      expect(rule(ask, since, line), "A refusal has its ground", ...about);
    if (code) return;
    const rules = [...served(event), ...(ask.isAccepted ? [] : accepted(event))];
    ask.isAccepted = true;
    for (const rule of rules) expect(rule(ask, answer, line), "An answer is true", ...about);
  }

  const getFrom =
    ({ network }: Town, playerId?: string): Get =>
    async (path, token) => {
      const { status, body } = await network.request("GET", path, token, undefined, `10.9.8.${world.between(1, 99)}`);
      if (status !== 200) return null;
      for (const read of readers) read(typeof body === "string" ? body : JSON.stringify(body), playerId, path);
      return body;
    };
  const look = (town: Town, playerId: string) =>
    Promise.all(all.map((one) => one.look?.(getFrom(town, playerId), playerId, history.tokenOf(playerId))));
  const survey = (town: Town) => Promise.all(all.map((one) => one.survey?.(getFrom(town))));

  return {
    knocked(line: Line) {
      const { username = "" } = line.auth;
      logins.set(line, asks.sent(`login ${username.toLowerCase()}`, "connect", line.auth, world.now, line));
    },
    turnedAway: (line: Line, code: string) => settle(logins.get(line)!, { error: { code } }, line.openedAt, line),

    sent(line: Line, event: string, payload: any) {
      asks.sent(line.playerId!, event, payload, world.now, line);
      if (event === "leaveRoom") line.rooms.delete(payload.roomId);
    },

    answered(line: Line, event: string, payload: any, answer: any, sentAt: number) {
      const hasLeft = ({ payload: { roomId }, lines, pending, sentAt: leftAt }: Ask) =>
        roomId === payload.roomId && lines.includes(line) && (pending > 0 || leftAt >= sentAt);
      if (event === "joinRoom" && answer.ok && !asks.of(line.playerId!, "leaveRoom").some(hasLeft))
        line.rooms.set(payload.roomId, world.now);
      settle(asks.find(line.playerId!, payload)!, answer, sentAt, line);
    },

    moderated: (ask: Ask, answer: any) => settle(ask, answer, ask.sentAt),

    heard(line: Line, event: string, payload: any, text: string) {
      line.told[event] = payload;
      if (event === "roomClosed") line.rooms.delete(payload.roomId);
      if (event === "welcome") settle(logins.get(line)!, payload, line.openedAt, line);
      for (const rule of told(event)) rule(line, payload);
      if (event !== "diff") for (const read of readers) read(text, line.playerId);
    },

    written(key: string, beforeText: string | null) {
      const at = key.indexOf(":");
      const rules = stored(key.slice(0, at));
      const before = rules.length > 0 && JSON.parse(beforeText ?? "{}").value;
      for (const rule of rules) rule(key.slice(at + 1), before, history.read(key));
    },

    appended: (_: unknown, change: Change) => all.forEach(({ room }) => room?.(change)),
    pushed: (endpoint: string, headers: any, status: number) =>
      all.forEach(({ pushed }) => pushed?.(endpoint, headers, status)),

    async run(town: Town) {
      for (await world.sleep(5000); town.mood === "busy"; await world.sleep(world.between(1000, 6000))) {
        const { playerId } = world.pick(town.people);
        const looking = world.chance(0.2) ? survey(town) : playerId ? look(town, playerId) : null;
        looking?.catch((error) => expect(false, "The script runs to its end", error.stack));
      }
    },
    check: (town: Town) => Promise.all([survey(town), ...history.all("player").map(([id]) => look(town, id))]),
  };
}
