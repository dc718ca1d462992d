"""The figures of the step that fits the counts."""

from betverdict.model.findings import Explained
from betverdict.model.record import Estimate
from betverdict.site.charts import BarChart
from betverdict.text import figures

_LEAST_SHARE_SHOWN = 0.0005


def effect_places(chart: BarChart) -> int:
    return 4 if max(map(abs, chart.values)) < 1 else 2


def second_order_parts(explained: Explained) -> dict[str, Estimate]:
    parts = {"suit imbalance": explained.suit_imbalance, "the pair statistic": explained.pairs}
    return {name: share for name, share in parts.items() if share.value >= _LEAST_SHARE_SHOWN}


def share_of_variance(share: Estimate) -> str:
    """A small share is a difference of estimates, and noise can take that below zero."""
    return "too small to measure" if share.value < 0 < share.error else figures.share(share)
