import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button, CheckField, FormError, SelectField, sideOf } from "#client/design/index.js";
import { gameCards } from "#client/common/games/registry.js";
import { type Clock, ClockFields } from "#client/common/games/clock-choices.js";
import { inPlayersWords } from "#shared/engine/protocol/player-words.js";
import { sendChallenge } from "./challenges.js";

const ANY_SIDE = "";

export function ChallengeForm(props: { playerId: string; game?: string; onSent(): void }): JSX.Element {
  const cards = gameCards().filter(({ lacks }) => !lacks?.defaultOptions);
  const [terms, setTerms] = useState({ game: props.game, side: ANY_SIDE, clock: {} as Clock, rated: false });
  const [sending, setSending] = useState(false);
  const [problem, setProblem] = useState("");
  const card = cards.find(({ id }) => id === terms.game) ?? cards[0];
  if (!card) return <p>The games here need their options set first. Use Invite a friend on the home page.</p>;
  const sides = [...new Set([card.solo.as, ...card.solo.bots])];

  function change(changes: Partial<typeof terms>): void {
    setTerms({ ...terms, ...changes });
    setProblem("");
  }
  const send = async (event: Event): Promise<void> => {
    event.preventDefault();
    setSending(true);
    const options = { ...terms.clock, rated: terms.rated && card.rated };
    const answer = await sendChallenge(props.playerId, card.id, { as: terms.side || undefined, options });
    setSending(false);
    if (!answer.ok) return setProblem(inPlayersWords(answer.error));
    props.onSent();
  };

  return (
    <form class="stack" onSubmit={send}>
      <div class="fields">
        <SelectField<string>
          label="Game"
          choices={cards.map(({ id, title }) => [id, title] as const)}
          value={card.id}
          onChange={(game) => change({ game, side: ANY_SIDE, clock: {} })}
        />
        {sides.length > 1 && (
          <SelectField<string>
            label="Your side"
            choices={[[ANY_SIDE, "At random"], ...sides.map((side) => [side, sideOf(side).one] as const)]}
            value={terms.side}
            onChange={(side) => change({ side })}
          />
        )}
        <ClockFields game={card.id} clock={terms.clock} isOptional onChange={(clock) => change({ clock })} />
        {card.rated && <CheckField label="Rated match" value={terms.rated} onChange={(rated) => change({ rated })} />}
      </div>
      <FormError message={problem} />
      <Button submit kind="primary" why={sending ? "The challenge is on its way." : null}>
        Send the challenge
      </Button>
    </form>
  );
}
