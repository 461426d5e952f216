import type { ComponentChildren, JSX } from "preact";
import { inPlayersWords } from "#shared/engine/protocol/player-words.js";
import { useState } from "preact/hooks";
import type { Answer } from "#sdk/index.js";
import { LONGEST_PASSWORD, SHORTEST_PASSWORD } from "#shared/engine/protocol/accounts.js";
import { LONGEST_NAME } from "#shared/engine/protocol/limits.js";
import { Button, FormError } from "#client/design/index.js";

export type Filled = Record<"username" | "password" | "newPassword" | "recoveryCode", string>;

interface FormProps {
  verb: string;
  isDangerous?: boolean;
  onSubmit(filled: Filled): Promise<Answer>;
  children?: ComponentChildren;
}

/** Is sent once at a time. A refusal shows by the button, and what was typed stays. */
export function Form({ verb, isDangerous, onSubmit, children }: FormProps): JSX.Element {
  const [isBusy, setBusy] = useState(false);
  const [error, setError] = useState("");
  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    if (isBusy) return;
    setBusy(true);
    setError("");
    const answer = await onSubmit(Object.fromEntries(new FormData(event.currentTarget as HTMLFormElement)) as Filled);
    setBusy(false);
    if (!answer.ok) setError(inPlayersWords(answer.error));
  }
  return (
    <form class="stack account-form" onSubmit={submit}>
      {children}
      <FormError message={error} />
      <div class="row">
        <Button submit kind={isDangerous ? "danger" : "primary"} why={isBusy ? "One moment…" : null}>
          {verb}
        </Button>
      </div>
    </form>
  );
}

const INPUTS = {
  username: { autocomplete: "username", autocapitalize: "none", spellcheck: false, maxLength: LONGEST_NAME },
  password: { type: "password", autocomplete: "current-password", maxLength: LONGEST_PASSWORD },
  newPassword: {
    type: "password",
    autocomplete: "new-password",
    minLength: SHORTEST_PASSWORD,
    maxLength: LONGEST_PASSWORD,
  },
  recoveryCode: { autocomplete: "off", autocapitalize: "characters", spellcheck: false, maxLength: 64 },
} as const;

export function Field({ name, label, initial }: { name: keyof Filled; label: string; initial?: string }): JSX.Element {
  return (
    <label class="field">
      <span>
        {label}
        {name === "newPassword" && ` (${SHORTEST_PASSWORD} characters or more)`}
      </span>
      <input name={name} required defaultValue={initial} {...INPUTS[name]} />
    </label>
  );
}
