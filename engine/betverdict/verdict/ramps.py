"""What any bets win, from a plan's rows of counts, and the best bets for a spread. The browser has a twin."""

from collections.abc import Callable, Sequence
from math import floor, inf, sqrt
from operator import ge

from betverdict.blackjack.model.plan import Moments, PlanAtCut, Ramp, Rows, could_be_dollars, usual_below
from betverdict.model.record import Estimate

_SCALES = [20 * 1.04**step for step in range(240)]  # units for each whole of edge
_COVARIANCE = 0.37  # of two spots, over the variance of one


def moments(rows: Rows, bets: Sequence[float]) -> Moments:
    variance = sum(
        bets[one] * bets[other] * covariance * (1 if one == other else 2)
        for one, covariances in enumerate(rows.covariances)
        for other, covariance in enumerate(covariances)
    )
    return Moments(
        win=Estimate(value=_dot(bets, rows.wins) / 100, error=sqrt(max(0, variance)) / 100),
        second_moment=_dot([bet**2 for bet in bets], rows.squares) / 100,
        mean_bet=_dot(bets, rows.hands) / 100,
    )


def at_other_bets(cut: PlanAtCut, own: Sequence[float], bets: Sequence[float], side_stakes: float) -> Moments:
    """Returns a whole plan. Side bets keep their dollars, so in another unit their stakes are multiplied."""
    if list(bets) == list(own) and (side_stakes == 1 or not cut.rows.side_bets):
        return cut.whole
    main = moments(cut.rows, bets)
    if not cut.rows.side_bets:
        return main
    whole, squares = with_side_bets(cut.rows, bets, side_stakes), cut.rows.side_bets[-1]
    share = _dot([bet > 0 for bet in bets], squares) / (sum(squares) or 1)
    side_variance = max(0, cut.whole.win.error**2 - moments(cut.rows, own).win.error ** 2)
    error = sqrt(main.win.error**2 + side_stakes**2 * side_variance)
    pays = (
        tuple((side_stakes * pays, share * chance) for pays, chance in each) for each in cut.whole.side_pays
    )
    return whole.model_copy(
        update={"win": Estimate(value=whole.win.value, error=error), "side_pays": tuple(pays)}
    )


def with_side_bets(rows: Rows, bets: Sequence[float], side_stakes: float = 1) -> Moments:
    """The error is that of the main game alone."""
    main = moments(rows, bets)
    if not rows.side_bets:
        return main
    (wins, products, squares), seated = rows.side_bets, [side_stakes * (bet > 0) for bet in bets]
    return Moments(
        win=Estimate(value=main.win.value + _dot(seated, wins) / 100, error=main.win.error),
        second_moment=main.second_moment
        + side_stakes * (2 * _dot(bets, products) + _dot(seated, squares)) / 100,
        mean_bet=main.mean_bet,
    )


def best_bets(
    rounds: Sequence[float], wins: Sequence[float], spots: Sequence[int], spread: int, first_row: int = 0
) -> list[float]:
    """Returns whole units on each spot, for the best SCORE; or the least loss, where none wins.

    The spread caps the sum of the spots. Earlier rows are sat out.
    """
    variances = [met * each * _crowding(each) for met, each in zip(rounds, spots, strict=True)]

    def merit(bets: Sequence[float]) -> float:
        win = _dot(bets, wins)
        return win / sqrt(_dot([bet**2 for bet in bets], variances)) if win > 0 else win

    def bet_for(wish: float, spots: int) -> float:
        return max(1, min(spread // spots, floor(wish + 0.5)))

    ramps = ramps_by_scale(rounds, wins, spots, first_row, bet_for)
    tops = [spread // each for each in spots]
    return list(max([bets for bets in ramps if any(map(ge, bets, tops))] or ramps, key=merit))


def ramps_by_scale(
    rounds: Sequence[float],
    wins: Sequence[float],
    spots: Sequence[int],
    first_row: int,
    bet_for: Callable[[float, int], float],
) -> list[tuple[float, ...]]:
    """The best bets follow the edge, as Brett Harris showed, so only their scale is left to find."""

    def at(edges: Sequence[float], scale: float) -> tuple[float, ...]:
        return tuple(
            bet_for(scale * edge / _crowding(each), each) if row >= first_row else 0
            for row, (edge, each) in enumerate(zip(edges, spots, strict=True))
        )

    hands = [met * each for met, each in zip(rounds, spots, strict=True)]
    return [*dict.fromkeys(at(edges, scale) for edges in steady_edges(hands, wins) for scale in _SCALES)]


def _crowding(spots: int) -> float:
    """Returns the variance that each spot brings, as a multiple of a lone one's."""
    return 1 + _COVARIANCE * (spots - 1)


def steady_edges(hands: Sequence[float], wins: Sequence[float]) -> tuple[list[float], list[float]]:
    """Returns edges that only rise, and edges that only fall: a count may be low when the shoe is good."""
    return _rising_edges(hands, wins), _rising_edges(hands[::-1], wins[::-1])[::-1]


def _rising_edges(rounds: Sequence[float], wins: Sequence[float]) -> list[float]:
    """A row whose edge falls below the last one's is pooled with it, so no ramp turns down by luck."""
    pools: list[tuple[int, float, float]] = []
    for met, won in zip(rounds, wins, strict=True):
        rows = 1
        while pools and won * pools[-1][1] <= pools[-1][2] * met:
            before = pools.pop()
            rows, met, won = rows + before[0], met + before[1], won + before[2]
        pools.append((rows, met, won))
    return [won / met if met else 0 for rows, met, won in pools for _ in range(rows)]


def _dot(one: Sequence[float], other: Sequence[float]) -> float:
    return sum(first * second for first, second in zip(one, other, strict=True))


def first_row_played(floors: Sequence[int], below: int | None) -> int:
    return 0 if below is None else sum(count <= below for count in floors)


def by_row(floors: Sequence[int], ramp: Ramp, first_row: int) -> tuple[list[float], list[int]]:
    """Returns the bets and the spots. `floors` hold every count of the ramp.

    A round that is watched uses the cards of one spot.
    """
    steps = [sum(count <= least for count, _ in ramp.steps) for least in (-inf, *floors)]
    bets = [float(ramp.units[step]) * (row >= first_row) for row, step in enumerate(steps)]
    return bets, [ramp.spots_by_step[step] if bet else 1 for step, bet in zip(steps, bets, strict=True)]


def ramp_of(floors: Sequence[int], bets: Sequence[float], spots: Sequence[int], first_row: int) -> Ramp:
    """Returns the ramp as a file would write it, beside its `sit_out_below`."""
    played = [(bet if row >= first_row else 1, spots[row]) for row, bet in enumerate(bets)]
    steps = [
        (count, now) for count, before, now in zip(floors, played, played[1:], strict=False) if now != before
    ]
    all_spots = played[0][1], *(now[1] for _, now in steps)
    return Ramp(
        played[0][0], tuple((count, now[0]) for count, now in steps), all_spots * (max(all_spots) > 1)
    )


def as_written(ramp: Ramp, unit: float | None = None) -> dict[str, int | float | str]:
    """With a `unit`, it is in dollars.

    `below` is left out where it is the default, and the bets could not be taken for dollars.

    >>> as_written(Ramp(1, ((2, 3),), (1, 2))), as_written(Ramp(1, ((2, 4),)), 15)
    ({'2': '2x3'}, {'below': '$15', '2': '$60'})
    """

    def bet(units: float, spots: int) -> int | float | str:
        size = f"${round(units * unit, 2):.12g}" if unit else int(units) if units == int(units) else units
        return f"{spots}x{size}" if spots > 1 else size

    counts = "below", *(str(count) for count, _ in ramp.steps)
    written = dict(zip(counts, map(bet, ramp.units, ramp.spots_by_step), strict=True))
    is_usual = written["below"] == usual_below(ramp.steps)
    if is_usual and not could_be_dollars([units for _, units in ramp.steps if units]):
        del written["below"]
    return written
