import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { counted } from "#shared/engine/core/text.js";
import type { Overview } from "#shared/engine/protocol/admin.js";
import { type HallInfo, LONGEST_REASON } from "#shared/engine/protocol/moderation.js";
import { Button, CheckField, Panel, TextField } from "#client/design/index.js";
import { change } from "./api.js";
import { PlayerButton } from "./parts.js";

const MOST_SHOWN = 60;

function megabytes(bytes: number): string {
  return `${(bytes / 2 ** 20).toFixed(1)} MB`;
}

export function Online({ online, moderators }: Overview): JSX.Element {
  const [wanted, setWanted] = useState("");
  const text = wanted.trim();
  const found = online.filter(({ name }) => name.toLowerCase().includes(text.toLowerCase()));
  return (
    <Panel title="Online">
      <div class="stack">
        <TextField label="Find by name, or by id or profile link" value={wanted} onChange={setWanted} />
        <div class="row">
          {found.slice(0, MOST_SHOWN).map((player) => (
            <PlayerButton key={player.playerId} {...player} />
          ))}
          {found.length > MOST_SHOWN && <span class="muted">and {found.length - MOST_SHOWN} more</span>}
          {text && <PlayerButton playerId={text.replace(/^.*\/player\//, "")} name="Look up this username or id" />}
        </div>
        <div class="row">
          <span class="muted">Moderators:{moderators.length === 0 && " none"}</span>
          {moderators.map((player) => (
            <PlayerButton key={player.playerId} {...player} />
          ))}
        </div>
      </div>
    </Panel>
  );
}

export function Health({ store, processes }: Overview): JSX.Element {
  return (
    <Panel title="Health">
      <ul class="admin-list">
        <li>
          The store holds {counted(store.rooms, "room")}, and takes {megabytes(store.bytes)}
          {store.limit !== null && ` of ${megabytes(store.limit)}`}.<p class="muted small">{store.description}</p>
        </li>
        {processes.map(({ processId, isAnswering, connections, memoryBytes, uptimeSeconds }) => (
          <li key={processId}>
            Process {processId} <b class={isAnswering ? "good" : "bad"}>{isAnswering ? "is up" : "is not answering"}</b>
            : {counted(connections, "connection")}, {megabytes(memoryBytes)}, running for{" "}
            {counted(Math.floor(uptimeSeconds / 60), "minute")}
          </li>
        ))}
      </ul>
    </Panel>
  );
}

export function Maintenance({ hall }: { hall: HallInfo }): JSX.Element {
  const [notice, setNotice] = useState(hall.notice ?? "");
  const [isPaused, setPaused] = useState(hall.isPaused);
  return (
    <Panel title="Maintenance">
      <div class="stack">
        <TextField label="Notice for everyone" value={notice} maxLength={LONGEST_REASON} onChange={setNotice} />
        <CheckField label="Stop new matches" value={isPaused} onChange={setPaused} />
        <Button onClick={() => change("PUT", "/maintenance", { notice: notice.trim() || null, isPaused })}>
          Apply
        </Button>
      </div>
    </Panel>
  );
}
