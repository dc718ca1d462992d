"""Figures that a note or a page quotes by name, so that its prose follows a change of rule.

They are looked up, and nothing is run.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from unicodedata import normalize

from markdown import Markdown
from markdown.extensions import Extension
from markdown.inlinepatterns import InlineProcessor
from markdown.util import AtomicString

from betverdict.errors import InputError, near_miss, suggestion
from betverdict.site.entry import Entry
from betverdict.text import figures

_QUOTED = "(?:\"[^\"\n]*\"|'[^'\n]*'|“[^”\n]*”)"
_CALL = re.compile(rf"figure\s*\(\s*({_QUOTED})\s*,\s*({_QUOTED})\s*\)")
# Anything else between braces is text, as in {{ 7*7 }}.
REFERENCE = re.compile(r"\{\{\s*([A-Za-z][^{}]*?)\s*\}\}")
OF_ANY_BET = rf"\{{\{{\s*{_CALL.pattern}\s*\}}\}}"


@dataclass(frozen=True)
class LiveFigures:
    entries: Mapping[str, Entry]  # of every verdict, by its address under `bets`
    on_read: Callable[[str], None]

    @classmethod
    def of(cls, entries: Sequence[Entry], on_read: Callable[[str], None]) -> "LiveFigures":
        return cls({each.bet.key: each for entry in entries for each in entry.verdicts}, on_read)

    def figure(self, slug: str, name: str) -> str:
        if slug not in self.entries:
            hint = near_miss(slug, self.entries)
            raise InputError(f"the site has no bet {slug!r}" + f"; did you mean {hint!r}?" * bool(hint))
        if name not in (known := self._all_of(self.entries[slug])):
            raise InputError(f"there is no figure named {name!r}; {suggestion(name, known)}")
        return known[name] or figures.NO_FIGURE

    def _all_of(self, entry: Entry) -> dict[str, str]:
        members, headline = [self.entries[bet.slug] for bet in entry.bet.bets], entry.headline
        for each in (entry, *members):
            self.on_read(each.bet.key)
        edges = (
            figures.house_edge(each.headline.ev) for each in (members if entry.is_combination else [entry])
        )
        is_a_persons = headline.holds("person")  # otherwise the page shows neither a count nor its hour
        return {
            "edge": ", ".join(edges),
            "verdict": headline.answer.label,
            "decks": str(entry.bet.table.shoe.decks or ""),
            "count": headline.count * is_a_persons,
            **{name: headline.said[name] for name in ("dealt", "trigger", "ceiling", "capture", "n0")},
            "bet_frequency": headline.said["frequency"],
            "per_hour": headline.said["hourly"] * is_a_persons,
        }

    def filler(self, source: str, own_slug: str | None) -> Callable[[re.Match[str]], str]:
        """Returns what fills each REFERENCE. A fault names its line in `source`."""

        def fill(reference: re.Match[str]) -> str:
            try:
                if call := _CALL.fullmatch(reference[1]):
                    return self.figure(normalize("NFC", call[1][1:-1]), call[2][1:-1])
                if own_slug and not reference[1].startswith("figure"):
                    return self.figure(own_slug, reference[1])
                if own_slug or reference[1].startswith("figure"):
                    raise InputError('write a figure as {{ figure("dragon-7", "edge") }}')
            except InputError as error:
                raise InputError(f"line {_line_of(reference[0], source)}: {reference[0]}: {error}") from None
            return reference[0]

        return fill


def _line_of(reference: str, source: str) -> int:
    """The same words may stand earlier as code, which is left alone."""
    blanked = re.sub(r"(?s)(`+).+?\1|<!--.*?-->", lambda code: "\n" * code[0].count("\n"), source)
    return 1 + blanked.count("\n", 0, max(0, blanked.find(reference.partition("\n")[0])))


class _Fill(InlineProcessor):
    def __init__(self, fill: Callable[[re.Match[str]], str]) -> None:
        super().__init__(REFERENCE.pattern)
        self.fill = fill

    def handleMatch(self, m: re.Match[str], data: str) -> tuple[str, int, int]:  # type: ignore[override]  # noqa: N802
        return AtomicString(self.fill(m)), m.start(), m.end()


class WithFigures(Extension):
    def __init__(self, fill: Callable[[re.Match[str]], str]) -> None:
        super().__init__()
        self.fill = fill

    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        md.inlinePatterns.register(_Fill(self.fill), "figures", 175)  # after code spans, comments and escapes
