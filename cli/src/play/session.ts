import { EventEmitter, once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { type Outcome, refuse } from "#shared/engine/core/outcome.js";
import { plainLine } from "#shared/engine/core/text.js";
import { mayMove } from "#shared/engine/protocol/state.js";
import { type Line, styled } from "./lines.js";
import type { Screen } from "./screen.js";
import type { MatchSource } from "./match-source.js";
import { viewOf } from "./views/index.js";
import { roomPicture, verdict } from "./views/room.js";

const PATIENCE_MS = 3000;
const NO_ANSWER = "The server has not answered yet. That will be sent until it does.";
const COMMON_HELP = [
  "say WORDS            talk to the room",
  "map                  show the board again",
  "resign               give the match up",
  "quit                 leave; in a live room your seat is kept",
];

/** One person's time at a match: it carries what they type to the match, and the news back to their screen. */
export class PlaySession {
  readonly #match: MatchSource;
  readonly #screen: Screen;
  readonly #signals = new EventEmitter();
  #printed = "";
  #isOver = false;

  constructor(match: MatchSource, screen: Screen) {
    this.#match = match;
    this.#screen = screen;
  }

  /** Lasts until the match ends, the room closes, or the person leaves. */
  async run(): Promise<Outcome> {
    const ended = once(this.#signals, "ended") as Promise<[Outcome]>;
    const welcome = viewOf(this.#match.state).controls?.welcome;
    if (welcome && this.#match.seatId !== null) this.#screen.tell([[welcome]]);
    this.#match.listen({
      news: (lines) => this.#hear(lines),
      closed: (reason) => this.#end([], refuse("ROOM_CLOSED", plainLine(`The room was closed (${reason}).`))),
    });
    // A spectator with no keyboard has nothing to type, and watches to the end.
    if (!this.#isOver && (this.#screen.isInteractive || this.#match.seatId !== null)) void this.#read();
    const [outcome] = await ended;
    return outcome;
  }

  #hear(news: string[]): void {
    const { state, seatId } = this.#match;
    this.#screen.tell(news.map((line) => [line]));
    const isMyTurn = seatId !== null && mayMove(state, seatId);
    const step = isMyTurn && viewOf(state).controls?.stepOfTurn?.(state.board);
    const moment = `${state.phase} ${state.paused?.reason} ${state.turn?.number} ${isMyTurn} ${String(step)}`;
    this.#show(moment !== this.#printed);
    this.#printed = moment;
    this.#signals.emit("news");
    if (state.phase === "finished") this.#end([verdict(state, seatId)]);
  }

  #show(isWorthPrinting: boolean): void {
    this.#screen.show((space) => roomPicture(this.#match, space), isWorthPrinting);
  }

  #end(lastWords: Line[], outcome: Outcome = { ok: true }): void {
    if (this.#isOver) return;
    this.#isOver = true;
    this.#screen.close(lastWords);
    this.#match.close();
    this.#signals.emit("ended", outcome);
  }

  async #read(): Promise<void> {
    for await (const typed of this.#screen.lines()) {
      const line = plainLine(typed);
      if (line === "" || this.#isOver) continue;
      const done = this.#obey(line).then((outcome) => {
        if (outcome?.ok === false) this.#warn(outcome.message);
      });
      // A person must be able to go on typing, if only to quit, while a server is away.
      const patience = this.#screen.isInteractive ? [setTimeout(PATIENCE_MS, "late", { ref: false })] : [];
      if ((await Promise.race([done, ...patience])) === "late") this.#warn(NO_ANSWER);
    }
    this.#end([[this.#match.farewell]]);
  }

  #warn(message: string): void {
    if (!this.#isOver) this.#screen.tell([[styled("red", message)]]);
  }

  async #obey(line: string): Promise<Outcome | null> {
    const match = this.#match;
    const [verb = "", ...rest] = line.toLowerCase().split(" ");
    const { controls } = viewOf(match.state);
    switch (verb) {
      case "quit":
      case "exit":
      case "q":
        this.#end([[match.farewell]]);
        return null;
      case "help":
      case "h":
      case "?":
        this.#screen.explain([...(controls?.help(match.state) ?? []), ...COMMON_HELP].map((text) => [text]));
        return null;
      case "map":
      case "look":
        this.#show(true);
        return null;
      case "say":
        return match.say(line.slice("say ".length));
      case "ready":
        return match.ready();
    }
    if (!this.#screen.isInteractive) await this.#awaitTurn();
    if (verb === "resign") return match.resign();
    const { state, seatId } = match;
    if (seatId === null || !controls) return refuse("NOT_SEATED", "You are watching. You can type say WORDS, or quit.");
    if (state.board === null) return refuse("WRONG_PHASE", "The match has not started yet.");
    const understood = controls.understand([verb, ...rest], state.board, seatId);
    if (understood === null) return refuse("INVALID", `"${line.slice(0, 40)}" is not a command. ${controls.summary}`);
    if (!understood.ok) return understood;
    if ("action" in understood) {
      const outcome = await match.act(understood.action);
      // A script's next line counts on this one, so it is made again after the pause.
      return !outcome.ok && outcome.code === "PAUSED" && !this.#screen.isInteractive ? this.#obey(line) : outcome;
    }
    this.#screen.explain(understood.explanation);
    return null;
  }

  /** Nobody is there to say `ready` again after the host changes the options, so that is done here too. */
  async #awaitTurn(): Promise<void> {
    for (;;) {
      const { state, seatId } = this.#match;
      if (seatId === null || state.phase === "finished" || mayMove(state, seatId)) return;
      const news = once(this.#signals, "news");
      if (state.phase === "lobby" && !state.paused && !state.seats[seatId]?.ready) {
        void this.#match.ready().then((outcome) => outcome.ok || this.#warn(outcome.message));
      }
      await news;
    }
  }
}
