"""Counts with few different tags. One or two key ranks may have tags of any size: "+1, and -12 for sevens".

Cards are sorted by their ideal tags and cut into a few runs, each of which shares one tag. Cards with the
same effect of removal always fall in one run.
"""

from functools import cache
from itertools import combinations, product

import numpy as np

from betverdict.counts.sample import Fitted
from betverdict.counts.shortlist import ANY_BALANCE, Target
from betverdict.counts.tag_search import Kind, TagSearch
from betverdict.model.count_cards import Scorecard, TagCard
from betverdict.model.effort import NEAR_TIE, name_by_tags
from betverdict.runtime.arrays import Floats, Indexes, Integers, distinct_rows

_LARGEST_TAG = 60  # one card against the other 51 still balances
_KEY_RANKS, _LARGEST_OTHER_TAG = 2, 3  # nobody adds 11 for one card and takes off 10 for the next
_USUAL_LEVELS = np.arange(1, 13)
_CUTS_TRIED = 4  # for each number of runs
_SHORTLIST = 24
_BEST_FEW = 4
_SAME_WIN = 0.0002  # of the ceiling, for each step of the largest tag: the smaller tags are then taken


def fit_few_tags(search: TagSearch, kinships: Indexes, kind: Kind, most_tags: int) -> list[Fitted]:
    """Returns the best count with each number of different tags, where it beats those with fewer."""
    sizes = search.space.sizes
    # Any shift of its tags is the same count, so the ideal is shifted to give the most cards no tag.
    ideal = search.ideals_for(kind.drift_cost)[-1 if kind.drift_cost == ANY_BALANCE else 0]
    target = Target(ideal, sizes, kind.drift_cost)
    candidates = np.vstack(
        [_whole_tags(runs, ideal, sizes) for runs in _runs(ideal, sizes, kinships, most_tags)]
    )
    candidates = candidates[(np.abs(candidates) > _LARGEST_OTHER_TAG).sum(axis=1) <= _KEY_RANKS]
    in_order = np.sort(candidates, axis=1)
    different = ((np.diff(in_order, axis=1, prepend=-2 * _LARGEST_TAG) != 0) & (in_order != 0)).sum(axis=1)

    counts: list[Fitted] = []
    for tags_used in range(1, most_tags + 1):
        shortlist = target.best_of_any_level(candidates[different == tags_used], _SHORTLIST)
        if not len(shortlist):
            continue
        count = kind.fitted(search, _best(search, kind, shortlist))
        if count.units > (counts[-1].units + NEAR_TIE * search.sample.ceiling if counts else 0):
            assert isinstance(count.card, TagCard | Scorecard)
            counts.append(count._replace(name=name_by_tags(count.card)))
    return counts


def _best(search: TagSearch, kind: Kind, shortlist: Integers) -> Integers:
    for sample, kept in ((search.small, _BEST_FEW), (search.large, 1)):
        handicaps = _SAME_WIN * search.sample.ceiling * np.abs(shortlist).max(axis=1)
        units = kind.scorer(search, 1, sample)(shortlist) - handicaps
        shortlist = shortlist[np.argsort(-units.round(12), kind="stable")[:kept]]
    return np.asarray(shortlist[0])


def _runs(ideal: Floats, sizes: Integers, kinships: Indexes, most_tags: int) -> list[Indexes]:
    """Returns ways to number each group's run.

    One run more than there are tags leaves room for a tag of 0.
    """
    place = np.argsort(np.argsort(_means(kinships, ideal, sizes), kind="stable"))[kinships]
    ways: list[Indexes] = []
    for cuts in range(1, min(most_tags, place.max()) + 1):
        starts = np.array(list(combinations(range(1, place.max() + 1), cuts)))
        runs = (place >= starts[..., None]).sum(axis=1)
        members = runs[:, None] == np.arange(cuts + 1)[:, None]
        explained = ((members @ (ideal * sizes)) ** 2 / (members @ sizes)).sum(axis=1)
        ways += list(runs[np.argsort(-explained, kind="stable")[:_CUTS_TRIED]])
    return ways


def _means(runs: Indexes, ideal: Floats, sizes: Integers) -> Floats:
    return np.asarray(np.bincount(runs, ideal * sizes) / np.bincount(runs, sizes))


def _whole_tags(runs: Indexes, ideal: Floats, sizes: Integers) -> Integers:
    """Returns vectors near the runs' ideals, at each usual level and with each run's tag as the unit."""
    means = _means(runs, ideal, sizes)
    means = means / (np.abs(means).max() or 1)
    levels = np.append(_USUAL_LEVELS, 1 / np.abs(means[np.abs(means) * _LARGEST_TAG > 1]))
    nearest = distinct_rows((levels[:, None] * means).round().astype(np.int64))[0]
    return (nearest[:, None] + _steps(len(means))).reshape(-1, len(means))[:, runs]


@cache
def _steps(runs: int) -> Integers:
    """Returns the steps up or down by one, in at most two runs."""
    steps = np.array(list(product((-1, 0, 1), repeat=runs)))
    return np.asarray(steps[np.abs(steps).sum(axis=1) <= 2])
