"""Moves a count's thresholds, and leaves its statistic alone."""

from dataclasses import replace

import numpy as np

from betverdict.counts.play import made_whole
from betverdict.counts.sample import Fitted, Sample
from betverdict.counts.tallies import all_pairs, pair_sum, squared_excess
from betverdict.counts.thresholds import ON_THE_STEP, WHOLE_HALF_OR_TENTH, best_thresholds, roundest_threshold
from betverdict.games.states import States
from betverdict.model.count_cards import (
    AlwaysCard,
    Comparison,
    CountCard,
    Depth,
    Scorecard,
    SuitsCard,
    Trigger,
    TriggeredCard,
)
from betverdict.model.strategy import Count, count_of, moved_by
from betverdict.model.tags import Tag
from betverdict.runtime.arrays import Floats, Indexes, Integers

_STEPS_TO_A_POINT = {"per-deck": 2, "spread": 2, "pairs": 10}
_NEVER_PAIRS = 1000


def with_best_trigger(card: TriggeredCard, sample: Sample) -> Fitted:
    """Returns the card with its best trigger, on whichever side wins more.

    Where nothing wins, the trigger is past every state.
    """
    sides = (_triggered(card, comparison, sample) for comparison in (">=", "<="))
    return max(sides, key=lambda side: side.units)


def retuned_card(card: CountCard, sample: Sample) -> CountCard:
    """Returns the same card, with the best thresholds for these EVs."""
    if isinstance(card, AlwaysCard):
        return card
    if isinstance(card, Scorecard | SuitsCard):
        rows = retuned(count_of(card), sample).thresholds
        return card.model_copy(update={"depths": tuple(Depth(**row._asdict()) for row in rows)})
    return _triggered(card, card.trigger.comparison, sample).card


def _triggered(card: TriggeredCard, comparison: Comparison, sample: Sample) -> Fitted:
    def at(threshold: Tag) -> TriggeredCard:
        return card.model_copy(update={"trigger": Trigger(comparison=comparison, threshold=threshold)})

    count, sign = count_of(at(0)), 1 if ">" in comparison else -1
    statistic = sign * _leads(count, sample.states) - 2 * ON_THE_STEP * ("=" not in comparison)
    may_bet = ~np.isnan(statistic)
    in_whole_steps = count.statistic == "running" and made_whole([count.start, *count.tags])[0] == 1
    threshold, units = roundest_threshold(
        statistic[may_bet], sample.gains[may_bet], (1,) if in_whole_steps else WHOLE_HALF_OR_TENTH
    )
    return Fitted(at(sign * threshold + 0), units)


def retuned(count: Count, sample: Sample) -> Count:
    """Returns the count with the best threshold for these EVs in each row that has one."""
    if count.statistic == "always":
        return count
    shifts, units = best_shifts(count, sample, row_of(count, sample.states.cards_left), len(count.thresholds))
    rows = (
        moved_by(row, shift) if won > 0 else row._replace(threshold=None)
        for row, shift, won in zip(count.thresholds, shifts.tolist(), units, strict=True)
    )
    return replace(count, thresholds=tuple(rows))


def best_shifts(count: Count, sample: Sample, band_of: Indexes, bands: int) -> tuple[Floats, Floats]:
    """Returns what is best added to the count's thresholds in each band, and what it then wins."""
    steps, sign = _STEPS_TO_A_POINT.get(count.statistic, 1), 1 if ">" in count.comparison else -1
    leads = leads_in_steps(count, sample.states)
    may_bet = ~np.isnan(leads)
    if not may_bet.any():
        return np.zeros(bands), np.zeros(bands)
    shifts, units = best_thresholds(
        leads[may_bet], band_of[may_bet].astype(np.uint8), bands, sample.gains[may_bet]
    )
    return sign * shifts / steps, units


def leads_in_steps(count: Count, states: States) -> Floats:
    """Returns how far past its threshold the count is, on the side that it bets. NaN where it never does."""
    steps, sign = _STEPS_TO_A_POINT.get(count.statistic, 1), 1 if ">" in count.comparison else -1
    nudge = ON_THE_STEP if "=" in count.comparison else -ON_THE_STEP
    return np.asarray(sign * steps * _leads(count, states) + nudge)


def row_of(count: Count, cards_left: Integers) -> Indexes:
    depths = np.arange(cards_left.max(initial=0) + 1)
    return np.searchsorted([-row.cards_left for row in count.thresholds], -depths).take(cards_left)


def _leads(count: Count, states: States) -> Floats:
    """Returns the statistic less its threshold, or NaN where the count never bets."""
    rows = row_of(count, states.cards_left) if count.thresholds[1:] else 0
    thresholds, weights = np.array(count.thresholds, float).T[1:].take(rows, axis=1)
    if count.situations and states.shown:
        names, situation_of = states.shown.situations
        shifts = np.array([dict(count.situations).get(name) for name in names], float)
        thresholds = thresholds + shifts.take(situation_of)
    running, left = (
        count.start + states.running_count(count.tags),
        states.left_in(count.tallies).astype(np.int32),
    )
    match count.statistic:
        case "per-deck":
            value = running * 52 / states.cards_left
        case "squares":
            value = squared_excess(left) + weights * running
        case "spread":
            value = np.ptp(left, axis=0) * 52 / states.cards_left
        case "pairs":
            value = np.where(pair_sum(left), all_pairs(left) / np.maximum(1, pair_sum(left)), _NEVER_PAIRS)
        case _:
            value = running
    return np.asarray(value - thresholds)
