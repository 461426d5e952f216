import { type Signal, signal } from "@preact/signals";
import { type ComponentType, type JSX, createContext } from "preact";
import { useContext } from "preact/hooks";
import { CATALOGUE, type Catalogue } from "#shared/games/skirmish/army/catalogue.js";
import type { ArmyList } from "#shared/games/skirmish/army/list.js";
import type { Variant } from "#client/common/games/game-ui.js";

/** The game that armies are built for: the skirmish, or a host's own with more on sale. */
export interface Shop {
  game: string;
  catalogue: Catalogue;
  /** The player's armies for it on the server, or null until they arrive. */
  saved: Signal<ArmyList[] | null>;
}

export const USUAL_SHOP: Shop = { game: "skirmish", catalogue: CATALOGUE, saved: signal(null) };

const ShopContext = createContext(USUAL_SHOP);

export function shopOf(variant?: Variant): Shop {
  return variant ? { game: variant.id, catalogue: variant.catalogue as Catalogue, saved: signal(null) } : USUAL_SHOP;
}

export function inShop<Props extends object>(shop: Shop, Part: ComponentType<Props>): (props: Props) => JSX.Element {
  return (props) => (
    <ShopContext.Provider value={shop}>
      <Part {...props} />
    </ShopContext.Provider>
  );
}

export function useShop(): Shop {
  return useContext(ShopContext);
}
