import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { findUnit } from "#shared/games/skirmish/army/catalogue.js";
import type { Side } from "#shared/games/skirmish/army/side.js";
import type { Answer } from "#shared/engine/protocol/messages.js";
import { notify } from "#client/design/index.js";
import { announced, client } from "#client/common/session/session.js";
import type { ArmyList } from "#shared/games/skirmish/army/list.js";

const saved = signal<ArmyList[] | null>(null);

async function keep(pending: Promise<Answer<{ armies: ArmyList[] }>>, done?: string): Promise<void> {
  const answer = await announced(pending);
  if (!answer.ok) return;
  saved.value = answer.armies;
  if (done) notify(done);
}

/** The player's armies on the server, or null until they arrive. */
export function useSavedArmies(): ArmyList[] | null {
  useEffect(() => void keep(client.listArmies()), []);
  return saved.value;
}

export function saveArmy(army: ArmyList): Promise<void> {
  return keep(client.saveArmy(army), "Army saved.");
}

/** Replaces nothing. If the name is taken, the list is read again, as another tab may have added to it. */
export async function saveNewArmy(army: ArmyList): Promise<"taken" | "answered"> {
  const answer = await client.saveArmy(army, { replace: false });
  const isTaken = !answer.ok && answer.error.code === "NAME_TAKEN";
  await (isTaken ? keep(client.listArmies()) : keep(Promise.resolve(answer), "Army saved."));
  return isTaken ? "taken" : "answered";
}

export function deleteArmy(name: string): Promise<void> {
  return keep(client.deleteArmy(name), `${name} is no longer saved. It stays open here, in case you want it back.`);
}

/** Undefined if the catalogue knows none of its units. */
export function sideOfArmy({ units }: ArmyList): Side | undefined {
  return units.map(({ id }) => findUnit(id)?.side).find(Boolean);
}
