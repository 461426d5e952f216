import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { SkirmishBoard } from "#shared/games/skirmish/board.js";
import { Icon } from "#client/design/index.js";
import type { Happening } from "./token.js";

type Attack = Extract<Happening, { type: "attacked" }>;

/** For how many activations a roll stays in view. A bot answers at once, so the last one alone would not do. */
const LINGERS = 3;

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
export function DiceTray(props: { board: SkirmishBoard; recent: Happening[]; turn?: number }): JSX.Element {
  const { board, recent } = props;
  const kept = useRef({ turn: 0, rolls: [] as (Attack & { turn: number })[] }).current;
  const turn = (kept.turn = props.turn ?? kept.turn);
  for (const event of recent) {
    if (event.type === "attacked" && kept.rolls.every(({ key }) => key !== event.key))
      kept.rolls.push({ ...event, turn });
  }
  kept.rolls = kept.rolls.filter(
    (roll) => (roll.turn <= turn && turn < roll.turn + LINGERS) || recent.some(({ key }) => key === roll.key),
  );
  return (
    <>
      {kept.rolls.slice(-2).map(({ key, unitId, targetId, rolls, hitOn, saves, saveOn, damage }) => (
        <div key={key} class={`skirmish-roll side-${board.units[unitId]?.side}`}>
          <p class="small">
            <b>{board.units[unitId]?.label}</b> <Icon name="crossed-swords" label="attacks" />{" "}
            {board.units[targetId]?.label}: <b>{damage} damage</b>
          </p>
          <Dice name="Hits" faces={rolls} upTo={hitOn} />
          {saves.length > 0 && <Dice name="Saves" faces={saves} upTo={saveOn} />}
        </div>
      ))}
    </>
  );
}
