import type { JSX } from "preact";
import type { Challenge } from "#sdk/index.js";
import { Button, Icon, sideOf, PlayerName } from "#client/design/index.js";
import { labelOf } from "#client/common/games/outside/words.js";
import { titleOf } from "#client/common/games/registry.js";
import { clockInWords } from "#client/common/lobby/clock-choices.js";
import { announced, client } from "#client/common/session/session.js";
import { accept, dismiss, isMine } from "./challenges.js";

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
    clockInWords(options.turnSeconds).toLowerCase(),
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

export function ChallengeBar({ challenge }: { challenge: Challenge }): JSX.Element {
  const label = isMine(challenge) ? `Challenge to ${challenge.to.name}` : `Challenge from ${challenge.from.name}`;
  return (
    <section class="offer" aria-label={label}>
      <Icon name="gauntlet" />
      <div>
        <p role="status">
          <Headline challenge={challenge} />
        </p>
        <p class="muted small">{termsOf(challenge)}</p>
      </div>
      <div class="row">
        <Answers challenge={challenge} />
      </div>
    </section>
  );
}
