"""A count that is fitted to a game: the balanced tags of level 2 that follow its effects of removal best."""

from itertools import product

import numpy as np

from betverdict.blackjack.analyser.analysis import Analysis
from betverdict.blackjack.analyser.basic_strategy import BasicStrategy
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.model.cards import value_name
from betverdict.model.count_cards import TagCard
from betverdict.model.systems import System
from betverdict.model.table import Shoe

_LEVEL = 2
_SCALES = np.linspace(1, 1.5 * _LEVEL, 21)  # of the largest effect


def fitted_count(rules: BlackjackRules, shoe: Shoe, basic: BasicStrategy) -> TagCard:
    """No shoe is dealt for it, since the effects are exact. A shoe that no tags balance gets the nearest."""
    fresh = np.array(shoe.values)
    one_gone = (Analysis(rules, fresh - gone * (fresh > 0), basic.suits) for gone in np.eye(10))
    effects = np.array([each.rounds(basic.play.flags).sum() for each in one_gone]) - basic.play.ev
    lows = np.floor(np.outer(_SCALES, effects / np.abs(effects).max().clip(1e-300)))
    tags = (lows[:, None] + [*product((0, 1), repeat=10)]).reshape(-1, 10).clip(-_LEVEL, _LEVEL) * (fresh > 0)
    tags = tags[tags.any(axis=1)]
    tags = tags[np.abs(tags @ fresh) == np.abs(tags @ fresh).min()]
    best = tags[(tags @ (effects * fresh) / np.sqrt(tags**2 @ fresh)).argmax()].astype(int)
    best //= np.gcd.reduce(best)
    return System({value_name(value): tag for value, tag in enumerate(best.tolist(), start=1) if tag}).card(
        shoe
    )
