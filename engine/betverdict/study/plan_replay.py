"""A plan's stage: derives its indices, fits its ramp and triggers on the fitting shoes, and replays it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce
from math import ceil

import numpy as np

from betverdict.blackjack.analyser.basic_strategy import strategy_for
from betverdict.blackjack.dealing.game import Blackjack
from betverdict.blackjack.model.plan import Plan, PlanAtCut, PlanFindings, Ramp, RankedIndex, SideBetResult
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.blackjack.plans.charts import charts_by_count
from betverdict.blackjack.plans.count_spread import CountSpread
from betverdict.blackjack.plans.fitted_count import fitted_count
from betverdict.blackjack.plans.indices import IndexFinder
from betverdict.blackjack.plans.ledger import AtOneCut, Ledger, Sums
from betverdict.blackjack.plans.plan_dealer import PlanDealer
from betverdict.blackjack.plans.side_bets import SideBet
from betverdict.blackjack.plans.worth import worth_of_hands
from betverdict.errors import located
from betverdict.games.game import Timing
from betverdict.model.bet import PlanQuestion
from betverdict.model.findings import DEFAULT_PRECISION, MOST_SHOES, PayoutGap, Request
from betverdict.model.record import Estimate
from betverdict.model.table import Shoe, usual_cut
from betverdict.runtime.arrays import Floats
from betverdict.simulate.batches import Batches
from betverdict.simulate.payouts import require_no_gap
from betverdict.study.compile import compile_pay_table
from betverdict.study.replay_size import MARGIN, TWO_SIDED_95_PERCENT
from betverdict.study.stages import Stages
from betverdict.study.survey import fitting_shoes
from betverdict.verdict.grounds import LEAST_WIN_PER_100
from betverdict.verdict.ramps import best_bets, bets_by_row, first_row_played

_SMALLEST_MEASURED_EDGE = 0.003  # of the mean bet; a smaller win gets only the error that this one would
_USUAL_MOST_ROUNDS = 16_000_000  # at the default precision
_SHOE_STEP = 1000
_FEWEST_GROUPS, _MOST_SHOES_IN_A_GROUP = 400, 64


def replay_plan(question: PlanQuestion, request: Request, stages: Stages) -> PlanFindings:
    table, plan, shoe = question.table, question.plan, question.table.shoe
    assert isinstance(table.rules, BlackjackRules)
    game = _game(question, table.rules)
    fitting = fitting_shoes(shoe, game, request.seed, request.brief)
    basic, cuts = strategy_for(table.rules, shoe), _cuts(shoe, game)
    if not plan.counting.card.tags:
        plan = replace(plan, counting=replace(plan.counting, card=fitted_count(table.rules, shoe, basic)))
    spread = CountSpread.of(plan.counting, shoe, fitting.random(0, "counts"))
    floors, own = _floors(plan, spread), cuts.index(shoe.cards_behind_cut)
    ledger = Ledger(cuts, floors, [1] * (len(floors) + 1))

    plays = _plays(plan, IndexFinder(table.rules, basic, spread), ledger)
    charts = charts_by_count(basic, [each.index for each in plays])
    worth = worth_of_hands(game.arrays, shoe.values, basic.by_state)
    run = _Run(PlanDealer(shoe, game, plan.counting, charts, worth, cuts[0]), stages)

    fit = run.sums("fitting a ramp", ledger, fitting)
    rows = AtOneCut(fit, own).rows
    ledger = replace(ledger, bets=_bets(plan, floors, rows.rounds, rows.wins))
    if question.side_bets:
        least_win = LEAST_WIN_PER_100 / 100 * AtOneCut(fit, own).dealt
        oracles = (
            SideBet(compile_pay_table(table, pays, stages)[1], stake) for pays, stake in question.side_bets
        )
        ledger = replace(ledger, side_bets=run.with_triggers(list(oracles), ledger, fitting, least_win))
        fit = run.sums("planning", ledger, fitting)

    shoes = request.shoes or _shoes_for(request.precision, AtOneCut(fit, own), ledger, fitting.shoes)
    sums = run.sums("replaying a plan", ledger, replace(fitting, purpose=request.purpose, shoes=shoes))
    at_own = AtOneCut(sums, own)
    if sums.groups >= _FEWEST_GROUPS:  # fewer give too rough an error
        require_no_gap(PayoutGap(rounds=round(at_own.dealt), per_bet=at_own.gap))
    return PlanFindings(
        shoes=shoes,
        fitting_shoes=fitting.shoes,
        card=plan.counting.card,
        floors=floors,
        bets=tuple(ledger.bets),
        plays=tuple(plays),
        changes=charts.changes_to(basic),
        side_bets=tuple(
            _side_bet(each, *at_own.side_bet(number)) for number, each in enumerate(ledger.side_bets)
        ),
        by_cut=tuple(_at_cut(ledger, AtOneCut(sums, cut), AtOneCut(fit, cut)) for cut in range(len(cuts))),
        payout_gap=at_own.gap,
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
    step = 13 if shoe.size > 156 else 6.5
    steps = (int(step * number + 0.5) for number in range(2, 11))
    usual = usual_cut("blackjack", shoe.size) + shoe.extra_round * round(game.usual_cards_per_round)
    others = {usual, shoe.size // 3, shoe.size // 2, *steps}
    return tuple(sorted({shoe.cards_behind_cut, *(cut for cut in others if cut <= 0.65 * shoe.size)}))


def _floors(plan: Plan, spread: CountSpread) -> tuple[int, ...]:
    named = [count for count, _ in plan.bets.steps] if isinstance(plan.bets, Ramp) else []
    named += [] if plan.sit_out_below is None else [plan.sit_out_below]
    return tuple(sorted({*spread.floors(), *named}))


def _bets(plan: Plan, floors: Sequence[int], rounds: Sequence[float], wins: Sequence[float]) -> list[float]:
    first_row = first_row_played(floors, plan.sit_out_below)
    if isinstance(plan.bets, int):
        return best_bets(rounds, wins, plan.bets, first_row)
    return bets_by_row(floors, plan.bets, first_row)


def _plays(plan: Plan, finder: IndexFinder, ledger: Ledger) -> list[RankedIndex]:
    """A ramp that is still to be fitted is taken to be the best for basic strategy."""
    if not plan.indices:
        return []
    spread, rows = finder.spread, len(ledger.bets)
    row = ledger.row_of(spread.counts())
    rounds, wins = (
        np.bincount(row, each, rows).tolist() for each in (spread.shares, spread.shares * finder.edges)
    )
    by_row = np.array(_bets(plan, ledger.floors, rounds, wins))
    if isinstance(plan.indices, int):
        return finder.best(plan.indices, lambda counts: by_row[ledger.row_of(counts)])
    with located("indices"):
        return finder.ranked(plan.indices, lambda counts: by_row[ledger.row_of(counts)])


@dataclass(frozen=True)
class _Run:
    dealer: PlanDealer
    stages: Stages

    def sums(self, stage: str, ledger: Ledger, batches: Batches) -> Sums:
        work = partial(_sums_of_batch, self.dealer, ledger, batches)
        return reduce(Sums.plus, self.stages.workers.map(stage, work, batches.indexes))

    def with_triggers(
        self, side_bets: Sequence[SideBet], ledger: Ledger, batches: Batches, least_win: float
    ) -> list[SideBet]:
        work = partial(_side_wins_of_batch, self.dealer, replace(ledger, side_bets=side_bets), batches)
        wins = reduce(np.add, self.stages.workers.map("fitting side bets", work, batches.indexes))
        return [each.with_best_trigger(won, least_win) for each, won in zip(side_bets, wins, strict=True)]


def _sums_of_batch(dealer: PlanDealer, ledger: Ledger, batches: Batches, index: int) -> Sums:
    in_a_group = min(max(1, batches.shoes // _FEWEST_GROUPS), _MOST_SHOES_IN_A_GROUP)
    return ledger.sums(dealer.deal(batches.stacks(index)), in_a_group)


def _side_wins_of_batch(dealer: PlanDealer, ledger: Ledger, batches: Batches, index: int) -> Floats:
    dealt = dealer.deal(batches.stacks(index))
    seated = dealt.deal.played & dealt.deal.offered & (np.take(ledger.bets, ledger.row_of(dealt.counts)) > 0)
    return np.array([side_bet.wins_by_count(dealt, seated) for side_bet in ledger.side_bets])


def _shoes_for(precision: float, fit: AtOneCut, ledger: Ledger, fitting_shoes: int) -> int:
    whole = fit.whole(ledger.bets)
    error = (
        precision * max(abs(whole.win.value), _SMALLEST_MEASURED_EDGE * whole.mean_bet) / TWO_SIDED_95_PERCENT
    )
    times = MARGIN * (whole.win.error / error) ** 2 if error else 0
    most = _USUAL_MOST_ROUNDS * (DEFAULT_PRECISION / precision) ** 2 / fit.dealt
    return min(MOST_SHOES, _SHOE_STEP * max(1, ceil(min(times, most) * fitting_shoes / _SHOE_STEP)))


def _side_bet(side_bet: SideBet, win: Estimate, frequency: float) -> SideBetResult:
    return SideBetResult(trigger=side_bet.trigger, adds_per_100=win.times(100), bet_frequency=frequency)


def _at_cut(ledger: Ledger, replayed: AtOneCut, fitted: AtOneCut) -> PlanAtCut:
    return PlanAtCut(
        cards_behind_cut=ledger.cuts[replayed.cut],
        whole=replayed.whole(ledger.bets),
        rows=replayed.rows,
        fitting_rounds=fitted.rows.rounds,
        fitting_wins=fitted.rows.wins,
    )
