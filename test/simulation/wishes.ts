import type { EventName } from "#shared/engine/protocol/events.js";
import { readyMadeArmies } from "#shared/games/skirmish/index.js";
import type { Person } from "./person.js";

const USERNAMES = ["Ada", "ada", "Bram", "Cleo", "Dov", "Edda", "Finn", "Gus", "Hana", "Ivo", "Juno", "Kit"];
const SIDES: Record<string, string[]> = {
  secrets: ["red", "blue"],
  duel: ["hero", "enemy"],
  skirmish: ["hero", "enemy"],
  mansion: ["explorer"],
  "wet-paint": ["painter"],
  moonrise: ["player"],
  brag: ["player"],
  reversi: ["black", "white"],
};
const GAMES = [
  ...Array(16).fill("secrets"),
  ...Array(6).fill("brag"),
  "moonrise",
  "reversi",
  "reversi",
  "duel",
  "duel",
  "duel",
  "duel",
  "duel",
  "mansion",
  "skirmish",
  "wet-paint",
];
const [ARMY] = readyMadeArmies("hero", 100);
const SUBSCRIPTION_KEYS = {
  p256dh: "BGsX0fLhLEJH-Lzm5WOkQPJ3A32BLeszoPShOUXYmMKWT-NC4v4af5uO5-tKfA-eFivOM1drMV7Oy7ZAaDe_UfU",
  auth: "AAAAAAAAAAAAAAAAAAAAAA",
};
/** Every seed has these digits in it, so that one which leaks can be found. */
export const SEED_MARK = 1_987_654_000;

function terms({ world, town }: Person, game = world.pick(GAMES)) {
  const own = {
    duel: { health: 30 },
    "wet-paint": { seconds: 1 },
    secrets: { rounds: world.between(1, 5) },
    moonrise: { nightSeconds: 3 },
    brag: { hands: world.between(1, 9) },
    reversi: { size: 4 },
  }[game as string];
  const turnSeconds = world.chance(town.slowShare) ? 86_400 : world.pick([10, 10, 10, 10, 10, 20, 0]);
  const extra = world.pick([
    {},
    {},
    { private: true },
    { bankSeconds: 15, incrementSeconds: 1 },
    { seed: SEED_MARK + world.between(100, 999) },
  ]);
  return { game, options: { ...own, turnSeconds, ...extra } };
}

const inRoom =
  (phase: string | null, more: (person: Person, room: any) => object = () => ({})) =>
  (person: Person) => {
    const room = person.world.pick(person.followed().filter(({ state }) => state.phase === (phase ?? state.phase)));
    return room && { roomId: room.id, ...more(person, room) };
  };
/** Mostly in a lobby of their own. */
const asHost = (more: (person: Person, room: any) => object) => (person: Person) => {
  const own = person.followed().filter(({ state }) => state.phase === "lobby" && state.hostId === person.playerId);
  const room = person.world.pick(own);
  return room ? { roomId: room.id, ...more(person, room) } : inRoom("lobby", more)(person);
};
const side = ({ world }: Person, { state }: any) => ({ as: world.pick(Object.keys(state.capacity)) });
const other = (person: Person) => ({ playerId: person.someone() });
const challenge = (role: "from" | "to") => (person: Person) => {
  const { challenges, playerId } = person.tab!;
  const { challengeId } =
    person.world.pick<any>(
      challenges.all.filter((one: any) => one[role].playerId === playerId && one.status === "open"),
    ) ?? {};
  return challengeId && { challengeId };
};
const tournament =
  (isOwn: boolean) =>
  ({ world, town, playerId }: Person) => {
    const mayAny = !isOwn || world.chance(0.05);
    const one = world.pick(town.tournaments.filter(({ makerId }) => mayAny || makerId === playerId).slice(-4));
    return one && { tournamentId: one.tournamentId };
  };
const nothing = () => ({});
const nameFor = ({ world, town, armies }: Person) => (world.chance(0.5) && world.pick(armies)) || town.mark("loadouts");

/** One for each device. */
export const subscriptionOf = ({ playerId, token }: any, host = "fcm.googleapis.com") => ({
  endpoint: `https://${host}/${token?.slice(-8)}/${playerId}`,
  keys: SUBSCRIPTION_KEYS,
});

/** A third of a person's wishes come from one of these, which they share with their neighbours. */
export const HOBBIES = [
  "register getAccount changePassword newRecoveryCode newDeviceToken signOutDevice signOutOtherDevices rename",
  "challengePlayer challengePlayer acceptChallenge declineChallenge withdrawChallenge blockPlayer unblockPlayer",
  "challengePlayer acceptChallenge acceptChallenge startHoliday endHoliday subscribePush unsubscribePush newDeviceToken",
  "createRoom joinRoom joinRoom addBot rematch chat chat chat removePlayer readmitPlayer reportPlayer blockPlayer unblockPlayer",
  "quickMatch quickMatch abortMatch cancelQuickMatch unready leaveSeat rematch chat",
  "challengePlayer acceptChallenge acceptChallenge rematch rematch rematch leaveRoom chat chat joinRoom",
  "joinTournament joinTournament joinTournament joinTournament leaveTournament",
  "saveArmy deleteArmy listArmies saveDeck deleteDeck listDecks startDaily startDaily",
  "watchRooms unwatchRooms watchMyRooms listBlockedPlayers dismissNote startDaily",
].map((events) => events.split(" "));

/** What someone sends who changes their mind at once, from what they sent last. */
export const SECOND_THOUGHTS: Record<string, (payload: any) => [event: string, payload?: object]> = {
  saveArmy: ({ army }) => ["deleteArmy", { name: army.name }],
  deleteArmy: ({ name }) => ["saveArmy", { army: { ...ARMY, name } }],
  blockPlayer: ({ playerId }) => ["unblockPlayer", { playerId }],
  unblockPlayer: ({ playerId }) => ["blockPlayer", { playerId }],
  quickMatch: () => ["cancelQuickMatch"],
  joinTournament: ({ tournamentId }) => ["leaveTournament", { tournamentId }],
  leaveTournament: ({ tournamentId }) => ["joinTournament", { tournamentId }],
  newDeviceToken: () => ["signOutDevice"],
  signOutOtherDevices: () => ["newDeviceToken"],
  newRecoveryCode: () => ["newRecoveryCode"],
  rename: () => ["rename"],
  rematch: ({ roomId }) => ["leaveRoom", { roomId }],
  startHoliday: () => ["endHoliday"],
  endHoliday: () => ["startHoliday"],
  cancelQuickMatch: () => ["quickMatch"],
  challengePlayer: () => ["withdrawChallenge"],
  saveDeck: ({ deck }) => ["saveDeck", { deck: { ...deck, dragons: (deck.dragons + 1) % 4 } }],
};

/** The same wish for someone else, about the same room, name or tournament. */
export function alike(event: string, payload: any, other: Person) {
  const { roomId, username, tournamentId } = payload;
  const sides = SIDES[other.town.rooms.find((room) => room.roomId === roomId)?.game ?? ""];
  if (event === "joinRoom") return { roomId, as: sides?.find((side) => side !== payload.as) ?? payload.as };
  const own = WISHES[event as "chat"][1](other);
  return (
    own && { ...own, ...(roomId && { roomId }), ...(username && { username }), ...(tournamentId && { tournamentId }) }
  );
}

/** For each event: how often people think of it, and what they send, if it makes sense just now. */
export const WISHES: Record<
  EventName | "saveArmy" | "deleteArmy" | "listArmies" | "saveDeck" | "deleteDeck" | "listDecks",
  [weight: number, payload: (person: Person) => any]
> = {
  createRoom: [8, (person) => terms(person)],
  joinRoom: [
    30,
    ({ world, town }) => {
      const { roomId, game } = world.pick(town.rooms.slice(world.pick([-2, -12]))) ?? {};
      return roomId && { roomId, as: world.chance(0.25) ? "spectator" : world.pick(SIDES[game] ?? ["spectator"]) };
    },
  ],
  leaveRoom: [3, inRoom(null)],
  switchSeat: [2, inRoom("lobby", side)],
  leaveSeat: [5, (person) => inRoom(person.world.pick(["lobby", "playing"]))(person)],
  ready: [2, inRoom("lobby")],
  unready: [2, inRoom("lobby")],
  addBot: [
    4,
    asHost((person, room) => ({
      ...side(person, room),
      level: room.state.game === "secrets" ? "normal" : "easy",
    })),
  ],
  removePlayer: [3, asHost(({ world }, { state }) => ({ seatId: world.pick(Object.keys(state.seats)) }))],
  readmitPlayer: [1, asHost((person, { state }) => ({ playerId: state.removed?.[0]?.playerId ?? person.someone() }))],
  setOptions: [2, asHost(() => ({ options: { turnSeconds: 15 } }))],
  legalActions: [1, inRoom(null)],
  resign: [2, inRoom("playing")],
  abortMatch: [1, inRoom("playing")],
  watchRooms: [
    12,
    ({ world }) => ({
      game: world.pick(["secrets", "duel", "duel", "brag"]),
      phase: world.chance(0.8) ? "lobby" : "playing",
      limit: world.pick([10, 10, 3]),
      varied: world.chance(0.1) || undefined,
    }),
  ],
  unwatchRooms: [3, ({ listId }) => listId && { listId }],
  chat: [12, inRoom(null, ({ town }, { state }) => ({ text: town.mark("chat"), turnNumber: state.turn?.number }))],
  quickMatch: [
    12,
    ({ world }) =>
      world.chance(0.95) ? { game: "secrets", as: world.pick([undefined, undefined, "red"]) } : { game: "duel" },
  ],
  cancelQuickMatch: [2, nothing],
  rematch: [
    6,
    (person) =>
      inRoom(person.world.chance(0.9) ? "finished" : null, ({ world }) => (world.chance(0.15) ? { game: "duel" } : {}))(
        person,
      ),
  ],
  challengePlayer: [
    8,
    (person) => ({
      ...other(person),
      as: person.world.pick([undefined, undefined, "red", "blue"]),
      ...(person.world.chance(0.3) ? { game: "secrets", options: { rated: true } } : terms(person, "secrets")),
    }),
  ],
  acceptChallenge: [25, challenge("to")],
  declineChallenge: [3, challenge("to")],
  withdrawChallenge: [5, challenge("from")],
  createTournament: [
    1.2,
    ({ world, town }) => ({
      game: "secrets",
      name: town.mark("tournament"),
      format: world.pick(["swiss", "roundRobin", "knockout"]),
      rounds: world.pick([undefined, undefined, 4]),
      breakSeconds: world.pick([undefined, undefined, 3, 8]),
      startsAt: world.chance(0.3) ? world.now + 20_000 : undefined,
      options: { rounds: 1, private: world.chance(0.2), rated: world.chance(0.05) || undefined },
    }),
  ],
  joinTournament: [7, tournament(false)],
  leaveTournament: [1, tournament(false)],
  startTournament: [10, tournament(true)],
  endTournament: [6, tournament(true)],
  removeEntrant: [
    5,
    (person) => {
      const own = tournament(true)(person);
      return (
        own && {
          ...own,
          playerId: person.world.pick(person.town.entrants.get(own.tournamentId) ?? []) ?? person.someone(),
        }
      );
    },
  ],
  startDaily: [2, ({ world }) => ({ game: world.chance(0.95) ? "solo" : "mansion" })],
  rename: [2, ({ world, town }) => ({ name: world.chance(0.8) ? town.mark("player") : world.pick(USERNAMES) })],
  register: [
    2,
    ({ world, town, password }) => ({
      username: world.chance(0.5) ? world.pick(USERNAMES) : town.mark("user"),
      password,
    }),
  ],
  getAccount: [1, nothing],
  changePassword: [1, (person) => ({ password: person.guess(), newPassword: `password ${person.town.mark("none")}` })],
  newRecoveryCode: [1, (person) => ({ password: person.guess() })],
  newDeviceToken: [2, nothing],
  signOutDevice: [4, ({ world, devices }) => devices.length > 1 && { deviceId: world.pick(devices) }],
  signOutOtherDevices: [0.7, nothing],
  deleteAccount: [0.5, (person) => ({ password: person.guess() })],
  watchMyRooms: [2, nothing],
  startHoliday: [1, ({ world }) => ({ days: world.pick([1, 2, 3, 4, 8, 10]) })],
  endHoliday: [0.4, nothing],
  subscribePush: [
    1,
    ({ tab, world }) => {
      const token = world.chance(0.5) ? tab.token : `browser${world.between(1, 6)}`;
      return {
        subscription: subscriptionOf(
          { playerId: tab.playerId, token },
          world.chance(0.05) ? "push.invalid" : undefined,
        ),
      };
    },
  ],
  unsubscribePush: [0.5, ({ tab }) => ({ endpoint: subscriptionOf(tab).endpoint })],
  blockPlayer: [2.5, other],
  unblockPlayer: [0.7, (person) => ({ playerId: person.world.pick(person.blocked) ?? person.someone() })],
  dismissNote: [0.5, ({ noteIds }) => ({ noteId: noteIds[0] ?? "none" })],
  listBlockedPlayers: [0.5, nothing],
  reportPlayer: [
    1.5,
    (person) => {
      const { roomId = person.followed()[0]?.id, playerId = person.someone(), id } = person.lastHeard ?? {};
      return { playerId, roomId, messageId: person.world.pick([id, undefined]), reason: person.town.mark("report") };
    },
  ],
  saveArmy: [
    1,
    (person) => {
      const units = ARMY!.units.slice(person.world.pick([0, 0, 0, 1, 1, 99]));
      return { army: { ...ARMY, units, name: nameFor(person) }, replace: person.world.pick([undefined, false]) };
    },
  ],
  deleteArmy: [1, ({ armies }) => armies[0] && { name: armies[0] }],
  listArmies: [0.3, nothing],
  saveDeck: [0.5, (person) => ({ deck: { name: nameFor(person), dragons: person.world.between(0, 4) } })],
  deleteDeck: [0.3, (person) => ({ name: nameFor(person) })],
  listDecks: [0.2, nothing],
};
