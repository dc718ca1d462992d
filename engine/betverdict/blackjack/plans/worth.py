"""What a hand is worth at each turn of a round, from an endless shoe and by basic strategy.

It only takes the luck out of real results, so an approximation costs precision and adds no bias.
"""

import numpy as np

from betverdict.blackjack.dealing.counter import Worth
from betverdict.blackjack.dealing.rounds import LONGEST_DEALER_HAND
from betverdict.blackjack.model.plays import DRAWS, EARLY_SURRENDER, SPLIT
from betverdict.blackjack.model.rule_tables import EMPTY, NATURAL
from betverdict.blackjack.rule_arrays import RuleArrays
from betverdict.runtime.arrays import Integers


def worth_of_hands(rules: RuleArrays, values: tuple[int, ...], strategy: Integers) -> Worth:
    chances, states = np.array(values) / sum(values), np.arange(len(rules.next))
    dealer_next, by_suit = rules.dealer_next[:, :10], rules.next.reshape(len(states), -1, 10)
    against = rules.pay[:, rules.ending]  # by the player's state and the dealer's
    for _ in range(LONGEST_DEALER_HAND):
        against = against[:, dealer_next] @ chances

    # From here on, arrays start with the column. Until the last step, the dealer has no natural.
    dealt = dealer_next[dealer_next[EMPTY]]  # by the up card and the hole card
    column = rules.column[dealt if rules.shows_both else dealer_next[EMPTY, :, None].repeat(10, axis=1)]
    is_natural, holds = rules.ending[dealt] == NATURAL, np.zeros((len(strategy), len(rules.ending)))
    np.add.at(holds, (column, dealt), np.outer(chances, chances) * ~is_natural)
    standing = holds @ against.T / holds.sum(axis=1, keepdims=True).clip(1e-12)

    columns, flags = np.arange(len(strategy))[:, None], strategy & ~np.uint8(SPLIT)
    after, played = rules.after[states, np.frexp(flags)[1]], standing
    for _ in range(LONGEST_DEALER_HAND):
        drawn = played[:, by_suit].mean(axis=2) @ chances
        played = np.where(
            (flags & DRAWS > 0) & (flags <= SPLIT), drawn[columns, after], standing[columns, after]
        )

    first, second = np.indices((10, 10))
    start = by_suit[rules.next[EMPTY, first], -1, second]  # of two suits
    halves = (rules.after[start, SPLIT.bit_length()], rules.split_off[start])
    plays, split = strategy[:, start], sum(drawn[:, rules.next[each, first]] for each in halves)
    opening = np.where(plays >> SPLIT.bit_length() - 1 == 1, split, played[:, start])
    natural = rules.pay[np.where(plays & EARLY_SURRENDER, after[:, start], start), NATURAL]
    hole = np.where(is_natural[..., None, None], natural[column], opening[column]).transpose(2, 0, 3, 1)

    opens = (hole @ chances @ chances @ chances, hole @ chances @ chances, hole @ chances, hole)
    tables = *opens, played[:, by_suit].mean(axis=2), against[:, dealer_next]
    return Worth(*(np.pad(each, [(0, 0)] * (each.ndim - 1) + [(0, 1)]).copy() for each in tables))
