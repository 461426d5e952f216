import type { Answer } from "#sdk/index.js";
import { Room, type RoomSource } from "#sdk/room.js";
import type { MatchProps } from "#client/common/games/game-ui.js";
import { announced } from "#client/common/session/session.js";
import { type Press, currentPress } from "#client/design/gestures.js";

type Shown = Pick<MatchProps, "state" | "recent" | "at">;
type Emit = Parameters<RoomSource<unknown>["listen"]>[0];

const WATCHING: Answer<never> = { ok: false, error: { code: "NOT_SEATED", message: "You are watching." } };
const SAME_GESTURE: Answer<never> = {
  ok: false,
  error: { code: "STALE_TURN", message: "This gesture has already sent its action." },
};

/** A room with no seat and no connection, which is moved from step to step by `show`. */
export function watchedRoom(first: Shown): { room: Room; show(step: Shown): void } {
  let shown = first;
  let emit: Emit;
  const room = new Room(first.at.roomId, {
    playerId: "",
    get joined() {
      return { seatId: null, version: shown.at.version, state: shown.state };
    },
    presence: null,
    messages: [],
    rematchOffer: null,
    closedReason: null,
    send: async () => WATCHING,
    leave: async () => WATCHING,
    listen: (given) => (emit = given),
  });
  function show(step: Shown): void {
    const events = step.recent.filter((event) => !shown.recent.includes(event)).map(({ key, ...event }) => event);
    shown = step;
    emit("change", { version: step.at.version, state: step.state, view: null, events });
  }
  return { room, show };
}

/**
 * A room as a game's own screen gets it. A listener that throws goes to `fail`, and does not keep the page's own
 * listeners from their turn. `takeBack` removes all that the screen has added. A refused action is shown to the player,
 * and the second press of a double click sends none if the first did.
 */
export function lentRoom(room: Room, fail: (error: unknown) => void): { lent: Room; takeBack(): void } {
  const stops = new Set<() => void>();
  let isTakenBack = false;
  let last: { press: Press; turn?: number } | undefined;
  const own: Pick<Room, "on" | "act"> = {
    on(name, listener) {
      if (isTakenBack) return () => undefined;
      const stop = room.on(name, (payload) => {
        try {
          listener(payload);
        } catch (error) {
          fail(error);
        }
      });
      stops.add(stop);
      return () => void (stops.delete(stop) && stop());
    },
    act(action: Parameters<Room["act"]>[0], options?: object) {
      const press = currentPress();
      const turn = room.state.turn?.number;
      const isRepeat = press && press !== last?.press && press.gesture === last?.press.gesture && !action.anyTurn;
      // A held key may steer, but must not reach into the next turn.
      if (isRepeat && (!press.isKey || turn !== last?.turn)) return Promise.resolve(SAME_GESTURE);
      if (press) last = { press, turn };
      return announced(room.act(action, options));
    },
  };
  const lent = new Proxy(room, {
    get(_, key) {
      const member: unknown = Reflect.get(Object.hasOwn(own, key) ? own : room, key);
      return typeof member === "function" ? member.bind(room) : member;
    },
  });
  function takeBack(): void {
    isTakenBack = true;
    for (const stop of stops) stop();
  }
  return { lent, takeBack };
}
