// Rules that are checked at each write to the store.
import { type Change, DAY_MS, type History, type Match, isDeserted, peopleIn } from "../history.js";

function clockOf({ turn, seats, options }: any) {
  const banks = turn.seconds === undefined ? turn.seatIds.flatMap((seatId: string) => seats[seatId].bankMs ?? []) : [];
  return banks.length > 0 ? Math.min(...banks) : (turn.seconds ?? options.turnSeconds) * 1000;
}

export function storeRules(history: History) {
  const { world } = history;
  const { expect } = history;
  const firsts = new Map<string, string>();
  const isOnly = (what: string, one: string) => (firsts.get(what) ?? (firsts.set(what, one), one)) === one;
  const keptUnder = new Map<string, unknown>();

  function seating({ roomId, state }: Match, before: any) {
    const people = peopleIn(state);
    expect(new Set(people).size === people.length, "A player has one seat in a room", roomId);
    for (const playerId of people.filter((one) => !peopleIn(before).includes(one))) {
      expect(!history.longHeld(`banned ${playerId}`), "Nobody is seated while banned", roomId, playerId);
      expect(!history.longHeld(`erased ${playerId}`), "Nobody is seated once erased", roomId, playerId);
      for (const other of people) {
        const isBlocked =
          history.isKnown(`blocks ${playerId} ${other}`) || history.isKnown(`blocks ${other} ${playerId}`);
        expect(!isBlocked, "Nobody is seated with someone they blocked", roomId, playerId, other);
      }
    }
  }

  function made({ roomId, state }: Match, secret: any) {
    if (state.daily)
      expect(
        isOnly(`${state.game} ${state.daily.day} ${state.hostId}`, roomId),
        "A player has one try a day",
        roomId,
        state.hostId,
      );
    if (state.rematch)
      expect(secret.givenOptions.seed === undefined, "A rematch does not reuse a seed that was given away", roomId);
    if (!state.tournament) expect(!history.longHeld("maintenance"), "No room is made during maintenance", roomId);
    for (const playerId of state.quickMatch ? peopleIn(state) : []) {
      // A stall or an outage may hold a pairing up for any time.
      const isRecent = (time: number) => time > world.now - 12_000 || history.facts.get("last down")! > time;
      const isHere = history.lines.get(playerId)?.some(({ closedAt = world.now }) => isRecent(closedAt));
      expect(isHere, "Quick match pairs only those who are there", roomId, playerId);
      expect(!history.longHeld(`cancelled ${playerId}`, 12_000), "A cancelled search finds no match", roomId, playerId);
    }
  }

  function ended({ roomId, state }: Match, before: any, events: any[]) {
    const { reason, winner } = state.result;
    const people = peopleIn(state);
    if (reason === "resignation") {
      const hasCause = people.some(
        (id) =>
          history.facts.has(`may resign ${id}`) ||
          history.facts.has(`may resign ${id} ${roomId}`) ||
          history.facts.has(`may resign ${id} ${state.tournament?.tournamentId}`),
      );
      expect(hasCause, "Nobody resigns without a cause", roomId);
    }
    if (winner !== null) return;
    if (reason === "aborted" && events.some(({ by }) => by === "player"))
      expect(history.facts.has(`aborts ${roomId}`), "A match is called off only on request", roomId);
    if (reason === "abandoned")
      expect(
        history.isOld(history.matches.get(roomId)!.turnBeganAt, 29 * DAY_MS),
        "A match is abandoned only after a month",
        roomId,
      );
    if (["fault", "unserved", "limit"].includes(reason)) {
      expect(
        before.paused && (history.facts.has(`ends ${roomId}`) || world.now - before.paused.since > 6 * DAY_MS),
        "The server ends no match for its own trouble",
        roomId,
      );
    }
  }

  const turnsBegan = new Map<string, number>();

  /** A crash may keep a room from hearing of a holiday for a minute. */
  function holidays(roomId: string, { options, turn, seats }: any) {
    for (const seatId of options.turnSeconds > 3600 && turn.seconds === undefined ? turn.seatIds : []) {
      const [began, { playerId }] = [turnsBegan.get(roomId)!, seats[seatId]];
      const taken: any[] = history.read(`holidays:${playerId}`)?.holidays ?? [];
      const away = taken.reduce(
        (ms, { from, until }) => ms + Math.max(0, Math.min(until, world.now) - Math.max(from, began)),
        0,
      );
      expect(
        world.now - began - away > options.turnSeconds * 1000 - 90_000,
        "A slow clock stands still in a holiday",
        roomId,
        playerId,
      );
    }
  }

  function player(playerId: string, before: any, after: any) {
    history.set(`banned ${playerId}`, after?.sanctions?.ban?.until === null);
    if (after?.sanctions?.ban || !after) history.set(`may resign ${playerId}`);
    expect(!after || !history.facts.has(`erased ${playerId}`), "An erased player stays erased", playerId);
    if (!after) history.set(`erased ${playerId}`);
    const hashesOf = (one: any): string[] => (one ? (one.devices ?? [one]).map(({ tokenHash }: any) => tokenHash) : []);
    for (const hash of hashesOf(before)) history.set(`revoked ${hash}`, !hashesOf(after).includes(hash));
    for (const hash of hashesOf(after)) history.set(`issued ${hash}`);
    const devicesOf = (one: any): string[] =>
      one ? (one.devices?.map(({ deviceId }: any) => deviceId) ?? ["first"]) : [];
    for (const deviceId of devicesOf(before))
      if (!devicesOf(after).includes(deviceId)) history.set(`signed out ${playerId} ${deviceId}`);
    const username = after?.account?.username.toLowerCase();
    if (username === before?.account?.username.toLowerCase() || !username) return;
    const owners = history.all("player").filter(([, { account }]) => account?.username.toLowerCase() === username);
    expect(owners.length === 1, "A name has one owner", username, ...owners.map(([id]) => id));
  }

  /** What a round's record gains: its pairing, or a knockout's match that is played again. */
  function newBoards(key: string, before: any, after: any) {
    const [id, round] = key.split(":");
    const { format, breakSeconds = 0, closedAt, entrants } = history.read(`tournament:${id}`) ?? {};
    const earlier: any[][] = history.read(`tournament-round:${id}:${Number(round) - 1}`)?.boards ?? [];
    if (!before && earlier.length > 0 && after.boards.some(([, second]: any) => second !== null))
      expect(!(world.now < closedAt + breakSeconds * 1000 - 2000), "A round waits for the break", id!);
    after.boards.forEach(([first, second]: any, at: number) => {
      if (at < before?.boards.length || !entrants) return;
      const lastOf = (boards: any[][], one: number) => boards.findLast((board) => board.slice(0, 2).includes(one));
      if (before) {
        const [wasFirst, wasSecond, result] = lastOf(after.boards.slice(0, at), first) ?? [];
        const isReplay = wasFirst === second && wasSecond === first && (result === "draw" || result === "void");
        expect(format === "knockout" && isReplay, "Only an undecided match is played again, with sides swapped", id!);
      } else if (format === "knockout" && round !== "1") {
        for (const one of second === null ? [first] : [first, second]) {
          const [wasFirst, , result] = lastOf(earlier, one) ?? [];
          const lost = wasFirst === one ? "second" : "first";
          expect(result && result !== lost, "Nobody plays on who is knocked out", id!, entrants[one].playerId);
        }
      }
    });
  }

  /** Of a board that was decided with no room, as two of its entrants could not be seated together. */
  function forfeits(key: string, before: any, after: any) {
    const id = key.split(":")[0];
    const entrants = history.read(`tournament:${id}`)?.entrants;
    after.boards.forEach(([first, second, result]: any, at: number) => {
      if (before?.boards[at]?.[2] !== null || !/^(first|second)$/.test(result) || !entrants) return;
      if (history.matches.has(`${after.key}-${at + 1}`)) return;
      const [winner, loser] = (result === "first" ? [first, second] : [second, first]).map((one) => entrants[one]);
      const causes = [`may resign ${loser.playerId}`, `has blocked ${loser.playerId} ${winner.playerId}`];
      const hasCause = loser.hasLeft || loser.isAway || causes.some((cause) => history.facts.has(cause));
      expect(hasCause, "Only whoever kept a match from being played forfeits it", id, loser.playerId);
    });
  }

  /** Each marked text comes into one record once. A chat is also carried on to a rematch. */
  function marks(kind: string, key: string, before: string | null, after: string | null) {
    const marksIn = (text: string | null): string[] => text?.match(new RegExp(`m\\d+${kind}\\b`, "g")) ?? [];
    const commandKeysIn = (text: string | null): unknown[] => JSON.parse(text ?? "{}").value?.commandKeys ?? [];
    const [old, present] = [marksIn(before), marksIn(after)];
    expect(
      new Set(present).size === present.length,
      "A command is applied once",
      key,
      ...present.filter((one, at) => present.indexOf(one) !== at),
    );
    for (const mark of present.filter((one) => !old.includes(one))) {
      // The protocol has a rename remembered for the player's next 32 such commands.
      const kept = kind === "player" ? commandKeysIn(before) : [];
      const isForgotten = kept.length === 32 && !kept.includes(keptUnder.get(mark));
      expect(kind === "chat" || !keptUnder.has(mark) || isForgotten, "A command is applied once", mark, key);
      keptUnder.set(mark, commandKeysIn(after).at(-1));
      history.set(`kept ${mark}`);
    }
  }

  return {
    appended(_: unknown, { match, before, events, secret }: Change) {
      const { roomId, state } = match;
      world.tell(
        `room ${roomId} v${match.version} ${state.phase} ${before ? events.map(({ type }) => type) : `made for ${peopleIn(state)}`}`,
      );
      if (state.joinable || before?.phase !== "playing") seating(match, before);
      if (!before) return made(match, secret);
      if (before.result)
        expect(JSON.stringify(before.result) === JSON.stringify(state.result), "A result stands", roomId);
      for (const { tag } of events.filter(({ tag }) => tag)) {
        expect(!match.tags.has(tag), "A move is applied once", roomId, tag);
        match.tags.add(tag);
      }
      const isTimeOut = events.some(({ type, by }) => type === "timedOut" || by === "clock");
      if (isTimeOut)
        expect(
          history.playedSince(match.clockStartedAt!) > clockOf(before) - 2000,
          "A clock does not run while the hall is down",
          roomId,
        );
      if (isTimeOut) holidays(roomId, before);
      if (isTimeOut || state.turn?.number !== before.turn?.number) turnsBegan.set(roomId, world.now);
      if (state.result && !before.result) {
        match.endedAt = history.upTime;

        ended(match, before, events);
      }
      const isNewTurn = state.turn?.number !== before.turn?.number;
      if (isTimeOut || isNewTurn) match.turnBeganAt = history.upTime;
      // When one bank runs out in a shared turn, the others have been running all along.
      if (isNewTurn || (isTimeOut && !before.options.bankSeconds)) match.clockStartedAt = world.now;
    },

    removed(roomId: string) {
      const match = history.matches.get(roomId)!;
      const { phase, paused } = match.state;
      match.removedAt = history.upTime;
      world.tell(`room ${roomId} is removed`);
      const isIdle = phase === "lobby" && (history.isOld(match.changedAt, 600_000) || paused);
      const isClosed =
        history.facts.has(`closes ${roomId}`) ||
        (phase === "lobby" && history.facts.has(`may resign ${match.state.hostId}`));
      expect(
        isClosed || isIdle || (phase === "finished" && history.fleet.store.replays.has(roomId)),
        "No match vanishes",
        roomId,
      );
    },

    written(key: string, beforeText: string | null, afterText: string | null) {
      const [kind = "", id = ""] = key.split(/:(.*)/);
      if (/^(player|chat|report|tournament)$/.test(kind)) marks(kind, key, beforeText, afterText);
      if (!/^(player|blocks|hall|tournament-round|tournament|push|rematch)$/.test(kind)) return;
      const [before, after] = [beforeText, afterText].map((text) => JSON.parse(text ?? "{}").value);
      if (kind === "player") player(id, before, after);

      if (kind === "rematch" && before && after)
        expect(
          // One write may hold the withdrawal and the next offer.
          before.isWithdrawn ||
            before.offer.nextRoomId === after.offer.nextRoomId ||
            (before.isOpen && isDeserted(history.matches.get(before.offer.nextRoomId)!.state)),
          "A group has one next room",
          id,
        );
      if (kind === "push") for (const { endpoint, deviceId } of after ?? []) history.devices.set(endpoint, deviceId);
      if (kind === "hall") history.set("maintenance", after.isPaused);
      if (kind === "push") history.set(`unsubscribed ${id}`, !after);
      if (kind === "push") history.set(`subscribed ${id}`, after);
      if (kind === "blocks") {
        for (const other of new Set([...(before?.playerIds ?? []), ...(after?.playerIds ?? [])])) {
          const isBlocked = after?.playerIds.includes(other);
          if (isBlocked && !history.facts.has(`blocks ${id} ${other}`)) history.set(`has blocked ${id} ${other}`);
          history.set(`blocks ${id} ${other}`, isBlocked);
        }
      }
      if (kind === "tournament" && after) {
        for (const playerId of after.removed) history.set(`may resign ${playerId} ${id}`);
        const isBack = after.entrants.find(
          ({ playerId, hasLeft }: any) => !hasLeft && before?.removed.includes(playerId),
        );
        expect(!isBack, "A removed entrant stays out", id, isBack?.playerId);
      }
      if (kind.startsWith("tournament")) history.facts.set(`moved ${id.split(":")[0]}`, history.upTime);
      if (kind !== "tournament-round" || !after) return;
      newBoards(id, before, after);
      forfeits(id, before, after);
      before?.boards.forEach((board: any[], at: number) => {
        const kept = board[2] === null ? 2 : 4;
        expect(
          String(board.slice(0, kept)) === String(after.boards[at]?.slice(0, kept)),
          "A board's pairing and its result stand",
          id.split(":")[0],
          board,
          after.boards[at],
        );
      });
    },
  };
}
