import type { JSX } from "preact";
import type { Challenge } from "#sdk/index.js";
import { Button, icon, sideOf, PlayerName } from "#client/design/index.js";
import type { Call } from "#client/common/calls/calls.js";
import { labelOf } from "#client/common/games/outside/words.js";
import { titleOf } from "#client/common/games/registry.js";
import { clockInWords } from "#client/common/games/clock-choices.js";
import { announced, client } from "#client/common/session/session.js";
import { accept, dismiss, isMine, shownChallenges } from "./challenges.js";

function inWords(name: string, value: unknown): string {
  const label = labelOf(name).toLowerCase();
  if (typeof value === "boolean") return value ? label : `${label}: no`;
  return `${label}: ${typeof value === "string" ? value : JSON.stringify(value)}`;
}

function termsOf(challenge: Challenge): string {
  const { game, rated, options, customOptions, from, to } = challenge;
  const side = sideOf((isMine(challenge) ? from : to).side).one.toLowerCase();
  return [
    titleOf(game),
    rated ? "rated" : "not rated",
    clockInWords(game, options).toLowerCase(),
    ...(from.side === to.side ? [] : [`you play the ${side}`]),
    ...customOptions.map((name) => inWords(name, options[name])),
  ].join(" · ");
}

function Headline({ challenge }: { challenge: Challenge }): JSX.Element {
  const mine = isMine(challenge);
  const { playerId, ...named } = mine ? challenge.to : challenge.from;
  const other = (
    <a href={`/player/${encodeURIComponent(playerId)}`}>
      <PlayerName of={named} />
    </a>
  );
  if (challenge.status === "declined") return <>{other} has declined your challenge.</>;
  if (challenge.status === "accepted") return <>The challenge is accepted, and your match with {other} waits.</>;
  return mine ? <>Waiting for {other} to answer your challenge.</> : <>{other} challenges you.</>;
}

function Answers({ challenge }: { challenge: Challenge }): JSX.Element {
  const { challengeId, status, roomId } = challenge;
  if (status !== "open") {
    return (
      <>
        {roomId && (
          <a class="button primary" href={`/room/${roomId}`}>
            Go to the match
          </a>
        )}
        <Button onClick={() => dismiss(challenge)}>Dismiss</Button>
      </>
    );
  }
  if (isMine(challenge)) {
    return <Button onClick={() => announced(client.challenges.withdraw(challengeId))}>Withdraw</Button>;
  }
  return (
    <>
      <Button kind="primary" onClick={() => accept(challenge)}>
        Accept
      </Button>
      <Button onClick={() => announced(client.challenges.decline(challengeId))}>Decline</Button>
    </>
  );
}

export function challengeCalls(): Call[] {
  return shownChallenges.value.map((challenge) => {
    const { challengeId, status, from, to, expiresAt } = challenge;
    return {
      key: `${challengeId} ${status}`,
      label: isMine(challenge) ? `Challenge to ${to.name}` : `Challenge from ${from.name}`,
      icon: icon("gauntlet"),
      text: <Headline challenge={challenge} />,
      detail: termsOf(challenge),
      actions: <Answers challenge={challenge} />,
      deadline: status === "open" ? expiresAt : null,
      sound: status === "open" && isMine(challenge) ? undefined : "chat",
    };
  });
}
