import "./typed-option.css";
import { type JSX, createContext } from "preact";
import { useContext, useId, useLayoutEffect } from "preact/hooks";
import type { OptionsForm, TypedOption } from "./options-form.js";

/** The lobby gives it to a game's `OptionFields`. */
export const FormOfOptions = createContext<OptionsForm | null>(null);

interface Typing {
  text: string;
  problem: string | undefined;
  /** At each key. */
  type(text: string): void;
  /** Once the text is complete. Ready does it too. */
  commit(): void;
}

/** Makes a field part of the lobby's form: its text survives a reload, and Ready sends it or says what is wrong. */
export function useTypedOption(field: TypedOption, disabled: boolean): Typing {
  const form = useContext(FormOfOptions) as OptionsForm;
  const { name } = field;
  const saved = (field.isSecret && !disabled ? form.secret(name) : undefined) ?? field.saved;
  useLayoutEffect(() => {
    if (!disabled) form.fields.set(name, { ...field, saved });
    return () => void form.fields.delete(name);
  });
  const draft = disabled ? undefined : form.draft(name);
  return {
    text: draft ?? saved,
    problem: draft === undefined ? undefined : form.problems.value[name],
    type: (text) => form.type(name, text),
    commit: () => void form.commit(name),
  };
}

interface NumberProps {
  name: string;
  label: string;
  value: unknown;
  min: number;
  max: number;
  disabled: boolean;
}

/** An option that is a whole number. */
export function NumberOption({ name, label, value, min, max, disabled }: NumberProps): JSX.Element {
  function read(text: string): Record<string, number> | string {
    const number = text === "" ? NaN : Number(text);
    if (Number.isInteger(number) && number >= min && number <= max) return { [name]: number };
    return `Enter a whole number from ${min.toLocaleString("en")} to ${max.toLocaleString("en")}.`;
  }
  const { text, problem, type, commit } = useTypedOption({ name, label, saved: String(value), read }, disabled);
  const id = useId();
  return (
    <div class="number-option">
      <label class="field">
        <span>{label}</span>
        <input
          type="number"
          value={text}
          {...{ min, max, disabled }}
          aria-invalid={problem !== undefined}
          aria-describedby={problem && id}
          onInput={({ currentTarget }) => type(currentTarget.value)}
          onChange={commit}
        />
      </label>
      {problem && (
        <p id={id} class="bad small" role="alert">
          {problem}
        </p>
      )}
    </div>
  );
}
