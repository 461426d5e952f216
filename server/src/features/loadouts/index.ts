import { z } from "zod";
import type { LoadoutRules } from "#shared/engine/driver/game.js";
import { type Outcome, type Refusal, refuse } from "#shared/engine/core/outcome.js";
import { MOST_SAVED_LOADOUTS } from "#shared/engine/protocol/limits.js";
import { capitalised } from "#shared/engine/core/text.js";
import { command } from "#shared/engine/protocol/requests.js";
import type { Core } from "#server/core/core.js";
import { type Parts, handler, defineFeature } from "#server/core/feature.js";
import type { Call } from "#server/core/players/session.js";
import { withCommandKey } from "#server/core/players/players.js";
import { sizeOf } from "#server/core/budgets/budgets.js";
import type { Documents } from "#server/platform/store/documents.js";
import { builtInFirst } from "#server/core/games/load.js";

type Loadout = { name: string };

interface Shelf {
  list(call: Call): Promise<Outcome>;
  save(call: Call, input: unknown, mayReplace?: boolean): Promise<Outcome>;
  remove(call: Call, name: string): Promise<Outcome>;
}

/** A player's loadouts by game, beside the latest commands that changed them. */
interface Saved {
  games: Record<string, Loadout[]>;
  commandKeys: string[];
}

/** One game's part of the events. A loadout is checked afresh whenever it is brought to a room. */
function shelfOf(
  { players, budgets, space, rooms }: Core,
  records: Documents<Saved>,
  game: string,
  rules: LoadoutRules,
): Shelf {
  const { plural } = rules;
  const loadoutsIn = (saved: Saved | null): Loadout[] => saved?.games[game] ?? [];
  const answer = (saved: Saved | null): Outcome => ({ ok: true, [plural]: loadoutsIn(saved) });

  function edit(
    { playerId, key }: Call,
    change: (loadouts: Loadout[], mayGrow: boolean) => Loadout[],
  ): Promise<Saved | null> {
    return budgets.updateRecord(records, playerId, (stored, mayGrow) => {
      const before = loadoutsIn(stored);
      const commandKeys = withCommandKey(stored?.commandKeys ?? [], key);
      const after = commandKeys ? change(before, mayGrow) : before;
      return commandKeys && after !== before ? { games: { ...stored?.games, [game]: after }, commandKeys } : stored;
    });
  }

  /** Unless `mayReplace`, a different one of the same name stays, and this is refused. */
  async function save(call: Call, input: unknown, mayReplace = true): Promise<Outcome> {
    const checked = await rooms.guard(game, "loadout", () => rules.check(input));
    if (!checked.ok) return checked;
    const { loadout } = checked;
    const code = `TOO_MANY_${plural.toUpperCase()}`;
    const crowded = await space.refuseIfCrowded();
    let refusal = null as Refusal | null;
    const edited = await edit(call, (saved, mayGrow) => {
      const next = [...saved.filter(({ name }) => name !== loadout.name), loadout];
      const grows = sizeOf(next) > sizeOf(saved);
      const namesake = saved.find(({ name }) => name === loadout.name);
      if (!mayReplace && namesake && JSON.stringify(namesake) !== JSON.stringify(loadout)) {
        refusal = refuse("NAME_TAKEN", `One of your saved ${plural} has that name.`);
      } else if (next.length > MOST_SAVED_LOADOUTS) {
        refusal = refuse(code, `You have ${MOST_SAVED_LOADOUTS} saved ${plural}. Delete one first.`);
      } else if (grows && !mayGrow) {
        refusal = refuse(code, `There is no more space for ${plural} from you or your address. Delete one first.`);
      } else refusal = grows ? crowded : null;
      return refusal ? saved : next;
    });
    return refusal ?? players.makeRegular(call.playerId).then(() => answer(edited));
  }

  return {
    save,
    list: async ({ playerId }) => answer(await records.get(playerId)),
    remove: async (call, name) => answer(await edit(call, (saved) => saved.filter((loadout) => loadout.name !== name))),
  };
}

/**
 * The events that list, save and delete what a player brings to a match, named with each game's own words. Where games
 * have the same word, `game` says which is meant. Without it, that is a built-in one or else the first.
 */
export const loadouts = defineFeature("loadouts", (core) => {
  const records = core.players.recordsOfKind<Saved>("loadouts");
  const games = builtInFirst(core.games);
  const gameEvents: NonNullable<Parts["gameEvents"]> = {};

  for (const { name, plural } of games.flatMap(({ loadout }) => loadout ?? [])) {
    const on = <Payload extends { game?: string }>(
      event: string,
      word: "name" | "plural",
      payload: z.ZodType<Payload>,
      act: (shelf: Shelf, payload: Payload, call: Call) => Promise<Outcome>,
    ): void => {
      const having = games.filter(({ loadout }) => loadout?.[word] === { name, plural }[word]);
      const shelves = having.map(({ id, loadout }) => shelfOf(core, records, id, loadout as LoadoutRules));
      gameEvents[event] = handler(payload, (given, call) => {
        const shelf = shelves[given.game === undefined ? 0 : having.findIndex(({ id }) => id === given.game)];
        return shelf
          ? act(shelf, given, call)
          : refuse("INVALID", `game: must be ${having.map(({ id }) => id).join(" or ")}`);
      });
    };
    const base = command.extend({ game: z.string().optional() });
    on(`list${capitalised(plural)}`, "plural", base, (shelf, _payload, call) => shelf.list(call));
    on(
      `save${capitalised(name)}`,
      "name",
      base.extend({ replace: z.boolean().optional() }).loose(),
      (shelf, payload, call) => shelf.save(call, payload[name], payload.replace),
    );
    on(`delete${capitalised(name)}`, "name", base.extend({ name: z.string().max(200) }), (shelf, payload, call) =>
      shelf.remove(call, payload.name),
    );
  }
  return { gameEvents };
});
