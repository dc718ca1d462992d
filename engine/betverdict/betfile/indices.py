"""Indices as players write them: "16 v T stand >= 0"."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from betverdict.errors import InputError, all_or_faults, or_fault
from betverdict.model.blackjack import Action, HandKind
from betverdict.model.plan import LARGEST_COUNT, Cell, Index
from betverdict.model.table import BlackjackRules

_EXAMPLES = '"16 v T stand >= 0", "soft 19 v 6 double >= 1", "T,T v 6 split >= 4" or "insurance >= 3"'
_CARD = r"(?:10|[2-9atjqk]|ace|ten)"
_INDEX = re.compile(
    r"(?:(?:take )?insur(?:ance|e)|"
    rf"(?P<hand>.+?) ?(?:vs?\.?|versus|against) ?(?P<up>{_CARD}|11)[:,]? (?P<play>[a-z]+))"
    r":? ?(?P<comparison>[<>]=?)? ?(?P<count>[+-]? ?\d{1,9}(?:\.\d+)?)"
)
_TOTAL = re.compile(r"(?:(hard|soft|h|s) ?)?(\d{1,2})")
_TWO_CARDS = re.compile(rf"({_CARD}) ?[,/-]? ?({_CARD})")
_PLAYS: dict[str, Action] = {
    **dict.fromkeys(("stand", "stay", "stick"), "stand"),
    **{"hit": "hit", "double": "double", "split": "split", "surrender": "surrender"},
}
_SIGNS = str.maketrans({"≥": ">=", "≤": "<=", "−": "-", "–": "-"})
_TOTALS: dict[HandKind, range] = {"hard": range(4, 21), "soft": range(12, 21)}


def parse_index(written: object) -> Index:
    if not isinstance(written, str):
        raise InputError(f"{written} is not an index; write one in quotes, such as {_EXAMPLES}")
    try:
        return _index(" ".join(normalize("NFKC", written).translate(_SIGNS).lower().split()))
    except InputError as error:
        raise InputError(f"{written!r} {error}") from None


def _index(text: str) -> Index:
    if not (parts := _INDEX.fullmatch(text)):
        raise InputError(f"cannot be read; write it as {_EXAMPLES}")
    comparison, count = parts["comparison"], float(parts["count"].replace(" ", ""))
    if not comparison:
        raise InputError("does not say on which side of its count to make the play; add >= or <=")
    if not count.is_integer() or abs(count) > LARGEST_COUNT:
        raise InputError(f"needs a whole count within {LARGEST_COUNT} of zero, as a plan rounds its count")
    at_least, whole = ">" in comparison, int(count) + {">": 1, "<": -1}.get(comparison, 0)
    if not parts["hand"]:
        return Index(cell=None, play="insurance", at_least=at_least, count=whole)
    if parts["play"] not in _PLAYS:
        raise InputError("names no play; choose from stand, hit, double, split and surrender")
    cell = Cell(*_hand(parts["hand"]), _value(parts["up"]))
    return Index(cell=cell, play=_PLAYS[parts["play"]], at_least=at_least, count=whole)


def _hand(text: str) -> tuple[HandKind, int]:
    if total := _TOTAL.fullmatch(text):
        kind: HandKind = "soft" if (total[1] or "").startswith("s") else "hard"
        if int(total[2]) not in _TOTALS[kind]:
            totals = f"{_TOTALS[kind][0]} to {_TOTALS[kind][-1]}"
            raise InputError(
                f"is for no hand that has a choice; {kind} totals run from {totals}, and a pair is 8,8"
            )
        return kind, int(total[2])
    if not (cards := _TWO_CARDS.fullmatch(text)):
        raise InputError("names no hand; write a total such as 16 or soft 19, or a pair such as 8,8")
    low, high = sorted(map(_value, cards.groups()))
    if low == high:
        return "pair", low
    if low == 1 and high < 10:
        return "soft", 11 + high
    raise InputError("names two cards, but an index covers a whole total or a pair")


def _value(card: str) -> int:
    return 1 if card in ("a", "ace", "11") else int(card) if card.isdigit() else 10


def require_allowed(written: Sequence[object], rules: BlackjackRules) -> tuple[Index, ...]:
    """Reports every index that cannot be read, that the rules forbid, or that repeats another."""
    firsts: dict[tuple[Cell | None, str], object] = {}

    def allowed(text: object) -> Index:
        index = parse_index(text)
        if reason := _why_forbidden(index, rules):
            raise InputError(f"{text!r} cannot be played: {reason}")
        choice = index.cell, "hit" if index.play == "stand" else index.play
        if choice in firsts:
            raise InputError(f"{text!r} settles the same choice as {firsts[choice]!r}; keep one")
        firsts[choice] = text
        return index

    return tuple(all_or_faults(map(or_fault(allowed), written)))


def _why_forbidden(index: Index, rules: BlackjackRules) -> str | None:
    if index.cell is None:
        return None
    kind, number, up = index.cell
    if index.play == "split":
        if kind != "pair":
            return "only a pair can be split, and a pair is written as 8,8"
        return "rules.max_hands allows no split" if rules.max_hands == 1 else None
    if index.play == "surrender" and not rules.may_surrender(up):
        return "the rules allow no surrender" + " against an ace" * rules.may_surrender(10)
    is_soft = kind == "soft" or (kind, number) == ("pair", 1)
    if index.play == "double" and not rules.may_double(number * (1 + (kind == "pair")), is_soft):
        return f"rules.double_on allows only hard {rules.double_on.replace('-', ' to ')}"
    return None
