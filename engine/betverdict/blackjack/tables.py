"""The game at a blackjack table, with the strategy that its players follow."""

from collections.abc import Sequence
from functools import partial

from betverdict.blackjack.analyser.basic_strategy import strategy_array
from betverdict.blackjack.free_bet import FreeBetBlackjack
from betverdict.games.blackjack import Blackjack
from betverdict.model.conditions import Expression
from betverdict.model.table import BlackjackRules, Shoe


def blackjack_at(rules: BlackjackRules, shoe: Shoe, conditions: Sequence[Expression]) -> Blackjack:
    if rules.free_bet:
        return FreeBetBlackjack(rules, conditions)
    return Blackjack(rules, conditions, partial(strategy_array, rules, shoe.values))
