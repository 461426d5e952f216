import { type History, peopleIn } from "./history.js";
import type { Town } from "./person.js";

const PATIENCE_MS = 5000;
/** Each key's room has a clock of its own from here up, by which it is known even if its id is never answered. */
const FIRST_CLOCK = 21;

/** A host's own program, which asks any process for rooms by key: again if there is no answer, twice at once, and much later. */
export function hostProgram(history: History) {
  const { world, fleet, matches } = history;
  const { expect } = history;
  const latestByClock = new Map<number, string>();
  let clocks = FIRST_CLOCK;

  async function ask(town: Town, game: string, terms: any): Promise<void> {
    if (town.mood !== "busy") return;
    const asking = world.pick(fleet.servers)?.createRoom?.(game, terms);
    const answer = await Promise.race([asking?.catch((error) => ({ error })), world.sleep(PATIENCE_MS)]);
    const { roomId, error } = (answer ?? {}) as { roomId?: string; error?: any };
    world.tell(`the program asks for ${terms.key} -> ${roomId ?? error?.message ?? "no answer"}`);
    if (roomId) {
      const isLatest = latestByClock.get(terms.options.turnSeconds) === roomId;
      return expect(isLatest || matches.get(roomId)?.removedAt, "A host's key gives the same room", roomId, terms.key);
    }
    if (error?.code) return;
    await world.sleep(world.pick([500, 500, 25_000]));
    return ask(town, game, terms);
  }

  return {
    async run(town: Town) {
      for (await world.sleep(5000); town.mood === "busy"; await world.sleep(world.between(2000, 12_000))) {
        const [first, game] = [world.pick(town.people), world.pick(["secrets", "secrets", "brag"])];
        const seats = [first.playerId, first.someone()].map((playerId, at) => ({
          playerId,
          name: history.read(`player:${playerId}`)?.name,
          as: game === "brag" ? "player" : ["red", "blue"][at],
        }));
        if (seats.some(({ name }) => !name)) continue;
        const turnSeconds = clocks++;
        const terms = { key: `table-${turnSeconds}`, options: { turnSeconds }, seats };
        for (const ms of [0, world.pick([0, 5, 3000, 30_000])])
          world.at(world.now + ms, null, () => ask(town, game, terms));
      }
    },

    appended({ roomId, version }: any) {
      const { state } = matches.get(roomId)!;
      if (version > 0 || !state.heldFor) return;
      const earlier = latestByClock.get(state.options.turnSeconds);
      expect(!earlier || matches.get(earlier)!.removedAt, "A host's key has one room at a time", roomId, earlier);
      expect(String(peopleIn(state)) === String(state.heldFor), "A host's room holds its seats", roomId);
      latestByClock.set(state.options.turnSeconds, roomId);
    },
  };
}
