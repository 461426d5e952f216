import type { JSX } from "preact";
import { OPENING, standardTerms } from "#shared/games/duel/catalogue.js";
import { describeGift } from "#shared/games/duel/wording.js";

export function Rules(): JSX.Element {
  const terms = standardTerms(100);
  return (
    <div class="prose">
      <p>Heroes fight enemies with spells. The side that has someone left standing wins.</p>
      <h3>Your turn is one of these</h3>
      <ul>
        <li>
          <b>Learn</b> a spell from the tome. You begin with none, and can hold five for good. Heroes learn the blue
          spells and enemies the red, each marked with its side.
        </li>
        <li>
          <b>Cast</b> a spell that you know. It never misses: the target loses the figure by the swords, and you pay the
          mana by the drop. The spell is then spent.
        </li>
        <li>
          <b>Rest</b>, to ready all your spent spells and gain {terms.restMana} extra mana.
        </li>
      </ul>
      <p>
        You start with {OPENING.mana} mana, and gain {terms.manaPerTurn} after each of your turns, up to{" "}
        {terms.mostMana}. The one player who moves second starts with {OPENING.amendsMana} more. Against two or more
        heroes, each enemy but the first starts with {OPENING.teamMana} more.
      </p>
      <h3>The sides</h3>
      <ul>
        <li>
          <b>Heroes.</b> {describeGift("hero", terms)}
        </li>
        <li>
          <b>Enemies.</b> {describeGift("enemy", terms)}
        </li>
        <li>
          <b>Neutrals.</b> {describeGift("neutral", terms)} They may attack anyone, and play to be alive at the end.
        </li>
      </ul>
      <h3>Dusk</h3>
      <p>
        From round {terms.duskRound} (at 100 health), every turn costs you health, and more each round. Nobody can wait
        for ever.
      </p>
      <h3>Classic rules</h3>
      <p>Every spell is always on offer. There is no mana, no resting, no side effect and no dusk.</p>
      <h3>Keys</h3>
      <p>
        <kbd>1</kbd> to <kbd>5</kbd> cast, <kbd>Q</kbd> <kbd>W</kbd> <kbd>E</kbd> learn, <kbd>R</kbd> rests and{" "}
        <kbd>T</kbd> changes the target. <kbd>Tab</kbd> and <kbd>Enter</kbd> reach everything too.
      </p>
    </div>
  );
}
