import { useEffect } from "preact/hooks";
import type { Answer } from "#shared/engine/protocol/messages.js";
import { notify } from "#client/design/index.js";
import { announced, client } from "#client/common/session/session.js";
import type { ArmyList } from "#shared/games/skirmish/army/list.js";
import { type Shop, useShop } from "./shop.js";

async function keep({ saved }: Shop, pending: Promise<Answer<{ armies: ArmyList[] }>>, done?: string): Promise<void> {
  const answer = await announced(pending);
  if (!answer.ok) return;
  saved.value = answer.armies;
  if (done) notify(done);
}

/** The player's armies on the server, or null until they arrive. */
export function useSavedArmies(): ArmyList[] | null {
  const shop = useShop();
  useEffect(() => void keep(shop, client.listArmies({ game: shop.game })), [shop]);
  return shop.saved.value;
}

export function saveArmy(shop: Shop, army: ArmyList): Promise<void> {
  return keep(shop, client.saveArmy(army, { game: shop.game }), "Army saved.");
}

/** Replaces nothing. If the name is taken, the list is read again, as another tab may have added to it. */
export async function saveNewArmy(shop: Shop, army: ArmyList): Promise<"taken" | "answered"> {
  const { game } = shop;
  const answer = await client.saveArmy(army, { replace: false, game });
  const isTaken = !answer.ok && answer.error.code === "NAME_TAKEN";
  await (isTaken ? keep(shop, client.listArmies({ game })) : keep(shop, Promise.resolve(answer), "Army saved."));
  return isTaken ? "taken" : "answered";
}

export function deleteArmy(shop: Shop, name: string): Promise<void> {
  const done = `${name} is no longer saved. It stays open here, in case you want it back.`;
  return keep(shop, client.deleteArmy(name, { game: shop.game }), done);
}
