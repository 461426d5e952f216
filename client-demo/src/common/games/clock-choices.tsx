import type { JSX } from "preact";
import { counted } from "#shared/engine/core/text.js";
import { SelectField } from "#client/design/index.js";
import { DAY, HOUR } from "#client/common/page/time.js";
import { infoOf } from "./registry.js";

/** The options that give a room its clock. With none of them, it has its game's. */
export type Clock = Partial<Record<"turnSeconds" | "bankSeconds" | "incrementSeconds", number>>;

const TURNS = [15, 30, 45, 60, 90, 120, 300, 4 * HOUR, 12 * HOUR, DAY, 2 * DAY, 3 * DAY, 7 * DAY];
const BANKS = [1, 2, 3, 5, 10, 15, 30, 60, 90, 180].map((minutes) => minutes * 60);
const INCREMENTS = [0, 1, 2, 3, 5, 10, 15, 30, 60];
const USUAL_BANK = { bankSeconds: 600, incrementSeconds: 5 };
const [STANDARD, CHESS_CLOCK] = [-1, -2];
const UNITS = { day: DAY, hour: HOUR, minute: 60 };

function duration(seconds: number): string {
  const [unit, size] = Object.entries(UNITS).find(([, size]) => seconds > 0 && seconds % size === 0) ?? ["second", 1];
  return counted(seconds / size, unit);
}

/** A game's own option may have the name of a chess clock's. */
function isGamesOwn(game: string, name: string): boolean {
  return name in ((infoOf(game)?.options.properties ?? {}) as object);
}

/** Such as "1 minute a turn", "5 minutes each, plus 3 seconds a move" or "No clock". */
export function clockInWords(game: string, options: Clock): string {
  const { turnSeconds, bankSeconds, incrementSeconds } = options;
  if (infoOf(game)?.keepsOwnTime) return "The game's own timing";
  if (!bankSeconds || isGamesOwn(game, "bankSeconds"))
    return turnSeconds ? `${duration(turnSeconds)} a turn` : "No clock";
  const isAddedTo = incrementSeconds && !isGamesOwn(game, "incrementSeconds");
  return `${duration(bankSeconds)} each${isAddedTo ? `, plus ${duration(incrementSeconds)} a move` : ""}`;
}

function durations(usual: number[], chosen: number): [number, string][] {
  return [...new Set([...usual, chosen])].sort((one, other) => one - other).map((time) => [time, duration(time)]);
}

interface ClockProps {
  game: string;
  /** Where it starts as `{}`, `isOptional` offers the way back to that. */
  clock: Clock;
  isOptional?: boolean;
  disabled?: boolean;
  onChange(clock: Clock): void;
}

/** The choice of a clock, for a `.fields` grid. */
export function ClockFields({ game, clock, isOptional, disabled, onChange }: ClockProps): JSX.Element | null {
  const info = infoOf(game);
  if (info?.keepsOwnTime) return null;
  const { turnSeconds = STANDARD, bankSeconds = 0, incrementSeconds = 0 } = clock;
  const hasBank = bankSeconds > 0 && !isGamesOwn(game, "bankSeconds");
  const offersBank = !isGamesOwn(game, "bankSeconds") && !isGamesOwn(game, "incrementSeconds");

  const choices = durations([0, ...TURNS], Math.max(0, turnSeconds));
  choices.splice(0, 1, [0, "No clock"]);
  if (offersBank || hasBank) choices.splice(1, 0, [CHESS_CLOCK, "Chess clock"]);
  if (isOptional) choices.unshift([STANDARD, "Standard"]);
  function choose(choice: number): void {
    if (choice === STANDARD) onChange({});
    else if (choice === CHESS_CLOCK) onChange(info?.bank ?? USUAL_BANK);
    else
      onChange({
        turnSeconds: choice,
        ...(offersBank && hasBank && !isOptional && { bankSeconds: 0, incrementSeconds: 0 }),
      });
  }

  return (
    <>
      <SelectField<number>
        {...{ choices, disabled }}
        label="Time for a turn"
        value={hasBank ? CHESS_CLOCK : turnSeconds}
        onChange={choose}
      />
      {hasBank && offersBank && (
        <>
          <SelectField<number>
            label="Time for each player"
            choices={durations(BANKS, bankSeconds)}
            value={bankSeconds}
            disabled={disabled}
            onChange={(time) => onChange({ bankSeconds: time, incrementSeconds })}
          />
          <SelectField<number>
            label="Added for a move"
            choices={durations(INCREMENTS, incrementSeconds)}
            value={incrementSeconds}
            disabled={disabled}
            onChange={(time) => onChange({ bankSeconds, incrementSeconds: time })}
          />
        </>
      )}
    </>
  );
}
