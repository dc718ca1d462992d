"""What a side bet needs dealt, whatever the player does."""

from collections.abc import Sequence
from typing import NamedTuple

from betverdict.model.conditions import FREE_BETS, CardFact, Expression, HandFact, facts_in


class Reads(NamedTuple):
    dealer_draws: bool
    player3: bool
    free_bets: bool

    @classmethod
    def of(cls, conditions: Sequence[Expression]) -> "Reads":
        facts = set(facts_in(*conditions))
        cards = {fact.card for fact in facts if isinstance(fact, CardFact)}
        of_dealer = {fact.fact for fact in facts if isinstance(fact, HandFact) and fact.hand == "dealer"}
        draws = bool(of_dealer - {"blackjack"}) or any(card.startswith("dealer") for card in cards)
        return cls(draws, "player3" in cards, FREE_BETS in facts)
