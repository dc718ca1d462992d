"""The last pass over a page: links each term of art where it is first used, and sets errors apart."""

import re
from collections.abc import Mapping

# Pages are autoescaped, so every angle bracket in one belongs to a tag.
_TAG = re.compile(r"(<[^>]*>)")
_TAG_NAME = re.compile(r"<(/?)([a-z][a-z0-9]*)")
_ERROR = re.compile(r" ?(±\N{NO-BREAK SPACE}[\d.,]*\d)")
_SET_APART = '<span class="error">\N{NO-BREAK SPACE}\\1</span>'  # so that it stays with its figure
_UNTOUCHED = {"head", "script", "style", "svg", "select", "textarea", "code"}
_UNLINKED = {"a", "button", "details", "footer", "form", "label", "nav", "table", "h1", "h2", "h3", "h4"}
_UNLINKED_CLASS = 'class="count-card"'


class Glossary:
    def __init__(self, anchors: Mapping[str, str]) -> None:
        """`anchors` are by heading. "Expected value (EV)" gives two names for one term."""
        self.anchors = list(anchors.values())
        terms = (map(_any_form, re.split(r" \(", heading.removesuffix(")"))) for heading in anchors)
        either = "|".join(f"({'|'.join(names)})" for names in terms) or "(?!)"
        self.pattern = re.compile(rf"(?<![\w&#-])(?:{either})(?![\w-])")


def _any_form(name: str) -> str:
    """An abbreviation keeps its capitals. Any word of a phrase may be plural."""
    words = r"\s".join(f"{re.escape(word)}s?" for word in name.split())
    return words if name.isupper() else f"(?i:{words})"


def typeset(page: str, glossary: Glossary | None, glossary_link: str) -> str:
    linked: set[str] = set()

    def link_once(match: re.Match[str]) -> str:
        assert glossary
        anchor = glossary.anchors[(match.lastindex or 0) - 1]
        if anchor in linked:
            return match[0]
        linked.add(anchor)
        return f'<a class="term" href="{glossary_link}#{anchor}">{match[0]}</a>'

    pieces = _TAG.split(page)
    untouched, unlinked = _Inside(), _Inside()
    for index, piece in enumerate(pieces):
        if index % 2:
            if tag := _TAG_NAME.match(piece):
                closes, name = bool(tag[1]), tag[2]
                untouched.meet(name, closes, name in _UNTOUCHED)
                unlinked.meet(name, closes, name in _UNLINKED or _UNLINKED_CLASS in piece)
        elif not untouched.depth and piece:
            if glossary and not unlinked.depth:
                piece = glossary.pattern.sub(link_once, piece)
            pieces[index] = _ERROR.sub(_SET_APART, piece) if "±" in piece else piece
    return "".join(pieces)


class _Inside:
    """Follows one element from its start tag to its end tag."""

    name, depth = "", 0

    def meet(self, name: str, closes: bool, is_wanted: bool) -> None:
        if self.depth and name == self.name:
            self.depth += -1 if closes else 1
        elif not self.depth and is_wanted and not closes:
            self.name, self.depth = name, 1
