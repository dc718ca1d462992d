"""A plan's stage: derives its indices, fits its ramp and triggers on the fitting shoes, and replays it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil

import numpy as np

from betverdict.blackjack.analyser.basic_strategy import strategy_for
from betverdict.blackjack.dealing.game import Blackjack
from betverdict.blackjack.model.plan import (
    FLAT,
    Leaving,
    Plan,
    PlanAtCut,
    PlanFindings,
    Ramp,
    RankedIndex,
    Risk,
    SideBetResult,
    usual_spread,
)
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.blackjack.plans.charts import charts_by_count
from betverdict.blackjack.plans.count_spread import CountSpread
from betverdict.blackjack.plans.fitted_count import fitted_count
from betverdict.blackjack.plans.indices import IndexFinder
from betverdict.blackjack.plans.leaving import Leaver
from betverdict.blackjack.plans.ledger import AtOneCut, Ledger
from betverdict.blackjack.plans.plan_dealer import PlanDealer
from betverdict.blackjack.plans.side_bets import SideBet
from betverdict.blackjack.plans.worth import worth_of_hands
from betverdict.errors import InputError, located
from betverdict.games.game import Timing
from betverdict.model.bet import PlanQuestion
from betverdict.model.findings import DEFAULT_PRECISION, MOST_SHOES, PayoutGap, Request
from betverdict.model.table import Shoe, usual_cut
from betverdict.simulate.payouts import require_no_gap
from betverdict.study.compile import compile_pay_table
from betverdict.study.plan_run import FEWEST_GROUPS, PlanRun
from betverdict.study.replay_size import MARGIN, TWO_SIDED_95_PERCENT
from betverdict.study.stages import Stages
from betverdict.study.survey import fitting_shoes
from betverdict.verdict.ramp_fitting import best_spots, fitted, require_enough
from betverdict.verdict.ramps import best_bets, by_row, first_row_played

_SMALLEST_MEASURED_EDGE = 0.003  # of the mean bet; a smaller win gets only the error that this one would
_USUAL_MOST_ROUNDS = 16_000_000  # at the default precision
_SHOE_STEP = 1000
_MORE_SHOES_FOR_A_RISK = 4  # since the margin for their error comes out of the bets
_COUNTS_TO_LEAVE_AT = 7


def replay_plan(question: PlanQuestion, request: Request, stages: Stages) -> PlanFindings:
    table, plan, shoe = question.table, question.plan, question.table.shoe
    assert isinstance(table.rules, BlackjackRules)
    game = _game(question, table.rules)
    fitting = fitting_shoes(shoe, game, request.seed, request.brief)
    basic, cuts = strategy_for(table.rules, shoe), _cuts(shoe, game)
    if isinstance(plan.bets, Risk):
        fitting = replace(fitting, shoes=_MORE_SHOES_FOR_A_RISK * fitting.shoes)
    if not plan.counting.card.tags:
        plan = replace(plan, counting=replace(plan.counting, card=fitted_count(table.rules, shoe, basic)))
    spread = CountSpread.of(plan.counting, shoe, game.usual_cards_per_round, fitting.random(0, "counts"))
    floors, own = _floors(plan, spread), cuts.index(shoe.cards_behind_cut)
    ledger = Ledger(cuts, floors, (), Leaver(plan.leave_below, plan.rounds_lost))

    plays = _plays(plan, IndexFinder(table.rules, basic, spread), ledger)
    charts = charts_by_count(basic, [each.index for each in plays])
    worth = worth_of_hands(game.arrays, shoe.values, basic.by_state)
    bets, spots = _written(plan, floors)
    dealer = PlanDealer(shoe, game, plan.counting, charts, worth, cuts[0])
    run = PlanRun(dealer, replace(ledger, bets=bets), own, fitting, stages).with_spots(spots)
    run = run.with_side_bets(
        [SideBet(compile_pay_table(table, pays, stages)[1], stake) for pays, stake in question.side_bets]
    )
    fit = None
    if not isinstance(plan.bets, Ramp):
        run, spots, fit = _fitted(plan, plan.bets, run, spots)
    if not request.brief:
        run = run.with_ledger(leaver=replace(run.ledger.leaver, to_compare=_counts_to_leave_at(plan, spread)))
        fit = run.replayed("choosing when to leave")
    fit = fit or run.replayed("fitting a ramp")

    shoes = request.shoes or _shoes_for(request.precision, fit, fitting.shoes)
    fresh = replace(run, batches=replace(fitting, purpose=request.purpose, shoes=shoes)).replayed(
        "replaying a plan"
    )
    if fresh.sums.groups >= FEWEST_GROUPS:  # fewer give too rough an error
        require_no_gap(PayoutGap(rounds=round(fresh.dealt), per_bet=fresh.gap))
    return PlanFindings(
        shoes=shoes,
        fitting_shoes=fitting.shoes,
        card=plan.counting.card,
        floors=floors,
        bets=tuple(run.ledger.bets),
        spots=tuple(spots),
        plays=tuple(plays),
        changes=charts.changes_to(basic),
        side_bets=tuple(_side_bets(fresh)),
        by_cut=tuple(_at_cut(replace(fresh, cut=cut), replace(fit, cut=cut)) for cut in range(len(cuts))),
        leaving=fresh.leaving,
        best_leave_below=_best_to_leave_at(fit.leaving),
        payout_gap=fresh.gap,
    )


def _game(question: PlanQuestion, rules: BlackjackRules) -> Blackjack:
    """The dealer draws for a side bet that needs it, but rounds are void or closed as in the main game."""
    shoe = question.table.shoe
    game = Blackjack(rules, shoe, [each for pays, _ in question.side_bets for each in pays.conditions])
    game.timing = Timing(last_round=question.table.last_round)
    game.safe_depth = Blackjack(rules, shoe, ()).safe_depth
    return game


def _cuts(shoe: Shoe, game: Blackjack) -> tuple[int, ...]:
    """Returns its own, the usual one, and steps of a quarter deck, or of an eighth in a small shoe."""
    if shoe.rounds:
        return (shoe.cards_behind_cut,)
    step = 13 if shoe.size > 156 else 6.5
    steps = (int(step * number + 0.5) for number in range(2, 11))
    usual = usual_cut("blackjack", shoe.size) + shoe.extra_round * round(game.usual_cards_per_round)
    others = {usual, shoe.size // 3, shoe.size // 2, *steps}
    return tuple(sorted({shoe.cards_behind_cut, *(cut for cut in others if cut <= 0.65 * shoe.size)}))


def _floors(plan: Plan, spread: CountSpread) -> tuple[int, ...]:
    if plan.leave_below is not None and plan.leave_below > spread.first_count:
        raise InputError(
            f"leave_below: the count is {spread.first_count} after a shuffle, so the player would leave "
            f"every shoe at once; write {spread.first_count} or less, or use sit_out_below to watch instead"
        )
    named = [count for count, _ in plan.bets.steps] if isinstance(plan.bets, Ramp) else []
    named += [count for count in (plan.sit_out_below, plan.leave_below) if count is not None]
    return tuple(sorted({*spread.floors(), *named}))


def _written(plan: Plan, floors: Sequence[int]) -> tuple[list[float], list[int]]:
    """Returns the bets and the spots. A ramp that is still to be fitted is flat."""
    ramp = plan.bets if isinstance(plan.bets, Ramp) else FLAT
    return by_row(floors, ramp, first_row_played(floors, plan.sit_out_below))


def _fitted(
    plan: Plan, aim: Risk | int, run: PlanRun, spots: list[int]
) -> tuple[PlanRun, list[int], AtOneCut]:
    """Returns the run with its bets and spots, those spots, and its results on the fitting shoes."""
    fit, first_row = run.replayed("fitting a ramp"), first_row_played(run.ledger.floors, plan.sit_out_below)
    if plan.most_spots > 1:
        others = (run.with_spots([each] * len(spots)) for each in range(2, plan.most_spots + 1))
        runs = [fit, *(each.replayed("choosing the spots") for each in others)]
        spots = best_spots(aim, [(each.rows, each.dealt) for each in runs], first_row)
        run = run.with_spots(spots)
        fit = run.replayed("fitting a ramp")
    found = fitted(aim, fit.rows, spots, first_row)
    require_enough(aim, found)
    run = run.with_ledger(bets=found.bets)
    return run, spots, replace(fit, ledger=run.ledger)


def _plays(plan: Plan, finder: IndexFinder, ledger: Ledger) -> list[RankedIndex]:
    """A ramp that is still to be fitted is taken to be the best for basic strategy, on one spot."""
    if not plan.indices:
        return []
    spread, (bets, spots) = finder.spread, _written(plan, ledger.floors)
    if not isinstance(plan.bets, Ramp):
        row = ledger.row_of(spread.counts())
        rounds, wins = (
            np.bincount(row, each, len(bets)).tolist()
            for each in (spread.shares, spread.shares * finder.edges)
        )
        top = plan.bets if isinstance(plan.bets, int) else usual_spread(spread.shoe.size)
        bets = best_bets(rounds, wins, spots, top, first_row_played(ledger.floors, plan.sit_out_below))
    by_state = spread.mean_bets(lambda counts: np.multiply(bets, spots)[ledger.row_of(counts)], plan)
    if isinstance(plan.indices, int):
        return finder.best(plan.indices, by_state)
    with located("indices"):
        return finder.ranked(plan.indices, by_state)


def _counts_to_leave_at(plan: Plan, spread: CountSpread) -> tuple[int, ...]:
    """Returns the plan's own, and some from the count after a shuffle down."""
    floors = spread.floors()
    step = floors[1] - floors[0] if floors[1:] else 1
    counts = {spread.first_count - step * steps for steps in range(_COUNTS_TO_LEAVE_AT)}
    return tuple(sorted(counts if plan.leave_below is None else {*counts, plan.leave_below}))


def _best_to_leave_at(choices: Sequence[Leaving]) -> int | None:
    """It goes by the SCORE. A plan that never wins has no best count."""
    winning = (each for each in choices if each.whole.win.value > 0)
    best = max(winning, key=lambda each: each.whole.win.value**2 / each.whole.second_moment, default=None)
    return best.below if best else None


def _shoes_for(precision: float, fit: AtOneCut, fitting_shoes: int) -> int:
    whole = fit.whole
    error = (
        precision * max(abs(whole.win.value), _SMALLEST_MEASURED_EDGE * whole.mean_bet) / TWO_SIDED_95_PERCENT
    )
    times = MARGIN * (whole.win.error / error) ** 2 if error else 0
    most = _USUAL_MOST_ROUNDS * (DEFAULT_PRECISION / precision) ** 2 / fit.dealt
    return min(MOST_SHOES, _SHOE_STEP * max(1, ceil(min(times, most) * fitting_shoes / _SHOE_STEP)))


def _side_bets(fresh: AtOneCut) -> Iterator[SideBetResult]:
    for number, (bet, pays) in enumerate(zip(fresh.ledger.side_bets, fresh.whole.side_pays, strict=True)):
        adds, frequency = fresh.side_win(number).times(100), sum(chance for _, chance in pays)
        yield SideBetResult(trigger=bet.trigger, adds_per_100=adds, bet_frequency=frequency)


def _at_cut(replayed: AtOneCut, fit: AtOneCut) -> PlanAtCut:
    return PlanAtCut(
        cards_behind_cut=replayed.ledger.cuts[replayed.cut],
        whole=replayed.whole,
        rows=replayed.rows,
        fitting_rounds=fit.rows.rounds,
        fitting_wins=fit.rows.wins,
    )
