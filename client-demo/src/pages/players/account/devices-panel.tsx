import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { DeviceInfo } from "#sdk/index.js";
import { Button, LinkField, Panel, notify } from "#client/design/index.js";
import { announced, client } from "#client/common/session/session.js";
import { shareUrl } from "#client/common/session/share-url.js";
import { forgetPlayer } from "#client/common/session/tokens.js";
import { dayOf } from "#client/common/page/time.js";
import { deviceName } from "./device-name.js";
import type { AccountProps } from "./password-panel.js";

function DeviceRow({ device, onSignOut }: { device: DeviceInfo; onSignOut(): void }): JSX.Element {
  const label = device.label ?? (device.signedInAt === null ? "Your first browser" : "A program");
  return (
    <li class="row spread">
      <span>
        <bdi>{label}</bdi>{" "}
        {device.isCurrent ? (
          <span class="tag">This one</span>
        ) : (
          <small class="muted">seen {dayOf(device.seenAt)}</small>
        )}
      </span>
      <Button kind="quiet" label={`Sign out ${device.isCurrent ? "this device" : label}`} onClick={onSignOut}>
        Sign out
      </Button>
    </li>
  );
}

/** Who else can act as the player: devices that have signed in, and whoever has the secret link. */
export function DevicesPanel({ account, refresh }: AccountProps): JSX.Element {
  const [revealed, setRevealed] = useState(false);
  const isGuest = account.username === null;

  async function signOut({ deviceId, isCurrent }: DeviceInfo): Promise<void> {
    const answer = await announced(client.account.signOutDevice(deviceId));
    if (answer.ok && isCurrent) forgetPlayer();
    else await refresh();
  }

  async function revoke(): Promise<void> {
    const answer = await announced(client.account.replaceToken(deviceName()));
    await refresh();
    if (answer.ok) notify("Every other device is signed out, and your old link no longer works.");
  }

  return (
    <Panel title="Devices" icon="skeleton-key">
      {/* A guest who signed out would have no way back. */}
      {!isGuest && (
        <ul class="devices">
          {account.devices.map((device) => (
            <DeviceRow key={device.deviceId} device={device} onSignOut={() => signOut(device)} />
          ))}
        </ul>
      )}
      <p class="muted">
        Open your secret link on another device to be the same player there, with no password. Whoever has it can play
        as you, so show it to nobody. Signing out everywhere else also ends the link.
      </p>
      {revealed && (
        <LinkField label="Your secret link" url={shareUrl(`/identity#token=${encodeURIComponent(client.token)}`)} />
      )}
      <div class="row">
        {!revealed && <Button onClick={() => setRevealed(true)}>Show my secret link</Button>}
        <Button onClick={revoke}>Sign out everywhere else</Button>
      </div>
    </Panel>
  );
}
