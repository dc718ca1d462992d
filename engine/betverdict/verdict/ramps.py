"""What any bets win, from a plan's rows of counts, and the best bets for a spread. The browser has a twin."""

from collections.abc import Sequence
from math import floor, sqrt

from betverdict.blackjack.model.plan import Moments, PlanAtCut, Ramp, Rows, could_be_dollars, usual_below
from betverdict.model.record import Estimate

_SCALES = [20 * 1.04**step for step in range(240)]  # units for each whole of edge


def moments(rows: Rows, bets: Sequence[float]) -> Moments:
    variance = sum(
        bets[one] * bets[other] * covariance * (1 if one == other else 2)
        for one, covariances in enumerate(rows.covariances)
        for other, covariance in enumerate(covariances)
    )
    return Moments(
        win=Estimate(value=_dot(bets, rows.wins) / 100, error=sqrt(max(0, variance)) / 100),
        second_moment=_dot([bet**2 for bet in bets], rows.squares) / 100,
        mean_bet=_dot(bets, rows.rounds) / 100,
    )


def at_other_bets(cut: PlanAtCut, own: Sequence[float], bets: Sequence[float], side_stakes: float) -> Moments:
    """Returns a whole plan. Side bets keep their dollars, so in another unit their stakes are multiplied."""
    if list(bets) == list(own) and (side_stakes == 1 or not cut.rows.side_bets):
        return cut.whole
    main = moments(cut.rows, bets)
    if not cut.rows.side_bets:
        return main
    (wins, products, squares), seated = cut.rows.side_bets, [side_stakes * (bet > 0) for bet in bets]
    side_variance = max(0, cut.whole.win.error**2 - moments(cut.rows, own).win.error ** 2)
    error = sqrt(main.win.error**2 + side_stakes**2 * side_variance)
    return Moments(
        win=Estimate(value=main.win.value + _dot(seated, wins) / 100, error=error),
        second_moment=main.second_moment
        + side_stakes * (2 * _dot(bets, products) + _dot(seated, squares)) / 100,
        mean_bet=main.mean_bet,
    )


def best_bets(rounds: Sequence[float], wins: Sequence[float], spread: int, first_row: int = 0) -> list[float]:
    """Returns whole units, for the best SCORE; or the least loss, where none wins. Earlier rows are sat out.

    The best bets follow the edge, as Brett Harris showed, so only their scale is left to find.
    """
    # A count may as well be low when the shoe is good.
    rising, falling = _rising_edges(rounds, wins), _rising_edges(rounds[::-1], wins[::-1])[::-1]

    def at(edges: Sequence[float], scale: float) -> tuple[float, ...]:
        bets = [min(spread, floor(scale * edge + 0.5) or 1) if edge > 0 else 1 for edge in edges[first_row:]]
        return (0,) * (len(edges) - len(bets)) + tuple(bets)

    def merit(bets: Sequence[float]) -> float:
        win = _dot(bets, wins)
        return win / sqrt(_dot([bet**2 for bet in bets], rounds)) if win > 0 else win

    ramps = dict.fromkeys(at(edges, scale) for edges in (rising, falling) for scale in _SCALES)
    return list(max([bets for bets in ramps if max(bets) == spread] or ramps, key=merit))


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


def first_row_played(floors: Sequence[int], sit_out_below: int | None) -> int:
    return 0 if sit_out_below is None else sum(count <= sit_out_below for count in floors)


def bets_by_row(floors: Sequence[int], ramp: Ramp, first_row: int) -> list[float]:
    """`floors` hold every count of the ramp."""
    steps, bets = dict(ramp.steps), [float(ramp.below)]
    for count in floors:
        bets.append(steps.get(count, bets[-1]))
    return [bet * (row >= first_row) for row, bet in enumerate(bets)]


def ramp_of(floors: Sequence[int], bets: Sequence[float], first_row: int) -> Ramp:
    """Returns the ramp as a file would write it, beside its `sit_out_below`."""
    played = [bet if row >= first_row else 1 for row, bet in enumerate(bets)]
    steps = zip(floors, played, played[1:], strict=False)
    return Ramp(played[0], tuple((count, bet) for count, before, bet in steps if bet != before))


def as_written(ramp: Ramp) -> dict[str, int | float]:
    """`below` is left out where it is the default, and the bets could not be taken for dollars."""
    steps = {str(count): units for count, units in ramp.steps}
    is_plain = ramp.below == usual_below(ramp.steps) and not could_be_dollars([*filter(None, steps.values())])
    written = steps if is_plain else {"below": ramp.below} | steps
    return {count: int(units) if units == int(units) else units for count, units in written.items()}
