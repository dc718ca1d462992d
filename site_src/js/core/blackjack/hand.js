/**
 * Ace 1 to ten 10. It has no branch, since none on a random card can be predicted.
 * @param {number} card
 */
const valueOf = (card) => 10 + (((card >> 2) - 9) & ((card - 36) >> 31));

export const VALUES = Uint8Array.from({ length: 52 }, (_, card) => valueOf(card));

export const ACE = 1;
export const TEN = 10;

/**
 * @param {number} hardTotal
 * @param {boolean} hasAce
 */
export const bestTotal = (hardTotal, hasAce) => (hasAce && hardTotal <= 11 ? hardTotal + 10 : hardTotal);

/**
 * @param {number} hardTotal
 * @param {boolean} hasAce
 * @param {boolean} hitSoft17
 */
export const dealerDraws = (hardTotal, hasAce, hitSoft17) =>
  bestTotal(hardTotal, hasAce) < 17 || (hitSoft17 && hasAce && hardTotal === 7);

/** Hands are cleared and used again, so that a simulation allocates nothing. */
export class Hand {
  held = Array(22).fill(0);
  size = 0;
  hardTotal = 0;
  total = 0;
  firstValue = 0;
  hasAce = false;
  stake = 1;
  result = 0;

  /** @param {number} card */
  startWith(card) {
    const value = valueOf(card);
    this.held[0] = card;
    this.size = this.stake = 1;
    this.firstValue = this.hardTotal = value;
    this.hasAce = value === 1;
    this.total = value === 1 ? 11 : value;
  }

  /** @param {number} card */
  add(card) {
    const value = valueOf(card);
    const hardTotal = this.hardTotal + value;
    const hasAce = this.hasAce || value === 1;
    this.held[this.size++] = card;
    this.hardTotal = hardTotal;
    this.hasAce = hasAce;
    this.total = hasAce && hardTotal <= 11 ? hardTotal + 10 : hardTotal;
  }

  get cards() {
    return this.held.slice(0, this.size);
  }

  get isSoft() {
    return this.total !== this.hardTotal;
  }

  get isPair() {
    return this.size === 2 && this.hardTotal === 2 * this.firstValue;
  }

  get isTwoCard21() {
    return this.size === 2 && this.total === 21;
  }
}
