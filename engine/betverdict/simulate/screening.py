"""Picks the rounds of a replay that are worth pricing.

Most rounds are bet by no strategy. So each gets a cheap estimate of its EV, and a chance of being priced that
grows with what it might win. No chance is zero, and a priced round counts for all those that it stands for.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from betverdict.games.dealing import HIDDEN, Deal
from betverdict.model.table import Shoe
from betverdict.oracle.expansion import Expansion
from betverdict.oracle.protocol import Oracle
from betverdict.runtime.arrays import Cards, Floats, Indexes, Integers, aligned_zeros
from betverdict.runtime.kernel import inlined, kernel
from betverdict.runtime.sampling import rate_for
from betverdict.runtime.vectors import filled, load, store

# A round's interest is its estimated edge, plus an allowance for counts, which also bet on some poor rounds.
_ALLOWANCE = 0.3  # in standard deviations of the EV at that depth
_ALLOWANCE_HALVED_AT = 1.2  # so many of them below zero
_LEAST_INTEREST = 0.004  # in standard deviations at the cut
_PAST_THE_CUT = 0.3
_WIDTH = 16  # classes that are updated side by side


class _Estimator(NamedTuple):
    """This is one bet's expansion, laid out to be kept up card by card.

    The last class is for hidden cards.
    """

    class_of: Indexes  # (53,)
    effects: Floats  # (classes,)
    together: Floats  # (blocks, classes, _WIDTH): with each block of classes in turn
    scales: Floats  # (cards left, 2)
    deviations: Floats  # (cards left,)
    per_unit: Floats  # (cards left,) the interest of one unit of EV

    @classmethod
    def of(cls, expansion: Expansion, shoe: Shoe) -> "_Estimator":
        classes, left = len(expansion.fresh), np.arange(shoe.size + 1)
        together = np.pad(expansion.together, ((0, 1), (0, -classes % _WIDTH)))
        deviation = expansion.deviation(left) + 1e-9
        return cls(
            np.array([*expansion.classes, classes], np.uint8),
            np.append(expansion.effects, 0),
            np.array(np.hsplit(together, together.shape[1] // _WIDTH)),
            np.column_stack(expansion.scales(left)),
            deviation,
            1 / np.maximum(deviation, deviation[min(shoe.size, shoe.cards_behind_cut + 1)]),
        )


@dataclass(frozen=True)
class Screen:
    oracles: Sequence[Oracle]
    estimators: tuple[_Estimator, ...]
    rate: float = np.inf  # every round is priced

    @classmethod
    def of(cls, oracles: Sequence[Oracle], shoe: Shoe) -> "Screen":
        return cls(oracles, tuple(_Estimator.of(oracle.expansion, shoe) for oracle in oracles))

    def pricing(self, share: float, like: Deal) -> "Screen":
        """Returns one that picks about this share of the rounds of such a deal."""
        interest = self._estimates(like)[1][like.offered]
        return replace(self, rate=rate_for(interest, share * len(like.offered)))

    def __call__(self, dealt: Deal) -> tuple[Floats, Floats]:
        """Returns, for each round: the estimate of one unit on every bet, and its chance of being priced."""
        estimates, interest = self._estimates(dealt)
        return estimates * dealt.offered, np.minimum(1, self.rate * interest) * dealt.offered

    def _estimates(self, dealt: Deal) -> tuple[Floats, Floats]:
        estimates, interest = np.zeros(len(dealt.undealt)), np.full(len(dealt.undealt), _LEAST_INTEREST)
        for oracle, estimator in zip(self.oracles, self.estimators, strict=True):
            fresh = np.full(len(estimates), oracle.fresh_evs(dealt.shows()))
            scratch = np.empty((3, dealt.shoe.size + 1)), aligned_zeros(64)
            _estimate(
                estimator,
                dealt.visible,
                dealt.rounds.shoe,
                dealt.rounds.start,
                fresh,
                scratch,
                estimates,
                interest,
            )
        interest[~dealt.played] *= _PAST_THE_CUT
        return estimates, interest


@kernel
def _estimate(
    estimator: _Estimator,
    visible: Cards,
    shoe_of: Indexes,
    starts: Integers,
    fresh_evs: Floats,
    scratch: tuple[Floats, Floats],
    estimates: Floats,
    interest: Floats,
) -> None:
    (by_position, with_those_seen), shoe = scratch, -1
    for index in range(len(shoe_of)):
        if shoe_of[index] != shoe:
            shoe = shoe_of[index]
            _follow(estimator, visible[shoe], with_those_seen, by_position)
        position = np.uint64(starts[index])
        left = np.uint64(by_position[0, position])
        estimate = fresh_evs[index] + by_position[1, position] * estimator.scales[left, 0]
        estimate += by_position[2, position] * estimator.scales[left, 1]
        estimates[index] += estimate
        deviation = estimator.deviations[left]
        shortfall = min(0.0, estimate) / (_ALLOWANCE_HALVED_AT * deviation)
        allowance = _ALLOWANCE * deviation / (1 + shortfall**4)
        interest[index] += (max(0.0, estimate) + allowance) * estimator.per_unit[left]


@inlined
def _follow(estimator: _Estimator, cards: Cards, with_those_seen: Floats, by_position: Floats) -> None:
    """Fills in the cards left before each card, and the summed effects of those seen and of their pairs."""
    left, first_order = float(len(cards)), 0.0
    for position in range(len(cards)):
        by_position[0, position], by_position[1, position], by_position[2, position] = left, first_order, 0
        left -= cards[position] != HIDDEN
        first_order += estimator.effects[estimator.class_of[np.uint8(cards[position])]]
    for block in range(len(estimator.together)):
        together, of_block, second_order = estimator.together[block], filled(0.0, _WIDTH), 0.0
        for position in range(len(cards)):
            by_position[2, position] += second_order
            kind = estimator.class_of[np.uint8(cards[position])]
            second_order += with_those_seen[kind]  # zero for a class of another block
            of_block += load(together, kind, _WIDTH)
            store(with_those_seen, block, of_block)
        store(with_those_seen, block, filled(0.0, _WIDTH))
