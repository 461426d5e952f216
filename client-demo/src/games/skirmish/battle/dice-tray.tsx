import type { JSX } from "preact";
import type { SkirmishBoard } from "#shared/games/skirmish/board.js";
import type { SkirmishEvent } from "#shared/games/skirmish/events.js";
import { Icon } from "#client/design/index.js";

type Attack = Extract<SkirmishEvent, { type: "attacked" }>;

const ENDS_ACTIVATION = ["attacked", "spellCast", "learned", "passed"];
/** For how many activations a roll stays in view. A bot answers at once, so the last one alone would not do. */
const LINGERS = 3;

/** The last two attacks, if they were not long ago. */
export function latestRolls(past: SkirmishEvent[]): Attack[] {
  const deeds = past.filter(({ type }) => ENDS_ACTIVATION.includes(type)).slice(-LINGERS);
  return deeds.filter((deed) => deed.type === "attacked").slice(-2);
}

function Dice({ name, faces, upTo }: { name: string; faces: number[]; upTo: number }): JSX.Element {
  const successes = faces.filter((face) => face <= upTo).length;
  return (
    <div class="skirmish-dice" role="img" aria-label={`${name}: ${successes}, from rolls of ${faces.join(", ")}`}>
      <small>{name}</small>
      {faces.map((face, index) => (
        <b key={index} class={face <= upTo ? "success" : ""} style={{ animationDelay: `${index * 30}ms` }}>
          {face}
        </b>
      ))}
    </div>
  );
}

/** The latest rolls, die by die. */
export function DiceTray({ board, attacks }: { board: SkirmishBoard; attacks: Attack[] }): JSX.Element {
  return (
    <div class="skirmish-tray">
      {attacks.map(({ unitId, targetId, rolls, hitOn, saves, saveOn, damage }) => (
        <div key={`${unitId} ${rolls} ${saves}`} class={`skirmish-roll side-${board.units[unitId]?.side}`}>
          <p class="small">
            <b>{board.units[unitId]?.label}</b> <Icon name="crossed-swords" label="attacks" />{" "}
            {board.units[targetId]?.label}: <b>{damage} damage</b>
          </p>
          <Dice name="Hits" faces={rolls} upTo={hitOn} />
          {saves.length > 0 && <Dice name="Saves" faces={saves} upTo={saveOn} />}
        </div>
      ))}
    </div>
  );
}
