"""The rules that give a bet its label."""

from typing import Literal, get_args

from betverdict.model.bet import Scenario
from betverdict.model.count_cards import CountCard, Trigger, TriggeredCard
from betverdict.model.findings import NO_SHIFT, PLAYERS, CountResult, Cut, LaterTrigger, Player, Replay
from betverdict.model.record import Estimate, Record
from betverdict.verdict.money import Round, Way, Winnings, round_of, winnings, winnings_from

Label = Literal["beatable", "marginal", "computer-only", "unbeatable"]

LABELS: tuple[Label, ...] = get_args(Label)

LEAST_WIN_PER_100 = 0.01
LONGEST_N0 = 150_000
ERRORS_FOR_95_PERCENT = 1.645  # one-sided
CLOSE_CALL_ERRORS = 2


class Steadiest(Record):
    """The recommended count at its trigger with the least N0."""

    trigger: Trigger | None  # None for a card with a table, for no count, and for several bets
    n0: Estimate | None  # net of the main bet
    units_per_100: Estimate  # gross
    cards: tuple[CountCard | None, ...]  # one for each bet on offer


class Verdict(Record):
    label: Label
    count: str | None  # the recommended count, where one wins
    close_to: Label | None  # the label that sampling error could have given instead
    dies_at: int | None  # the fewest cards behind the cut at which the winning strategy stops winning
    steadiest: Steadiest | None  # None when no count wins


def judge(replay: Replay, scenario: Scenario, steadier: LaterTrigger | None = None) -> Verdict:
    """The count's own trigger says whether it wins, and a `steadier` one how soon."""
    count, steady, oracle = winnings_at(replay.own_cut, replay, scenario, steadier)
    label = label_of(count, steady, oracle)
    neighbours = (
        label_of(count, steady, oracle, errors) for errors in (-CLOSE_CALL_ERRORS, CLOSE_CALL_ERRORS)
    )
    best = replay.count_named(replay.best_count) if wins(count) else None
    return Verdict(
        label=label,
        count=best.name if best else None,
        close_to=next((other for other in neighbours if other != label), None),
        dies_at=dying_cut(replay, "count" if wins(count) else "oracle", scenario),
        steadiest=_steadiest(steadier or best, steady) if best else None,
    )


def winnings_at(
    cut: Cut, replay: Replay, scenario: Scenario, steadier: LaterTrigger | None
) -> tuple[Winnings, Winnings, Winnings]:
    """Of the count at its own trigger and at its steadiest, and of perfect play."""
    count, oracle = (winnings(cut, player, scenario, replay.main_game) for player in PLAYERS)
    if steadier is None:
        return count, count, oracle
    result = round_of(steadier.by_cut[cut.cards_behind_cut], scenario, replay.main_game)
    return count, winnings_from(result, scenario), oracle


def _steadiest(play: CountResult | LaterTrigger, result: Winnings) -> Steadiest:
    cards = play.cards
    return Steadiest(
        trigger=cards[0].trigger if len(cards) == 1 and isinstance(cards[0], TriggeredCard) else None,
        n0=result.long_run.n0 if result.long_run else None,
        units_per_100=play.units_per_100,
        cards=cards,
    )


def dying_cut(replay: Replay, player: Player, scenario: Scenario, way: Way = "every-round") -> int | None:
    """Moves the cut card forward until the win is too small. None if the player never wins, or never stops.

    The cut is chosen on the fitting shoes, by their mean win.
    """
    edge_shift = replay.main_edge_shift if player == "count" else NO_SHIFT

    def round_at(cut: Cut) -> Round:
        return round_of(cut.of(player), scenario, replay.main_game, way, edge_shift)

    own = round_at(replay.own_cut)
    if not _clears((own.gross.times(100), own.net.times(100))):
        return None
    losing = (cut for cut in replay.fitting_cuts if not makes_the_least_win(round_at(cut)))
    return next((cut.cards_behind_cut for cut in losing), None)


def makes_the_least_win(result: Round) -> bool:
    """By its mean alone, as choices on the fitting shoes are made."""
    return 100 * min(result.gross.value, result.net.value) >= LEAST_WIN_PER_100


def wins(result: Winnings, errors: float = 0) -> bool:
    """`errors` moves the estimate first. A main bet that favours the player earns the side bet no credit."""
    return _clears((result.gross_per_100, result.net_per_100), errors)


def _clears(both: tuple[Estimate, Estimate], errors: float = 0) -> bool:
    worse = min(reversed(both), key=lambda estimate: estimate.value)
    value = worse.value + errors * worse.error
    return value >= LEAST_WIN_PER_100 and value > ERRORS_FOR_95_PERCENT * worse.error


def label_of(count: Winnings, steadiest: Winnings, oracle: Winnings, errors: float = 0) -> Label:
    if not wins(count, errors):
        return "computer-only" if wins(oracle, errors) else "unbeatable"
    if steadiest.long_run is None:
        is_sure = steadiest.deviation_per_hour == 0 and steadiest.net_per_100.value > 0
        return "beatable" if is_sure else "marginal"
    n0 = steadiest.long_run.n0
    return "beatable" if n0.value - errors * n0.error <= LONGEST_N0 else "marginal"
