// What format 2 could hold and its fixture does not, such as the work of a process that died. It is added by hand, in
// that format's shapes.
import { expect } from "chai";
import type { ServerOptions } from "#server/index.js";
import { DAY_MS } from "#server/platform/clock.js";
import { settingsFrom } from "#server/platform/settings.js";
import { openReader, openStore } from "#server/platform/store/open.js";
import type { Store } from "#server/platform/store/store.js";
import { begin, bearer } from "../server/daily/steps.js";
import { cleansUp } from "../support/clean-up.js";
import { moveClock } from "../support/clock.js";
import { player } from "../support/player.js";
import { startPushService } from "../support/push-service.js";
import { eventually, getJson, serve } from "../support/server.js";
import { KEEP_ALL, embeddedFixture } from "./fixtures.js";
import { FIXTURE_GAMES } from "./since-format-2.js";

type RecordedPart = "players" | "lobby" | "live" | "underWay" | "sinceFormat2";

const ROOM_ID = "0000neverthere00";

/** The fixture before its first start. */
async function oldHall() {
  const { options, recorded } = await embeddedFixture("2-final");
  const settings = settingsFrom(options);

  async function contents() {
    const reader = await openReader(settings);
    const [records, rankings, rooms] = [new Map<string, any>(), new Set<string>(), new Map<string, any>()];
    for await (const { key, text } of reader.records((key) => key !== "format" && !key.startsWith("lease:")))
      records.set(key, JSON.parse(text).value);
    for await (const { name } of reader.ranks()) rankings.add(name);
    for await (const room of reader.rooms()) rooms.set(room.roomId, room);
    await reader.close();
    return { records, rankings, rooms };
  }

  async function write(work: (store: Store) => Promise<unknown>) {
    await (
      await openStore(
        settings,
        () => undefined,
        undefined,
        async (store) => void (await work(store)),
      )
    ).close();
  }

  const { records, rooms } = await contents();
  const put = (key: string, value: unknown) =>
    write(async ({ records }) =>
      records.swap(key, await records.get(key), value === null ? null : JSON.stringify({ format: 2, value }), DAY_MS),
    );
  const makeDue = (roomId: string, mark: string) =>
    write((store) => store.rooms.postpone(roomId, rooms.get(roomId).head, store.now(), mark));

  async function open(more: ServerOptions = {}) {
    const server = await serve({ ...options, ...KEEP_ALL, games: FIXTURE_GAMES, ...more });
    const read = async (path: string, token?: string) =>
      (await getJson(`${server.url}/api/${path}`, token ? bearer({ token }) : {})).body;
    return { ...server, read, signIn: (token: string) => player(server.url, { token }) };
  }
  return { ...(recorded as Record<RecordedPart, any>), records, rooms, contents, put, makeDue, open };
}

describe("what format 2 had under way", () => {
  cleansUp();

  it("lists each player's rooms and tournaments, and keeps nothing that is no longer read", async () => {
    const { players, lobby, live, underWay, records, put, open, contents } = await oldHall();
    const [{ playerId, token }] = players;
    await put(`removed-from:${playerId}`, [lobby]);
    await put(`search:${playerId}`, { game: "duel", holders: ["gone"] });
    await put("receipts:rooms:1", []);
    const { read, close } = await open();
    const { rooms } = await read("me/rooms", token);
    expect(rooms.map(({ roomId }: any) => roomId)).to.have.members([lobby, ...live]);
    expect((await read("me/data", token)).removedFrom).to.eql([lobby]);
    const { tournamentId, tokens } = underWay.runningTournament;
    expect((await read("me/tournaments", tokens[0])).tournaments.map((one: any) => one.tournamentId)).to.eql([
      tournamentId,
    ]);
    await close();

    const now = await contents();
    const OLD = /^(budget|created|hosted|lobbies|pairing|receipts|removed-from|search|seats|tournaments):/;
    expect([...now.records.keys()].filter((key) => OLD.test(key))).to.eql([]);
    expect([...now.rankings].filter((name) => /^(access:|erasures:|queue:|tournaments:due)/.test(name))).to.eql([]);
    const lobbies = [...records].filter(([key]) => key.startsWith("lobbies:"));
    expect(lobbies).not.to.eql([]);
    for (const [key, notes] of lobbies)
      expect(now.records.get(`index:${key}`)).to.eql(notes.map(({ roomId, at }: any) => [roomId, at]));
  });

  it("gives a createRoom that comes again the same room, made or not", async () => {
    const { players, lobby, put, open } = await oldHall();
    const [{ playerId, token }] = players;
    await put(`created:${playerId}"made"`, { roomId: lobby, isMade: true });
    await put(`created:${playerId}"begun"`, { roomId: ROOM_ID, isMade: false });
    const { signIn, read } = await open();
    const ada = await signIn(token);
    expect((await ada.must("createRoom", { game: "skirmish", commandId: "made" })).roomId).to.equal(lobby);
    expect((await ada.must("createRoom", { game: "duel", commandId: "begun" })).roomId).to.equal(ROOM_ID);
    expect((await read(`rooms/${ROOM_ID}`)).state.hostId).to.equal(playerId);
  });

  it("makes the room of a challenge that had been accepted", async () => {
    const { underWay, records, put, open } = await oldHall();
    const [key, box] = [...records].find(([key, box]) => key.startsWith("challenges:") && box.received.length > 0)!;
    await put(key, { ...box, received: [{ ...box.received[0], status: "accepted", roomId: ROOM_ID }] });
    const { signIn, read } = await open();
    const challenger = await signIn(underWay.challenge.tokens[0]);
    const { challenges } = await challenger.heard("challengesChanged", ({ challenges }) => challenges[0]?.roomId);
    expect(challenges[0]).to.include({ status: "accepted", roomId: ROOM_ID }).and.not.have.property("isRoomMade");
    expect((await read(`rooms/${ROOM_ID}`)).state.seats.enemy1.playerId).to.equal(challenger.playerId);
  });

  it("gives a daily's try its room, whether that was never made or only never noted", async () => {
    const { players, underWay, records, put, open } = await oldHall();
    const { roomId, tokens } = underWay.daily;
    const [key, { mansion }] = [...records].find(
      ([key, tries]) => key.startsWith("daily:") && tries.mansion.latest[0].roomId === roomId,
    )!;
    const unmade = (roomId: string) => ({
      mansion: { ...mansion, latest: [{ ...mansion.latest[0], roomId, isMade: false }] },
    });
    await put(key, unmade(roomId));
    await put(`daily:${players[0].playerId}`, unmade(ROOM_ID));
    const { signIn } = await open();
    expect(await begin(await signIn(tokens[0]))).to.equal(roomId);
    expect(await begin(await signIn(players[0].token))).to.equal(ROOM_ID);
  });

  for (const [isOpen, what] of [
    [false, "makes the rooms that a round still lacked"],
    [true, "does not make a board's room again once it has been closed"],
  ] as const) {
    it(what, async () => {
      const { underWay, records, put, open } = await oldHall();
      const { tournamentId } = underWay.runningTournament;
      const old = records.get(`tournament:${tournamentId}`);
      await put(`tournament:${tournamentId}`, {
        ...old,
        totalRounds: 1,
        rounds: [{ ...old.rounds[0], key: ROOM_ID, isOpen }],
      });
      const roomId = `${ROOM_ID}-${old.rounds[0].boards.findIndex(([, , result]: any) => !result) + 1}`;
      const { read } = await open();
      if (isOpen) await eventually(async () => (await read(`tournaments/${tournamentId}`)).phase === "finished");
      const state = isOpen
        ? (await read(`rooms/${roomId}`)).state
        : await eventually(async () => (await read(`rooms/${roomId}`)).state);
      expect(state?.tournament).to.eql(isOpen ? undefined : { tournamentId, round: 1 });
    });
  }

  it("works out a tournament's standings, and removes all of it when its time is up", async () => {
    const { underWay, records, put, open, contents } = await oldHall();
    const { tournamentId } = underWay.finishedTournament;
    const old = records.get(`tournament:${tournamentId}`);
    // prettier-ignore
    const rounds = [
      [[0, 1, "draw"], [2, 3, "second", true]],
      [[0, 3, "first"], [1, null, "bye"]],
      [[0, 2, "void"], [1, 3, "second"]],
    ].map((boards, at) => ({ key: `round${at}`, pairedAt: 0, isOpen: true, boards }));
    await put(`tournament:${tournamentId}`, { ...old, rounds, totalRounds: 3, removed: [old.entrants[3].playerId] });
    const { read, close } = await open({ replayDays: 0.5 });
    const { standings } = await read(`tournaments/${tournamentId}`);
    expect(standings.map((row: any) => [row.name, row.points, row.buchholz, row.sonnebornBerger, row.wins])).to.eql([
      [old.entrants[3].name, 2, 3, 1.5, 2],
      [old.entrants[0].name, 1.5, 3.5, 2.75, 1],
      [old.entrants[1].name, 1.5, 3.5, 0.75, 0],
      [old.entrants[2].name, 0, 3.5, 0, 0],
    ]);
    expect(
      standings.map(({ rank }: any) => rank),
      "the places that it announced",
    ).to.eql([1, 2, 3, 4]);
    await close();
    const kept = async () => [...(await contents()).records.keys()].filter((key) => key.includes(tournamentId));
    expect(await kept()).to.have.length(4);
    moveClock(2 * DAY_MS);
    await open();
    await eventually(async () => (await kept()).length === 0);
  });

  it("counts a match that had ended, and tells the host of one that was only counted", async () => {
    const { underWay, records, rooms, put, makeDue, open } = await oldHall();
    const { roomId, tokens } = underWay.rematch;
    const other = [...rooms.values()].find((room) => room.mark === "recorded" && room.roomId !== roomId).roomId;
    for (const [key, value] of records)
      if (key.startsWith("history:") && value.matches[0].roomId === roomId) await put(key, null);
    await makeDue(roomId, "");
    await makeDue(other, "counted");
    const told = new Set<string>();
    const { read } = await open({ onResult: ({ roomId }) => void told.add(roomId) });
    await eventually(() => told.has(roomId) && told.has(other));
    expect((await read("me/data", tokens[0])).history.map((match: any) => match.roomId)).to.eql([roomId]);
  });

  it("sends the notice of a turn that was due", async () => {
    const { sinceFormat2, records, put, makeDue, open } = await oldHall();
    const { roomId, turnNumber } = sinceFormat2.slow;
    const service = await startPushService();
    const seats = [...records].flatMap(([key, notes]) =>
      key.startsWith("seats:") && notes[0][0] === roomId ? key.slice("seats:".length) : [],
    );
    for (const playerId of seats)
      await put(`push:${playerId}`, [{ ...service.subscription(playerId), deviceId: "first" }]);
    await makeDue(roomId, "");
    await open({ pushOrigins: [service.origin] });
    expect((await service.message(1)).notice).to.include({ roomId, turnNumber });
  });

  it("takes a banned player off the leaderboard until the ban ends", async () => {
    const { players, records, put, open } = await oldHall();
    const key = `player:${players[0].playerId}`;
    await put(key, { ...records.get(key), sanctions: { ban: { reason: "Rude", until: Date.now() + 600_000 } } });
    const { read } = await open();
    const listed = async () => (await read("leaderboard?game=duel")).players.map(({ name }: any) => name);
    expect(await listed()).to.eql([players[1].name]);
    moveClock(601_000);
    await eventually(async () => (await listed()).includes(players[0].name));
  });
});
