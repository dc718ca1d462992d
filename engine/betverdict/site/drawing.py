"""Draws charts with matplotlib, as SVG that takes its colours and fonts from the page."""

import io
import re
import warnings
from collections.abc import Iterable
from functools import cache
from math import nan
from typing import Any
from xml.etree import ElementTree

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Affine2D, IdentityTransform, Transform

from betverdict.site.charts import BarChart, Chart, CutChart, DefenceChart, RankingChart

Point = tuple[float, float]
Ticks = dict[float, str]  # with their labels

_LONGEST_NAME = 44

# Lengths are in points.
_INCH = 72
_WIDTH = 5.2 * _INCH
_FONT_SIZE = 9.5
_ASCENT = 0.76 * _FONT_SIZE
_EDGE = 3
_TICK = 3.5  # a tick's length, and the gap before its label
_BESIDE_TICK_LABELS = _EDGE + _FONT_SIZE + 4 + _TICK  # with room for the axis's own label

# Stand-ins, swapped for CSS variables once the chart is drawn.
_COLORS = {
    name: f"#01020{number}" for number, name in enumerate(("ink", "muted", "rule", "count", "oracle", "loss"))
}
_PENS = (("count", "-"), ("oracle", "--"), ("loss", "-."), ("ink", ":"), ("muted", "-"))
_STYLE = {
    "font.size": _FONT_SIZE,
    "figure.frameon": False,
    "axes.titley": 1,  # or room is sought for a title that is not there
    "svg.fonttype": "none",
    "svg.hashsalt": "betverdict",
    "text.parse_math": False,
    "axes.formatter.limits": (-99, 99),  # no power of ten is drawn beside a scale
    "axes.formatter.useoffset": False,
    "text.color": _COLORS["muted"],
}
_BEYOND_A_TENTH = re.compile(r"(?<=\.\d)\d+")  # of a point, which no screen shows
_SVG, _XLINK = "{http://www.w3.org/2000/svg}", "{http://www.w3.org/1999/xlink}"


def draw_svg(chart: Chart, name: str, description: str) -> str:
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser draws the text, in its own fonts
        match chart:
            case BarChart():
                axes = _blank(2.1 * _INCH, top=_EDGE)
                _draw_bars(axes, chart)
            case CutChart():
                axes = _blank(2.7 * _INCH, top=14.2, tick=_TICK)
                _draw_cuts(axes, chart)
            case RankingChart():
                axes = _blank((1 + 0.33 * len(chart.names)) * _INCH, top=_EDGE + _FONT_SIZE + _TICK)
                _draw_ranking(axes, chart)
            case DefenceChart():
                axes = _blank(3.2 * _INCH, top=_EDGE + 3.6 * _FONT_SIZE, tick=_TICK)
                _draw_defences(axes, chart)
        svg = io.BytesIO()
        canvas = FigureCanvasSVG(axes.get_figure(root=True))
        canvas.print_svg(svg, metadata={"Date": None})  # type: ignore[no-untyped-call]
    return _for_a_page(ElementTree.fromstring(svg.getvalue()), name, description)


def _blank(height: float, top: float, tick: float = 0) -> Axes:
    """Returns bare axes of their final height.

    Ticks and layout by matplotlib would cost far more than the rest.
    """
    bottom = _BESIDE_TICK_LABELS + _FONT_SIZE + tick
    figure = Figure((_WIDTH / _INCH, height / _INCH), dpi=_INCH)  # so that a display unit is a point
    axes = figure.add_axes((0, bottom / height, 1, (height - top - bottom) / height))
    axes.set_axis_off()
    return axes


def _ticks_of(axis: Axis) -> Ticks:
    ticks, (low, high) = list(axis.get_majorticklocs()), axis.get_view_interval()
    slack = (high - low) * 1e-10
    labels = zip(ticks, axis.get_major_formatter().format_ticks(ticks), strict=True)
    return {tick: text for tick, text in labels if low - slack <= tick <= high + slack}


def _set_sides(axes: Axes, left: float, right: float) -> None:
    box = axes.get_position()
    axes.set_position((left / _WIDTH, box.y0, (right - left) / _WIDTH, box.height))


def _scale_at_left(axes: Axes, title: str) -> None:
    ticks, across = _ticks_of(axes.yaxis), axes.get_yaxis_transform()
    _set_sides(axes, _BESIDE_TICK_LABELS + max(map(_width_of, ticks.values())), _WIDTH - _EDGE)
    _rules(axes, [((0, tick), (1, tick)) for tick in ticks], "rule", across, zorder=0)
    for tick, text in ticks.items():
        _text(axes, text, (0, tick), across, (-_TICK, -_ASCENT / 2), ha="right")
    upright: dict[str, Any] = {"ha": "center", "rotation": 90, "rotation_mode": "anchor"}
    _text(axes, title, (_EDGE + _ASCENT, axes.bbox.intervaly.mean()), IdentityTransform(), **upright)


def _scale_below(axes: Axes, title: str, ticks: Ticks, tick_length: float = 0) -> None:
    """Draws the sides in, if a label would overhang the chart."""
    left, right = axes.bbox.intervalx
    for tick, text in ticks.items():
        middle, half = axes.transData.transform((tick, 0))[0], _width_of(text) / 2
        left += max(0, _EDGE - (middle - half))
        right -= max(0, middle + half - (_WIDTH - _EDGE))
        drop = tick_length + _TICK + _ASCENT
        _text(axes, text, (tick, 0), axes.get_xaxis_transform(), (0, -drop), ha="center")
    _set_sides(axes, left, right)
    _text(axes, title, ((left + right) / 2, _EDGE + _FONT_SIZE - _ASCENT), IdentityTransform(), ha="center")


@cache
def _width_of(text: str) -> float:
    return text_to_path.get_text_width_height_descent(text, FontProperties(), ismath=False)[0]


def _text(
    axes: Axes, text: str, place: Point, within: Transform, offset: Point = (0, 0), **style: Any
) -> None:
    axes.add_artist(
        Text(*place, text, transform=within + Affine2D().translate(*offset), clip_on=False, **style)
    )


def _label(axes: Axes, text: str, place: Point, offset: Point, color: str, **align: Any) -> None:
    _text(axes, text, place, axes.transData, offset, color=_COLORS[color], **align)


def _rules(
    axes: Axes, ends: Iterable[tuple[Point, Point]], color: str, within: Transform, **style: Any
) -> Line2D:
    """Draws one line for many, as the pen is lifted at a NaN."""
    x, y = zip(*(point for pair in ends for point in (*pair, (nan, nan))), strict=True)
    line = Line2D(x, y, linewidth=0.8, color=_COLORS[color], solid_capstyle="butt", clip_on=False, **style)
    line.set_transform(within)
    axes.add_artist(line)
    return line


def _boxes(axes: Axes, boxes: Iterable[tuple[float, float, float, float]], **style: Any) -> PathPatch:
    """Draws one shape for many bars, each given by its left, right, bottom and top."""
    outlines = [
        Path([(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)], closed=True) for x0, x1, y0, y1 in boxes
    ]
    path = Path.make_compound_path(*outlines)
    axes.update_datalim(path.vertices)
    axes.add_artist(patch := PathPatch(path, **style))
    return patch


def _draw_bars(axes: Axes, chart: BarChart) -> None:
    for color, is_gain in (("count", True), ("loss", False)):
        bars = [(x - 0.275, x + 0.275, 0, y) for x, y in enumerate(chart.values) if (y > 0) == is_gain]
        if bars:
            _boxes(axes, bars, color=_COLORS[color], linewidth=0).sticky_edges.y.append(0)
    axes.autoscale()
    axes.axhline(0, color=_COLORS["muted"], linewidth=0.8)
    _scale_at_left(axes, chart.axis_label)
    _scale_below(axes, "Card removed", dict(enumerate(chart.labels)))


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
    upward = axes.get_xaxis_transform()
    _rules(axes, [((chart.own_cut, 0), (chart.own_cut, 1))], "muted", upward)
    _text(axes, "This table", (chart.own_cut, 1), upward, (0, 4), ha="center")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, nbins=7))
    axes.set_ylim(bottom=min(0, *(point.value for line in chart.lines for point in line.points)))
    _label_lines(axes, chart)
    _scale_at_left(axes, "Units per 100 rounds")
    title, ticks = _scale_of_cuts(axes, chart.shoe_size)
    _scale_below(axes, title, ticks, _TICK)
    _rules(axes, [((tick, 0), (tick, -_TICK / axes.bbox.height)) for tick in ticks], "muted", upward)
    _rules(axes, [((0, 0), (1, 0))], "muted", axes.transAxes, zorder=2.5)


def _scale_of_cuts(axes: Axes, size: int) -> tuple[str, Ticks]:
    if size < 52:
        return "Cards behind the cut", _ticks_of(axes.xaxis)
    low, high = (100 * cut / size for cut in axes.get_xlim())
    behind = MaxNLocator(nbins=7, steps=[1, 2, 5, 10]).tick_values(low, high)
    ticks = {size * each / 100: f"{100 - each:.0f}%" for each in behind if max(0, low) <= each <= high}
    return "Share of the shoe dealt", ticks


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
    def bars(lengths: Iterable[float], **style: Any) -> None:
        _boxes(axes, ((0, length, row - 0.13, row + 0.13) for row, length in enumerate(lengths)), **style)

    bars((each.value for each in chart.ceilings), fill=False, edgecolor=_COLORS["oracle"], linewidth=0.7)
    bars((max(0, each.value) if each else 0 for each in chart.counts), color=_COLORS["count"], linewidth=0)
    bands = [
        ((each.value - 2 * each.error, row), (each.value + 2 * each.error, row))
        for row, each in enumerate(chart.ceilings)
    ]
    _rules(axes, bands, "ink", axes.transData).set_clip_on(True)
    axes.update_datalim([end for band in bands for end in band])
    axes.autoscale()
    for row, name in enumerate(chart.names):
        _label(
            axes,
            name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1].rstrip()}…",
            (0, row),
            (0, 5.5),
            "ink",
        )
    axes.set_ylim(len(chart.names) - 0.4, -1)
    axes.set_xlim(left=0)
    _set_sides(axes, _EDGE, _WIDTH - _EDGE)
    ticks, upward = _ticks_of(axes.xaxis), axes.get_xaxis_transform()
    _scale_below(axes, "Units per 100 rounds", ticks)
    _rules(axes, [((tick, 0), (tick, 1)) for tick in ticks], "rule", upward, zorder=0)
    for tick, text in ticks.items():
        _text(axes, text, (tick, 1), upward, (0, _TICK + _FONT_SIZE - _ASCENT), ha="center")
    if chart.counts[0] and (longest := chart.ceilings[0].value) > 0:
        _label(axes, "Perfect play", (longest, 0), (0, 5.5), "oracle", ha="right")
        if chart.counts[0].value >= 0:
            _label(axes, "The count", (chart.counts[0].value, 0), (0, -13), "count", ha="right")


def _draw_defences(axes: Axes, chart: DefenceChart) -> None:
    """Each curve ends at its measure. The key has the table's order, and its dashes tell the curves apart."""
    for number, (name, curve, (color, dashes)) in enumerate(
        zip(chart.names, chart.curves, _PENS, strict=False)
    ):
        pen: dict[str, Any] = {"color": _COLORS[color], "linestyle": dashes, "linewidth": 1.4}
        axes.plot(*zip(*curve, strict=True), **pen)
        axes.plot(*curve[-1], "o", color=_COLORS[color], markersize=4.5, clip_on=False)
        left, height = 0.33 * (number % 3), 1.16 - 0.08 * (number // 3)
        key = Line2D((left, left + 0.06), (height, height), transform=axes.transAxes, clip_on=False, **pen)
        axes.add_artist(key)
        _text(axes, name, (left + 0.075, height), axes.transAxes, color=_COLORS[color], va="center")
    axes.axhline(chart.target, color=_COLORS["muted"], linewidth=0.8, linestyle=":")
    axes.set_xlim(0, 1.08 * max(1, *(curve[-1][0] for curve in chart.curves)))
    axes.set_ylim(bottom=0)
    _label(axes, "Target", (0, chart.target), (3, 3), "muted")
    _scale_at_left(axes, "The counter’s dollars an hour")
    _scale_below(axes, "The house’s cost, % of revenue", _ticks_of(axes.xaxis), _TICK)


def _for_a_page(root: ElementTree.Element, name: str, description: str) -> str:
    """Only attributes are rewritten, so text in the chart stays as it was given."""
    for parent in list(root.iter()):
        # matplotlib's style sheet would apply to the whole page.
        parent[:] = [child for child in parent if child.tag not in (f"{_SVG}metadata", f"{_SVG}style")]
    for element in root.iter():
        element.tag = element.tag.removeprefix(_SVG)
        element.attrib = {key.removeprefix(_XLINK): value for key, value in element.attrib.items()}
        _drop_what_draws_nothing(element)
        for key, value in element.attrib.items():
            if key == "id":
                element.set(key, f"{name}-{value}")
            elif key in ("href", "clip-path"):
                element.set(key, value.replace("#", f"#{name}-"))
            elif key in ("d", "x", "y", "transform"):
                element.set(key, _BEYOND_A_TENTH.sub("", " ".join(value.split())).replace(" L ", "L"))
            elif key == "style":
                element.set(key, _restyled(value))
    root.attrib = {
        "viewBox": root.attrib["viewBox"],
        "class": "chart",
        "role": "img",
        "aria-label": description,
    }
    return ElementTree.tostring(root, encoding="unicode")


def _drop_what_draws_nothing(element: ElementTree.Element) -> None:
    element.tail = None
    if element.tag == "g":
        element.text = None
        element.attrib.pop("id", None)
    if re.fullmatch(r"rotate\(-?0 [^)]*\)", element.get("transform", "")):
        del element.attrib["transform"]


def _restyled(style: str) -> str:
    for variable, stand_in in _COLORS.items():
        style = style.replace(stand_in, f"var(--{variable})")
    return re.sub(r"font-family:[^;]*;?", "", style)
