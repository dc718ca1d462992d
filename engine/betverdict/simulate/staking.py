"""What each strategy of a replay stakes on each round."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, get_args

import numpy as np

from betverdict.counts.play import Counts, to_nearest_half_deck
from betverdict.games.dealing import HIDDEN, Deal
from betverdict.games.states import States
from betverdict.model.cards import refine
from betverdict.model.findings import MISSED_SHARE
from betverdict.model.strategy import Count, Favourable, Flaw, Plays, Step, Strategy
from betverdict.oracle.protocol import Prices
from betverdict.runtime.arrays import Floats, Indexes, Numbers

Views = Mapping[Flaw | None, States]  # the same rounds, as each kind of counter sees them
_NEVER = Step(Favourable("basic"), stake=0)


class Legs(NamedTuple):
    """This is what a strategy may be paid in place of the EV."""

    names: tuple[str, ...]
    of: Callable[[States], Floats]  # (legs, states)


class Staking:
    def __init__(self, strategies: Mapping[str, Strategy], shoe_size: int, legs: Sequence[Legs] = ()) -> None:
        self.legs = [each for each in legs if each.names]
        earnings = [*get_args(Plays), *(name for each in legs for name in each.names)]
        self.earns = np.array(
            [earnings.index(each.leg or each.plays) for each in strategies.values()], np.uint64
        )
        self.names, self.strategies = tuple(strategies), tuple(strategies.values())
        by_flaw: dict[Flaw | None, dict[Count, None]] = {None: {}}
        for strategy in self.strategies:
            by_flaw.setdefault(strategy.flaw, {}).update(dict.fromkeys(strategy.counts))
        self.counts = {flaw: Counts(list(counts), shoe_size) for flaw, counts in by_flaw.items()}
        self.classes = refine(*(count.classes for counts in by_flaw.values() for count in counts))

        # Each step reads one column of a table of decisions: first the oracle's, and then the counts'.
        columns = [
            *map(Favourable, earnings),
            *((flaw, count) for flaw in by_flaw for count in by_flaw[flaw]),
        ]
        column_of = {key: column for column, key in enumerate(columns)}
        # For each bet and each place on a ramp: the strategies with such a step, its column and its stake.
        self.steps: list[list[tuple[Indexes, Indexes, Floats]]] = []
        for ramps in zip(*(strategy.ramps for strategy in self.strategies), strict=True):
            by_place: list[list[tuple[int, int, float]]] = [[] for _ in range(max(1, *map(len, ramps)))]
            for number, (ramp, strategy) in enumerate(zip(ramps, self.strategies, strict=True)):
                for place, (when, stake) in enumerate(ramp or [_NEVER]):
                    column = column_of[(strategy.flaw, when) if isinstance(when, Count) else when]
                    by_place[place].append((number, column, stake))
            self.steps.append([_arrays(steps) for steps in by_place])

    @property
    def has_flaws(self) -> bool:
        return len(self.counts) > 1

    def views(self, dealt: Deal, which: Indexes, states: States, random: np.random.Generator) -> Views:
        views: dict[Flaw | None, States] = {None: states}
        if "half_decks" in self.counts:
            views["half_decks"] = replace(states, cards_left=to_nearest_half_deck(states.cards_left))
        if "missed_cards" in self.counts:
            noticed = dealt.visible.copy()
            noticed.flat[random.choice(noticed.size, random.binomial(noticed.size, MISSED_SHARE), False)] = (
                HIDDEN
            )
            # The discard tray still shows the true depth.
            miscounted = dealt.states(states.classes, which, noticed)
            views["missed_cards"] = replace(miscounted, cards_left=states.cards_left)
        return views

    def earnings(self, states: States, prices: Sequence[Prices]) -> Numbers:
        """Returns (bets on offer, rounds, ways to be paid): the basic EV, the best, and then each leg."""
        legs = [leg for each in self.legs for leg in each.of(states)]
        return np.array([np.column_stack([each.basic, each.best, *legs]) for each in prices])

    def stakes(self, views: Views, earnings: Numbers) -> Floats:
        """Returns (bets on offer, rounds, strategies)."""
        by_counts = [counts.bets(views[flaw]) for flaw, counts in self.counts.items()]
        stakes = np.empty((*earnings.shape[:2], len(self.strategies)))
        for of_bet, earned, ((_, columns, amounts), *later) in zip(stakes, earnings, self.steps, strict=True):
            decisions = np.column_stack([earned > 0, *by_counts])
            np.multiply(decisions.take(columns, axis=1), amounts, out=of_bet)
            for strategies, columns, amounts in later:
                of_bet[:, strategies] = np.where(decisions[:, columns], amounts, of_bet[:, strategies])
        return stakes


def _arrays(steps: Sequence[tuple[int, int, float]]) -> tuple[Indexes, Indexes, Floats]:
    strategies, columns, stakes = zip(*steps, strict=True)
    return np.array(strategies), np.array(columns), np.array(stakes, float)
