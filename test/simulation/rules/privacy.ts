// What must be in no packet and on no page, whichever feature sends it.
import type { History } from "../history.js";
import type { FeatureRules } from "./features.js";

const INSIDES = /"(tokenHash|recoveryHash|salt|hearers|givenOptions|closedAddresses|leftOut":\[)/;
const NAMED = /"playerId":"(\w+)","name":"([^"]*)"/g;

export function privacyRules(history: History): FeatureRules {
  const { expect } = history;
  return {
    shown(text, playerId, path) {
      const where = path ?? text.slice(0, 80);
      expect(!INSIDES.test(text), "Nobody is sent the server's own secrets", playerId, where);
      if (path?.startsWith("/admin")) return;
      for (const [mark] of text.matchAll(/m\d+(chat|loadouts|report|note)\b/g)) {
        const hearers = history.whispers.get(mark);
        expect(!hearers || hearers.includes(playerId!), "What is private reaches nobody else", mark, playerId, where);
      }
      for (const [, id, name] of path ? text.matchAll(NAMED) : [])
        expect(
          name === "Former player" || !history.longHeld(`erased ${id}`, 70_000),
          "An erased name is hidden",
          id,
          path,
        );
    },
  };
}
