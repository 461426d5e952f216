import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Button, CheckField, Icon, LinkField, Panel } from "#client/design/index.js";
import { hotkeysOn, learnedGames, soundOn } from "#client/design/preferences.js";
import { gameCards } from "#client/common/games/registry.js";
import { NotificationSwitch } from "#client/common/notifications/notification-switch.js";
import { client, connectError, me } from "#client/common/session/session.js";
import { shareUrl } from "#client/common/session/share-url.js";
import { forgetPlayer, isTabPlayer } from "#client/common/session/tokens.js";
import { UnknownPlayer, Waiting } from "#client/common/page/message-screen.js";
import { address, navigate } from "#client/common/page/router.js";
import { useTitle } from "#client/common/page/title.js";
import { Arrival } from "./arrival.js";
import { RenameForm } from "./rename-form.js";

function Settings({ playerId, name }: { playerId: string; name: string }): JSX.Element {
  const [revealed, setRevealed] = useState(false);
  const link = shareUrl(`/identity#token=${encodeURIComponent(client.token)}`);
  useTitle("You");
  return (
    <div class="narrow-page stack">
      <div class="row spread">
        <h1 class="player-name">{name}</h1>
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
      <Panel title="Another device" icon="skeleton-key">
        <p class="muted">
          You have no password: this browser holds your key. Open your secret link on another device to be the same
          player there. Whoever has it can play as you, so show it to nobody.
        </p>
        {revealed ? (
          <LinkField label="Your secret link" url={link} />
        ) : (
          <Button onClick={() => setRevealed(true)}>Show my secret link</Button>
        )}
      </Panel>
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
  const { hash } = address.value;
  useLayoutEffect(() => {
    const token = new URLSearchParams(hash.slice(1)).get("token")?.trim();
    if (!token) return;
    if (token !== client.token) setOffered(token);
    // The secret should not stay in the address bar.
    navigate("/identity", { replace: true });
  }, [hash]);

  if (offered) return <Arrival key={offered} token={offered} onRefuse={() => setOffered(null)} />;
  if (connectError.value?.code === "BAD_TOKEN") return <UnknownPlayer />;
  return me.value ? <Settings {...me.value} /> : <Waiting />;
}
