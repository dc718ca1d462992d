"""Shuffles many shoes. numpy's own shuffle would take longer than dealing and playing them."""

import numpy as np

from betverdict.model.table import Shoe
from betverdict.runtime.arrays import Cards, Integers
from betverdict.runtime.kernel import kernel

_SPARE_WORDS = 64  # for those that are rejected, which fewer than one in three million is


def shuffle(shoe: Shoe, shoes: int, random: np.random.Generator) -> Cards:
    """Returns (shoes, cards). Every order is exactly as likely as any other."""
    ordered = np.repeat(np.arange(52, dtype=np.int8), shoe.cards)
    stacks = np.empty((shoes, shoe.size), np.int8)
    shuffled = 0
    while shuffled < shoes:
        words = random.bit_generator.random_raw(min(256, shoes - shuffled) * shoe.size // 2 + _SPARE_WORDS)
        shuffled += shuffle_with(words.view(np.uint32), ordered, stacks[shuffled:])
    return stacks


@kernel
def shuffle_with(words: Integers, ordered: Cards, stacks: Cards) -> int:
    """This is Fisher and Yates's shuffle, with Daniel Lemire's bounded numbers.

    Returns the shoes finished.
    """
    used, low_bits = np.uint64(0), np.uint64(32)
    for shoe in range(len(stacks)):
        for card in range(len(ordered)):
            bound = np.uint64(card + 1)
            while True:
                if used == len(words):
                    return shoe
                scaled = words[used] * bound
                used += np.uint64(1)
                if np.uint32(scaled) >= bound or np.uint32(scaled) >= (np.uint64(1) << low_bits) % bound:
                    break
            stacks[shoe, card] = stacks[shoe, scaled >> low_bits]
            stacks[shoe, scaled >> low_bits] = ordered[card]
    return len(stacks)
