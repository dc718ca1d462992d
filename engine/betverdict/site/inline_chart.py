"""A chart as SVG for a page. It is cached by its data, so matplotlib loads only for a new chart."""

import functools
from importlib.metadata import version

from markupsafe import Markup

from betverdict.runtime.cache import Cache
from betverdict.runtime.sources import source_hash
from betverdict.site.charts import Chart


@functools.cache
def _matplotlib_version() -> str:
    return version("matplotlib")


def inline_svg(chart: Chart, name: str, description: str, cache: Cache) -> Markup:
    """`name` goes in front of every id in the chart, so it must be unique on its page."""

    def draw() -> str:
        from betverdict.site.drawing import draw_svg

        return draw_svg(chart, name, description)

    key = (chart, name, description, source_hash("betverdict.site.drawing"), _matplotlib_version())
    return Markup(cache.fetch("charts", key, draw))
