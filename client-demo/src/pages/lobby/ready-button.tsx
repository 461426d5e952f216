import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Room } from "#sdk/index.js";
import { Button, Dialog, icon, notify } from "#client/design/index.js";
import type { GameScreens } from "#client/common/games/game-ui.js";
import type { OptionsForm } from "#client/common/lobby/options-form.js";
import { announced } from "#client/common/session/session.js";
import type { LoadoutChoice } from "./loadout-choice.js";
import { readyBy } from "./roles.js";

interface ReadyProps {
  room: Room;
  form: OptionsForm;
  screens: GameScreens;
  choice: LoadoutChoice;
}

function showWrongField(): void {
  const field = document.querySelector<HTMLElement>('.fields [aria-invalid="true"]');
  field?.closest("details")?.setAttribute("open", "");
  field?.focus();
}

/** A quick match with nothing to choose needs no press, but it does need someone who is looking. */
function useReadyOnSight({ room, screens, choice }: ReadyProps): void {
  useEffect(() => {
    function readyIfSeen(): void {
      if (document.hidden) return;
      document.removeEventListener("visibilitychange", readyIfSeen);
      const isAwaited = readyBy(room) !== null && room.state.seats[room.seatId ?? ""]?.ready === false;
      if (isAwaited && !screens.loadout) void choice.ready();
    }
    document.addEventListener("visibilitychange", readyIfSeen);
    readyIfSeen();
    return () => document.removeEventListener("visibilitychange", readyIfSeen);
  }, [room]);
}

/** Ready means ready for what the page shows: the form is sent first, and a doubtful loadout is asked about. */
export function ReadyButton(props: ReadyProps): JSX.Element {
  const { room, form, screens, choice } = props;
  const isReady = room.state.seats[room.seatId ?? ""]?.ready ?? room.state.hostReady;
  const [doubt, setDoubt] = useState<string | null>(null);
  const latest = useRef(choice);
  latest.current = choice;
  useReadyOnSight(props);

  async function ready(): Promise<void> {
    const problem = await form.settle();
    if (problem) {
      notify(`You are not ready yet. ${problem}`, { isRefusal: true });
      return void requestAnimationFrame(showWrongField);
    }
    const found = room.seatId === null ? null : screens.loadout?.describe(latest.current.loadout, room.state).doubt;
    if (found) setDoubt(found);
    else await latest.current.ready();
  }
  function readyAnyway(): void {
    setDoubt(null);
    void choice.ready();
  }

  return (
    <>
      <Button
        kind={isReady ? "plain" : "primary"}
        icon={isReady ? undefined : icon("check-mark")}
        onClick={() => (isReady ? announced(room.unready()) : ready())}
      >
        {isReady ? "Not yet" : "Ready"}
      </Button>
      {doubt && (
        <Dialog title={`Play with this ${screens.loadout?.name}?`} onClose={() => setDoubt(null)}>
          <p>{doubt}</p>
          <div class="row">
            <Button kind="primary" onClick={() => setDoubt(null)}>
              Change it
            </Button>
            <Button onClick={readyAnyway}>Ready anyway</Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
