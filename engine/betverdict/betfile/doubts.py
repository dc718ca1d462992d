"""Warnings about what a file says validly, but may not mean. Each starts with its key."""

import re
from collections.abc import Iterator, Mapping

from betverdict.betfile.document import Document
from betverdict.betfile.values import doubt_about_pays
from betverdict.model.bet import Bet, Scenario
from betverdict.model.conditions import Expression, Operation
from betverdict.model.pays import Prize
from betverdict.model.table import GameName, Table

MAIN_EDGE_IS_A_GUESS = (
    "scenario.main_edge: this shoe is not made of ordinary decks, but the main bet is charged the edge that "
    "ordinary blackjack would have with these cards, which is probably not this game's. "
    "Give the true one as main_edge under [scenario]"
)


def doubts_about_spelling(document: Document) -> Iterator[str]:
    """The document has been validated, and still holds each value as it was written."""
    pays = {
        f"outcome.{number}.pays": each["pays"]
        for number, each in enumerate(document.get("outcome", ()), start=1)
    }
    for number, table in enumerate(document.get("pay_table", ()), start=1):
        pays |= {
            f"pay_table.{number}.pays.{place}": each for place, each in enumerate(table["pays"], start=1)
        }
    pays["rules.blackjack_pays"] = document.get("rules", {}).get("blackjack_pays", "")
    for key, written in pays.items():
        if doubt := doubt_about_pays(written):
            yield f"{key}: {doubt}"
    without = document["shoe"].get("without", "")
    if re.fullmatch(r"(?:[\s,;]*(?:10|[a2-9tjqk])s)+[\s,;]*", without.lower()):
        yield (
            f"shoe.without: {without!r} takes out spades alone; "
            "drop the s for all four suits, or write ♠ if spades are meant"
        )


def doubts_about_conditions(conditions: Mapping[str, Expression], game: GameName) -> Iterator[str]:
    for key, condition in conditions.items():
        if game == "baccarat" and _takes_a_total(condition):
            yield (
                f"{key}: total() is the blackjack total, even in baccarat; "
                "a hand's baccarat total is its .total, and that of its first two cards is its .first_two"
            )


def _takes_a_total(expression: Expression) -> bool:
    return isinstance(expression, Operation) and (
        expression.operator == "total" or any(map(_takes_a_total, expression.operands))
    )


def doubts_about_meter(bet: Bet) -> Iterator[str]:
    prizes = [outcome.written for outcome in bet.outcomes if isinstance(outcome.written, Prize)]
    if bet.jackpot and bet.jackpot.meter and not any(prize.share_of_meter for prize in prizes):
        yield "jackpot.meter: no outcome pays a share of it, such as '100% of meter'"


def doubts_about_main_bet(table: Table, scenario: Scenario) -> Iterator[str]:
    """Of a side bet."""
    is_unusual_blackjack = table.game == "blackjack" and not table.shoe.has_usual_values
    if is_unusual_blackjack and scenario.main_bet and scenario.main_edge is None:
        yield MAIN_EDGE_IS_A_GUESS
