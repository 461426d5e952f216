import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { PlayerFile } from "#shared/engine/protocol/admin.js";
import { LONGEST_NAME } from "#shared/engine/protocol/limits.js";
import { LONGEST_REASON } from "#shared/engine/protocol/moderation.js";
import { Button, CheckField, Dialog, SelectField, TextField } from "#client/design/index.js";
import { client } from "#client/common/session/session.js";
import { dayAndTime } from "#client/common/page/time.js";
import { change, opened, useAdmin } from "./api.js";
import { DangerButton, RoomButton } from "./parts.js";

const HOURS = [
  [1, "An hour"],
  [24, "A day"],
  [168, "A week"],
  [720, "30 days"],
  [0, "For good"],
] as const;

function SanctionForm({ player, path, reason }: { player: PlayerFile; path: string; reason: string }): JSX.Element {
  const [hours, setHours] = useState<number>(24);
  const [keepAddressOut, setKeepAddressOut] = useState(false);
  const terms = (): object => ({
    reason,
    until: hours === 0 ? null : Math.round(client.serverNow() + hours * 3_600_000),
  });
  const why = reason.trim() ? null : "Give a reason first. The player is shown it.";
  return (
    <>
      <SelectField<number> label="How long" value={hours} choices={HOURS} onChange={setHours} />
      <CheckField
        label="With a ban, keep new guests from their address out"
        value={keepAddressOut}
        onChange={setKeepAddressOut}
      />
      <div class="row">
        <Button why={why} onClick={() => change("POST", `${path}/mute`, terms())}>
          Mute
        </Button>
        <Button kind="danger" why={why} onClick={() => change("POST", `${path}/ban`, { ...terms(), keepAddressOut })}>
          Ban
        </Button>
      </div>
      {(["ban", "mute"] as const).map((kind) => {
        const sanction = player[kind];
        if (!sanction) return null;
        return (
          <div key={kind} class="row spread">
            <p class="bad">
              {kind === "ban" ? "Banned" : "Muted"}{" "}
              {sanction.until === null ? "for good" : `until ${dayAndTime(sanction.until)}`}:{" "}
              <bdi>{sanction.reason}</bdi>
            </p>
            <Button onClick={() => change("DELETE", `${path}/${kind}`)}>End the {kind}</Button>
          </div>
        );
      })}
    </>
  );
}

function HostControls({ player, path }: { player: PlayerFile; path: string }): JSX.Element {
  const [code, setCode] = useState<string>();
  const reset = async (): Promise<void> =>
    setCode((await change<{ recoveryCode: string }>("POST", `${path}/reset-password`))?.recoveryCode);
  return (
    <div class="row">
      <Button onClick={() => change(player.isModerator ? "DELETE" : "PUT", `/moderators/${player.playerId}`)}>
        {player.isModerator ? "Dismiss as moderator" : "Make a moderator"}
      </Button>
      {player.username !== null && (
        <DangerButton question="End their password, and sign them out everywhere?" onClick={reset}>
          Reset the password
        </DangerButton>
      )}
      <DangerButton
        question="Erase this player? It cannot be undone."
        onClick={async () => (await change("DELETE", path)) && (opened.value = null)}
      >
        Erase
      </DangerButton>
      {code && (
        <p role="status">
          Give them this recovery code, which is shown only now: <b>{code}</b>
        </p>
      )}
    </div>
  );
}

export function PlayerDialog({ playerId, isHost }: { playerId: string; isHost: boolean }): JSX.Element {
  // What was asked for may be a username.
  const { value: player, error } = useAdmin<PlayerFile>(`/players/${encodeURIComponent(playerId)}`);
  const path = `/players/${encodeURIComponent(player?.playerId ?? playerId)}`;
  const [name, setName] = useState("");
  const [reason, setReason] = useState("");
  const why = { reason: reason.trim() || undefined };
  return (
    <Dialog title={player?.name ?? "Player"} onClose={() => (opened.value = null)}>
      {error && <p class="bad">{error.message}</p>}
      {player && (
        <>
          <p class="muted small">
            {player.username === null ? "A guest" : `Registered as ${player.username}`} · {player.playerId}
          </p>
          <TextField label="Reason" value={reason} maxLength={LONGEST_REASON} onChange={setReason} />
          <SanctionForm {...{ player, path, reason }} />
          <TextField label="New name" value={name} maxLength={LONGEST_NAME} onChange={setName} />
          <div class="row">
            <Button onClick={() => change("POST", `${path}/rename`, { name, ...why })}>Rename</Button>
            <DangerButton
              question="Give back what they won from others, and leave them unrated?"
              onClick={() => change("POST", `${path}/take-back-ratings`, why)}
            >
              Take back ratings
            </DangerButton>
          </div>
          {isHost && <HostControls {...{ player, path }} />}
          <div class="row">
            {player.roomIds.map((roomId, index) => (
              <RoomButton key={roomId} roomId={roomId}>
                Room {index + 1}
              </RoomButton>
            ))}
          </div>
        </>
      )}
    </Dialog>
  );
}
