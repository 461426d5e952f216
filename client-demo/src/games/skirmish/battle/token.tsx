import type { JSX } from "preact";
import { AURAS } from "#shared/games/skirmish/army/traits.js";
import { auraOn } from "#shared/games/skirmish/auras.js";
import type { FieldUnit } from "#shared/games/skirmish/board.js";
import type { SkirmishEvent } from "#shared/games/skirmish/events.js";
import { Icon, icon } from "#client/design/index.js";
import { useTravel } from "#client/common/room/travel.js";
import { onScreen } from "./on-screen.js";
import type { Command } from "./use-command.js";

export type Happening = SkirmishEvent & { key: string };

interface TokenProps {
  unit: FieldUnit;
  command: Command;
  flipped: boolean;
  /** Whether its moves are drawn before the server has answered. */
  isMine: boolean;
  recent: Happening[];
}

/** What floats up from a unit when an event touches it. */
function caption(event: Happening, unitId: string): { text: string; tone: string } | null {
  if ("targetId" in event && event.targetId === unitId) {
    return event.damage > 0 ? { text: `−${event.damage}`, tone: "bad" } : { text: "0", tone: "muted" };
  }
  if (event.type === "healed" && event.unitId === unitId) return { text: `+${event.amount}`, tone: "good" };
  return null;
}

/** A unit's piece. The cell beneath it takes the presses and has the words, so this is only for the eye. */
export function Token({ unit, command, flipped, isMine, recent }: TokenProps): JSX.Element | null {
  const { field, ready, chosen, orders } = command;
  const captions = recent.flatMap((event) => {
    const said = caption(event, unit.id);
    return said ? [{ ...said, key: event.key }] : [];
  });
  const moves = recent.flatMap((event) => (event.type === "moved" && event.unitId === unit.id ? event : []));
  const piece = useTravel<HTMLDivElement>(
    moves.map(({ key, from, to }) => ({ key, from: onScreen(from, flipped), to: onScreen(to, flipped) })),
    isMine ? onScreen(unit, flipped) : undefined,
  );
  if (unit.health === 0 && captions.length === 0) return null;

  const place = onScreen(unit, flipped);
  const aim = orders.find((order) => order.aim?.targetId === unit.id)?.aim;
  const deed = recent.findLast((event) => event.type !== "healed" && "unitId" in event && event.unitId === unit.id);
  const victim = deed && "targetId" in deed ? field.units.find(({ id }) => id === deed.targetId) : undefined;
  const magic = recent.findLast((event) => event.type === "spellCast" && event.targetId === unit.id) ?? deed;
  const spell = magic && "spellId" in magic ? field.tome.find(({ id }) => id === magic.spellId) : undefined;
  const towards = (line: "row" | "col"): string =>
    `${30 * Math.sign(onScreen(victim ?? unit, flipped)[line] - place[line])}%`;
  const looks = [
    `skirmish-token side-${unit.side}`,
    unit.health === 0 ? "fallen" : !unit.ready && "spent",
    ready.includes(unit) && "ready",
    unit === chosen && "chosen",
    aim && "target",
  ];
  return (
    <div ref={piece} class={looks.filter(Boolean).join(" ")} style={{ translate: `${place.col}00% ${place.row}00%` }}>
      <span
        key={victim ? deed?.key : "still"}
        class={`piece ${victim ? "lunge" : ""}`}
        style={{ "--across": towards("col"), "--down": towards("row") }}
      >
        <Icon name={unit.health === 0 ? icon("tombstone") : unit.icon} />
      </span>
      {unit.health > 0 && <b class={`health ${unit.health < unit.maxHealth ? "wounded" : ""}`}>{unit.health}</b>}
      {unit.health > 0 && AURAS.some((aura) => auraOn(field, unit, aura) > 0) && (
        <Icon name="round-star" class="blessed" />
      )}
      {aim && <b class="odds">{aim.damage.toFixed(1)}</b>}
      {spell && <Icon key={magic?.key} name={spell.icon} class="spell" />}
      {captions.map(({ key, text, tone }) => (
        <span key={key} class={`caption ${tone}`}>
          <span class="flash" />
          <span class="floater">{text}</span>
        </span>
      ))}
    </div>
  );
}
