"""Draws charts with matplotlib, as SVG that takes its colours and fonts from the page."""

import io
import re
import warnings
from textwrap import shorten
from typing import Any
from xml.etree import ElementTree

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from betverdict.site.charts import BarChart, Chart, CutChart, RankingChart

_WIDTH_INCHES = 5.2
_LONGEST_NAME = 44

# Stand-ins, swapped for CSS variables once the chart is drawn.
_COLORS = {
    name: f"#01020{number}" for number, name in enumerate(("ink", "muted", "rule", "count", "oracle", "loss"))
}
_STYLE = {
    "font.size": 9.5,
    "svg.fonttype": "none",
    "svg.hashsalt": "betverdict",
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.axisbelow": True,
    "axes.formatter.limits": (-9, 9),
    "axes.formatter.useoffset": False,
    "ytick.major.size": 0,
    "grid.color": _COLORS["rule"],
    **dict.fromkeys(
        ("text.color", "axes.edgecolor", "axes.labelcolor", "xtick.color", "ytick.color"), _COLORS["muted"]
    ),
}
_SVG, _XLINK = "{http://www.w3.org/2000/svg}", "{http://www.w3.org/1999/xlink}"


def draw_svg(chart: Chart, name: str, description: str) -> str:
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser draws the text, in its own fonts
        figure = Figure(layout="constrained")
        match chart:
            case BarChart():
                figure.set_size_inches(_WIDTH_INCHES, 2.5)
                _draw_bars(figure.add_subplot(), chart)
            case CutChart():
                figure.set_size_inches(_WIDTH_INCHES, 3.1)
                _draw_cuts(figure.add_subplot(), chart)
            case RankingChart():
                figure.set_size_inches(_WIDTH_INCHES, 1 + 0.33 * len(chart.names))
                _draw_ranking(figure.add_subplot(), chart)
        svg = io.BytesIO()
        figure.savefig(svg, format="svg", transparent=True, metadata={"Date": None})
    return _for_a_page(ElementTree.fromstring(svg.getvalue()), name, description)


def _label(
    axes: Axes, text: str, place: tuple[float, float], offset: tuple[float, float], color: str, **align: Any
) -> None:
    label = axes.annotate(text, place, offset, textcoords="offset points", color=_COLORS[color], **align)
    label.set_in_layout(False)


def _draw_bars(axes: Axes, chart: BarChart) -> None:
    colors = [_COLORS["count" if value > 0 else "loss"] for value in chart.values]
    axes.bar(chart.labels, chart.values, color=colors, width=0.55)
    axes.axhline(0, color=_COLORS["muted"], linewidth=0.8)
    axes.spines["bottom"].set_visible(False)
    axes.tick_params(axis="x", length=0)
    axes.set(xlabel="Card removed", ylabel=chart.axis_label)


def _draw_cuts(axes: Axes, chart: CutChart) -> None:
    for line in chart.lines:
        color, values = _COLORS[line.color], [point.value for point in line.points]
        low, high = ([point.value + errors * point.error for point in line.points] for errors in (-2, 2))
        axes.fill_between(chart.cuts, low, high, color=color, alpha=0.25, linewidth=0)
        marker, is_oracle = "o" if len(chart.cuts) <= 26 else "", line.color == "oracle"
        style = "--" if is_oracle else "-"
        axes.plot(chart.cuts, values, style, color=color, marker=marker, markersize=4, zorder=3 + is_oracle)
    if chart.main_bet_cost > 0:
        axes.axhline(chart.main_bet_cost, color=_COLORS["loss"], linewidth=1.2, linestyle=":")
    axes.axvline(chart.own_cut, color=_COLORS["muted"], linewidth=0.8)
    axes.annotate(
        "This table", (chart.own_cut, 1), (0, 4), ("data", "axes fraction"), "offset points", ha="center"
    )
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, nbins=7))
    axes.set(xlabel="Cards behind the cut", ylabel="Units per 100 rounds")
    axes.set_ylim(bottom=min(0, *(point.value for line in chart.lines for point in line.points)))
    _label_lines(axes, chart)


def _label_lines(axes: Axes, chart: CutChart) -> None:
    """Lines fall to the right and crowd together there, so labels stand clear of them, on leaders."""
    bottom, top = axes.get_ylim()
    labels = [(line.label, line.color, [point.value for point in line.points]) for line in chart.lines]
    if chart.main_bet_cost > 0:
        labels.append(("Main bet’s cost", "loss", [chart.main_bet_cost] * len(chart.cuts)))
    for number, (text, color, values) in enumerate(labels):
        own = chart.cuts.index(chart.own_cut)
        index = own + int((len(chart.cuts) - own) * (0.12 + 0.22 * number))
        place = chart.cuts[index], values[index]
        highest = max(each[index] for *_, each in labels[: len(chart.lines)])
        height = min(
            top - (top - bottom) * 0.1 * (number + 1), highest + (top - bottom) * (0.34 - 0.1 * number)
        )
        axes.plot([place[0]] * 2, [place[1], height], color=_COLORS[color], linewidth=0.5, scaley=False)
        _label(axes, text, (place[0], height), (3, 0), color, va="center")


def _draw_ranking(axes: Axes, chart: RankingChart) -> None:
    for row, (name, ceiling, count) in enumerate(zip(chart.names, chart.ceilings, chart.counts, strict=True)):
        _label(axes, shorten(name, _LONGEST_NAME), (0, row), (0, 5.5), "ink")
        outline = {"facecolor": "none", "edgecolor": _COLORS["oracle"], "linewidth": 0.7}
        axes.barh(row, ceiling.value, 0.26, **outline)  # type: ignore[arg-type]
        axes.barh(row, max(0, count.value) if count else 0, 0.26, color=_COLORS["count"], linewidth=0)
        band = [ceiling.value + errors * ceiling.error for errors in (-2, 2)]
        axes.plot(band, [row] * 2, color=_COLORS["ink"], linewidth=0.8, solid_capstyle="butt")
    axes.set(yticks=[], ylim=(len(chart.names) - 0.4, -1), xlabel="Units per 100 rounds")
    axes.set_xlim(left=0)
    axes.grid(visible=True, axis="x")
    axes.tick_params(axis="x", labeltop=True, length=0)
    axes.spines["bottom"].set_visible(False)
    if chart.counts[0] and (longest := chart.ceilings[0].value) > 0:
        _label(axes, "Perfect play", (longest, 0), (0, 5.5), "oracle", ha="right")
        _label(axes, "The count", (chart.counts[0].value, 0), (0, -13), "count", ha="right")


def _for_a_page(root: ElementTree.Element, name: str, description: str) -> str:
    """Only attributes are rewritten, so text in the chart stays as it was given."""
    for parent in list(root.iter()):
        # matplotlib's style sheet would apply to the whole page.
        parent[:] = [child for child in parent if child.tag not in (f"{_SVG}metadata", f"{_SVG}style")]
    for element in root.iter():
        element.tag = element.tag.removeprefix(_SVG)
        element.attrib = {key.removeprefix(_XLINK): value for key, value in element.attrib.items()}
        for key, value in element.attrib.items():
            if key == "id":
                element.set(key, f"{name}-{value}")
            elif key in ("href", "clip-path"):
                element.set(key, value.replace("#", f"#{name}-"))
            elif key == "style":
                element.set(key, _restyled(value))
    root.attrib = {
        "viewBox": root.attrib["viewBox"],
        "class": "chart",
        "role": "img",
        "aria-label": description,
    }
    return ElementTree.tostring(root, encoding="unicode")


def _restyled(style: str) -> str:
    for variable, stand_in in _COLORS.items():
        style = style.replace(stand_in, f"var(--{variable})")
    return re.sub(r"font-family:[^;]*;?", "", style)
