"""What is found out about a bet that settles on fixed rules: its exact prices, and its formula."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction

import numpy as np

from betverdict.counts.sample import Sample
from betverdict.model.cards import RANKS, cards_of_rank
from betverdict.model.findings import BetFindings, SingleFindings
from betverdict.model.strategy import Count, Strategy
from betverdict.model.table import Table
from betverdict.oracle.fixed import FixedOracle
from betverdict.oracle.shown import NeverOfferedError
from betverdict.oracle.summary import summarize
from betverdict.runtime.arrays import Floats, Mask
from betverdict.simulate.replaying import Replayed
from betverdict.simulate.staking import Legs
from betverdict.simulate.surveyed import Survey
from betverdict.study.compile import compile_pay_table
from betverdict.study.stages import Stages


class FixedDetails:
    findings_type: type[SingleFindings] = BetFindings

    def __init__(
        self, table: Table, oracle: FixedOracle, stages: Stages, survey: Survey, sample: Sample
    ) -> None:
        self.table, self.oracle, self.stages, self.survey, self.sample = table, oracle, stages, survey, sample
        self.price = oracle.price_of(table.shoe.cards)
        self.ev: float | Fraction = self.price.ev
        self.strategies: Mapping[str, Strategy] = {}
        self.legs: tuple[Legs, ...] = ()

    @property
    def second_moments(self) -> Floats:
        *squares, of_a_loss = self.oracle.pays**2
        return np.asarray(of_a_loss + (np.array(squares) - of_a_loss) @ self.survey.chances)

    def endings(self, count: Count | None, made: Mask) -> tuple[Floats, Floats]:
        some = np.flatnonzero(made)
        chances = np.average(
            self.survey.chances.take(some, axis=1), axis=1, weights=self.sample.weights[some]
        )
        return self.oracle.pays, np.append(chances, max(0, 1 - chances.sum()))

    def described(self, replayed: Replayed, deck_counts: tuple[int, ...]) -> dict[str, object]:
        return {
            "price": self.price,
            "polynomial": summarize(self.oracle),
            "ev_by_decks": dict(self._evs_by_decks(deck_counts)),
            "exact_removal_effects": None if self.survey.shoes else dict(self._exact_effects()),
        }

    def _evs_by_decks(self, deck_counts: tuple[int, ...]) -> Iterator[tuple[int, float]]:
        for decks in deck_counts:
            table = Table(self.table.shoe.with_decks(decks), self.table.rules)
            has_every_card = all(self.table.shoe.cards)
            oracle = (
                self.oracle
                if has_every_card
                else compile_pay_table(table, self.oracle.pay_table, self.stages)[1]
            )
            with suppress(NeverOfferedError):
                yield decks, float(oracle.price_unchecked(table.shoe.cards).ev)

    def _exact_effects(self) -> Iterator[tuple[str, Fraction]]:
        shoe = self.table.shoe.cards

        def ev_without(gone: int) -> Fraction:
            return self.oracle.price_unchecked(
                tuple(count - (card == gone) for card, count in enumerate(shoe))
            ).ev

        for rank, name in enumerate(RANKS, start=1):
            if cards := {card: shoe[card] for card in cards_of_rank(rank) if shoe[card]}:
                total = sum((count * ev_without(card) for card, count in cards.items()), Fraction())
                yield name, total / sum(cards.values()) - self.price.ev
