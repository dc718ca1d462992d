"""Draws charts with matplotlib, as SVG that takes its colours and fonts from the page."""

import io
import re
from xml.etree import ElementTree

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from betverdict.site.charts import BarChart, CutChart

# Stand-ins, swapped for CSS variables once the chart is drawn.
_COLORS = {
    name: f"#01020{number}" for number, name in enumerate(("muted", "rule", "count", "oracle", "loss"))
}
_STYLE = {
    "font.size": 11,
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


def draw_svg(chart: BarChart | CutChart, name: str, description: str) -> str:
    with matplotlib.style.context(["default", _STYLE]):
        figure = Figure(figsize=(5.6, 2.9 if isinstance(chart, BarChart) else 3.5), layout="constrained")
        axes = figure.add_subplot()
        if isinstance(chart, BarChart):
            _draw_bars(axes, chart)
        else:
            _draw_cuts(axes, chart)
        svg = io.BytesIO()
        figure.savefig(svg, format="svg", transparent=True, metadata={"Date": None})
    return _for_a_page(ElementTree.fromstring(svg.getvalue()), name, description)


def _draw_bars(axes: Axes, chart: BarChart) -> None:
    colors = [_COLORS["count" if value > 0 else "loss"] for value in chart.values]
    axes.bar(chart.labels, chart.values, color=colors, width=0.6)
    axes.axhline(0, color=_COLORS["muted"], linewidth=0.8)
    axes.spines["bottom"].set_visible(False)
    axes.tick_params(axis="x", length=0)
    axes.set(xlabel="Card removed", ylabel=chart.axis_label)


def _draw_cuts(axes: Axes, chart: CutChart) -> None:
    for line in chart.lines:
        color, values = _COLORS[line.color], [point.value for point in line.points]
        low, high = ([point.value + errors * point.error for point in line.points] for errors in (-2, 2))
        axes.fill_between(chart.cuts, low, high, color=color, alpha=0.25, linewidth=0)
        marker = "o" if len(chart.cuts) <= 26 else ""
        dashes = "--" if line.color == "oracle" else "-"
        axes.plot(
            chart.cuts,
            values,
            dashes,
            color=color,
            label=line.label,
            marker=marker,
            markersize=4,
            zorder=3 + (dashes == "--"),
        )
    if chart.main_bet_cost > 0:
        axes.axhline(
            chart.main_bet_cost,
            color=_COLORS["loss"],
            linewidth=1.2,
            linestyle=":",
            label="Cost of the main bet",
        )
    axes.axvline(chart.own_cut, color=_COLORS["muted"], linewidth=0.8)
    axes.annotate(
        "This table", (chart.own_cut, 1), (0, 4), ("data", "axes fraction"), "offset points", ha="center"
    )
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, nbins=7))
    axes.set(xlabel="Cards behind the cut", ylabel="Units per 100 rounds")
    axes.set_ylim(bottom=min(0, *(point.value for line in chart.lines for point in line.points)))
    axes.legend(frameon=False, loc="upper right")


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
