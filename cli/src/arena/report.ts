import type { LeftOut } from "./bot-folder.js";
import type { ArenaMatch, Measures } from "./match.js";
import type { Fault } from "#cli/common/bots/bot-player.js";
import type { Setup } from "./setup.js";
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
  /** `wins` are those of `name`. Empty where a bot plays alone, as is `sides`. */
  pairings: { name: string; against: string; wins: Rate; draws: number; losses: number }[];
  sides: { side: string; wins: Rate }[];
  /** For the seats that win or lose by themselves, against no other bot. */
  seats: { side: string; wins: Rate }[];
  /** Null where a bot plays alone, or several begin together. */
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
  leftOut: LeftOut[];
}

type Played = ArenaMatch & { measures: Measures };

const share = <Item>(items: Item[], holds: (item: Item) => boolean): Rate =>
  rateOf(items.filter(holds).length, items.length);

const hasWon = ({ outcomes }: ArenaMatch, team: number | null): boolean => outcomes[team ?? -1] === "win";
const isDrawn = ({ outcomes }: ArenaMatch): boolean => outcomes.every((outcome) => outcome === "draw");

/** Sums up a run. */
export function reportOf(
  setup: Setup,
  seed: number,
  names: string[],
  byPairing: ArenaMatch[][],
  leftOut: LeftOut[],
): Report {
  const matches = byPairing.flat();
  const played = matches.filter((match): match is Played => match.measures !== null);
  const versus = setup.teams.length > 1;
  const opened = played.filter(({ measures }) => measures.firstTeam !== null);
  const hasFirstMover = versus && (opened.length > 0 || played.length === 0);
  const fates = played.flatMap(({ measures }) => measures.fates);
  const endings = new Map<string, number>();
  for (const { measures } of played) endings.set(measures.reason, (endings.get(measures.reason) ?? 0) + 1);
  return {
    game: setup.game.id,
    options: setup.shownOptions,
    players: setup.seats.length,
    seed,
    matches: matches.length,
    bots: names.map((name) => standing(name, matches)).sort((one, other) => other.points - one.points),
    pairings: versus ? byPairing.map(pairingRow) : [],
    sides: versus
      ? setup.teams.map(({ name }, team) => ({ side: name, wins: share(played, (match) => hasWon(match, team)) }))
      : [],
    seats: [...new Set(fates.map(({ side }) => side))].map((side) => {
      return {
        side,
        wins: share(
          fates.filter((fate) => fate.side === side),
          ({ won }) => won,
        ),
      };
    }),
    firstMover: hasFirstMover ? share(opened, (match) => hasWon(match, match.measures.firstTeam)) : null,
    draws: share(played, isDrawn),
    endings: Object.fromEntries(endings),
    turns: spreadOf(played.map(({ measures }) => measures.turns)),
    turnsEach: spreadOf(played.map(({ measures }) => measures.turnsEach)),
    picks: pickRows(played),
    forfeits: forfeitRows(matches),
    leftOut,
  };
}

function standing(name: string, matches: ArenaMatch[]): Report["bots"][number] {
  const own = matches.filter((match) => match.names.includes(name));
  const wins = share(own, (match) => hasWon(match, match.names.indexOf(name)));
  const draws = own.filter(isDrawn).length;
  const forfeits = own.filter((match) => match.forfeits.some((forfeit) => forfeit.name === name)).length;
  return { name, points: wins.count + draws / 2, wins, draws, losses: own.length - wins.count - draws, forfeits };
}

function pairingRow(matches: ArenaMatch[]): Report["pairings"][number] {
  const [name, ...others] = (matches[0] as ArenaMatch).names as [string, ...string[]];
  const { wins, draws, losses } = standing(name, matches);
  return { name, against: others.join(", "), wins, draws, losses };
}

function pickRows(played: Played[]): Report["picks"] {
  const keys = new Set(
    played.flatMap(({ measures }) => [measures.offered, ...measures.pickedByTeam].flatMap((set) => [...set])),
  );
  return [...keys].sort().map((key) => {
    const offering = played.filter(({ measures }) => measures.offered.has(key));
    const taken = share(offering, ({ measures }) => measures.pickedByTeam.some((picked) => picked.has(key)));
    const outcomes = played.flatMap((match) => {
      return match.measures.pickedByTeam.flatMap((picked, team) => (picked.has(key) ? [hasWon(match, team)] : []));
    });
    const [kind, id] = key.split(/:(.*)/) as [string, string];
    return { kind, id, taken: taken.of === 0 ? null : taken, wins: share(outcomes, (won) => won) };
  });
}

function forfeitRows(matches: ArenaMatch[]): Report["forfeits"] {
  const rows = new Map<string, Report["forfeits"][number]>();
  for (const { forfeits, seed } of matches) {
    for (const { name, fault } of forfeits) {
      const key = `${name}\n${fault.reason}`;
      const row = rows.get(key) ?? { name, ...fault, count: 0, seed };
      rows.set(key, { ...row, count: row.count + 1 });
    }
  }
  return [...rows.values()];
}
