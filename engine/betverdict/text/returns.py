"""A return table as text, for the page and the terminal."""

from fractions import Fraction
from math import comb, perm
from typing import NamedTuple

from betverdict.model.bet import Bet
from betverdict.model.price import Price
from betverdict.text import figures
from betverdict.text.limits_text import cut_by_cap, written_pays

_MOST_COMBINATIONS = 10**16  # baccarat's usual counts have sixteen digits


class Line(NamedTuple):
    name: str
    pays: str = ""
    cut: str = ""  # what a cap makes of the pays
    combinations: str = ""
    probability: str = ""
    one_in: str = ""
    share_of_ev: str = ""


class ReturnTable(NamedTuple):
    outcomes: list[Line]
    hits: Line
    total: Line
    counted: str  # what the combinations are, where there are any


def all_combinations(price: Price) -> tuple[int, bool] | None:
    """Returns their total, and whether it counts orders. None unless each outcome's share of it is whole."""
    for count, is_ordered in ((comb, False), (perm, True)):
        total = count(price.cards_left, price.cards_read) * price.offered
        is_whole = all((total * chance).denominator == 1 for chance in (Fraction(1), *price.probabilities))
        if is_whole and 1 < total < _MOST_COMBINATIONS:
            return int(total), is_ordered
    return None


def return_table(bet: Bet, price: Price) -> ReturnTable:
    total, is_ordered = all_combinations(price) or (0, False)

    def line(name: str, chance: Fraction, pays: str = "", net: Fraction | None = None, cut: str = "") -> Line:
        combinations = f"{int(total * chance):,}" if total else ""
        share_of_ev = "" if net is None else figures.significant(net * chance, plus=True)
        return Line(
            name, pays, cut, combinations, figures.significant(chance), figures.one_in(chance), share_of_ev
        )

    outcomes = [
        line(each.name, chance, written_pays(each.written), each.pays, cut_by_cap(bet, each))
        for each, chance in zip(bet.outcomes, price.probabilities, strict=True)
    ]
    if price.losing_probability:
        outcomes.append(line("Anything else", price.losing_probability, "loses", Fraction(-1)))
    cards = f"{figures.counted(price.cards_read, 'card')} from {price.cards_left}"
    ways = f"deal {cards} in order" if is_ordered else f"choose {cards}"
    offers = ", times the chance of an offer" if price.offered < 1 else ""
    return ReturnTable(
        outcomes,
        line("Any win: the hit frequency", price.hit_frequency),
        Line(
            "In all: the EV",
            combinations=f"{total:,}" if total else "",
            share_of_ev=figures.signed(price.ev, 6),
        ),
        f"Combinations are chances out of the number of ways to {ways}{offers}." if total else "",
    )
