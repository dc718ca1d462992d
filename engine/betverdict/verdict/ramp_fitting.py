"""Chooses a plan's spots and bets from its rows of counts, for a spread or for a risk of ruin."""

from collections.abc import Iterator, Sequence
from math import hypot, inf, log
from typing import NamedTuple

from betverdict.blackjack.model.plan import Risk, Rows
from betverdict.errors import InputError
from betverdict.model.findings import DEFAULT_PRECISION
from betverdict.model.record import to_digits
from betverdict.verdict.ramps import best_bets, ramps_by_scale, steady_edges, with_side_bets

_ERRORS_TO_SPARE = 2  # so that the fresh shoes seldom show more risk than was asked for
_ERROR_OF_A_REPLAY = DEFAULT_PRECISION / 2  # as a share of the win
_CHIPS = ((500, 100), (100, 25), (10, 5), (0, 1))  # from these dollars up, a bet is a multiple of these


class Fitted(NamedTuple):
    merit: tuple[bool, float]  # the more the better
    bets: list[float]
    spots: list[int]
    bankroll_needed: float = 0  # in dollars, where the bankroll is too small for any ramp that wins


def fitted(aim: Risk | int, rows: Rows, spots: Sequence[int], first_row: int) -> Fitted:
    if isinstance(aim, Risk):
        return _within_a_risk(aim, rows, spots, first_row)
    bets = best_bets(rows.rounds, rows.wins, spots, aim, first_row)
    whole = with_side_bets(rows, bets)
    win = whole.win.value
    return Fitted((win > 0, win**2 / whole.second_moment if win > 0 else win), bets, [*spots])


def in_chips(dollars: float) -> float:
    """Returns the nearest bet that a few chips make.

    >>> [in_chips(each) for each in (7.4, 43, 160, 640)]
    [7, 45, 150, 600]
    """
    chip = _chip_for(dollars)
    return chip * round(dollars / chip)


def _chip_for(dollars: float) -> int:
    return next((chip for least, chip in _CHIPS if dollars >= least), 1)


def _within_a_risk(risk: Risk, rows: Rows, spots: Sequence[int], first_row: int) -> Fitted:
    """It goes by the smooth formula for ruin, which overstates the risk of a side bet with a large pay."""

    def bet_for(wish: float, spots: int) -> float:
        most = risk.unit * min(risk.most_on_a_spot, risk.most_in_all / spots)
        dollars = in_chips(wish * risk.unit)
        return max(
            1,
            (dollars if dollars <= most else round(most, 6) // _chip_for(most) * _chip_for(most)) / risk.unit,
        )

    def judged(bets: Sequence[float]) -> Fitted:
        whole = with_side_bets(rows, bets)
        win = whole.win.value - _ERRORS_TO_SPARE * hypot(
            whole.win.error, _ERROR_OF_A_REPLAY * whole.win.value
        )
        if win <= 0:
            return Fitted((False, -inf), [*bets], [*spots])
        needed = -log(risk.ruin) * risk.unit * whole.second_moment / (2 * win)
        if needed > risk.bankroll:
            return Fitted((False, -needed), [*bets], [*spots], needed)
        return Fitted((True, whole.win.value), [*bets], [*spots])

    # Where no ramp wins, this is the first, which bets the least.
    ramps = ramps_by_scale(rows.rounds, rows.wins, spots, first_row, bet_for)
    return max(map(judged, ramps), key=lambda each: each.merit)


def require_enough(aim: Risk | int, found: Fitted) -> None:
    if isinstance(aim, Risk) and found.bankroll_needed:
        raise InputError(
            f"ruin: a bankroll of ${aim.bankroll:,.12g} is too small for a minimum bet of "
            f"${aim.unit:,.12g}. The safest ramp that wins needs about "
            f"${to_digits(1.05 * found.bankroll_needed, 2):,.0f} to keep to this risk; "
            "raise scenario.bankroll or ruin, or lower min_bet"
        )


def best_spots(aim: Risk | int, runs: Sequence[tuple[Rows, float]], first_row: int) -> list[int]:
    """`runs` are of one spot at every count, then of two, and so on. Each has its rows and its rounds dealt.

    More spots use more cards, and so leave fewer rounds at that count. Each row keeps its own run's number.
    """
    return max(
        (fitted(aim, _mixed(runs, spots), spots, first_row) for spots in _ways_to_spread(runs, first_row)),
        key=lambda each: each.merit,
    ).spots


def _ways_to_spread(runs: Sequence[tuple[Rows, float]], first_row: int) -> Iterator[list[int]]:
    """Each way has one spot up to some edge, and the same number from there on."""
    alone = runs[0][0]
    yield [1] * len(alone.rounds)
    for edges in steady_edges(alone.hands, alone.wins):
        for least in sorted({edge for edge in edges if edge > 0}):
            for spots in range(2, len(runs) + 1):
                yield [spots if edge >= least and row >= first_row else 1 for row, edge in enumerate(edges)]


def _mixed(runs: Sequence[tuple[Rows, float]], spots: Sequence[int]) -> Rows:
    def taken(figures: Sequence[Sequence[float]]) -> list[float]:
        return [figures[each - 1][row] * runs[each - 1][1] for row, each in enumerate(spots)]

    every, (alone, dealt_alone) = [rows for rows, _ in runs], runs[0]
    dealt = (sum(taken([rows.rounds for rows in every])) + (100 - sum(alone.rounds)) * dealt_alone) / 100

    def per_100(figures: Sequence[Sequence[float]]) -> tuple[float, ...]:
        return tuple(each / dealt for each in taken(figures))

    return Rows(
        **{
            name: per_100([getattr(rows, name) for rows in every])
            for name in ("rounds", "hands", "wins", "squares")
        },
        side_bets=tuple(map(per_100, zip(*(rows.side_bets for rows in every), strict=True))),
    )
