import { lookUp } from "#shared/engine/core/text.js";
import { duelView } from "./duel.js";
import { headline } from "./headline.js";
import { mansionView } from "./mansion.js";
import { skirmishView } from "./skirmish.js";
import type { View } from "./view.js";
import type { RoomState } from "#shared/engine/protocol/state.js";

const VIEWS: Record<string, View> = { duel: duelView, mansion: mansionView, skirmish: skirmishView };

/** A game that has no view here can still be followed by its status and its narration. */
const STATUS_ONLY: View<{ status?: string }> = { draw: (board, state) => [...headline(state), [board.status ?? ""]] };

export function viewOf({ game, basedOn }: RoomState): View {
  return lookUp(VIEWS, basedOn ?? game) ?? STATUS_ONLY;
}
