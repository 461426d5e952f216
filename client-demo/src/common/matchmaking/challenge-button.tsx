import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button, Dialog, Loading } from "#client/design/index.js";
import { lazily } from "#client/common/page/lazily.js";
import { me } from "#client/common/session/session.js";

const ChallengeForm = lazily(async () => (await import("./challenge-form.js")).ChallengeForm, <Loading />);

/** `game` is the one to suggest. Nobody is offered a challenge to themselves. */
export function ChallengeButton(props: { playerId: string; name: string; game?: string }): JSX.Element | null {
  const { playerId, name, game } = props;
  const [asking, setAsking] = useState(false);
  if (!me.value || me.value.playerId === playerId) return null;
  const close = (): void => setAsking(false);
  return (
    <>
      <Button icon="gauntlet" label={`Challenge ${name}`} onClick={() => setAsking(true)}>
        Challenge
      </Button>
      {asking && (
        <Dialog title={`Challenge ${name}`} onClose={close}>
          <ChallengeForm {...{ playerId, game }} onSent={close} />
        </Dialog>
      )}
    </>
  );
}
