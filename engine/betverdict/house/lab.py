"""What a test lab looks for in a bet: its return, its volatility, its top award, and a check by dealing."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from math import sqrt
from typing import NamedTuple

import numpy as np

from betverdict.games.evaluate import first_match
from betverdict.house.volatility import NUMBERS_OF_BETS, Z, hold_by_the_formula, hold_by_the_pays
from betverdict.model.bet import Bet
from betverdict.model.price import Price
from betverdict.oracle.fixed import FixedOracle
from betverdict.runtime.arrays import Integers
from betverdict.simulate.batches import Batches
from betverdict.study.compile import compile_pay_table
from betverdict.study.stages import Stages

ROUNDS_TO_CHECK = 5_000_000
_SURE_TO_BE_DEALT = 0.6  # of a shoe's usual rounds


class TopAward(NamedTuple):
    pays: Fraction  # at the stake
    chance: Fraction
    stake: float  # the largest that the table takes, or else the scenario's
    is_the_limit: bool


class Holds(NamedTuple):
    bets: int
    by_the_pays: tuple[float, float]
    by_the_formula: tuple[float, float]


class Tested(NamedTuple):
    """This is one pay table at one deck count."""

    bet: Bet
    price: Price
    volatility_index: float
    top_award: TopAward
    holds: list[Holds]


class DealtOutcome(NamedTuple):
    name: str
    chance: Fraction
    times: int
    share: float
    errors: float | None  # from the number expected; None for an outcome that is certain or impossible


def tested(bet: Bet, stages: Stages) -> Tested:
    price = compile_pay_table(bet.table, bet.pay_table, stages)[1].price_of(bet.table.shoe.cards)
    pays, chances = (
        [*map(float, price.pays), -1],
        [*map(float, (*price.probabilities, price.losing_probability))],
    )
    holds = [
        Holds(
            bets,
            hold_by_the_pays(pays, chances, bets),
            hold_by_the_formula(float(price.ev), price.deviation, bets),
        )
        for bets in NUMBERS_OF_BETS
    ]
    return Tested(bet, price, Z * price.deviation, _top_award(bet, price), holds)


def _top_award(bet: Bet, price: Price) -> TopAward:
    """Outcomes that pay the same at that stake make one award, as those that a cap cuts down may."""
    limit = bet.jackpot.stake if bet.jackpot else bet.limits.max_bet
    stake = float(limit or bet.scenario.stake)
    lines = [line for line in zip(bet.pays_at(stake), price.probabilities, strict=True) if line[1]]
    top = max((pays for pays, _ in lines), default=Fraction(0))
    return TopAward(
        top, sum((chance for pays, chance in lines if pays == top), Fraction()), stake, bool(limit)
    )


def dealt_outcomes(bet: Bet, seed: int, stages: Stages) -> list[DealtOutcome]:
    """Settles real rounds on their cards, without the polynomial.

    It takes the same number of rounds from every shoe. Those have just the chances of a fresh shoe, whereas a
    cut card would favour some outcomes a little.
    """
    shoe, (_, oracle) = bet.table.shoe, compile_pay_table(bet.table, bet.pay_table, stages)
    usual = shoe.size / oracle.game.usual_cards_per_round
    rounds = max(1, min(int(_SURE_TO_BE_DEALT * usual), shoe.rounds or shoe.size))
    batches = Batches.of_rounds(
        shoe, oracle.game, seed, "lab", round(ROUNDS_TO_CHECK * min(3, usual / rounds))
    )
    counted = stages.workers.map("dealing", partial(_times_paid, oracle, batches, rounds), batches.indexes)
    times, price = np.sum([*counted], axis=0).tolist(), oracle.price_of(shoe.cards)
    names, total = [*(each.name for each in bet.outcomes), "Anything else"], max(1, sum(times))

    def line(name: str, chance: Fraction, met: int) -> DealtOutcome:
        error = sqrt(total * chance * (1 - chance))
        return DealtOutcome(
            name, chance, met, met / total, float(met - total * chance) / error if error else None
        )

    return [*map(line, names, (*price.probabilities, price.losing_probability), times)]


def _times_paid(oracle: FixedOracle, batches: Batches, rounds: int, index: int) -> Integers:
    dealt, conditions = batches.deal(index), oracle.pay_table.conditions
    cards = dealt.rounds.cards[:, dealt.offered & (dealt.numbers <= rounds)]
    return np.bincount(first_match(conditions, oracle.game, cards).value, minlength=len(conditions) + 1)


def first_of_each_shoe(bets: Sequence[Bet]) -> list[Bet]:
    """A file's pay tables share their outcomes, so one check serves all those of a shoe."""
    firsts: dict[object, Bet] = {}
    for bet in bets:
        firsts.setdefault((bet.slug, bet.table), bet)
    return [*firsts.values()]
