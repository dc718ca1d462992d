/** Chris Doty-Humphrey's small fast chaotic generator, sfc32. Math.random cannot be seeded. */
export class Random {
  /** @param {number} seed a whole number below 2 ** 32 */
  constructor(seed) {
    this.state = Int32Array.of(0, seed, 0, 1);
    for (let round = 0; round < 20; round++) this.below(1);
  }

  /** @param {number} bound */
  below(bound) {
    const { state } = this;
    const bits = (state[0] + state[1] + state[3]++) | 0;
    state[0] = state[1] ^ (state[1] >>> 9);
    state[1] = Math.imul(state[2], 9);
    state[2] = ((state[2] << 21) | (state[2] >>> 11)) + bits;
    return ((bits >>> 0) * bound * 2 ** -32) | 0;
  }
}

export const anySeed = () => Math.floor(Math.random() * 2 ** 32);
