"""Counts whose tags we did not search for: the file's own, and those that blackjack players already keep."""

from collections.abc import Sequence
from typing import Literal

from betverdict.counts.retuning import with_best_trigger
from betverdict.counts.situations import with_a_trigger_for_each
from betverdict.model.bet import Question
from betverdict.model.count_cards import CountCard, GivenCard, Untriggered
from betverdict.model.strategy import count_of
from betverdict.model.systems import SYSTEMS, USUAL_SYSTEMS
from betverdict.study.candidates import Candidate
from betverdict.study.fitted_bet import FittedBet


def kept_counts(question: Question, bets: Sequence[FittedBet]) -> list[Candidate]:
    """A trigger that is not given is fitted. A system that the file asks for is not tried again."""
    systems = {
        name: (Untriggered(SYSTEMS[name].card(question.table.shoe)),) * len(bets)
        for name in (USUAL_SYSTEMS if question.is_blackjack_side_bet else ())
    }
    unasked = {name: cards for name, cards in systems.items() if cards not in question.given}
    return [
        *(_candidate(name, "fitted", cards, bets) for name, cards in unasked.items()),
        *(_candidate(f"given {number}", "given", cards, bets) for number, cards in enumerate(question.given)),
    ]


def _candidate(
    name: str, origin: Literal["fitted", "given"], given: Sequence[GivenCard], bets: Sequence[FittedBet]
) -> Candidate:
    cards: list[CountCard | None] = []
    wins = []
    for each, bet in zip(given, bets, strict=True):
        if isinstance(each, Untriggered):
            _, sample = bet.surveyed_by(count_of(each.card).classes)
            fitted = with_a_trigger_for_each(with_best_trigger(each.card, sample), sample)
            wins.append(fitted.units)
        cards.append(fitted.card if isinstance(each, Untriggered) else each)
    if len(wins) == len(bets) and any(wins):  # a bet on which no trigger wins is never made
        cards = [card if won else None for card, won in zip(cards, wins, strict=True)]
    ceiling = sum(bet.sample.ceiling for bet in bets)
    capture = sum(wins) / (ceiling or 1) if len(wins) == len(bets) else None
    return Candidate(name, origin, tuple(cards), capture, system=name if origin == "fitted" else None)
