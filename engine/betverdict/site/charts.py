"""What each chart shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from betverdict.model.findings import Cut, SingleFindings
from betverdict.model.record import Estimate, to_digits
from betverdict.site.entry import Entry
from betverdict.text.house_text import LEVER_NAMES
from betverdict.text.spreadsheet import as_csv
from betverdict.verdict.protection import Defences
from betverdict.verdict.study import Study

_TABLE_ROWS = 12
_MOST_POINTS = 54
_MOST_BARS = 15
_MOST_RANKED = 30


@dataclass(frozen=True)
class BarChart:
    labels: tuple[str, ...]
    values: tuple[float, ...]
    axis_label: str


@dataclass(frozen=True)
class Line:
    label: str
    color: str  # the name of a CSS variable
    points: tuple[Estimate, ...]


@dataclass(frozen=True)
class CutChart:
    cuts: tuple[int, ...]
    lines: tuple[Line, ...]
    own_cut: int
    main_bet_cost: float
    shoe_size: int


@dataclass(frozen=True)
class RankingChart:
    names: tuple[str, ...]
    ceilings: tuple[Estimate, ...]
    counts: tuple[Estimate | None, ...]


@dataclass(frozen=True)
class DefenceChart:
    names: tuple[str, ...]
    curves: tuple[
        tuple[tuple[float, float], ...], ...
    ]  # a cost in percent and dollars an hour, to the target
    target: float


Chart = BarChart | CutChart | RankingChart | DefenceChart


def data_of(chart: Chart) -> str:
    """Returns what the chart draws, as CSV."""

    def figures(*estimates: Estimate | None) -> list[float | None]:
        pairs = ((_rounded(each.value), _rounded(each.error)) if each else (None, None) for each in estimates)
        return [figure for pair in pairs for figure in pair]

    def headings(*names: str) -> list[str]:
        return [f"{name}: {what}" for name in names for what in ("units per 100 rounds", "standard error")]

    rows: list[Sequence[object]]
    match chart:
        case BarChart():
            labels = (f"Card {label}" for label in chart.labels)  # a bare rank would be read as a number
            rows = [
                ["Card removed", chart.axis_label],
                *zip(labels, map(_rounded, chart.values), strict=True),
            ]
        case CutChart():
            rows = [
                ["Cards behind the cut", "Percent dealt", *headings(*(line.label for line in chart.lines))]
            ]
            for cut, *wins in zip(chart.cuts, *(line.points for line in chart.lines), strict=True):
                rows.append([cut, _rounded(100 - 100 * cut / chart.shoe_size), *figures(*wins)])
        case RankingChart():
            rows = [["Bet", *headings("Perfect play", "The count")]]
            for name, ceiling, count in zip(chart.names, chart.ceilings, chart.counts, strict=True):
                rows.append([name, *figures(ceiling, count)])
        case DefenceChart():
            rows = [["Lever", "Cost to the house, percent", "Counter, dollars an hour"]]
            for name, curve in zip(chart.names, chart.curves, strict=True):
                rows += [[name, *map(_rounded, point)] for point in curve]
    return as_csv(rows)


def _rounded(figure: float) -> float:
    return to_digits(figure, 5)


def defence_chart(defended: Defences) -> DefenceChart:
    protected = defended.found
    now = protected.counter_per_hour.value if protected.counter_per_hour else 0
    curves = (
        (
            (0.0, now),
            *(
                (100 * each.house_cost, max(0, each.counter_per_hour.value))
                for each in defended.curves[lever]
            ),
        )
        for lever in (measure.lever for measure in protected.measures)
    )
    names = (LEVER_NAMES[measure.lever] for measure in protected.measures)
    return DefenceChart(tuple(names), tuple(curves), protected.target)


def ranking_chart(entries: Sequence[Entry]) -> RankingChart:
    """Returns the chart of the highest ceilings."""
    ranked = sorted(entries, key=lambda entry: -entry.headline.answer.ceiling.value)[:_MOST_RANKED]
    return RankingChart(
        tuple(entry.bet.name for entry in ranked),
        tuple(entry.headline.answer.ceiling for entry in ranked),
        tuple(entry.headline.answer.count_per_100 for entry in ranked),
    )


def removal_chart(study: SingleFindings) -> BarChart:
    """Single cards and colours get bars of their own where there is room."""
    effects = study.card_effects if len(study.card_effects) <= _MOST_BARS else study.removal_effects
    return BarChart(
        tuple(effects), tuple(100 * effect for effect in effects.values()), "Change in EV, points"
    )


def charted_cuts(study: Study) -> list[Cut]:
    """Returns the cuts around the table's own cut.

    The last few cards of a real shoe would dwarf everything else.
    """
    own, size = study.cards_behind_cut, study.penetration[-1].cards_behind_cut + 1
    deepest, shallowest = (0, size) if size <= 26 else (own // 2, max(size // 2, own * 3 // 2))
    return [cut for cut in study.penetration if deepest <= cut.cards_behind_cut <= shallowest]


def tabled_cuts(study: Study) -> list[Cut]:
    cuts = charted_cuts(study)
    step = next((step for step in (1, 2, 4, 13, 26, 52) if len(cuts) <= step * _TABLE_ROWS), 104)
    return [cut for cut in cuts if cut.cards_behind_cut % step == 0 or cut is study.own_cut]


def cut_chart(study: Study) -> CutChart:
    every = charted_cuts(study)
    step = ceil(len(every) / _MOST_POINTS)
    # A small shoe's wins go up in steps, and every cut is drawn. A large one's curve is smooth.
    cuts = [cut for cut in every if (cut.cards_behind_cut - study.cards_behind_cut) % step == 0]
    lines = [Line("Perfect play", "oracle", tuple(cut.per_100("oracle") for cut in cuts))]
    if study.best_count:
        lines.append(Line("The count", "count", tuple(cut.per_100("count") for cut in cuts)))
    positions = tuple(cut.cards_behind_cut for cut in cuts)
    return CutChart(
        positions, tuple(lines), study.cards_behind_cut, study.dollars.main_bet_cost, study.shoe_size
    )
