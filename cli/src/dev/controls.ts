import { relative } from "node:path";
import type { Namespace } from "socket.io";
import { type BenchOrder, type BenchStatus, SPECTATOR } from "#shared/engine/protocol/workbench.js";
import { sitting } from "#shared/engine/testing/simulated-room.js";
import { seatsInOrder, freeSeat } from "#shared/engine/room/seats.js";
import { mayAct, viewOf } from "#shared/engine/room/seat-view.js";
import { stateOf, type DefinedSecret } from "#shared/engine/define/defined-match.js";
import { seatOf } from "#shared/engine/protocol/state.js";
import type { Bench } from "./bench.js";
import type { Frames } from "./frames.js";
import { saveAsTest } from "./saved-test.js";

const STEPS_IN_REACH = 60;
const TELL_EVERY_MS = 100;

/** Carries out what the workbench's page asks for, and keeps it told of how things stand. */
export class Controls {
  /** Why the last edit to the rules was not taken up. */
  loadError: BenchStatus["error"] = null;
  readonly #bench: Bench;
  readonly #frames: Frames;
  readonly #pages: Namespace;
  readonly #exportFile: string | undefined;
  #loads = 0;
  /** A spectator who comes after the end gets the replay, and must come again if the timeline goes back. */
  #reopenings = 0;
  #wasOver = false;
  #isAboutToTell = false;

  constructor(bench: Bench, frames: Frames, pages: Namespace, exportFile?: string) {
    [this.#bench, this.#frames, this.#pages, this.#exportFile] = [bench, frames, pages, exportFile];
    pages.on("connection", (page) => {
      page.emit("status", this.#status());
      page.on(
        "order",
        (order: BenchOrder) => void this.#carryOut(order).then(this.update, (error: unknown) => bench.fail(error)),
      );
    });
  }

  readonly update = (): void => {
    if (this.#isAboutToTell) return;
    this.#isAboutToTell = true;
    setTimeout(() => {
      this.#isAboutToTell = false;
      this.#pages.emit("status", this.#status());
    }, TELL_EVERY_MS);
  };

  /** Has every frame load its page and the game's screen again. */
  reloadFrames(): void {
    this.#loads++;
    this.update();
  }

  async #carryOut(order: BenchOrder): Promise<unknown> {
    const bench = this.#bench;
    switch (order.type) {
      case "goTo":
        return bench.goTo(order.version);
      case "hold":
        return bench.hold(order.isHeld);
      case "skip":
        return bench.skip();
      case "rerun":
        return bench.rerun();
      case "restart":
        return bench.restart(order.setup).then(() => this.reloadFrames());
      case "bot":
        bench.error = null;
        return order.bot === null ? bench.bots.delete(order.id) : bench.bots.set(order.id, order.bot);
      case "link":
        return this.#frames.setLink(order.id, order.link);
      case "join": {
        const everyone = new Set(bench.timeline.past.flatMap(({ record }) => Object.keys(record.state.seats)));
        const seated = await bench.run(
          sitting({ side: order.side, name: `Player ${everyone.size + 1}` }, everyone.size),
        );
        return seated.ok || (bench.notice = seated.message);
      }
      case "save":
        return (bench.notice = `Saved as ${relative(".", await saveAsTest(bench, this.#exportFile))}.`);
    }
  }

  #status(): BenchStatus {
    const { game, record, timeline, setup, exported, bots, notice, isHeld, waitMs } = this.#bench;
    const { state, secret } = record;
    const error = this.loadError ?? this.#bench.error;
    if (this.#wasOver && !state.result) this.#reopenings++;
    this.#wasOver = state.result !== null;
    const frames = [...seatsInOrder(state).map(([seatId]) => seatId), SPECTATOR].map((id) => ({
      id,
      key: `${id} ${state.seats[id]?.playerId ?? this.#reopenings} ${this.#loads}`,
      view: viewOf(record, id),
      isMyTurn: mayAct(record, id),
      bot: bots.get(id) ?? null,
      link: this.#frames.links.get(id) ?? "good",
    }));
    const own = game.isDefined && secret.match ? stateOf(secret.match as DefinedSecret, state.board) : secret.match;
    return {
      ...{ title: game.title, setup, isExport: exported !== null, error, notice, isHeld, waitMs, frames },
      bots: Object.keys(game.bots),
      openSides:
        state.turn && state.joinable ? Object.keys(state.capacity).filter((side) => freeSeat(state, side).ok) : [],
      first: timeline.moments[0]?.version ?? 0,
      last: timeline.moments.at(-1)?.version ?? 0,
      version: timeline.current.version,
      steps: timeline.near(STEPS_IN_REACH),
      secret: {
        state: own,
        saved:
          secret.saved &&
          Object.fromEntries(Object.entries(secret.saved).map(([id, { data }]) => [seatOf(state, id) ?? id, data])),
      },
    };
  }
}
