"""What each of a game's rules is worth."""

from dataclasses import replace

import numpy as np

from betverdict.blackjack.analyser.analysis import Analysis
from betverdict.blackjack.model.rule_tables import tables_of
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.model.table import Shoe


def worth_of_rules(rules: BlackjackRules, shoe: Shoe) -> dict[str, float]:
    """Returns by key what the EV of best play loses when one rule alone goes back to its default."""
    games = {key: (each, shoe) for key, each in rules.without_each().items() if key != "free_split_fives"}
    if shoe.removed and shoe.decks:
        games["without"] = rules, replace(shoe, removed=()).with_decks(shoe.decks)
    ev = _ev(rules, shoe)
    return {key: ev - _ev(*game) for key, game in games.items()}


def _ev(rules: BlackjackRules, shoe: Shoe) -> float:
    return float(
        Analysis(rules, np.array(shoe.values), shoe.suits * tables_of(rules).reads_suits).rounds().sum()
    )
