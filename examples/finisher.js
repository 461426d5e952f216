// A duel bot. Try it with: duskhall arena --bot examples/finisher.js --bot easy
export default function finisher({ state: { board }, seatId, actions }) {
  const me = board.people[seatId];
  const spell = (id) => [...me.spells, ...board.tome].find((card) => card.id === id);

  function score({ event, payload }) {
    if (event === "pass") return 2 * me.spent.length;
    const { power, cost } = spell(payload.spellId);
    if (event === "learnSpell") return me.spells.length < 3 ? 4 + (power - 2 * cost) / 10 : -1;
    if (power >= board.people[payload.targetId].health) return 100;
    return cost > me.mana ? -1 : power;
  }

  return actions.reduce((best, action) => (score(action) > score(best) ? action : best));
}
