"""What a hand is worth at each turn of a round, from an endless shoe and by basic strategy.

It only takes the luck out of real results, so an approximation costs precision and adds no bias.
"""

import numpy as np

from betverdict.blackjack.dealing.counter import Worth
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.blackjack.model.strategy import ACE, DOUBLE, HARD, HIT, PAIR, SOFT, SPLIT, SURRENDER, TEN
from betverdict.runtime.arrays import Floats, Integers

# Cards are indexed by their values, so the first of each axis is unused.
_VALUES = np.arange(TEN + 1)
_HARD_TOTALS, _HAS_ACE = np.indices((32, 2))
_TOTALS = np.where((_HAS_ACE == 1) & (_HARD_TOTALS <= 11), _HARD_TOTALS + 10, _HARD_TOTALS)
# A hand is a hard total and whether it has an ace. These index one after a card, and one of two cards.
_AFTER_A_CARD = _HARD_TOTALS[:22, :, None] + _VALUES, _HAS_ACE[:22, :, None] | (_VALUES == ACE)
_OF_TWO = _VALUES[:, None] + _VALUES, 1 * ((_VALUES[:, None] == ACE) | (_VALUES == ACE))
_IS_NATURAL = _TOTALS[_OF_TWO] == 21


def worth_of_hands(rules: BlackjackRules, values: tuple[int, ...], strategy: Integers) -> Worth:
    chances = np.array([0, *values]) / sum(values)
    against = _against_the_dealer(rules, chances)
    # From here on, arrays start with the up card. Until the last step, the dealer has no natural.
    holes = chances * ~_IS_NATURAL
    by_total = (against[:, *_OF_TWO] * holes).sum(axis=2).T / holes.sum(axis=1, keepdims=True).clip(1e-12)
    standing = np.where(_TOTALS > 21, -1, by_total[:, _TOTALS.clip(max=21)])
    flags = strategy[np.where(_TOTALS == _HARD_TOTALS, HARD, SOFT), _TOTALS.clip(max=21)].transpose(2, 0, 1)
    played = standing.copy()
    for hard_total in range(20, 1, -1):
        hit = played[:, *(each[hard_total] for each in _AFTER_A_CARD)] @ chances
        played[:, hard_total] = np.where(flags[:, hard_total] & HIT, hit, standing[:, hard_total])

    last_card, two_flags = standing[:, *_AFTER_A_CARD], flags[:, *_OF_TWO]
    undoubled = played[:, *_OF_TWO]
    two_cards = np.where(two_flags & DOUBLE, 2 * (last_card @ chances)[:, *_OF_TWO], undoubled)
    split = (two_cards if rules.double_after_split else undoubled).copy()
    if not rules.hit_split_aces:
        split[:, ACE] = standing[:, *_OF_TWO][:, ACE]

    opening, pair_flags = np.where(two_flags & SURRENDER, -0.5, two_cards), strategy[PAIR, _VALUES].T
    of_pairs = np.where(pair_flags & SURRENDER, -0.5, 2 * split @ chances)
    opening[:, _VALUES, _VALUES] = np.where(pair_flags & SPLIT, of_pairs, opening[:, _VALUES, _VALUES])
    opening[:, _IS_NATURAL] = float(rules.blackjack_pays)
    is_given_up_early = (opening == -0.5) & (_VALUES[:, None, None] >= rules.lowest_early_surrender)
    natural = np.where(is_given_up_early, -0.5, _IS_NATURAL - 1) - opening

    second = (opening + (_IS_NATURAL @ chances)[:, None, None] * natural).swapaxes(0, 1)
    up = second @ chances
    tables = up @ chances, up, second, natural.swapaxes(0, 1), played[:, *_AFTER_A_CARD], last_card, split
    return Worth(*(np.ascontiguousarray(each, float) for each in (*tables, against[:, *_AFTER_A_CARD])))


def _against_the_dealer(rules: BlackjackRules, chances: Floats) -> Floats:
    """Of standing: by the player's total, and the dealer's hand so far."""
    worth = np.where(_TOTALS > 21, 1.0, np.sign(np.arange(22)[:, None, None] - _TOTALS))
    draws = (_TOTALS < 17) | (rules.hit_soft_17 & (_TOTALS == 17) & (_HARD_TOTALS == 7))
    for hard_total in range(16, 1, -1):
        drawn = worth[:, *(each[hard_total] for each in _AFTER_A_CARD)] @ chances
        worth[:, hard_total] = np.where(draws[hard_total], drawn, worth[:, hard_total])
    return worth
