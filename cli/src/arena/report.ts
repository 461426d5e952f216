import type { Bout, Play } from "./bout.js";
import type { Fault } from "./entrant.js";
import type { Format } from "./format.js";
import { type Rate, type Spread, rateOf, spreadOf } from "./statistics.js";

/** What `--json` prints. Forfeited matches count in `bots` and `pairings`, and in none of the game's own figures. */
export interface Report {
  game: string;
  options: Record<string, unknown>;
  players: number;
  seed: number;
  matches: number;
  /** Best first. A win is worth 1 point and a draw a half. */
  bots: { name: string; points: number; wins: Rate; draws: number; losses: number; forfeits: number }[];
  /** `wins` are those of `name`. Empty in a game with one side, as is `sides`. */
  pairings: { name: string; against: string; wins: Rate; draws: number; losses: number }[];
  sides: { side: string; wins: Rate }[];
  /** For the seats that win or lose by themselves: explorers who escape, and neutrals who survive. */
  seats: { side: string; wins: Rate }[];
  firstMover: Rate | null;
  draws: Rate;
  /** How many matches ended for each reason. */
  endings: Record<string, number>;
  turns: Spread | null;
  turnsEach: Spread | null;
  /** `taken` is of the matches that offered it, and null for what is never offered. `wins` is of the sides that took it. */
  picks: { kind: string; id: string; taken: Rate | null; wins: Rate }[];
  /** `seed` is the room seed of the first such match. */
  forfeits: (Fault & { name: string; count: number; seed: number })[];
}

type Played = Bout & { play: Play };

const share = <Item>(items: Item[], holds: (item: Item) => boolean): Rate =>
  rateOf(items.filter(holds).length, items.length);

/** Sums up a run. */
export function reportOf(format: Format, seed: number, names: string[], byPairing: Bout[][]): Report {
  const bouts = byPairing.flat();
  const played = bouts.filter((bout): bout is Played => bout.play !== null);
  const versus = format.sides.length > 1;
  const fates = played.flatMap(({ play }) => play.fates);
  const endings = new Map<string, number>();
  for (const { play } of played) endings.set(play.reason, (endings.get(play.reason) ?? 0) + 1);
  return {
    game: format.game.id,
    options: format.shownOptions,
    players: format.seats.length,
    seed,
    matches: bouts.length,
    bots: names.map((name) => standing(name, bouts)).sort((one, other) => other.points - one.points),
    pairings: versus ? byPairing.map(pairingRow) : [],
    sides: versus ? format.sides.map((side, at) => ({ side, wins: share(played, (bout) => bout.winner === at) })) : [],
    seats: [...new Set(fates.map(({ side }) => side))].map((side) => {
      return {
        side,
        wins: share(
          fates.filter((fate) => fate.side === side),
          ({ won }) => won,
        ),
      };
    }),
    firstMover: versus ? share(played, (bout) => bout.winner === bout.play.firstSide) : null,
    draws: share(played, (bout) => bout.drawn),
    endings: Object.fromEntries(endings),
    turns: spreadOf(played.map(({ play }) => play.turns)),
    turnsEach: spreadOf(played.map(({ play }) => play.turnsEach)),
    picks: pickRows(played),
    forfeits: forfeitRows(bouts),
  };
}

function standing(name: string, bouts: Bout[]): Report["bots"][number] {
  const own = bouts.filter((bout) => bout.names.includes(name));
  const wins = share(own, (bout) => bout.winner === bout.names.indexOf(name));
  const draws = own.filter((bout) => bout.drawn).length;
  const forfeits = own.filter((bout) => bout.forfeits.some((forfeit) => forfeit.name === name)).length;
  return { name, points: wins.count + draws / 2, wins, draws, losses: own.length - wins.count - draws, forfeits };
}

function pairingRow(bouts: Bout[]): Report["pairings"][number] {
  const [name, against] = (bouts[0] as Bout).names as [string, string];
  const { wins, draws, losses } = standing(name, bouts);
  return { name, against, wins, draws, losses };
}

function pickRows(played: Played[]): Report["picks"] {
  const keys = new Set(played.flatMap(({ play }) => [play.offered, ...play.pickedBySide].flatMap((set) => [...set])));
  return [...keys].sort().map((key) => {
    const offering = played.filter(({ play }) => play.offered.has(key));
    const taken = share(offering, ({ play }) => play.pickedBySide.some((picked) => picked.has(key)));
    const outcomes = played.flatMap(({ play, winner }) => {
      return play.pickedBySide.flatMap((picked, side) => (picked.has(key) ? [winner === side] : []));
    });
    const [kind, id] = key.split(/:(.*)/) as [string, string];
    return { kind, id, taken: taken.of === 0 ? null : taken, wins: share(outcomes, (won) => won) };
  });
}

function forfeitRows(bouts: Bout[]): Report["forfeits"] {
  const rows = new Map<string, Report["forfeits"][number]>();
  for (const { forfeits, seed } of bouts) {
    for (const { name, fault } of forfeits) {
      const key = `${name}\n${fault.reason}`;
      const row = rows.get(key) ?? { name, ...fault, count: 0, seed };
      rows.set(key, { ...row, count: row.count + 1 });
    }
  }
  return [...rows.values()];
}
