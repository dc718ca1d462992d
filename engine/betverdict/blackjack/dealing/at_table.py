"""The game at a blackjack table, with the strategy that its players follow."""

from collections.abc import Sequence
from functools import partial

from betverdict.blackjack.analyser.basic_strategy import strategy_array
from betverdict.blackjack.dealing.free_bets import FreeBetBlackjack
from betverdict.blackjack.dealing.game import Blackjack
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.model.conditions import Expression
from betverdict.model.table import Shoe


def blackjack_at(rules: BlackjackRules, shoe: Shoe, conditions: Sequence[Expression]) -> Blackjack:
    if rules.free_bet:
        return FreeBetBlackjack(rules, conditions)
    return Blackjack(rules, conditions, partial(strategy_array, rules, shoe.values))
