import { signal } from "@preact/signals";
import type { Answer, RoomState } from "#sdk/index.js";
import { forgetRefusal, notify } from "#client/design/index.js";
import { keep, recall } from "./memory.js";
import { inPlayersWords } from "#shared/engine/protocol/player-words.js";

type Options = Record<string, unknown>;

/** A field that is typed into, so that what it shows may be unfinished or wrong. */
export interface TypedOption {
  name: string;
  label: string;
  /** The room's value, as text. */
  saved: string;
  /** The room does not show it, so this browser remembers what it has sent. */
  isSecret?: boolean;
  /** The options that a text stands for, or what is wrong with it. */
  read(text: string): Options | string;
}

/** A room, or what holds options until there is one. */
interface OptionsHolder {
  id: string;
  seatId: string | null;
  state: Pick<RoomState, "seats" | "hostReady">;
  unready(): unknown;
  setOptions(options: Options): Promise<Answer>;
}

/** What the host has entered and the room does not have yet. `settle` closes that gap, so that Ready plays what is shown. */
export class OptionsForm {
  /** Choices that are shown while they are on their way. */
  readonly asked = signal<Options>({});
  /** By field name. */
  readonly problems = signal<Record<string, string | undefined>>({});
  /** Those that are on the screen and can be changed, by name. */
  readonly fields = new Map<string, TypedOption>();
  /** What else the lobby has that is typed, such as the name. Each sends its text, and gives what is wrong or null. */
  readonly others = new Set<() => Promise<string | null>>();
  readonly #room: OptionsHolder;
  readonly #underWay = new Set<Promise<string | null>>();
  #last: Promise<unknown> = Promise.resolve();

  constructor(room: OptionsHolder) {
    this.#room = room;
  }

  /** What was typed into a field and not yet accepted. It survives a reload. */
  draft(name: string): string | undefined {
    return recall(this.#room.id, `option ${name}`);
  }

  /** What this browser last set a secret option to. */
  secret(name: string): string | undefined {
    return recall(this.#room.id, `secret ${name}`);
  }

  type(name: string, text: string): void {
    keep(this.#room.id, `option ${name}`, text);
    // Someone else's ready must not start the match while this is half typed.
    const { state, seatId } = this.#room;
    if (state.seats[seatId ?? ""]?.ready ?? state.hostReady) void this.#room.unready();
  }

  /** For a choice that is complete at once. If it is refused, the field goes back, and a notice says why. */
  choose(changes: Options): void {
    const shown = Object.entries(changes).filter(([, value]) => value !== null);
    this.asked.value = { ...this.asked.value, ...Object.fromEntries(shown) };
    void this.#inTurn(async () => {
      const answer = await this.#room.setOptions(changes);
      const waiting = Object.entries(this.asked.value).filter(([name, value]) => changes[name] !== value);
      this.asked.value = Object.fromEntries(waiting);
      const problem = answer.ok ? null : inPlayersWords(answer.error);
      if (problem) notify(problem, { isRefusal: true });
      else forgetRefusal();
      return problem;
    });
  }

  /** Sends what was typed into a field. Gives what is wrong with it, or null. */
  commit(name: string): Promise<string | null> {
    return this.#inTurn(async () => {
      const [field, text] = [this.fields.get(name), this.draft(name)];
      if (!field || text === undefined) return null;
      const problem = text === field.saved ? undefined : await this.#send(field, text);
      this.problems.value = { ...this.problems.value, [name]: problem };
      if (problem?.startsWith(`The ${field.label.toLowerCase()} `)) return problem;
      if (problem) return `${field.label}: ${problem}`;
      if (field.isSecret) keep(this.#room.id, `secret ${name}`, text);
      if (this.draft(name) === text) keep(this.#room.id, `option ${name}`, undefined);
      return null;
    });
  }

  /** Gives null once the room has all that the form shows, or else the first reason why it has not. */
  async settle(): Promise<string | null> {
    const problems = await Promise.all([
      ...this.#underWay,
      ...[...this.fields.keys()].map((name) => this.commit(name)),
      ...[...this.others].map((send) => send()),
    ]);
    return problems.find((problem) => problem !== null) ?? null;
  }

  async #send(field: TypedOption, text: string): Promise<string | undefined> {
    const options = field.read(text);
    if (typeof options === "string") return options;
    const answer = await this.#room.setOptions(options);
    return answer.ok ? undefined : inPlayersWords(answer.error);
  }

  #inTurn(task: () => Promise<string | null>): Promise<string | null> {
    const done = this.#last.then(task);
    this.#last = done;
    this.#underWay.add(done);
    return done.finally(() => this.#underWay.delete(done));
  }
}
