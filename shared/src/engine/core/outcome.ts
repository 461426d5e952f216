/** Why something was not done. Programs rely on `code`; `message` is fit to show to a player. */
export interface Refusal<Code extends string = string> {
  ok: false;
  code: Code;
  message: string;
}

/** What a method of the rules returns: a success with its details, or a refusal that changed nothing. */
export type Outcome<Details = object, Code extends string = string> = ({ ok: true } & Details) | Refusal<Code>;

export function refuse<Code extends string>(code: Code, message: string): Refusal<Code> {
  return { ok: false, code, message };
}
