"""The rules that give a bet its label."""

from typing import Literal, get_args

from betverdict.model.bet import BetFile, Scenario
from betverdict.model.count_cards import CountCard, Trigger, TriggeredCard
from betverdict.model.findings import (
    NO_SHIFT,
    PLAYERS,
    CountResult,
    Cut,
    Findings,
    LaterTrigger,
    Player,
    Replay,
)
from betverdict.model.record import Estimate, Record, optional
from betverdict.verdict.grounds import (
    LEAST_WIN_PER_100,
    BlindSpot,
    Grounds,
    blind_spot,
    is_a_win,
    needs_no_count,
)
from betverdict.verdict.money import Round, Way, Winnings, main_bet_cost, round_of, winnings, winnings_from
from betverdict.verdict.trip import Trip

Label = Literal["beatable", "marginal", "computer-only", "not known", "unbeatable"]

LABELS: tuple[Label, ...] = get_args(Label)

LONGEST_N0 = 150_000
CLOSE_CALL_ERRORS = 2


class Steadiest(Record):
    """This is the recommended count at its trigger with the least N0."""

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
    needs_no_count: bool = False
    blind_spot: BlindSpot | None = None
    back_counting: Label | None = None  # in the main game, whose label and close call are its first plan's
    ruin: float | None = optional()  # with the scenario's bankroll
    trip: Trip | None = optional()

    @property
    def of_flat_bets(self) -> Label:
        """Returns the label that the count and the other fields go with."""
        return self.back_counting or self.label

    def grounds_at(self, cards_behind_cut: int, replay: Replay) -> Grounds:
        at_every_cut = self.blind_spot not in (None, "rounds left out")
        return Grounds(self.needs_no_count, at_every_cut or cards_behind_cut < replay.least_cut_covered)


def judge(bet: BetFile, replay: Findings, steadier: LaterTrigger | None = None) -> Verdict:
    """The count's own trigger says whether it wins, and a `steadier` one how soon."""
    scenario = bet.scenario
    count, steady, oracle = winnings_at(replay.own_cut, replay, scenario, steadier)
    is_good, cause = (
        needs_no_count(bet, replay),
        blind_spot(replay, main_bet_cost(scenario, replay.main_game)),
    )
    label, close_to = label_and_neighbour(count, steady, oracle, Grounds(is_good, cause is not None))
    best = replay.count_named(replay.best_count) if wins(count) else None
    return Verdict(
        label=label,
        count=best.name if best else None,
        close_to=close_to,
        dies_at=dying_cut(replay, "count" if wins(count) else "oracle", scenario),
        steadiest=_steadiest(steadier or best, steady) if best else None,
        needs_no_count=is_good,
        blind_spot=cause,
    )


def winnings_at(
    cut: Cut, replay: Replay, scenario: Scenario, steadier: LaterTrigger | None
) -> tuple[Winnings, Winnings, Winnings]:
    """Returns the winnings of the count at its own trigger and at its steadiest, and of perfect play."""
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
    if replay.shuffled_after or not is_a_win(_worse(own.gross, own.net).times(100)):
        return None
    losing = (cut for cut in replay.fitting_cuts if not makes_the_least_win(round_at(cut)))
    return next((cut.cards_behind_cut for cut in losing), None)


def makes_the_least_win(result: Round) -> bool:
    """Judges by its mean alone, as choices on the fitting shoes are made."""
    return 100 * min(result.gross.value, result.net.value) >= LEAST_WIN_PER_100


def wins(result: Winnings, errors: float = 0) -> bool:
    """`errors` moves the estimate first."""
    return is_a_win(_worse(result.gross_per_100, result.net_per_100), errors)


def _worse(gross: Estimate, net: Estimate) -> Estimate:
    """A main bet that favours the player earns the side bet no credit."""
    return min(net, gross, key=lambda estimate: estimate.value)


def label_of(
    count: Winnings, steadiest: Winnings, oracle: Winnings, grounds: Grounds, errors: float = 0
) -> Label:
    if grounds.needs_no_count:
        return "beatable"
    if not wins(count, errors):
        if grounds.is_blind:
            return "not known"
        if wins(oracle, errors):
            return "computer-only"
        is_in_doubt = (
            not errors and _worse(oracle.gross_per_100, oracle.net_per_100).value >= LEAST_WIN_PER_100
        )
        return "not known" if is_in_doubt else "unbeatable"
    if steadiest.long_run is None:
        is_sure = steadiest.deviation_per_hour == 0 and steadiest.net_per_100.value > 0
        return "beatable" if is_sure else "marginal"
    n0 = steadiest.long_run.n0
    return "beatable" if n0.value - errors * n0.error <= LONGEST_N0 else "marginal"


def label_and_neighbour(
    count: Winnings, steadiest: Winnings, oracle: Winnings, grounds: Grounds
) -> tuple[Label, Label | None]:
    """Returns the label, with the label that sampling error could have given instead."""
    label, *neighbours = (
        label_of(count, steadiest, oracle, grounds, side * CLOSE_CALL_ERRORS) for side in (0, -1, 1)
    )
    return label, next((other for other in neighbours if other != label), None)
