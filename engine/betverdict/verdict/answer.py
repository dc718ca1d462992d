"""One answer for one casino table. Every headline, tile, row and count card shows it, and works out nothing.

`js/core/answer.js` is the same for the browser, and a test holds the two equal on random tables.
"""

from dataclasses import replace
from typing import Literal, NamedTuple

from betverdict.model.bet import Scenario
from betverdict.model.findings import AtCut, LaterTrigger
from betverdict.model.record import Estimate, Record
from betverdict.verdict.labels import LABELS, Label, label_of, wins
from betverdict.verdict.money import Winnings, round_of, ruin_with, winnings_from
from betverdict.verdict.plans import label_of_plan, winnings_of
from betverdict.verdict.ramps import at_other_bets
from betverdict.verdict.streams import BetMade, bets_of
from betverdict.verdict.study import Study
from betverdict.verdict.triggers import steadiest_of

# Whose money an answer gives. An offer that needs no count may not pay for the main bet, and then it "adds".
Whose = Literal["count", "adds", "computer", "plan"]


class CasinoTable(NamedTuple):
    cut: int  # the cards behind it
    stake: float  # of a plan, its unit
    main: float
    pace: float
    bankroll: float | None = None
    most_money: bool = False  # in place of the trigger with the least risk
    plan: int | None = None  # its place in the Study's; None for flat bets
    bets: tuple[float, ...] = ()  # of a plan, in each row of counts


class TriggerResults(NamedTuple):
    by_cut: tuple[AtCut, ...]
    when_fitted: dict[int, AtCut]
    bets: list[BetMade]


class Answer(Record):
    label: Label
    whose: Whose
    wins: bool  # a count or a plan does, so that its card is worth printing
    reasons: tuple[str, ...]  # the keys of the sentences that say why
    per_hour: Estimate
    ceiling: Estimate  # units per 100 rounds, gross
    merit: float  # it ranks answers that have one label
    trigger: int = 0  # the one in use, by its place in `triggers_of`
    steadiest: int = 0
    most_money_per_hour: Estimate | None = None
    count_per_100: Estimate | None = None  # gross; beside a plan it is a back-counter's, as the ceiling is
    # These need a count or a plan that wins.
    bet_frequency: float | None = None
    capture: float | None = None
    n0: Estimate | None = None
    score: Estimate | None = None
    bankroll: Estimate | None = None  # for RISK_OF_RUIN
    ruin: float | None = None  # with the table's bankroll

    @property
    def rank(self) -> tuple[int, float]:
        """The least is the best. Neither the size of the stakes nor the pace plays any part."""
        return LABELS.index(self.label), -self.merit


def flat_table(study: Study) -> CasinoTable:
    """Returns the bet file's own. In the main game, it is a back-counter's."""
    dollars = study.dollars
    return CasinoTable(study.cards_behind_cut, dollars.stake, dollars.main_bet, dollars.rounds_per_hour)


def usual_table(study: Study, plan: int = 0) -> CasinoTable:
    """Returns the one that a page leads with."""
    if not study.plans:
        return flat_table(study)
    played = study.plans[plan]
    return flat_table(study)._replace(stake=played.unit, main=0, plan=plan, bets=played.bets)


def later_triggers(study: Study) -> tuple[LaterTrigger, ...]:
    return *study.later_triggers, *study.other_triggers


def triggers_of(study: Study) -> list[TriggerResults]:
    """The best count's own comes first. With no count, that one never bets."""
    own = tuple(cut.count for cut in study.penetration), study.count_when_fitted, bets_of(study, "count")
    later = (
        TriggerResults(each.by_cut, each.when_fitted(study.cards_behind_cut), bets_of(study, each))
        for each in later_triggers(study)
    )
    return [TriggerResults(*own), *later]


def answer(study: Study, table: CasinoTable) -> Answer:
    scenario = Scenario(table.stake, table.main, table.pace, main_edge=None)
    main_game = study.main_game.model_copy(update={"edge": study.dollars.main_edge})
    oracle = winnings_from(round_of(study.penetration[table.cut].oracle, scenario, main_game), scenario)
    if table.plan is not None:
        return _of_a_plan(study, table, table.plan, scenario, oracle)

    def at(place: int, scenario: Scenario = scenario) -> Winnings:
        result = round_of(triggers[place].by_cut[table.cut], scenario, main_game)
        return winnings_from(result, scenario, triggers[place].bets)

    triggers, grounds = triggers_of(study), study.verdict.grounds_at(table.cut, study)
    steadiest = steadiest_of([each.when_fitted for each in triggers], table.cut, scenario, main_game)
    own, steady = at(0), at(steadiest)
    label = label_of(own, steady, oracle, grounds)
    found = Answer(
        label=label,
        whose="computer",
        wins=False,
        reasons=("good",) * grounds.needs_no_count,
        per_hour=min(oracle.net_per_hour, oracle.gross_per_hour, key=lambda each: each.value),
        ceiling=oracle.gross_per_100,
        merit=oracle.net_per_100.value,
        most_money_per_hour=own.net_per_hour,
        count_per_100=own.gross_per_100 if study.best_count else None,
    )
    if wins(own):
        steadiest *= steady.net_per_100.value > 0  # a card is never offered where it loses
        trigger = 0 if table.most_money else steadiest
        result, ceiling = at(trigger), oracle.gross_per_100.value
        which = ("least risk" if trigger else "most money",) * bool(steadiest)
        more = ("more money",) * (own.net_per_hour.value > result.net_per_hour.value)
        return _with(
            found,
            **_long_run(result, table),
            whose="count",
            reasons=(*found.reasons, "wins", *_how_soon(label, result), *which, *more),
            trigger=trigger,
            steadiest=steadiest,
            count_per_100=result.gross_per_100,
            bet_frequency=triggers[trigger].by_cut[table.cut].bet_frequency,
            capture=result.gross_per_100.value / ceiling if ceiling > 0 else None,
        )
    if grounds.needs_no_count:
        adds = at(0, replace(scenario, main_bet=0)).net_per_hour
        reasons = "good", *("adds",) * (table.main > 0 and adds.value > 0)
        return _with(found, whose="adds", per_hour=adds, reasons=reasons)
    return _with(found, reasons=_why_no_count_wins(study, table, label, own, oracle))


def _with(found: Answer, **changes: object) -> Answer:
    return found.model_copy(update=changes)


def _long_run(result: Winnings, table: CasinoTable) -> dict[str, object]:
    """Returns the long run of a result that wins."""
    won = {"wins": True, "per_hour": result.net_per_hour}
    if not (run := result.long_run):
        return won
    ruin = None if table.bankroll is None else ruin_with(table.bankroll, run)
    figures = {"n0": run.n0, "score": run.score, "bankroll": run.bankroll, "ruin": ruin}
    return won | figures | {"merit": run.score.value}


def _how_soon(label: Label, result: Winnings) -> tuple[str, ...]:
    return ("slowly" if label == "marginal" else "soon",) if result.long_run else ()


def _why_no_count_wins(
    study: Study, table: CasinoTable, label: Label, count: Winnings, oracle: Winnings
) -> tuple[str, ...]:
    if label == "not known":
        if study.verdict.grounds_at(study.shoe_size, study).is_blind:
            return ("blind",)
        return ("too deep" if table.cut < study.least_cut_covered else "in doubt",)
    if label == "computer-only":
        return "computer", "count falls short" if count.gross_per_100.value else "no count"
    if not oracle.gross_per_100.value:
        return ("never",)
    return ("too slight" if oracle.net_per_100.value <= oracle.gross_per_100.value else "too slight alone",)


def _of_a_plan(study: Study, table: CasinoTable, place: int, scenario: Scenario, oracle: Winnings) -> Answer:
    plan = study.plans[place]
    whole = at_other_bets(plan.at(table.cut), plan.bets, table.bets, plan.unit / table.stake)
    result, is_blind = winnings_of(whole, table.stake, scenario), table.cut < study.least_cut_covered
    label = label_of_plan(result, is_blind)[0]
    found = Answer(
        label=label,
        whose="plan",
        wins=False,
        reasons=("plan", *("unsure",) * (result.net_per_100.value > 0), *("too deep",) * is_blind),
        per_hour=result.net_per_hour,
        ceiling=oracle.gross_per_100,
        merit=result.net_per_100.value,
        count_per_100=study.penetration[table.cut].per_100("count") if study.best_count else None,
    )
    if not wins(result):
        return found
    return _with(found, **_long_run(result, table), reasons=("plan", *_how_soon(label, result)))
