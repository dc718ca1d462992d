"""A count for each situation that needs its own tags, as a bet on the dealer's bust does under each up card.

No two of them bet in one situation, so their wins add up. One person keeps one, and a team can keep them all.
"""

from collections.abc import Sequence

import numpy as np

from betverdict.counts.few_tags import fit_few_tags
from betverdict.counts.play import bets
from betverdict.counts.running_count import RUNNING_COUNT
from betverdict.counts.sample import Fitted, Sample
from betverdict.counts.situations import Situations
from betverdict.counts.tag_search import TagSearch
from betverdict.counts.true_count import TRUE_COUNT
from betverdict.model.count_cards import TagCard
from betverdict.model.effort import (
    ENOUGH_FOR_ONE_COUNT,
    MOST_IN_A_TEAM,
    WORTHWHILE_CAPTURE,
    near,
    simplest_reaching,
)
from betverdict.model.strategy import count_of
from betverdict.oracle.protocol import Map
from betverdict.runtime.arrays import Floats

_LEVELS = (1, 2, 3)
_MOST_DIFFERENT_TAGS = 3
_EFFECT_PLACES = 2  # of the largest effect; the rest is the sample's noise


def fit_team(sample: Sample, counts: Sequence[Fitted], each: Map) -> list[Fitted]:
    """The result is empty where one of `counts` is enough.

    The last may be the best member's tags, in more situations.
    """
    situations = Situations.that_matter(sample)
    if not situations or max(count.units for count in counts) >= ENOUGH_FOR_ONE_COUNT * sample.ceiling:
        return []
    tagged = [count for count in counts if isinstance(count.card, TagCard) and count.card.kind != "linear"]
    shared = max(tagged, key=lambda count: count.units, default=None)
    made = bets(count_of(shared.card), sample.states) if shared else np.zeros(len(sample.evs), bool)
    won, ceilings = (
        np.bincount(situations.of_state, gains) for gains in (sample.gains * made, sample.gains.clip(0))
    )
    worthwhile, missed = WORTHWHILE_CAPTURE * sample.ceiling, ceilings - won
    tried = [
        one
        for one in np.argsort(-missed, kind="stable")[:MOST_IN_A_TEAM].tolist()
        if missed[one] > worthwhile
    ]
    found = dict(zip(tried, each(lambda one: _own_count(situations, one), tried), strict=True))
    own = {
        one: count for one, count in sorted(found.items()) if count and count.units > won[one] + worthwhile
    }
    if not own:
        return []
    team = [*own.values()]
    rest = [one for one in np.flatnonzero(won > 0).tolist() if one not in own]
    if shared and won[rest].sum() > worthwhile:
        shifts = {
            name: shared.card.situations.get(name, 0) for name in (situations.names[one] for one in rest)
        }
        card = shared.card.model_copy(update={"situations": shifts})
        team.append(Fitted(card, won[rest].sum(), "Count for the other cards shown", in_team=True))
    best = max(own.values(), key=lambda count: count.units)
    alone = situations.with_own_triggers(best, best.card.situations)
    is_better_alone = alone.units > best.units
    return [*team, *[alone._replace(name=f"{best.name} and others", in_team=False)] * is_better_alone]


def _own_count(situations: Situations, situation: int) -> Fitted | None:
    sample = situations.sample.take(np.flatnonzero(situations.of_state == situation))
    if not (effects := _effects(sample)).any():
        return None
    search = TagSearch.of(sample, effects)
    kinships = search.space.kinships(effects)
    counts = [count for level in _LEVELS if (count := search.fit(TRUE_COUNT, level, []))]
    for kind in (TRUE_COUNT, RUNNING_COUNT) if kinships.any() else ():
        counts += fit_few_tags(search, kinships, kind, _MOST_DIFFERENT_TAGS)
    captures = [count.units / sample.ceiling for count in counts]
    chosen = simplest_reaching([count.card for count in counts], captures, near(max(captures, default=0)))
    if chosen is None:
        return None
    name, count = situations.names[situation], counts[chosen]
    return Fitted(
        count.card.model_copy(update={"situations": {name: 0}}),
        count.units,
        f"Count for {name}",
        in_team=True,
    )


def _effects(sample: Sample) -> Floats:
    """Returns each card's effect of removal, to any scale, by least squares on the shares left."""
    states, root = sample.states, np.sqrt(sample.weights)
    shares = states.unseen / np.maximum(1, states.cards_left)
    slopes = np.linalg.lstsq((shares * root).T, sample.evs * root, rcond=1e-9)[0]
    by_card = -slopes[list(states.classes)]
    by_card = np.where(sample.shoe, by_card - np.average(by_card, weights=sample.shoe), 0)
    largest = np.abs(by_card).max()
    return np.asarray((by_card / largest).round(_EFFECT_PLACES) if largest > 1e-6 else 0 * by_card)
