// Where in a shoe its rounds start. No round is dealt: each takes a number of cards that is drawn at random.

/**
 * @typedef {object} Table
 * @property {number[]} shoe
 * @property {number} cut the cards behind it
 * @property {boolean} extraRound
 * @property {number | "baccarat"} burn
 * @property {number} burnPerRound
 * @property {number} usualRound the cards that one takes, on average
 * @property {number | null} rounds after which it is shuffled
 * @property {number | null} lastRound on which the bet is offered
 */

const NEXT_TO_NEVER = 1e-9;

/**
 * The shortest round, and a Poisson number of cards more.
 * @param {number} shortest
 * @param {number} usual
 * @returns {[cards: number, chance: number][]}
 */
function roundLengths(shortest, usual) {
  const more = Math.max(0, usual - shortest);
  /** @type {[number, number][]} */
  const lengths = [];
  for (let extra = 0, chance = Math.exp(-more); extra <= more || chance > NEXT_TO_NEVER; chance *= more / ++extra) {
    lengths.push([shortest + extra, chance]);
  }
  return lengths;
}

/**
 * Baccarat shows one card, and burns as many as it counts.
 * @param {Table["burn"]} burn
 */
const burnsOf = (burn) =>
  burn === "baccarat"
    ? Array.from({ length: 10 }, (_, index) => ({ shown: 1, hidden: index + 1, chance: (index < 9 ? 1 : 4) / 13 }))
    : [{ shown: 0, hidden: burn, chance: 1 }];

/**
 * For each number of cards unseen, the share of all rounds dealt that start there and are open to the bet.
 * @param {Table} table
 * @param {{cardsNeeded: number, safeDepth: number, shortestRound: number}} oracle
 */
export function sharesByDepth(
  { shoe, cut, extraRound, burn, burnPerRound, usualRound, rounds, lastRound },
  { cardsNeeded, safeDepth, shortestRound },
) {
  const [size, lengths] = [shoe.reduce((sum, count) => sum + count), roundLengths(shortestRound, usualRound)];
  const open = new Float64Array(size + 1);
  let dealt = 0;
  for (const { shown, hidden, chance } of burnsOf(burn)) {
    let starts = new Map(size - shown - hidden > cut ? [[size - shown - hidden, chance]] : []);
    for (let round = 0; starts.size && round < (rounds ?? Infinity); round++) {
      /** @type {Map<number, number>} */
      const next = new Map();
      for (const [undealt, reached] of starts) {
        const isOpen = undealt >= Math.max(cardsNeeded, safeDepth) && round < (lastRound ?? Infinity);
        if (isOpen) open[undealt + hidden + round * burnPerRound] += reached;
        for (const [cards, share] of lengths) {
          if (cards > undealt || reached * share < NEXT_TO_NEVER) continue;
          dealt += reached * share;
          if ((extraRound ? undealt : undealt - cards) > cut)
            next.set(undealt - cards, (next.get(undealt - cards) ?? 0) + reached * share);
        }
      }
      starts = next;
    }
  }
  return open.map((share) => (dealt ? share / dealt : 0));
}
