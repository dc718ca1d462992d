"""The fitting shoes: the states on which steps 4 and 5 are measured and counts are chosen."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial

import numpy as np

from betverdict.counts.sample import Sample
from betverdict.errors import InputError
from betverdict.games.game import Array
from betverdict.games.states import States
from betverdict.model.cards import Partition
from betverdict.model.record import Estimate
from betverdict.model.table import Shoe
from betverdict.oracle.bet_oracle import Oracle
from betverdict.oracle.pricer import Pricer
from betverdict.simulate.batches import Batches
from betverdict.simulate.enumeration import enumerate_states
from betverdict.simulate.workers import Workers

FITTING_ROUNDS = 1_200_000


@dataclass(frozen=True)
class PricedRounds:
    """Priced rounds, shoe by shoe. `evs` and `weights` are Fractions when states are enumerated."""

    evs: Array
    weights: Array
    shoes: int | None
    shoe_of: Array  # all 0 when enumerated

    def rounds(self, which: Array) -> "PricedRounds":
        return PricedRounds(self.evs[which], self.weights[which], self.shoes, self.shoe_of[which])

    def ratio(self, top: Array, bottom: Array | int) -> Estimate:
        """The weighted sum of `top` over that of `bottom`."""
        if self.shoes is None:
            value = (top * self.weights).sum() / (bottom * self.weights).sum()
            return Estimate.exactly(value) if isinstance(value, Fraction) else Estimate(value=value, error=0)
        # Dealt rounds all weigh the same.
        tops, bottoms = (
            np.add.reduceat(np.broadcast_to(each, len(top)), self._firsts, dtype=float)
            for each in (top, bottom)
        )
        value = tops.sum() / bottoms.sum()
        return Estimate(value=value, error=float(np.linalg.norm(tops - value * bottoms)) / bottoms.sum())

    def share(self, which: Array) -> Estimate:
        return self.ratio(which if self.shoes else 1 * which, 1)

    @cached_property
    def _firsts(self) -> Array:
        return np.flatnonzero(np.diff(self.shoe_of, prepend=-1))


@dataclass(frozen=True)
class Survey(PricedRounds):
    """The rounds before the cut, with their states."""

    sample: Sample


def take_survey(shoe: Shoe, oracle: Pricer, classes: Partition, seed: int, workers: Workers) -> Survey:
    shoes = None
    if isinstance(oracle, Oracle) and (every := enumerate_states(shoe, oracle, classes)):
        played = every.offered & (every.reach > shoe.cards_behind_cut)
        states, evs, weights = every.states.subset(played), every.evs[played], every.chances[played]
        shoe_of = np.zeros(len(evs), np.int64)
    else:
        batches = Batches.of_rounds(shoe, oracle.game, seed, "fit", FITTING_ROUNDS)
        results = workers.map("pricing", partial(_price_batch, batches, oracle, classes), batches.indexes)
        unseen, evs, shoe_of = map(np.hstack, zip(*results, strict=True))
        states, shoes = States.of(shoe.cards, classes, unseen), batches.shoes
        weights = np.full(len(evs), 1 / shoes)
    if not len(evs):
        raise InputError(
            f"shoe: no round of this bet is dealt from {shoe.size} cards with {shoe.cards_behind_cut} behind "
            "the cut; add cards, or lower cards_behind_cut or burn"
        )
    sample = Sample(shoe.cards, states, np.asarray(evs, float), np.asarray(weights, float))
    return Survey(evs, weights, shoes, shoe_of, sample)


def _price_batch(
    batches: Batches, oracle: Pricer, classes: Partition, index: int
) -> tuple[Array, Array, Array]:
    dealt = batches.deal(index)
    played = dealt.offered & (dealt.reach > dealt.shoe.cards_behind_cut)
    states = dealt.states(classes).subset(played)
    return states.unseen, oracle.evs(states), dealt.rounds.shoe[played] + index * batches.shoes_per_batch
