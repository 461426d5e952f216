import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button, FormError } from "#client/design/index.js";
import { navigate } from "#client/common/page/router.js";
import { fetchJson } from "#client/common/session/fetched.js";

/** The way into a room whose code someone has read out. */
export function CodeBox(): JSX.Element {
  const [typed, setTyped] = useState("");
  const [problem, setProblem] = useState<string | null>(null);
  async function enter(event: Event): Promise<void> {
    event.preventDefault();
    // A phone's keyboard adds spaces and full stops.
    const code = typed.replace(/[^\p{L}\p{N}]/gu, "");
    if (code === "") return setProblem("Type the letters that the host reads out.");
    const answer = await fetchJson<{ roomId: string }>(`/api/codes/${encodeURIComponent(code)}`);
    if (answer.ok) navigate(`/room/${answer.value.roomId}`);
    else setProblem(answer.error.message);
  }
  return (
    <form class="code-box" onSubmit={enter} onInput={() => setProblem(null)}>
      <div class="link-field">
        <input
          aria-label="Room code"
          placeholder="Room code"
          autocapitalize="characters"
          autocomplete="off"
          autocorrect="off"
          spellcheck={false}
          enterkeyhint="go"
          maxLength={30}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <Button submit>Go to the room</Button>
      </div>
      <FormError message={problem} />
    </form>
  );
}
