import { type Signal, signal } from "@preact/signals";
import type { JSX } from "preact";
import type { GameInfo, RoomOptions } from "#sdk/index.js";
import { cardOf, screensOf } from "#client/common/games/registry.js";
import { OptionsForm } from "#client/common/lobby/options-form.js";
import { FormOfOptions } from "#client/common/lobby/typed-option.js";

type Options = Record<string, unknown>;

/** A game's options before there is a room to hold them. */
export interface DraftOptions {
  game: GameInfo;
  chosen: Signal<Options>;
  form: OptionsForm;
}

export function draftOptions(game: GameInfo): DraftOptions {
  const chosen = signal<Options>({});
  const form = new OptionsForm({
    id: `new ${game.id} tournament`,
    seatId: null,
    state: { seats: {}, hostReady: false },
    unready: () => undefined,
    setOptions: async (changes) => {
      chosen.value = { ...chosen.value, ...changes };
      return { ok: true };
    },
  });
  return { game, chosen, form };
}

/** The same fields as in the game's lobby. */
export function MatchOptions({ draft: { game, chosen, form } }: { draft: DraftOptions }): JSX.Element | null {
  const card = cardOf(game.id);
  const screens = card && screensOf(card);
  if (typeof screens !== "object") return null;
  const fields = Object.entries((game.options.properties ?? {}) as Record<string, { default?: unknown }>);
  const options = Object.fromEntries(fields.map(([name, field]) => [name, chosen.value[name] ?? field.default]));
  return (
    <FormOfOptions.Provider value={form}>
      <screens.OptionFields
        options={options as RoomOptions}
        disabled={false}
        change={(changes) => form.choose(changes)}
        isOneOnOne
      />
    </FormOfOptions.Provider>
  );
}
