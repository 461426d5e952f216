import type { JSX } from "preact";

interface TextFieldProps {
  label: string;
  value: string;
  maxLength?: number;
  isSecret?: boolean;
  onChange(value: string): void;
}

export function TextField({ label, value, maxLength, isSecret, onChange }: TextFieldProps): JSX.Element {
  const onInput = (event: { currentTarget: HTMLInputElement }): void => onChange(event.currentTarget.value);
  const common = { value, maxLength, autocomplete: "off", onInput };
  return (
    <label class="field">
      <span>{label}</span>
      {isSecret ? <input type="password" {...common} /> : <input {...common} />}
    </label>
  );
}
