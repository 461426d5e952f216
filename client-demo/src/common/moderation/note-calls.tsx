import { signal } from "@preact/signals";
import type { ModeratorNote } from "#sdk/index.js";
import { Button, icon } from "#client/design/index.js";
import type { Call } from "#client/common/calls/calls.js";
import { announced, client } from "#client/common/session/session.js";
import { dayAndTime } from "#client/common/page/time.js";

const notes = signal<ModeratorNote[]>([]);

client.on("welcome", () => (notes.value = []));
client.on("notesChanged", (change) => (notes.value = change.notes));

/** What moderators have done to this player, until they have seen it on any device. */
export function noteCalls(): Call[] {
  return notes.value.map(({ noteId, at, text, reason, until }) => ({
    key: noteId,
    label: "From a moderator",
    icon: icon("ringing-bell"),
    text: (
      <>
        {text}{" "}
        {reason && (
          <>
            The reason: <bdi>{reason}</bdi>
          </>
        )}
      </>
    ),
    detail: until ? `From ${dayAndTime(at)} until ${dayAndTime(until)}` : dayAndTime(at),
    actions: <Button onClick={() => announced(client.moderation.dismissNote(noteId))}>Dismiss</Button>,
    sound: "chat",
  }));
}
