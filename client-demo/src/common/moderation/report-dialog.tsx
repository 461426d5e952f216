import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Room } from "#sdk/index.js";
import { LONGEST_REASON, type NamedPlayer } from "#shared/engine/protocol/moderation.js";
import { Button, Dialog, SelectField, TextField, notify } from "#client/design/index.js";
import { mutedPlayers } from "#client/design/preferences.js";
import { announced, client } from "#client/common/session/session.js";

export interface Subjects {
  people: readonly NamedPlayer[];
  /** Whose chat is the evidence. */
  room?: Room;
}

export function ReportDialog({ people, room, onClose }: Subjects & { onClose(): void }): JSX.Element {
  const [playerId, setPlayerId] = useState(people.at(-1)?.playerId);
  const [messageId, setMessageId] = useState("");
  const [reason, setReason] = useState("");
  const [blocked, setBlocked] = useState<NamedPlayer[]>([]);
  const said = (room?.messages ?? []).filter((message) => message.playerId === playerId).reverse();

  async function listBlocked(): Promise<void> {
    const answer = await announced(client.moderation.listBlocked());
    if (answer.ok) setBlocked(answer.players);
  }
  useEffect(() => void listBlocked(), []);

  async function setBlock(otherId: string, isBlocked: boolean): Promise<void> {
    if (!(await announced(client.moderation[isBlocked ? "block" : "unblock"](otherId))).ok) return;
    // This hides what they have said already.
    mutedPlayers.value = [...mutedPlayers.value.filter((id) => id !== otherId), ...(isBlocked ? [otherId] : [])];
    await listBlocked();
  }

  async function report(event: Event): Promise<void> {
    event.preventDefault();
    const evidence = { roomId: room?.id, messageId: messageId || undefined };
    if (!playerId || !(await announced(client.moderation.report(playerId, reason, evidence))).ok) return;
    onClose();
    notify("Your report has gone to the moderators.");
  }

  return (
    <Dialog title="Block or report" onClose={onClose}>
      {playerId !== undefined && (
        <form class="stack" onSubmit={report}>
          <SelectField
            label="Player"
            value={playerId}
            choices={people.map((one) => [one.playerId, one.name] as const)}
            onChange={(chosen) => {
              setPlayerId(chosen);
              setMessageId("");
            }}
          />
          {said.length > 0 && (
            <SelectField
              label="Which message"
              value={messageId}
              choices={[["", "Their latest"], ...said.map(({ id, text }) => [id, text.slice(0, 30)] as const)]}
              onChange={(chosen) => setMessageId(String(chosen))}
            />
          )}
          <TextField label="What happened" value={reason} maxLength={LONGEST_REASON} onChange={setReason} />
          <div class="row">
            <Button submit kind="primary" why={reason.trim() ? null : "Say what happened first."}>
              Report
            </Button>
            <Button onClick={() => setBlock(playerId, true)}>Block</Button>
          </div>
        </form>
      )}
      <p class="muted small">
        You get no chat, challenge, quick match or rematch from someone you block. They are not told.
      </p>
      {blocked.map(({ playerId: otherId, name }) => (
        <Button key={otherId} kind="quiet" onClick={() => setBlock(otherId, false)}>
          Unblock <bdi>{name}</bdi>
        </Button>
      ))}
    </Dialog>
  );
}
