"""What the worked example needs: its two toys, and the real bets that behave like each."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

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


class Example:
    """Every page asks whether there is an example. Only a page that looks inside depends on its bets."""

    def __init__(self, entries: Sequence[Entry], on_read: Callable[[], None]) -> None:
        self._all_entries, self._on_read = entries, on_read

    @property
    def _entries(self) -> Sequence[Entry]:
        self._on_read()
        return self._all_entries

    @property
    def high_draw(self) -> Entry:
        return next(entry for entry in self._entries if entry.bet.slug == "high-draw")

    @property
    def the_match(self) -> Entry:
        return next(entry for entry in self._entries if entry.bet.slug == "the-match")

    @property
    def first_order(self) -> list[Entry]:
        return _best_few(self._entries, 1)

    @property
    def second_order(self) -> list[Entry]:
        return _best_few(self._entries, 2)


def has_toys(entries: Sequence[Entry]) -> bool:
    """Returns whether both are there, and still tell the page's story. Their pays may have changed."""
    return {entry.bet.slug for entry in entries if _is_toy(entry)} == _CONDITIONS.keys()


def worked_example(entries: Sequence[Entry], on_read: Callable[[], None] = lambda: None) -> Example | None:
    return Example(entries, on_read) if has_toys(entries) else None


def _best_few(entries: Sequence[Entry], order: int) -> list[Entry]:
    hourly = {
        entry: entry.headline.answer.per_hour.value
        for entry in entries
        if entry.headline.order == order and entry.headline.answer.wins
    }
    return sorted(hourly, key=lambda entry: -hourly[entry])[:_MOST_LOOKALIKES]


def bets_of_the_example(entries: Sequence[Entry]) -> list[Entry]:
    """Returns all that a page can see through it."""
    toys = [entry for entry in entries if entry.bet.slug in _CONDITIONS]
    return [*toys, *_best_few(entries, 1), *_best_few(entries, 2)]


def _is_toy(entry: Entry) -> bool:
    bet = entry.bet
    if not isinstance(bet, Bet):
        return False
    same_game = bet.table == _TABLE and bet.pay_table.conditions == (_CONDITIONS.get(bet.slug),)
    return same_game and entry.headline.ev < 0 < bet.outcomes[0].pays


def winning_terms(row: TableRow) -> list[tuple[Fraction, Fraction]]:
    """Returns the chance and the EV of each state in an exact row that is worth a bet."""
    cells: list[Cell] = [cell for cell in row.cells if cell and cell.ev.value > 0]
    return [(cell.share.exact, cell.ev.exact) for cell in cells if cell.share.exact and cell.ev.exact]


def row_units(row: TableRow) -> Fraction:
    return sum((chance * ev for chance, ev in winning_terms(row)), Fraction())


def total_return(study: BetStudy) -> Fraction:
    """Returns what a win gives back, with the stake."""
    return study.price.pays[0] + 1


def break_even_chance(study: BetStudy) -> Fraction:
    return 1 / total_return(study)


class Removal(NamedTuple):
    rank: str
    chance: Fraction  # of a win, once the card is gone
    ev: Fraction
    house_edge: Fraction  # of the full shoe
    effect: Fraction


def removals(study: BetStudy) -> Iterator[Removal]:
    for rank, effect in (study.exact_removal_effects or {}).items():
        ev = study.price.ev + effect
        yield Removal(rank, (ev + 1) / total_return(study), ev, -study.price.ev, effect)


def evs_after_two_cards(study: BetStudy) -> list[Fraction | None]:
    return [cell.ev.exact for cell in study.table.rows[2].cells if cell]


def partial_true_counts(study: Study) -> list[CountResult]:
    """Returns the bet file's true counts that win some of the ceiling, but not all."""
    given = (count for count in study.counts if count.origin == "given" and count.kind == "true-count")
    return [count for count in given if count.capture and 0 < count.capture.value < 1]


def share_lost_to_cut(study: Study, cards_behind_cut: int) -> float:
    kept, whole = study.penetration[cards_behind_cut].oracle_units_per_shoe, study.oracle.units_per_shoe
    return 1 - kept.value / whole.value
