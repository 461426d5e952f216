import type { JSX } from "preact";
import type { DuelBoard, DuelPerson } from "#shared/games/duel/board.js";
import { Button } from "#client/design/index.js";
import { Conditions, Spellbook } from "./duelist.js";
import { type Offered, restWords } from "./shelves.js";
import { Figures } from "./spell-card.js";

interface ReaderProps {
  board: DuelBoard;
  card?: Offered;
  person?: DuelPerson;
  isPlaying: boolean;
}

function CardWords({ board, card: { spell, action } }: { board: DuelBoard; card: Offered }): JSX.Element {
  const rest = restWords(board);
  const name = spell?.name ?? rest.name;
  const outcome = action?.barred ? action.why : action?.note.replace(/^Learn\n?/, "").replaceAll("\n", ". ");
  return (
    <>
      <div>
        <p class="duel-reader-name">
          <b>{name}</b> {spell && <Figures spell={spell} />}
        </p>
        <p>
          {spell ? spell.effect && spell.description : rest.text}{" "}
          <b class={action?.barred ? "bad" : undefined}>{outcome}</b>
        </p>
      </div>
      {action && (
        <Button kind="primary" why={action.why} onClick={action.run}>
          {action.verb || name}
        </Button>
      )}
    </>
  );
}

/** On a phone, all about the card or the duelist last pressed, and the button that plays the card. */
export function Reader({ board, card, person, isPlaying }: ReaderProps): JSX.Element {
  return (
    <section class="duel-reader" aria-label="Chosen" aria-live="polite">
      {card && <CardWords {...{ board, card }} />}
      {!card && person && (
        <>
          <div>
            <p class="duel-reader-name">
              <b>
                <bdi>{person.name}</bdi>
              </b>
            </p>
            <Conditions person={person} />
          </div>
          <Spellbook {...{ board, person }} />
        </>
      )}
      {!card && !person && (
        <p class="muted">Press a card or a duelist to read it here{isPlaying && ". A button then plays the card"}.</p>
      )}
    </section>
  );
}
