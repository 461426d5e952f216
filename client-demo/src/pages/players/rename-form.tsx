import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button, notify } from "#client/design/index.js";
import { announced, client, me } from "#client/common/session/session.js";
import { NameField } from "./name-field.js";

export function RenameForm(): JSX.Element {
  const [typed, setTyped] = useState<string | null>(null);
  const name = typed ?? me.value?.name ?? "";
  async function rename(event: Event): Promise<void> {
    event.preventDefault();
    const answer = await announced(client.rename(name));
    if (!answer.ok) return;
    // The `renamed` event says whether it is marked.
    if (me.value?.name !== answer.name) me.value = { playerId: client.playerId, name: answer.name };
    setTyped(null);
    notify(`You are now ${answer.name}.`);
  }
  return (
    <form class="link-field" onSubmit={rename}>
      <NameField name={name} onInput={setTyped} />
      <Button submit icon="quill-ink">
        Rename
      </Button>
    </form>
  );
}
