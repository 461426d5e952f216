import "./outside.css";
import type { GameInfo } from "#sdk/index.js";
import type { GameScreens } from "#client/common/games/game-ui.js";
import { loadoutScreens } from "./form/loadout-panel.js";
import { OptionFields } from "./form/option-fields.js";
import { SchemaForm } from "./form/schema-form.js";
import { OwnScreen } from "./own-screen.js";
import { PlainScreen } from "./plain/plain-screen.js";
import { serverAdviser } from "./hints.js";

const QUICK_STEP_MS = 100;
/** A replay with more steps than this is taken to be of a real-time game. */
const MOST_SLOW_STEPS = 300;

/** The screens of a game that the host has added. */
export function outsideScreens(info: GameInfo): GameScreens {
  const { screen } = info;
  return {
    Match: (props) =>
      screen === null ? (
        <PlainScreen {...props} info={info} />
      ) : (
        <OwnScreen {...props} path={screen} fallback={<PlainScreen {...props} info={info} />} />
      ),
    OptionFields: (props) => <OptionFields {...props} schema={info.options} secrets={info.secretOptions} />,
    loadout: loadoutScreens(info),
    NewRoomForm: ({ create }) => <SchemaForm schema={info.options} title="Make the room" send={create} />,
    Rules: () => <p>{info.description ?? "This game does not describe its rules. Ask whoever invited you."}</p>,
    isOut: (_board, seatId, past) => past.some((event) => event.type === "withdrew" && event.seatId === seatId),
    soundFor: () => null,
    hardBot: info.hasHints ? { isOnServer: true, start: () => serverAdviser } : undefined,
    stepMs: (state, next, steps) => (steps > MOST_SLOW_STEPS || state.turn === next.turn ? QUICK_STEP_MS : null),
  };
}
