import { computed, effect, signal } from "@preact/signals";
import type { MyRoom } from "#sdk/index.js";
import { Button, icon, play } from "#client/design/index.js";
import type { Call } from "#client/common/calls/calls.js";
import { myRooms } from "#client/common/my-rooms/my-rooms.js";
import { address, navigate } from "#client/common/page/router.js";
import { announced, client } from "#client/common/session/session.js";
import { LeavingSoon } from "./leaving-soon.js";

/** By then, a tournament has counted a match that has ended. */
const COUNTED_MS = 2000;
const CALL = { label: "Your tournament", icon: icon("trophy-cup") };

/** A tab that shows a tournament to a room full of people is called like any other, and never leaves by itself. */
export const isProjector = computed(() => address.value.searchParams.has("projector"));

const isShown = ({ roomId }: MyRoom): boolean => address.value.pathname === `/room/${roomId}`;

/** This player's tournament matches that are not on the screen. Once they are ready, a slow one waits in Your games. */
export const matchesElsewhere = computed(() =>
  myRooms.value.filter((room) => room.tournamentId && (!room.isSlow || room.readyBy) && !isShown(room)),
);

const visited = new Set<string>();
/** The tournament that no longer pairs this player, as they missed a match. */
const awayFrom = signal<string | null>(null);
let awaited: MyRoom[] = [];

async function askIfAway(tournamentId: string): Promise<void> {
  const answer = await client.tournaments.get(tournamentId, "latest");
  const rows = answer.ok && answer.tournament.phase === "playing" ? answer.tournament.standings : [];
  if (rows.some(({ playerId, isAway }) => isAway && playerId === client.playerId)) awayFrom.value = tournamentId;
}

effect(() => {
  const rooms = myRooms.value;
  for (const { roomId, tournamentId = "" } of awaited)
    if (!rooms.some((room) => room.roomId === roomId)) setTimeout(askIfAway, COUNTED_MS, tournamentId);
  awaited = rooms.filter(({ tournamentId, readyBy }) => tournamentId && readyBy);
  for (const room of rooms.filter(isShown)) visited.add(room.roomId);
  // The tournament's own page says whether they are away, and takes them to their match at once.
  const isOnItsPage = (id?: string | null): boolean =>
    address.value.pathname === `/tournament/${id}` && !isProjector.value;
  if (isOnItsPage(awayFrom.value) || awaited.some(({ tournamentId }) => tournamentId === awayFrom.value))
    awayFrom.value = null;
  const next = awaited.find(
    ({ roomId, tournamentId, isSlow }) => !isSlow && !visited.has(roomId) && isOnItsPage(tournamentId),
  );
  if (!next) return;
  play("turn");
  navigate(`/room/${next.roomId}`);
});
client.on("welcome", () => (awayFrom.value = null));

function callTo({ roomId, phase, readyBy, isMyTurn, isSlow, deadline }: MyRoom): Call {
  const path = `/room/${roomId}`;
  const goesByItself = readyBy && !isSlow && !visited.has(roomId) && !isProjector.value && !myRooms.value.some(isShown);
  const stage = phase === "playing" ? "is under way" : "waits for your opponent";
  return {
    ...CALL,
    key: `${roomId} ${phase}`,
    text: `Your match in the tournament ${readyBy ? "is ready" : stage}.`,
    actions: (
      <>
        <a class="button primary" href={path}>
          Go to the match
        </a>
        {goesByItself && <LeavingSoon to={path} />}
      </>
    ),
    deadline: readyBy ?? (isMyTurn ? deadline : null),
    sound: "turn",
  };
}

/** Calls an entrant to their match from any page, and back after one that they have missed. */
export function roundCalls(): Call[] {
  const calls = matchesElsewhere.value.filter(({ readyBy }) => readyBy || !isProjector.value).map(callTo);
  const tournamentId = awayFrom.value;
  if (tournamentId === null) return calls;
  const dismiss = (): unknown => (awayFrom.value = null);
  const actions = (
    <>
      <Button kind="primary" onClick={() => announced(client.tournaments.join(tournamentId)).then(dismiss)}>
        I am back
      </Button>
      <Button onClick={dismiss}>Dismiss</Button>
    </>
  );
  return [
    ...calls,
    {
      ...CALL,
      key: tournamentId,
      text: "You missed a match, and are not paired until you are back.",
      actions,
      sound: "chat",
    },
  ];
}
