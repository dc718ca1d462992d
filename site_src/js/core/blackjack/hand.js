/** Ace 1 to ten 10, by card. */
export const VALUES = Uint8Array.from({ length: 52 }, (_, card) => Math.min(10, (card >> 2) + 1));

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
export const dealerDraws = (hardTotal, hasAce, hitSoft17) => bestTotal(hardTotal, hasAce) < 17 || (hitSoft17 && hasAce && hardTotal === 7);

/** Hands are cleared and used again, so that a simulation allocates nothing. */
export class Hand {
  held = new Uint8Array(22);
  size = 0;
  hardTotal = 0;
  hasAce = false;
  stake = 1;
  result = 0;

  /** @param {number} card */
  startWith(card) {
    this.size = this.hardTotal = this.result = 0;
    this.hasAce = false;
    this.stake = 1;
    this.add(card);
  }

  /** @param {number} card */
  add(card) {
    this.held[this.size++] = card;
    this.hardTotal += VALUES[card];
    this.hasAce ||= VALUES[card] === ACE;
  }

  get cards() {
    return [...this.held.subarray(0, this.size)];
  }

  get firstValue() {
    return VALUES[this.held[0]];
  }

  get total() {
    return bestTotal(this.hardTotal, this.hasAce);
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
