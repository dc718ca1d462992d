"""Chooses whole tags by the units that they win."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from betverdict.counts.sample import COMPACT_STATES, Fitted, Sample
from betverdict.counts.scoring import Statistic, scores
from betverdict.counts.shortlist import ANY_BALANCE, BALANCED, Target
from betverdict.counts.tag_space import TagSpace
from betverdict.counts.thresholds import best_threshold
from betverdict.model.cards import refine
from betverdict.runtime.arrays import Floats, Indexes, Integers

_SHORTLIST = 60
_NEIGHBOURS = 30
_BEST_FEW = 5
_LARGE_STATES = 180_000

# What a kind of count wins on a sample, for each row of tags.
Scorer = Callable[[Integers], Floats]


@dataclass(frozen=True)
class TagSample:
    """This is a sample as the search sees it."""

    sample: Sample
    sizes: Integers
    seen: Integers  # (groups, states)

    @classmethod
    def of(cls, sample: Sample, space: TagSpace) -> "TagSample":
        return cls(sample, space.sizes, sample.states.seen_in(space.groups))

    def running_count(self, tags: Integers) -> Floats:
        return np.asarray(np.einsum("g,gs->s", tags.astype(np.int16), self.seen), float)

    def scorer(
        self, scale: Floats | float = 1, band: Indexes | int = 0, counts_cards_left: bool = False
    ) -> Scorer:
        states = self.seen.shape[1]
        statistic = Statistic(
            np.full(states, scale, float), np.full(states, band, np.uint8), counts_cards_left
        )
        return lambda candidates: scores(candidates, statistic, self.seen, self.sizes, self.sample.gains)


@dataclass(frozen=True)
class TagSearch:
    space: TagSpace
    small: TagSample  # a small sample, for every candidate
    large: TagSample  # one with nearly every contested state, for the best few and their triggers
    depths: Integers  # the cards left, in the usual proportions
    # Real tags whose running count crosses one fixed value where the bet turns good, at every depth.
    ideals: tuple[Floats, ...]

    @classmethod
    def of(cls, sample: Sample, effects: Floats) -> "TagSearch":
        space, told_apart = TagSpace.for_effects(effects, sample.shoe), sample.states.classes
        if refine(space.classes, told_apart) != told_apart:  # one situation's effects may ask for more
            space = TagSpace(sample.shoe, told_apart)
        estimate = sample.states.running_count(effects) / sample.states.cards_left
        small, large = (
            TagSample.of(sample.compact(estimate, size), space) for size in (COMPACT_STATES, _LARGE_STATES)
        )
        depths = sample.states.cards_left[:: 1 + len(estimate) // COMPACT_STATES]
        return cls(space, small, large, depths, _ideal_tags(space, small.sample, space.by_group(effects)))

    @property
    def sample(self) -> Sample:
        return self.large.sample

    def fit(self, kind: "Kind", level: int, also_try: Sequence[Integers]) -> Fitted | None:
        tags = self.best_tags(level, kind.drift_cost, partial(kind.scorer, self, level), also_try)
        return None if tags is None else kind.fitted(self, tags)

    def best_tags(
        self,
        level: int,
        drift_cost: float | None,
        scorer_for: Callable[[TagSample], Scorer],
        also_try: Sequence[Integers],
    ) -> Integers | None:
        """Plays a shortlist and `also_try`, then the neighbours of the best, until it stays the best."""
        target, *others = (
            Target(ideal, self.space.sizes, drift_cost) for ideal in self.ideals_for(drift_cost)
        )
        candidates = [
            target.shortlist(level, _SHORTLIST),
            *(other.shortlist(level, _SHORTLIST // 3) for other in others),
            *also_try,
        ]
        score = scorer_for(self.small)
        units: dict[tuple[int, ...], float] = {}
        while untried := [
            tags for tags in dict.fromkeys(map(tuple, np.vstack(candidates).tolist())) if tags not in units
        ]:
            # Rounded, so that tags which bet on the same states tie, and the better correlated one is kept.
            units |= zip(untried, score(np.array(untried)).round(12).tolist(), strict=True)
            candidates = [target.neighbours(np.array(max(units, key=units.__getitem__)), level, _NEIGHBOURS)]
        ranked = sorted((tags for tags in units if units[tags] > 0), key=lambda tags: -units[tags])
        if not ranked:
            return None
        best_few = np.vstack([ranked[:_BEST_FEW], *also_try])
        return np.asarray(best_few[scorer_for(self.large)(best_few).round(12).argmax()])

    def ideals_for(self, drift_cost: float | None) -> Sequence[Floats]:
        sizes = self.space.sizes
        if drift_cost is BALANCED:
            return [ideal - np.average(ideal, weights=sizes) for ideal in self.ideals]
        if drift_cost == ANY_BALANCE:
            ideal = self.ideals[0]
            return [ideal - (ideal.max() + ideal.min()) / 2, ideal - np.median(np.repeat(ideal, sizes))]
        return self.ideals


class Kind(NamedTuple):
    """This is a way to bet on whole tags."""

    drift_cost: float | None  # as a Target's
    scorer: Callable[[TagSearch, int, TagSample], Scorer]  # for tags of this level
    fitted: Callable[[TagSearch, Integers], Fitted]  # these tags, with their best thresholds


def _ideal_tags(space: TagSpace, sample: Sample, effects: Floats) -> tuple[Floats, ...]:
    """The effects of removal suit the whole range of states. Only the states near the trigger matter.

    So refit by least squares on those, a few times over. Returns the refitted tags, then the plain ones.
    """
    shares = sample.states.left_in(space.groups) / sample.states.cards_left
    gains = sample.gains

    def at_best_trigger(tags: Integers) -> tuple[Floats, float]:
        tags = tags - np.average(tags, weights=space.sizes)
        tags = tags * 1000 / np.abs(tags).max()
        trigger = best_threshold(-tags @ shares, gains)
        return tags + trigger.value, trigger.units

    plain, units = at_best_trigger(effects)
    best = tags = plain
    for _ in range(4 if units > 0 else 0):
        margin = -tags @ shares
        if margin.std() == 0:  # every state has the same count, so none is nearer than another
            break
        nearness = np.sqrt(sample.weights) * np.exp(-((margin / margin.std()) ** 2))
        slopes = np.linalg.lstsq((shares * nearness).T, sample.evs * nearness)[0]
        if np.ptp(slopes) == 0:
            break
        tags, won = at_best_trigger(-slopes)
        if won > units * (1 + 1e-9):
            best, units = tags, won
    return (plain,) if best is plain else (best, plain)
