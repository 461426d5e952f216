import type { JSX } from "preact";
import { MOST_UNITS } from "#shared/games/skirmish/army/limits.js";
import { AURA_RADIUS } from "#shared/games/skirmish/army/traits.js";
import { MOST_DAMAGE, ROUNDS } from "#shared/games/skirmish/deploy.js";
import { DIE_FACES } from "#shared/games/skirmish/odds.js";
import { SKIRMISH_SPELLS } from "#shared/games/skirmish/spells.js";
import { Icon } from "#client/design/index.js";

export function Rules(): JSX.Element {
  return (
    <div class="prose">
      <p>
        Two armies fight over three beacons <Icon name="fire-bowl" />. After each round, a beacon gives a point to the
        side with more units on it or next to it. Have more points after {ROUNDS} rounds, or leave no foe standing. If
        the points are level, the dearer survivors win.
      </p>
      <h3>Your turn</h3>
      <p>
        The sides take turns, and the same side opens every round. Choose a unit that has not acted in this round: those
        that have are dimmed. It may move up to its <b>speed</b>, and then attack or learn a spell. Steps go up, down,
        left and right, through friends but not through foes or rocks <Icon name="stone-pile" />.
      </p>
      <h3>Attacks</h3>
      <p>
        Roll the unit's <b>dice</b>, of {DIE_FACES} faces, at a foe within its <b>range</b>. Each die at or under its{" "}
        <b>quality</b> hits. The target rolls a die for each hit, and stops it at or under its <b>defense</b>. Each hit
        that gets through costs 1 <b>health</b>, up to {MOST_DAMAGE} for one attack.
      </p>
      <ul>
        <li>Flanking: +1 quality if you and a friend are both next to the target.</li>
        <li>Shooting while another foe is next to you: −1 quality.</li>
        <li>
          Woods <Icon name="pine-tree" />: +1 defense.
        </li>
        <li>
          A Hero's aura helps friends within {AURA_RADIUS} steps, who wear a star <Icon name="round-star" />. Point at
          the Hero, or press it, to see how far.
        </li>
      </ul>
      <h3>Spells</h3>
      <p>Casters start with none, and spend an action to learn one of their side's. A spell never misses.</p>
      <ul>
        {SKIRMISH_SPELLS.map(({ id, name, icon, power, range }) => (
          <li key={id}>
            <Icon name={icon} /> {name}: {power} damage, range {range}.
          </li>
        ))}
      </ul>
      <h3>Armies</h3>
      <p>
        Bring up to {MOST_UNITS} units of your side, worth no more than the room's limit. Your opponent sees them only
        when the match starts. Heroes stand on round tokens, and enemies on square ones.
      </p>
      <h3>Keys</h3>
      <p>
        <kbd>N</kbd> chooses your next unit. The arrows walk the field, and <kbd>Enter</kbd> chooses, moves or attacks.{" "}
        <kbd>1</kbd> to <kbd>9</kbd> give the listed orders, <kbd>H</kbd> holds and <kbd>Esc</kbd> lets go.
      </p>
    </div>
  );
}
