"""Counts for a bet that is made after cards are shown, where it matters which cards those are."""

from collections.abc import Callable

import numpy as np

from betverdict.counts.retuning import best_shifts
from betverdict.counts.sample import Fitted, Sample
from betverdict.counts.thresholds import best_threshold
from betverdict.model.count_cards import AlwaysCard, TagCard
from betverdict.model.effort import MOST_SITUATIONS, MOST_SITUATIONS_WITH_NO_COUNT, WORTHWHILE_CAPTURE
from betverdict.model.strategy import count_of
from betverdict.model.tags import Tag
from betverdict.runtime.arrays import Floats, Indexes

_NOT_WORTH_A_LINE = 0.002  # of the ceiling


def fit_by_situation(
    sample: Sample, effects: Floats, search: Callable[[Sample], list[Fitted]]
) -> list[Fitted]:
    """Tags are searched where one trigger suits. A single running number may then get a trigger for each."""
    if not (situations := Situations.that_matter(sample)):
        return search(sample)
    alike = situations.best_for_one_trigger(effects)
    found = search(
        sample if alike is None else sample.take(np.flatnonzero(np.isin(situations.of_state, alike)))
    )
    only = {} if alike is None else situations.named(dict.fromkeys(alike.tolist(), 0))
    counts = [situations.with_own_triggers(count, only) for count in found if count.card.kind != "always"]
    return [*counts, situations.without_a_count()]


def with_a_trigger_for_each(count: Fitted, sample: Sample) -> Fitted:
    """Gives each situation a trigger where that pays, for a count whose tags were not searched for."""
    situations = Situations.that_matter(sample)
    return situations.with_own_triggers(count, {}) if situations else count


class Situations:
    def __init__(self, sample: Sample, names: list[str], of_state: Indexes) -> None:
        self.sample, self.names, self.of_state = sample, names, of_state
        ceilings = np.bincount(of_state, sample.gains.clip(0))
        most = np.argsort(-ceilings, kind="stable")[:MOST_SITUATIONS]
        most = most[ceilings[most] > _NOT_WORTH_A_LINE * ceilings[most[0]]]
        self.best_first = most[
            np.argsort(-(ceilings / np.bincount(of_state, sample.weights))[most], kind="stable")
        ]
        self.least_gain = _NOT_WORTH_A_LINE * sample.ceiling

    @classmethod
    def that_matter(cls, sample: Sample) -> "Situations | None":
        shown = sample.states.shown
        has_several = shown and len(shown.situations[0]) > 1 and sample.ceiling > 0
        return cls(sample, *shown.situations) if shown and has_several else None

    def named(self, shifts: dict[int, Tag]) -> dict[str, Tag]:
        return {self.names[each]: shifts[each] for each in sorted(shifts)}

    def best_for_one_trigger(self, effects: Floats) -> Indexes | None:
        """Returns None where betting in any situation is about as good."""
        states, gains = self.sample.states, self.sample.gains
        statistic = states.running_count(effects) * 1000 / (np.abs(effects).max() or 1) / states.cards_left
        choices = [self.best_first[: size + 1] for size in range(len(self.best_first))]
        units = [best_threshold(statistic, gains * np.isin(self.of_state, each)).units for each in choices]
        anywhere = best_threshold(statistic, gains).units + WORTHWHILE_CAPTURE * self.sample.ceiling
        return choices[np.argmax(units)] if max(units) > anywhere else None

    def with_own_triggers(self, count: Fitted, only: dict[str, Tag]) -> Fitted:
        card, listed = count.card, self.best_first
        count = count._replace(best_of=0)  # other tags might do better with a trigger for each situation
        if isinstance(card, TagCard):
            band_of = np.full(len(self.names), len(listed))
            band_of[listed] = range(len(listed))
            shifts, units = best_shifts(count_of(card), self.sample, band_of[self.of_state], len(listed) + 1)
            kept = np.flatnonzero(units[:-1] > self.least_gain)
            if units[kept].sum() > count.units + WORTHWHILE_CAPTURE * self.sample.ceiling:
                own = self.named({listed[each]: _plain(shifts[each]) for each in kept})
                return count._replace(
                    card=card.model_copy(update={"situations": own}), units=units[kept].sum()
                )
        return count._replace(card=card.model_copy(update={"situations": only}))

    def without_a_count(self) -> Fitted:
        gains = np.bincount(self.of_state, self.sample.gains)
        best_first = np.argsort(-gains, kind="stable")[:MOST_SITUATIONS_WITH_NO_COUNT]
        still_to_gain = gains[best_first].clip(0)[::-1].cumsum()[::-1]
        good = best_first[still_to_gain > self.least_gain].tolist()
        if gains.sum() >= gains[good].sum() - self.least_gain:
            return Fitted(AlwaysCard(), gains.sum())
        return Fitted(AlwaysCard(situations=self.named(dict.fromkeys(good, 0))), gains[good].sum())


def _plain(number: float) -> Tag:
    return int(number) if number == int(number) else float(number)
