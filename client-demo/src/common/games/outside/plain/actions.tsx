import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Action, GameInfo, Room } from "#sdk/index.js";
import { Button, Panel } from "#client/design/index.js";
import type { MatchProps } from "#client/common/games/game-ui.js";
import { SchemaForm } from "#client/common/games/outside/form/schema-form.js";
import { labelOf } from "#client/common/games/outside/words.js";
import { useLegalActions } from "./legal-actions.js";
import { type Names, inWords } from "./value.js";

const MOST_BUTTONS = 30;

type Sending = Pick<MatchProps, "blocked" | "act">;

function labelFor({ event, payload }: Action, names: Names): string {
  const fields = Object.entries(payload);
  const details = fields.map(([name, value]) => `${fields.length > 1 ? `${name} ` : ""}${inWords(value, names)}`);
  return `${labelOf(event)} ${details.join(", ")}`.trim();
}

/** A button for each move. Where there are many, a search finds the rest. */
function ActionList({ actions, names, blocked, act }: Sending & { actions: Action[]; names: Names }): JSX.Element {
  const [search, setSearch] = useState("");
  const labelled = useMemo(() => actions.map((action) => ({ action, label: labelFor(action, names) })), [actions]);
  const isLong = actions.length > MOST_BUTTONS;
  const sought = isLong ? search.trim().toLowerCase() : "";
  const found = labelled.filter(({ label }) => label.toLowerCase().includes(sought));
  // The shortest labels are the closest matches, so typing a whole label always finds it.
  if (sought) found.sort((one, other) => one.label.length - other.label.length);
  const shown = new Map(found.slice(0, MOST_BUTTONS).map((entry) => [JSON.stringify(entry.action), entry]));
  return (
    <>
      {isLong && (
        <label class="field">
          <span>Find a move</span>
          <input type="search" value={search} onInput={(event) => setSearch(event.currentTarget.value)} />
        </label>
      )}
      <div class="row plain-moves">
        {Array.from(shown, ([key, { action, label }]) => (
          <Button key={key} why={blocked} onClick={() => act(action.event, action.payload)}>
            {label}
          </Button>
        ))}
      </div>
      {isLong && (
        <p class="muted small">
          Showing {shown.size} of {actions.length} moves.
        </p>
      )}
    </>
  );
}

function Forms({
  room,
  info,
  events,
  why,
}: {
  room: Room;
  info: GameInfo;
  events: readonly string[];
  why: string | null;
}): JSX.Element {
  return (
    <div class="row">
      {events.map((event) => (
        <SchemaForm
          key={event}
          schema={info.actions[event] ?? {}}
          title={labelOf(event)}
          why={why}
          send={(payload) => room.act({ event, payload })}
        />
      ))}
    </div>
  );
}

/** What a seated player can do: the game's legal actions if it lists them, and otherwise a form for each action. */
export function Actions(props: Sending & { room: Room; info: GameInfo; names: Names }): JSX.Element {
  const { room, info, names, blocked, act } = props;
  const actions = useLegalActions(room);
  const inTurn = Object.keys(info.actions).filter((event) => !info.anytime.includes(event));
  return (
    <>
      {info.anytime.length > 0 && (
        <Panel title="At any time" icon="hourglass">
          <Forms {...{ room, info }} events={info.anytime} why={room.state.paused ? blocked : null} />
        </Panel>
      )}
      {inTurn.length > 0 && (
        <Panel title={room.isMyTurn ? "Your move" : "Not your turn"} icon="pointing" class="plain-actions">
          {actions === null && (
            <p class="muted">{room.isMyTurn ? "Looking for your moves…" : "Your moves will show here."}</p>
          )}
          {!!actions?.length && <ActionList {...{ actions, names, blocked, act }} />}
          {actions?.length === 0 && <Forms {...{ room, info }} events={inTurn} why={blocked} />}
        </Panel>
      )}
    </>
  );
}
