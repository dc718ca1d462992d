const PER_WORD = 2 ** -32;
const WORDS_AT_A_TIME = 1024;
const WARM_UP = 20;

/** Chris Doty-Humphrey's small fast chaotic generator, sfc32. Math.random cannot be seeded. */
export class Random {
  words = new Uint32Array(WORDS_AT_A_TIME);
  used = 0;

  /** @param {number} seed a whole number below 2 ** 32 */
  constructor(seed) {
    this.state = Int32Array.of(0, seed, 0, 1);
    this.refill();
    this.used = WARM_UP;
  }

  refill() {
    const { state, words } = this;
    let [a, b, c, counter] = [state[0], state[1], state[2], state[3]];
    for (let index = 0; index < words.length; index++) {
      const word = (a + b + counter) | 0;
      counter = (counter + 1) | 0;
      a = b ^ (b >>> 9);
      b = Math.imul(c, 9);
      c = (((c << 21) | (c >>> 11)) + word) | 0;
      words[index] = word;
    }
    state.set([a, b, c, counter]);
    this.used = 0;
  }

  /** @param {number} bound */
  below(bound) {
    if (this.used === WORDS_AT_A_TIME) this.refill();
    return (this.words[this.used++] * bound * PER_WORD) | 0;
  }
}

export const anySeed = () => Math.floor(Math.random() * 2 ** 32);
