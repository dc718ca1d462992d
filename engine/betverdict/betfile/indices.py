"""Indices as players write them: "16 v T stand >= 0"."""

import re
from collections.abc import Sequence
from typing import Literal
from unicodedata import normalize

from betverdict.blackjack.model.chart import HandKind
from betverdict.blackjack.model.plan import LARGEST_COUNT, NUMBERS, Cell, Index
from betverdict.blackjack.model.plays import FLAGS, MULTIPLES, SPLIT, SURRENDER, Action
from betverdict.blackjack.model.rule_tables import tables_of
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.errors import InputError, all_or_faults, or_fault
from betverdict.model.cards import value_name

_EXAMPLES = '"16 v T stand >= 0", "soft 19 v 6 double >= 1", "T,T v 6 split >= 4" or "insurance >= 3"'
_CARD = r"(?:10|[2-9atjqk]|ace|ten)"
_INDEX = re.compile(
    r"(?:(?P<no_insurance>no |decline )?(?:take )?insur(?:ance|e)|"
    rf"(?P<hand>.+?) ?(?:vs?\.?|versus|against) ?(?P<up>(?:hard|soft|h|s)? ?\d{{1,2}}|{_CARD})[:,]? "
    r"(?P<no>no |don['’]t )?(?P<play>[a-z]+))"
    r":? ?(?:at )?(?P<comparison>[<>]=?)? ?(?P<count>[+-]? ?\d{1,9}(?:\.\d{1,2})?)"
    r"(?P<onward> ?[+-]| or (?:more|less))?"
    r"(?:[,;]? (?:else|otherwise) (?P<instead>[a-z ]+))?"
)
_ONWARD = {"+": ">=", "or more": ">=", "-": "<=", "or less": "<="}
_LEAST_FRACTION = 0.01
_TOTAL = re.compile(r"(?:(hard|soft|h|s) ?)?(\d{1,2})")
_PAIR = re.compile(r"([2-9])\1")  # no hand with a choice has these totals
_TWO_CARDS = re.compile(rf"({_CARD}) ?[,/-]? ?({_CARD})")
_PLAYS: dict[str, Action] = {
    **dict.fromkeys(("stand", "stay", "stick"), "stand"),
    **{
        "hit": "hit",
        "double": "double",
        "triple": "triple",
        "quadruple": "quadruple",
        "split": "split",
        "surrender": "surrender",
    },
}
_SIGNS = str.maketrans({"≥": ">=", "≤": "<=", "−": "-", "–": "-"})


def parse_index(written: object, against_two_cards: bool = False) -> Index:
    """Reads an index in any of its usual spellings.

    >>> str(parse_index("A,8 vs 6: double 1+"))
    'soft 19 v 6 double >= 1'
    """
    if not isinstance(written, str):
        raise InputError(f"{written} is not an index; write one in quotes, such as {_EXAMPLES}")
    try:
        return _index(
            " ".join(normalize("NFKC", written).translate(_SIGNS).lower().split()), against_two_cards
        )
    except InputError as error:
        raise InputError(f"{written!r} {error}") from None


def _index(text: str, against_two_cards: bool) -> Index:
    if not (parts := _INDEX.fullmatch(text)):
        raise InputError(f"cannot be read; write it as {_EXAMPLES}")
    at_least, count = _threshold(parts)
    if not parts["hand"]:
        if parts["instead"] not in (None, "decline", "no insurance"):
            raise InputError("names a play after else, but insurance can only be declined")
        declined: Literal["decline"] | None = "decline" if parts["instead"] else None
        return Index(cell=None, play="insurance", at_least=at_least, count=count, instead=declined)
    if not isinstance(count, int):
        raise InputError(
            "needs a whole count, as a plan rounds its count; only insurance may have a fraction"
        )
    cell, play = Cell(*_hand(parts["hand"]), _column(parts["up"], against_two_cards)), _play(parts["play"])
    instead = None if parts["instead"] in (None, f"no {play}") else _play(parts["instead"])
    if instead and (instead == play or parts["no"]):
        raise InputError("must name one play for where its count is met, and another after else")
    return Index(cell=cell, play=play, at_least=at_least, count=count, instead=instead)


def _threshold(parts: re.Match[str]) -> tuple[bool, int | float]:
    """Returns whether the play is made at this count or more, or else at this count or less."""
    comparisons = {parts["comparison"], parts["onward"] and _ONWARD[parts["onward"].strip()]} - {None}
    if len(comparisons) != 1:
        raise InputError("does not say on which side of its count to make the play; add >= or <=")
    (comparison,), count = comparisons, float(parts["count"].replace(" ", ""))
    if abs(count) > LARGEST_COUNT:
        raise InputError(f"needs a count within {LARGEST_COUNT} of zero")
    at_least, is_strict = ">" in comparison, "=" not in comparison
    if parts["no"] or parts["no_insurance"]:
        at_least, is_strict = not at_least, not is_strict
    past = is_strict * (1 if at_least else -1)
    return at_least, int(count) + past if count.is_integer() else round(count + past * _LEAST_FRACTION, 2)


def _play(word: str) -> Action:
    if word not in _PLAYS:
        raise InputError("names no play; choose from stand, hit, double, split and surrender")
    return _PLAYS[word]


def _hand(text: str) -> tuple[HandKind, int]:
    if not _PAIR.fullmatch(text) and (total := _TOTAL.fullmatch(text)):
        kind: HandKind = "soft" if (total[1] or "").startswith("s") else "hard"
        if int(total[2]) not in NUMBERS[kind]:
            totals = f"{NUMBERS[kind][0]} to {NUMBERS[kind][-1]}"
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


def _column(text: str, is_two_cards: bool) -> str:
    if not is_two_cards:
        if not re.fullmatch(f"{_CARD}|11", text):
            raise InputError("names no up card; choose from 2 to 9, T and A")
        return value_name(_value(text))
    total = _TOTAL.fullmatch(text)
    kind: HandKind = "soft" if total and (total[1] or "").startswith("s") else "hard"
    if not total or int(total[2]) not in NUMBERS[kind]:
        raise InputError("needs the total of the dealer's two cards, such as 12 or soft 17")
    return f"{kind} {int(total[2])}"


def _value(card: str) -> int:
    return 1 if card in ("a", "ace", "11") else int(card) if card.isdigit() else 10


def require_allowed(written: Sequence[object], rules: BlackjackRules) -> tuple[Index, ...]:
    """Reports every index that cannot be read, that the rules forbid, or that repeats another."""
    firsts: dict[tuple[Cell | None, str], object] = {}

    def allowed(text: object) -> Index:
        index = parse_index(text, against_two_cards=not (insures := tables_of(rules).insures))
        if not (index.cell or insures):
            raise InputError(f"{text!r} cannot be played: there is no insurance with rules.dealer_exposed")
        for play in (index.play, index.instead):
            if index.cell and (reason := _why_forbidden(index.cell, play, rules)):
                raise InputError(f"{text!r} cannot be played: {reason}")
        choice = index.choice
        if choice in firsts:
            raise InputError(f"{text!r} settles the same choice as {firsts[choice]!r}; keep one")
        firsts[choice] = text
        return index

    return tuple(all_or_faults(map(or_fault(allowed), written)))


def _why_forbidden(cell: Cell, play: str | None, rules: BlackjackRules) -> str | None:
    if play == "split" and cell.kind != "pair":
        return "only a pair can be split, and a pair is written as 8,8"
    tables, flag = tables_of(rules), next((FLAGS[each] for each in FLAGS if each == play), 0)
    rows = tables.pair_row if cell.kind == "pair" else tables.row
    states = [
        state for state, row in enumerate(rows) if row >= 0 and tables.rows[row].usual.usual == cell.row
    ]
    insisted_on = max(tables.insisted_on[state] & (-1 if cell.kind == "pair" else ~SPLIT) for state in states)
    if play and insisted_on:
        return "this hand takes its free bet, as a side bet or rules.free_split_fives requires"
    if not flag or any(tables.allowed[state][tables.columns.index(cell.up)] & flag for state in states):
        return None
    if flag == SURRENDER:
        return "the rules allow no surrender" + " against an ace" * rules.has_surrender
    if flag == SPLIT:
        return "rules.max_hands allows no split"
    if MULTIPLES[flag] > rules.double_up_to:
        return f"rules.double_up_to is {rules.double_up_to}"
    return f"rules.double_on allows only {' and '.join(map(str, rules.double_on))}"
