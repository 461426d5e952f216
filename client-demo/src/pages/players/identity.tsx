import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Button, CheckField, Icon, Panel, PlayerName } from "#client/design/index.js";
import { hotkeysOn, learnedGames, soundOn } from "#client/design/preferences.js";
import { gameCards } from "#client/common/games/registry.js";
import { NotificationSwitch } from "#client/common/notifications/notification-switch.js";
import { client, connectError, isKeptOut, me } from "#client/common/session/session.js";
import { forgetPlayer, isTabPlayer } from "#client/common/session/tokens.js";
import { lazily } from "#client/common/page/lazily.js";
import { UnknownPlayer, Waiting } from "#client/common/page/message-screen.js";
import { address, navigate } from "#client/common/page/router.js";
import { useTitle } from "#client/common/page/title.js";
import { Arrival } from "./arrival.js";
import { RenameForm } from "./rename-form.js";

const AccountPanels = lazily(async () => (await import("./account/index.js")).AccountPanels, <></>);
const KeptOut = lazily(async () => (await import("#client/common/moderation/kept-out.js")).KeptOut);
const SignIn = lazily(async () => (await import("./account/index.js")).SignIn, <Waiting />);

function Settings({ playerId, ...named }: NonNullable<typeof me.value>): JSX.Element {
  useTitle("You");
  return (
    <div class="narrow-page stack">
      <div class="row spread">
        <h1 class="player-name">
          <PlayerName of={named} />
        </h1>
        <a class="button" href={`/player/${encodeURIComponent(playerId)}`}>
          <Icon name="scroll-quill" /> Your matches and ratings
        </a>
      </div>
      {isTabPlayer() && (
        <Panel title="This tab's own player" icon="three-friends">
          <p class="muted">This player lasts until the tab is closed. Your other tabs have your usual one.</p>
          <Button onClick={forgetPlayer}>Go back to your usual player</Button>
        </Panel>
      )}
      <Panel title="Name" icon="quill-ink">
        <RenameForm />
      </Panel>
      <AccountPanels />
      <Panel title="Preferences" icon="cog">
        <CheckField label="Sound" value={soundOn.value} onChange={(on) => (soundOn.value = on)} />
        <CheckField
          label="Letter and number keys as shortcuts"
          value={hotkeysOn.value}
          onChange={(on) => (hotkeysOn.value = on)}
        />
        <CheckField
          label="Hints in the next match of each game"
          value={learnedGames.value.length === 0}
          onChange={(on) => (learnedGames.value = on ? [] : gameCards().map(({ id }) => id))}
        />
        <NotificationSwitch />
      </Panel>
    </div>
  );
}

/** `/identity`: the player's own settings, and where a secret link from another device lands. */
export function Identity(): JSX.Element {
  const [offered, setOffered] = useState<string | null>(null);
  const { hash, pathname } = address.value;
  useLayoutEffect(() => {
    // Without the full stop or the bracket of the sentence that the link was in.
    const token = new URLSearchParams(hash.slice(1)).get("token")?.match(/[\w.-]*[\w-]/)?.[0];
    if (!token) return;
    if (token !== client.token) setOffered(token);
    // The secret should not stay in the address bar.
    navigate("/identity", { replace: true });
  }, [hash]);

  if (pathname === "/identity/sign-in") return <SignIn />;
  if (offered) return <Arrival key={offered} token={offered} onRefuse={() => setOffered(null)} />;
  if (connectError.value?.code === "BAD_TOKEN") return <UnknownPlayer />;
  if (isKeptOut(connectError.value)) return <KeptOut error={connectError.value} />;
  return me.value ? <Settings {...me.value} /> : <Waiting />;
}
