"""Faults of a bet file that show only in its price."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from betverdict.errors import InputError
from betverdict.model.bet import Bet, pay_key
from betverdict.model.conditions import Constant, Operation
from betverdict.model.price import Price
from betverdict.oracle.compiler import compile_conditions
from betverdict.study.game_at_table import game_at
from betverdict.text.figures import house_edge, listed

_AMPLE_DECKS = 24
# A real pay such as 1 to 2 moves the edge a little when it is turned round. A misread one moves it far.
_FAR = Fraction(1, 10)


def require_as_meant(bet: Bet, price: Price) -> None:
    """`price` is the fresh shoe's."""
    if faults := [*_hidden_outcomes(bet, price)] or [*_stake_first(bet, price)]:
        raise InputError("\n".join(faults))


def _hidden_outcomes(bet: Bet, price: Price) -> Iterator[str]:
    for line, outcome in enumerate(bet.outcomes):
        if line and not price.probabilities[line] and (hiders := _outcomes_that_hide(bet, line)):
            names = listed([f"outcome.{each + 1} {bet.outcomes[each].name!r}" for each in hiders])
            yield (
                f"outcome.{line + 1}: {outcome.name!r} can never be paid, because its rounds all go to "
                f"{names}. The first outcome that matches is paid, so move {outcome.name!r} above "
                f"{bet.outcomes[hiders[0]].name!r} or take it out"
            )


def _outcomes_that_hide(bet: Bet, line: int) -> list[int]:
    """Returns None, if some shoe would pay this outcome or no shoe can deal it."""
    *earlier, own = bet.pay_table.conditions[: line + 1]
    offered = bet.shown.offered_when or Constant(1)
    conditions = [Operation("and", (offered, own, each)) for each in (*earlier, Constant(1))]
    game = game_at(bet.table, conditions)
    # A bet may be small enough to compile only with the few kinds of card that its own shoe has.
    for kinds in ((1,) * 52, tuple(min(1, count) for count in bet.table.shoe.cards)):
        with suppress(InputError):
            ample = tuple(_AMPLE_DECKS * each for each in kinds)
            *taken, left_over = compile_conditions(conditions, game, kinds).probabilities(ample)
            return [] if left_over else [each for each, chance in enumerate(taken) if chance]
    return []


def _stake_first(bet: Bet, price: Price) -> Iterator[str]:
    doubtful = {line: each.turned for line, each in enumerate(bet.outcomes) if each.turned}
    outcomes = (replace(each, written=each.turned.pays) if each.turned else each for each in bet.outcomes)
    ev, turned_ev = (price.ev_with(each.pays_at()) for each in (bet, replace(bet, outcomes=tuple(outcomes))))
    if abs(ev) - abs(turned_ev) <= _FAR * all(odds.is_usual for odds in doubtful.values()):
        return
    for line, odds in doubtful.items():
        yield (
            f"{pay_key(bet.variant.number, line + 1)}: {odds.in_words(bet.outcomes[line].pays)}. "
            f"The house edge is {house_edge(turned_ev)} with the stake first, "
            f"and {house_edge(ev)} with the win first"
        )
