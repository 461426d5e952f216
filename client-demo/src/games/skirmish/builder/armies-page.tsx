import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { POINTS_LIMIT } from "#shared/games/skirmish/army/limits.js";
import { SIDES, type Side, otherSide } from "#shared/games/skirmish/army/side.js";
import { Button, Panel, sideOf } from "#client/design/index.js";
import { remembered } from "#client/design/preferences.js";
import { startSolo } from "#client/common/games/start-solo.js";
import { announced } from "#client/common/session/session.js";
import { navigate } from "#client/common/page/router.js";
import { LimitField } from "#client/games/skirmish/option-fields.js";
import type { ArmyList } from "#shared/games/skirmish/army/list.js";
import { ArmyEditor, NO_ARMY, whyUnfit } from "./army-editor.js";
import { ArmyShelf } from "./army-shelf.js";
import { useSavedArmies } from "./saved-armies.js";
import { useUndo } from "./undo.js";
import { sideOfArmy } from "#shared/games/skirmish/army/muster.js";
import { cardsWithPage } from "#client/common/games/registry.js";
import { USUAL_SHOP, useShop } from "./shop.js";

const EMPTY_DESK = { side: "hero" as Side, limit: POINTS_LIMIT.usual as number, hero: NO_ARMY, enemy: NO_ARMY };
const desks = new Map<string, Signal<typeof EMPTY_DESK>>();

/** The work in hand for a game, one army a side. It outlasts a reload. */
function deskOf(game: string): Signal<typeof EMPTY_DESK> {
  const desk = desks.get(game) ?? remembered(game === USUAL_SHOP.game ? "armyDesk" : `armyDesk.${game}`, EMPTY_DESK);
  desks.set(game, desk);
  return desk;
}

/** Where several games have armies, a link to each one's builder. */
function OtherShops({ game }: { game: string }): JSX.Element | null {
  const cards = cardsWithPage("/armies");
  if (cards.length < 2) return null;
  return (
    <nav class="row" aria-label="Game">
      {cards.map(({ id, title }) => (
        <a key={id} class="button quiet" href={`?game=${id}`} aria-current={id === game ? "page" : undefined}>
          {title}
        </a>
      ))}
    </nav>
  );
}

async function fightBot(id: string, army: ArmyList, side: Side, pointsLimit: number): Promise<void> {
  const solo = { as: side, bots: [otherSide(side)], options: { pointsLimit } };
  const started = await announced(startSolo({ id, solo }, army));
  if (started.ok) navigate(`/room/${started.roomId}`);
}

export function ArmiesPage(): JSX.Element {
  const { game, catalogue } = useShop();
  const desk = deskOf(game);
  const { side, limit, [side]: army } = desk.value;
  const saved = useSavedArmies();
  const [starting, setStarting] = useState(false);
  const terms = useRef<HTMLDivElement>(null);
  const undo = useUndo(side, army, (earlier) => (desk.value = { ...desk.value, [side]: earlier }));

  function change(next: ArmyList): void {
    const nextSide = sideOfArmy(next, catalogue) ?? side;
    undo.note(nextSide, desk.value[nextSide], next);
    desk.value = { ...desk.value, side: nextSide, [nextSide]: next };
  }
  function fight(): void {
    if (!terms.current?.querySelector("input")?.reportValidity()) return;
    setStarting(true);
    void fightBot(game, army, side, limit).finally(() => setStarting(false));
  }

  return (
    <div class="skirmish-page stack">
      <div class="row spread">
        <h1>Army builder</h1>
        <OtherShops game={game} />
        <div ref={terms} class="row skirmish-terms">
          {SIDES.map((each) => (
            <Button
              key={each}
              icon={sideOf(each).icon}
              pressed={each === side}
              onClick={() => (desk.value = { ...desk.value, side: each })}
            >
              {sideOf(each).many}
            </Button>
          ))}
          <LimitField value={limit} onChange={(next) => (desk.value = { ...desk.value, limit: next })} />
        </div>
      </div>
      <Panel title="Start from" icon="scroll-unfurled">
        <ArmyShelf {...{ side, limit, saved }} current={army} onPick={change} />
      </Panel>
      <ArmyEditor {...{ army, side, limit, saved }} onChange={change}>
        {undo.button}
        <Button why={army.units.length === 0 ? "It is empty already." : null} onClick={() => change(NO_ARMY)}>
          Clear
        </Button>
        <Button
          kind="primary"
          icon="crossed-swords"
          why={starting ? "The match is starting." : whyUnfit(army, limit, catalogue)}
          onClick={fight}
        >
          Fight a bot
        </Button>
      </ArmyEditor>
    </div>
  );
}
