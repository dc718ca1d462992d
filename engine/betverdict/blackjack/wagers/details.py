"""What is found out about any wager in which the player chooses. Its counts are paid under basic strategy."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

import numpy as np

from betverdict.blackjack.wagers.main import MainWager
from betverdict.counts.play import bets
from betverdict.counts.sample import Sample
from betverdict.games.dealing import Deal
from betverdict.games.states import States
from betverdict.model.count_cards import TagCard
from betverdict.model.findings import SingleFindings, WagerFindings
from betverdict.model.strategy import Count, Strategy
from betverdict.model.systems import SYSTEMS
from betverdict.model.table import Table
from betverdict.model.tags import tags_by_card
from betverdict.runtime.arrays import Floats, Mask
from betverdict.simulate.batches import Batches
from betverdict.simulate.replaying import Replayed
from betverdict.simulate.staking import Legs
from betverdict.simulate.surveyed import Survey

_ROUNDS_FOR_THE_ENDINGS, _FEWEST_ENDINGS = 160_000, 5_000


def true_count(card: TagCard, states: States) -> Floats:
    return np.asarray((card.start + states.running_count(tags_by_card(card.tags))) * 52 / states.cards_left)


class WagerDetails:
    findings_type: type[SingleFindings] = WagerFindings

    def __init__(self, wager: MainWager, survey: Survey, sample: Sample) -> None:
        self.wager, self.survey, self.sample = wager, survey, sample
        self.hi_lo = SYSTEMS["Hi-Lo"].card(wager.table.shoe)
        self.price, self.true_counts = wager.price(sample.shoe), true_count(self.hi_lo, sample.states)
        self.strategies: Mapping[str, Strategy] = {}
        self.legs: tuple[Legs, ...] = ()

    @property
    def ev(self) -> float:
        return self.price.ev

    @property
    def second_moments(self) -> Floats:
        pays, chances = self.endings(None, self.sample.evs > 0)
        return np.full(len(self.sample.evs), chances @ pays**2)

    @cached_property
    def _dealt(self) -> Deal:
        wager = self.wager
        return Batches.of_rounds(wager.table.shoe, wager.game, 0, "fit", _ROUNDS_FOR_THE_ENDINGS).deal(0)

    def endings(self, count: Count | None, made: Mask) -> tuple[Floats, Floats]:
        """Only dealing tells them. For a count that seldom bets, or none, they are those of any round."""
        dealt = self._dealt
        settled = dealt.offered & dealt.played
        if (
            count
            and (by_count := settled & bets(count, dealt.states(count.classes))).sum() >= _FEWEST_ENDINGS
        ):
            settled = by_count
        pays, times = np.unique(self.wager.settle(dealt.rounds)[settled], return_counts=True)
        return pays, times / times.sum()

    def described(self, replayed: Replayed, deck_counts: tuple[int, ...]) -> dict[str, object]:
        return {
            "price": self.price,
            "ev_by_decks": {decks: self._ev_with(decks) for decks in deck_counts},
            "exact_rounds": replayed.corrections,
            "chart": self.wager.basic.chart(),
        }

    def _ev_with(self, decks: int) -> float:
        shoe = self.wager.table.shoe.with_decks(decks)
        return replace(self.wager, table=Table(shoe, self.wager.rules)).exact(shoe.cards)[1]
