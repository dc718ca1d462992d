"""Indices for any count and rules, from the exact analyser.

The analyser prices every play for a few shoes, each as the count would lead one to expect it. A choice is
then met at every depth and count that a shoe comes to, with the hand's cards counted and the plan's bet out.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from betverdict.blackjack.analyser.basic_strategy import BasicStrategy, flags_of
from betverdict.blackjack.analyser.choices import Choice, Choices
from betverdict.blackjack.model.plan import LARGEST_COUNT, Index, RankedIndex
from betverdict.blackjack.model.plays import SURRENDER, Action, action_of
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.blackjack.plans.charts import charts_by_count
from betverdict.blackjack.plans.count_spread import CountSpread
from betverdict.blackjack.plans.written_indices import as_played, is_costly, too_costly
from betverdict.blackjack.rule_arrays import ACE, TEN
from betverdict.errors import InputError
from betverdict.runtime.arrays import Floats, Integers

# In deviations of a tag for each deck unseen, which for Hi-Lo is about a true count.
_TILTS = np.array([-18, -11, -6.5, -3, 0, 3, 6.5, 11, 18]) / 52
_A_WATCHER_CARES = 1e-6  # so that an index is still the right one where the plan sits out
_LEAST_GAIN = 1e-6  # units per 100 rounds


@dataclass(frozen=True)
class IndexFinder:
    rules: BlackjackRules
    basic: BasicStrategy
    spread: CountSpread

    @cached_property
    def _tilts(self) -> Floats:
        return np.asarray(_TILTS * self.spread.tag_deviation)

    @cached_property
    def _shoes(self) -> Floats:
        """They keep their full size, as a hand's own cards say no more than that beyond the count."""
        spread = self.spread
        slopes = (spread.tags_by_value - spread.mean_tag) / (spread.tag_deviation**2 or 1)
        return np.asarray(spread.shoe.values * (1 + self._tilts[:, None] * slopes).clip(0))

    @cached_property
    def _choices(self) -> Choices:
        return Choices(self.rules, self.basic, self._shoes)

    @cached_property
    def _state_tilts(self) -> Floats:
        return self.spread.tilts()

    @property
    def edges(self) -> Floats:
        """Returns basic strategy's edge in each state of the spread."""
        return np.interp(self._state_tilts, self._tilts, self._choices.evs)

    def best(self, number: int, bets: Floats) -> list[RankedIndex]:
        """`bets` are for each state of the spread. Insurance is among the best, unless it wins nothing."""
        stakes = self._stakes(bets)
        found = (
            self._best_index(choice, stakes)
            for choice in (*[self._insurance] * self.basic.tables.insures, *self._choices)
        )
        winning = [each for each in found if each.gain_per_100 > _LEAST_GAIN]
        chosen = sorted(winning, key=lambda each: (each.index.cell is not None, -each.gain_per_100))[:number]
        return sorted(chosen, key=lambda each: -each.gain_per_100)

    def ranked(self, indices: Sequence[Index], bets: Floats) -> list[RankedIndex]:
        """Ranks a player's own indices. One with no `else` may make no costly play in a neutral shoe."""
        if faults := [fault for index in indices if not index.instead and (fault := self._if_costly(index))]:
            raise InputError("\n".join(faults))
        stakes = self._stakes(bets)
        ranked = (
            self._worth_of(part, stakes).model_copy(update={"part_of": None if part == whole else whole})
            for part, whole in as_played(indices, self.basic).items()
        )
        return sorted(ranked, key=lambda each: -each.gain_per_100)

    def _if_costly(self, index: Index) -> str | None:
        choice, neutral = self._choice_of(index)[0], self.spread.neutral_count
        if choice is None or index.is_met(neutral) == choice.is_the_charts:
            return None
        gain = float(np.interp(0, self._tilts_after_the_hand(choice), choice.gains))
        play, cost = (choice.play, -gain) if index.is_met(neutral) else (choice.otherwise, gain)
        made = "insure" if play == "insurance" else str(play)
        costly = is_costly(index, cost, neutral, self.basic)
        return too_costly(index, made, cost, neutral, self.basic) if costly else None

    def _stakes(self, bets: Floats) -> Floats:
        return np.asarray(100 * self.spread.shares * (bets + _A_WATCHER_CARES))

    def _best_index(self, choice: Choice, stakes: Floats) -> RankedIndex:
        counts, gains = self._by_state(choice, stakes)
        lowest = int(counts.min())
        up_to = np.bincount(counts - lowest, gains).cumsum()
        options = np.array([up_to, up_to[-1] - np.append(0, up_to[:-1])]) - choice.is_the_charts * up_to[-1]
        at_least, step = divmod(int(options.argmax()), len(up_to))
        count = min(max(lowest + step, -LARGEST_COUNT), LARGEST_COUNT)
        index = Index(cell=choice.cell, play=choice.play, at_least=bool(at_least), count=count)
        return RankedIndex(index=index, otherwise=choice.otherwise, gain_per_100=float(options.max()))

    def _choice_of(self, index: Index) -> tuple[Choice | None, Action | None]:
        """Returns the choice, with what a hand does where the index is not met.

        No hand may have the choice.
        """
        if index.cell is None or index.play == "insurance":
            return self._insurance, None
        unmet, tables = (
            charts_by_count(self.basic, [index]).flags[0 if index.at_least else -1],
            self.basic.tables,
        )
        otherwise = action_of(
            flags_of(tables, unmet, index.cell.row, tables.columns.index(index.cell.up)) & ~SURRENDER
        )
        return self._choices.between(index.cell, index.play, otherwise), otherwise

    def _worth_of(self, index: Index, stakes: Floats) -> RankedIndex:
        """Returns what the index is worth alone, against the chart."""
        choice, otherwise = self._choice_of(index)
        if choice is None:
            return RankedIndex(index=index, otherwise=otherwise, gain_per_100=0)
        counts, gains = self._by_state(choice, stakes, index.is_rounded)
        is_met = counts >= index.count if index.at_least else counts <= index.count
        gain = float(gains @ (is_met - float(choice.is_the_charts)))
        return RankedIndex(index=index, otherwise=otherwise, gain_per_100=gain)

    def _by_state(self, choice: Choice, stakes: Floats, is_rounded: bool = True) -> tuple[Integers, Floats]:
        """Returns the count as the choice is made, and what the play adds, in each state of the spread."""
        spread = self.spread
        # Whole, so that a count stays on its own steps.
        seen = round(float(choice.cards @ spread.tags_by_value)), round(float(choice.cards.sum()))
        chances = np.interp(self._state_tilts, self._tilts, choice.chances)
        gains = np.interp(spread.tilts(*seen), self._tilts_after_the_hand(choice), choice.gains)
        return spread.counts(*seen) if is_rounded else spread.unrounded(*seen), stakes * chances * gains

    def _tilts_after_the_hand(self, choice: Choice) -> Floats:
        spread, size = self.spread, self.spread.shoe.size
        cards, tags = float(choice.cards.sum()), float(choice.cards @ spread.tags_by_value)
        return np.asarray((size * self._tilts - tags + cards * spread.mean_tag) / (size - cards))

    @cached_property
    def _insurance(self) -> Choice:
        """Returns half a bet, paid 2 to 1 if the card under the ace is a ten."""
        size = self._shoes.sum(axis=1)
        gains = 1.5 * self._shoes[:, TEN] / (size - 1) - 0.5
        return Choice(None, "insurance", None, False, self._shoes[:, ACE] / size, gains, np.eye(10)[ACE])
