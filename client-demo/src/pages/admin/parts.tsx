import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { ChatMessage } from "#shared/engine/protocol/messages.js";
import type { NamedPlayer } from "#shared/engine/protocol/moderation.js";
import { Button, Panel } from "#client/design/index.js";
import { opened, useAdmin } from "./api.js";

export function PlayerButton({ playerId, name }: NamedPlayer): JSX.Element {
  return (
    <Button kind="bare" class="admin-name" onClick={() => (opened.value = { playerId })}>
      <bdi>{name}</bdi>
    </Button>
  );
}

export function RoomButton({ roomId, children }: { roomId: string; children: ComponentChildren }): JSX.Element {
  return <Button onClick={() => (opened.value = { roomId })}>{children}</Button>;
}

export function Messages({ messages }: { messages: ChatMessage[] }): JSX.Element {
  return (
    <ul class="admin-list small">
      {messages.map(({ id, playerId, name, text }) => (
        <li key={id}>
          <PlayerButton {...{ playerId, name }} />: <bdi>{text}</bdi>
        </li>
      ))}
    </ul>
  );
}

/** For what cannot be undone, and of which players are told. The browser asks why, which may be left empty. */
export function DangerWithReason(props: {
  question: string;
  onClick(body: { reason?: string }): unknown;
  children: string;
}): JSX.Element {
  function ask(): unknown {
    const reason = prompt(`${props.question} You can give the players a reason:`);
    return reason !== null && props.onClick({ reason: reason.trim() || undefined });
  }
  return (
    <Button kind="danger" onClick={ask}>
      {props.children}
    </Button>
  );
}

/** For what cannot be undone. The browser asks first. */
export function DangerButton({
  question,
  onClick,
  children,
}: {
  question: string;
  onClick(): unknown;
  children: string;
}): JSX.Element {
  return (
    <Button kind="danger" onClick={() => confirm(question) && onClick()}>
      {children}
    </Button>
  );
}

interface PagedListProps<Row> {
  title: string;
  path: string;
  /** The answer's field that holds the rows. */
  field: string;
  /** More of the query, such as `paused=any`. */
  filter?: string;
  /** Comes before the rows. */
  head?: ComponentChildren;
  children(row: Row): ComponentChildren;
}

export function PagedList<Row>({ title, path, field, filter = "", head, children }: PagedListProps<Row>): JSX.Element {
  // Null until a page has been turned. From then on both buttons stay, so that the focus does.
  const [cursor, setCursor] = useState<string | null>(null);
  const { value, error } = useAdmin<Record<string, unknown>>(`${path}?limit=10&cursor=${cursor ?? ""}&${filter}`);
  const rows = value?.[field] as Row[] | undefined;
  const next = value?.next as string | null | undefined;
  return (
    <Panel title={title}>
      {head}
      {error && <p class="bad">{error.message}</p>}
      {rows?.length === 0 && <p class="muted">None.</p>}
      <ul class="admin-list">
        {rows?.map((row) => (
          <li key={JSON.stringify(row)}>{children(row)}</li>
        ))}
      </ul>
      {(cursor !== null || next) && (
        <div class="row">
          <Button why={cursor ? null : "This is the first page."} onClick={() => setCursor("")}>
            Newest
          </Button>
          <Button why={next ? null : "This is the last page."} onClick={() => next && setCursor(next)}>
            Older
          </Button>
        </div>
      )}
    </Panel>
  );
}
