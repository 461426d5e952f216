import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { inPlayersWords } from "#shared/engine/protocol/player-words.js";
import { Button, notify } from "#client/design/index.js";
import type { OptionsForm } from "#client/common/lobby/options-form.js";
import { announced, client, me } from "#client/common/session/session.js";
import { NameField } from "./name-field.js";

/** As part of a lobby's form, a name that is only typed is sent by Ready. */
export function RenameForm({ partOf }: { partOf?: OptionsForm }): JSX.Element {
  const [typed, setTyped] = useState<string | null>(null);
  const name = typed ?? me.value?.name ?? "";
  async function rename(): Promise<string | null> {
    const answer = await announced(client.rename(name));
    if (!answer.ok) return inPlayersWords(answer.error);
    // The `renamed` event says whether it is marked.
    if (me.value?.name !== answer.name) me.value = { playerId: client.playerId, name: answer.name };
    setTyped(null);
    notify(`You are now ${answer.name}.`);
    return null;
  }
  function submit(event: Event): void {
    event.preventDefault();
    void rename();
  }
  useLayoutEffect(() => {
    if (typed !== null && typed !== me.value?.name) partOf?.others.add(rename);
    return () => void partOf?.others.delete(rename);
  });
  return (
    <form class="link-field" onSubmit={submit}>
      <NameField name={name} onInput={setTyped} />
      <Button submit icon="quill-ink">
        Rename
      </Button>
    </form>
  );
}
