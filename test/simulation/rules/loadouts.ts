import type { Ask } from "../asks.js";
import { type History, isSame } from "../history.js";
import type { FeatureRules } from "./features.js";

const SHELVES = [
  { game: "skirmish", one: "army", many: "armies", save: "saveArmy", remove: "deleteArmy", list: "listArmies" },
  { game: "solo", one: "deck", many: "decks", save: "saveDeck", remove: "deleteDeck", list: "listDecks" },
];

const isAlike = (one: any, other: any) =>
  one?.name === other.name && one.dragons === other.dragons && one.units?.length === other.units?.length;

export function loadoutRules(history: History): FeatureRules {
  const { asks, expect } = history;
  const [accepted, refused]: any[] = [{}, {}];
  for (const { game, one, many, save, remove, list } of SHELVES) {
    const during = ({ playerId, sentAt }: Ask): any[][] =>
      history.since(`loadouts:${playerId}`, sentAt).map((saved) => saved?.games[game] ?? []);
    const isShown = (ask: Ask, answer: any) => during(ask).some((shelf) => isSame(shelf, answer[many]));
    accepted[list] = isShown;
    accepted[save] = (ask: Ask, answer: any) =>
      isShown(ask, answer) &&
      during(ask).some((shelf) => shelf.some((kept) => isAlike(kept, ask.payload[one]))) &&
      history.read(`player:${ask.playerId}`)?.isRegular !== false;
    accepted[remove] = (ask: Ask, answer: any) =>
      isShown(ask, answer) && during(ask).some((shelf) => shelf.every(({ name }) => name !== ask.payload.name));
    refused[`${save} NAME_TAKEN`] = (ask: Ask) =>
      ask.payload.replace === false &&
      during(ask)
        .flat()
        .some((kept) => kept.name === ask.payload[one].name && !isAlike(kept, ask.payload[one]));
    refused[`${save} TOO_MANY_${many.toUpperCase()}`] = (ask: Ask) => during(ask).some(({ length }) => length >= 50);
  }

  function loadouts(id: string, before: any, after: any) {
    if (history.facts.has(`erased ${id}`)) return;
    for (const { game, one, save, remove } of SHELVES) {
      const [was, is] = [before, after].map((saved): any[] => saved?.games[game] ?? []) as [any[], any[]];
      const names = new Set(is.map(({ name }) => name));
      expect(names.size === is.length && is.length <= 50, "A shelf has each name once, and at most 50", id);
      for (const added of is.filter((kept) => !was.some((old) => isSame(old, kept)))) {
        const replaces = was.some(({ name }) => name === added.name);
        const fits = (asked: any) => isAlike(asked[one], added) && !(replaces && asked.replace === false);
        const isLegal = !(added.dragons > 3) && added.units?.length !== 0;
        expect(isLegal && asks.spend(id, save, fits), "A loadout is saved as asked, and once", id, added.name);
      }
      for (const { name } of was.filter((old) => !names.has(old.name))) {
        const hasCause = asks.spend(id, remove, (asked) => asked.name === name);
        expect(hasCause, "A loadout is deleted only on request, and once", id, name);
      }
    }
  }

  return { stored: { loadouts }, accepted, refused };
}
