"""The front page's list of bets."""

from collections.abc import Sequence
from typing import NamedTuple

from betverdict.model.record import Estimate
from betverdict.site.entry import Entry
from betverdict.verdict.labels import LABELS


class Row(NamedTuple):
    label_order: int
    house_edge: float | None  # a combination has none
    ceiling: Estimate
    capture: Estimate | None  # these three need a count that wins, and are at its steadiest trigger
    net_per_hour: Estimate | None
    score: Estimate | None


def ranked(entries: Sequence[Entry]) -> list[Entry]:
    return sorted(entries, key=_rank)


def _rank(entry: Entry) -> tuple[int, float, str]:
    dollars = entry.study.dollars
    result = dollars.headline if entry.study.verdict.count else dollars.oracle
    return LABELS.index(entry.study.verdict.label), -result.net_per_hour.value, entry.bet.slug


def row(entry: Entry) -> Row:
    study, result = entry.study, entry.study.dollars.headline
    best = study.headline if study.verdict.count else None
    return Row(
        label_order=LABELS.index(study.verdict.label),
        house_edge=None if entry.is_combination else -study.ev,
        ceiling=study.oracle.units_per_100,
        capture=best.capture if best else None,
        net_per_hour=result.net_per_hour if best else None,
        score=result.long_run.score if best and result.long_run else None,
    )
