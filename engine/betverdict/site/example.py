"""What the worked example needs: its two toys, and the real bets that behave like each."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from betverdict.model.bet import Bet
from betverdict.model.cards import parse_cards
from betverdict.model.conditions import CardFact, Constant, Operation
from betverdict.model.findings import Cell, CountResult, TableRow
from betverdict.model.table import DrawRules, Shoe, Table, stack_of
from betverdict.site.entry import Entry
from betverdict.verdict.study import BetStudy, Study

_TABLE = Table(Shoe(stack_of(parse_cards("2 2 7 7 K K")), 0, False, 0, suited=False), DrawRules(1))
_MOST_LOOKALIKES = 5
_FIRST, _SECOND = CardFact("card1", "rank"), CardFact("card2", "rank")
_CONDITIONS = {
    "high-draw": Operation("==", (_FIRST, Constant(13))),
    "the-match": Operation("==", (_FIRST, _SECOND)),
}


@dataclass(frozen=True)
class Example:
    high_draw: Entry
    the_match: Entry
    first_order: list[Entry]
    second_order: list[Entry]


def worked_example(entries: Sequence[Entry]) -> Example | None:
    """None unless both toys are there, and still tell the page's story. Their pays may have changed."""
    toys = {entry.bet.slug: entry for entry in entries if _is_toy(entry)}
    if toys.keys() != _CONDITIONS.keys():
        return None
    first_order: list[Entry] = []
    second_order: list[Entry] = []
    for entry in entries:
        study = entry.study
        if isinstance(study, BetStudy) and study.verdict.count and study.explained and not study.enumerated:
            linear_share = study.explained.ranks.value + study.explained.suits.value
            (first_order if linear_share > study.explained.second_order.value else second_order).append(entry)
    return Example(toys["high-draw"], toys["the-match"], _best_few(first_order), _best_few(second_order))


def _best_few(entries: list[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: -entry.study.dollars.count.net_per_hour.value)[:_MOST_LOOKALIKES]


def _is_toy(entry: Entry) -> bool:
    bet = entry.bet
    if not isinstance(bet, Bet):
        return False
    same_game = bet.table == _TABLE and bet.pay_table.conditions == (_CONDITIONS.get(bet.slug),)
    return same_game and entry.study.ev < 0 < bet.outcomes[0].pays


def winning_terms(row: TableRow) -> list[tuple[Fraction, Fraction]]:
    """The chance and the EV of each state in an exact row that is worth a bet."""
    cells: list[Cell] = [cell for cell in row.cells if cell and cell.ev.value > 0]
    return [(cell.share.exact, cell.ev.exact) for cell in cells if cell.share.exact and cell.ev.exact]


def row_units(row: TableRow) -> Fraction:
    return sum((chance * ev for chance, ev in winning_terms(row)), Fraction())


def proportional_count(high_draw: Study) -> CountResult:
    """The true count whose tags are High Draw's effects of removal in whole numbers."""
    return next(count for count in high_draw.counts if count.name == "Level 2 true count")
