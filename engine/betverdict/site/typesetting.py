"""The last pass over a page: links each term of art where it is first used, and sets the figures."""

import re
from collections.abc import Callable, Mapping

# Pages are autoescaped, so every angle bracket in one belongs to a tag.
_NOT_IN_A_TAG = r"(?![^<>]*>)"
_ERROR = re.compile(rf" ?(±\N{{NO-BREAK SPACE}}[\d.,]*\d){_NOT_IN_A_TAG}")
_SET_APART = '<span class="error">\N{NO-BREAK SPACE}\\1</span>'  # so that it stays with its figure
_LOSS = re.compile(rf"−\$[\d.,]*\d{_NOT_IN_A_TAG}")  # a line may break between the two signs
_KEPT_WHOLE = '<span class="whole">\\g<0></span>'
_BLANK_LINES = re.compile(r"\n\n+")  # which templates leave, and which add up
_UNTOUCHED = "head|script|style|svg|select|textarea|pre|code"
_UNLINKED = f"{_UNTOUCHED}|a|article|button|details|footer|form|label|nav|table|h1|h2|h3|h4"


class Glossary:
    def __init__(self, anchors: Mapping[str, str]) -> None:
        """`anchors` are by heading. "Expected value (EV)" gives two names for one term."""
        self.anchors = list(anchors.values())
        terms = (map(_any_form, re.split(r" \(", heading.removesuffix(")"))) for heading in anchors)
        either = "|".join(f"({'|'.join(names)})" for names in terms) or "(?!)"
        self.pattern = re.compile(rf"(?<![\w&#-])(?:{either})(?![\w-]|</span>){_NOT_IN_A_TAG}")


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

    if glossary:
        page = _outside(_UNLINKED, page, lambda text: glossary.pattern.sub(link_once, text))
    return _outside(_UNTOUCHED, page, _set_figures)


def _set_figures(text: str) -> str:
    text = _BLANK_LINES.sub("\n", text)
    return _LOSS.sub(_KEPT_WHOLE, _ERROR.sub(_SET_APART, text) if "±" in text else text)


def _outside(names: str, page: str, change: Callable[[str], str]) -> str:
    """Changes all but these elements, none of which holds another of its own name."""
    opening, pieces, done = re.compile(rf"<({names})[\s>]"), [], 0
    while found := opening.search(page, done):
        end = max(found.end(), page.find(f"</{found[1]}>", found.end()))
        pieces += [change(page[done : found.start()]), page[found.start() : end]]
        done = end
    return "".join([*pieces, change(page[done:])])
