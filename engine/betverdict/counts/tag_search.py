"""Chooses whole tags by the units that they win."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from betverdict.counts.sample import Sample
from betverdict.counts.shortlist import ANY_BALANCE, BALANCED, Aim
from betverdict.counts.tag_space import TagSpace
from betverdict.counts.thresholds import best_threshold
from betverdict.games.game import Array

_SHORTLIST = 60
_NEIGHBOURS = 30
_FINALISTS = 5

# What a kind of count wins on a sample, given each state's running count and the sum of the shoe's tags.
Scorer = Callable[[Array, int], float]


@dataclass(frozen=True)
class TagSearch:
    space: TagSpace
    sample: Sample
    compact: Sample
    # Real tags whose running count crosses one fixed value where the bet turns good, at every depth.
    ideals: tuple[Array, ...]

    @classmethod
    def of(cls, sample: Sample, effects: Array) -> "TagSearch":
        space = TagSpace.for_effects(effects, sample.shoe)
        compact = sample.compact(sample.states.running_count(effects) / sample.states.cards_left)
        return cls(space, sample, compact, _ideal_tags(space, compact, space.by_group(effects)))

    def best_tags(
        self,
        level: int,
        drift_cost: float | None,
        scorer_for: Callable[[Sample], Scorer],
        leads: Sequence[Array],
    ) -> Array | None:
        """Play a shortlist and `leads`, then the neighbours of the best, until it stays the best."""
        aim, *others = (Aim(ideal, self.space.sizes, drift_cost) for ideal in self._ideals_for(drift_cost))
        candidates = [
            aim.shortlist(level, _SHORTLIST),
            *(other.shortlist(level, _SHORTLIST // 3) for other in others),
            *leads,
        ]
        score = self._tag_scorer(self.compact, scorer_for)
        units: dict[tuple[int, ...], float] = {}
        while untried := [tags for tags in map(tuple, np.vstack(candidates).tolist()) if tags not in units]:
            units |= {tags: score(tags) for tags in untried}
            candidates = [aim.neighbours(np.array(max(units, key=units.__getitem__)), level, _NEIGHBOURS)]
        finalists = sorted((tags for tags in units if units[tags] > 0), key=lambda tags: -units[tags])
        if not finalists:
            return None
        finalists[_FINALISTS:] = [tuple(tags) for tags in leads]
        return np.array(max(finalists, key=self._tag_scorer(self.sample, scorer_for)))

    def _ideals_for(self, drift_cost: float | None) -> Sequence[Array]:
        sizes = self.space.sizes
        if drift_cost is BALANCED:
            return [ideal - np.average(ideal, weights=sizes) for ideal in self.ideals]
        if drift_cost == ANY_BALANCE:
            ideal = self.ideals[0]
            return [ideal - (ideal.max() + ideal.min()) / 2, ideal - np.median(np.repeat(ideal, sizes))]
        return self.ideals

    def running_count(self, tags: Array) -> Array:
        return self.sample.states.running_count(self.space.by_card(tags))

    def _tag_scorer(
        self, sample: Sample, scorer_for: Callable[[Sample], Scorer]
    ) -> Callable[[tuple[int, ...]], float]:
        scorer = scorer_for(sample)

        def score(tags: tuple[int, ...]) -> float:
            running = sample.states.running_count(self.space.by_card(np.array(tags)))
            # Rounded, so that tags which bet on the same states tie, and the better correlated one is kept.
            return round(scorer(running, int(self.space.sizes @ tags)), 12)

        return score


def _ideal_tags(space: TagSpace, sample: Sample, effects: Array) -> tuple[Array, ...]:
    """The effects of removal suit the whole range of states. Only the states near the trigger matter.

    So refit by least squares on those, a few times over. Returns the refitted tags, then the plain ones.
    """
    shares = sample.states.left_in(space.groups) / sample.states.cards_left
    gains = sample.gains

    def at_best_trigger(tags: Array) -> tuple[Array, float]:
        tags = tags - np.average(tags, weights=space.sizes)
        tags = tags * 1000 / np.abs(tags).max()
        trigger = best_threshold(-tags @ shares, gains)
        return tags + trigger.value, trigger.units

    plain, units = at_best_trigger(effects)
    best = tags = plain
    for _ in range(4 if units > 0 else 0):
        margin = -tags @ shares
        nearness = np.sqrt(sample.weights) * np.exp(-((margin / margin.std()) ** 2))
        slopes = np.linalg.lstsq((shares * nearness).T, sample.evs * nearness)[0]
        if np.ptp(slopes) == 0:
            break
        tags, won = at_best_trigger(-slopes)
        if won > units * (1 + 1e-9):
            best, units = tags, won
    return (plain,) if best is plain else (best, plain)
