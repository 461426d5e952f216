import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { GameInfo } from "#sdk/index.js";
import { capitalised } from "#shared/engine/core/text.js";
import { Button, Panel, notify } from "#client/design/index.js";
import type { GameScreens, LoadoutProps } from "#client/common/games/game-ui.js";
import { announced, client } from "#client/common/session/session.js";
import { FieldControl } from "./field-control.js";
import { type Field, type Schema, fieldsOf, firstText, textOf, valueOf } from "./fields.js";

type Loadout = Record<string, unknown> & { name?: string };
type Kind = { game: string; name: string; plural: string; fields: Field[] };

/** A loadout is saved under a name, whether or not its schema has that field. */
const NAME: Schema = { type: "string", description: "Give it one to save it." };

/** The player's saved loadouts, and the way to send an event that answers with them. */
function useShelf({ game, plural }: Kind): [Loadout[], (event: string, payload?: object) => Promise<boolean>] {
  const [saved, setSaved] = useState<Loadout[]>([]);
  const list = `list${capitalised(plural)}`;
  async function send(event: string, payload?: object): Promise<boolean> {
    const answer = await announced(client.send<Record<string, unknown>>(event, { ...payload, game }));
    // Another tab may have saved one of that name.
    const latest = answer.ok || event === list ? answer : await client.send<Record<string, unknown>>(list, { game });
    if (latest.ok) setSaved(latest[plural] as Loadout[]);
    return answer.ok;
  }
  useEffect(() => void send(list), []);
  return [saved, send];
}

function LoadoutPanel({ kind, disabled, choose, ...props }: LoadoutProps & { kind: Kind }): JSX.Element {
  const { name: word, fields } = kind;
  const loadout = (props.loadout ?? {}) as Loadout;
  const [saved, send] = useShelf(kind);
  /** As they were typed, which a value does not always give back. */
  const [texts, setTexts] = useState(new Map<string, string>());
  const chosenText = (field: Field): string =>
    field.name in loadout ? textOf(field, loadout[field.name]) : firstText(field);
  const textIn = (field: Field): string => (disabled ? undefined : texts.get(field.name)) ?? chosenText(field);

  /** What cannot be read goes as it is, so that Ready is refused for it and nothing else is brought in its place. */
  function type(changed: Field, text: string): void {
    setTexts(new Map(texts).set(changed.name, text));
    const values = fields.map((field) => {
      const shown = field === changed ? text : textIn(field);
      const { value, error } = valueOf(field, shown);
      return [field.name, error ? shown : value];
    });
    choose(Object.fromEntries(values.filter(([, value]) => value !== undefined)));
  }
  function load(one: Loadout): void {
    setTexts(new Map());
    choose(one);
  }
  const name = loadout.name?.trim();
  const replace = saved.some((one) => one.name === name);
  async function save(): Promise<void> {
    if (await send(`save${capitalised(word)}`, { [word]: loadout, replace })) notify(`${name} is saved.`);
  }

  const why = disabled ? `You are ready. Press “Not yet” to change your ${word}.` : null;
  return (
    <Panel title={`Your ${word}`} icon="swords-emblem">
      <p class="muted small">The others see it only if the game shows it.</p>
      {saved.length > 0 && (
        <ul class="row" aria-label={`Your saved ${kind.plural}`}>
          {saved.map((one) => (
            <li key={one.name}>
              <Button why={why} label={`Load ${one.name}`} pressed={one.name === name} onClick={() => load(one)}>
                <bdi>{one.name}</bdi>
              </Button>
            </li>
          ))}
        </ul>
      )}
      {fields.map((field) => (
        <FieldControl
          key={field.name}
          {...{ field, disabled }}
          text={textIn(field)}
          error={props.loadout === undefined ? undefined : valueOf(field, textIn(field)).error}
          onInput={(text) => type(field, text)}
        />
      ))}
      <div class="row">
        <Button why={name ? null : "Give it a name first."} onClick={save}>
          {replace ? "Save over the old one" : "Save"}
        </Button>
        {replace && (
          <Button kind="danger" onClick={() => send(`delete${capitalised(word)}`, { name })}>
            Delete the saved one
          </Button>
        )}
      </div>
    </Panel>
  );
}

/** The lobby's form for what a player brings to an outside game, made from its schema. */
export function loadoutScreens({ id, loadout: rules }: GameInfo): GameScreens["loadout"] {
  if (!rules?.schema) return undefined;
  const { name, plural } = rules;
  const schema = rules.schema as Schema;
  const fields = fieldsOf({ ...schema, properties: { name: NAME, ...schema.properties } });
  const kind = { game: id, name, plural, fields };
  const usual = schema.required?.length ? `You bring no ${name}.` : `You bring the standard ${name}.`;
  return {
    name,
    Panel: (props) => <LoadoutPanel {...props} kind={kind} />,
    describe: (loadout) => ({
      summary: loadout === undefined ? usual : `You bring ${(loadout as Loadout).name || `your own ${name}`}.`,
      doubt: null,
    }),
  };
}
