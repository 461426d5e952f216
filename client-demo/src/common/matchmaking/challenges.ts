import { computed, signal } from "@preact/signals";
import type { Answer, Challenge } from "#sdk/index.js";
import { notify, play } from "#client/design/index.js";
import { remembered } from "#client/design/preferences.js";
import { myRooms } from "#client/common/my-rooms/my-rooms.js";
import { address, navigate } from "#client/common/page/router.js";
import { announced, client } from "#client/common/session/session.js";

/** More than a player can have listed. */
const MOST_DISMISSED = 100;

const challenges = signal<readonly Challenge[]>([]);
/** An answered challenge stays on the server's list for a while, so this browser remembers having shown it. */
const dismissed = remembered<string[]>("dismissedChallenges", []);
const sentFromHere = new Set<string>();

const keyOf = ({ challengeId }: Challenge): string => `${client.playerId} ${challengeId}`;

export function isMine({ from }: Challenge): boolean {
  return from.playerId === client.playerId;
}

/** An accepted challenge is stale once its room is gone or over, or its live match has begun without this tab. */
function isNews(challenge: Challenge): boolean {
  if (challenge.status !== "accepted") return challenge.status === "open" || isMine(challenge);
  return myRooms.value.some(
    ({ roomId, phase, isSlow }) => roomId === challenge.roomId && (isSlow || phase === "lobby"),
  );
}

/** The challenges that are open, or of which this player has yet to take note. */
export const shownChallenges = computed(() =>
  challenges.value.filter((one) => !dismissed.value.includes(keyOf(one)) && isNews(one)),
);

export function dismiss(challenge: Challenge): void {
  const key = keyOf(challenge);
  if (!dismissed.peek().includes(key)) dismissed.value = [...dismissed.peek(), key].slice(-MOST_DISMISSED);
}

export async function sendChallenge(
  playerId: string,
  game: string,
  terms: { as?: string; options: Record<string, unknown> },
): Promise<Answer> {
  const answer = await client.challenges.send(playerId, game, terms);
  if (answer.ok) sentFromHere.add(answer.challengeId);
  followAcceptances();
  return answer;
}

export async function accept({ challengeId }: Challenge): Promise<void> {
  const answer = await announced(client.challenges.accept(challengeId));
  if (answer.ok) navigate(`/room/${answer.roomId}`);
}

/** The tab that sent a challenge goes to its room, unless it shows a room in which the player is busy. */
function followAcceptances(): void {
  for (const challenge of challenges.peek()) {
    if (challenge.roomId === null) continue;
    const [path, shown] = [`/room/${challenge.roomId}`, address.peek().pathname];
    if (path === shown) dismiss(challenge);
    if (!sentFromHere.delete(challenge.challengeId) || path === shown) continue;
    play("turn");
    notify(`${challenge.to.name} accepts your challenge.`);
    if (!myRooms.peek().some(({ roomId }) => shown === `/room/${roomId}`)) navigate(path);
  }
}

client.on("challengesChanged", (change) => {
  challenges.value = change.challenges;
  followAcceptances();
});
address.subscribe(followAcceptances);
