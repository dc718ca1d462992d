"""Finds the pay tables that give a counter least, and judges them on fresh shoes."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice

import numpy as np

from betverdict.errors import located
from betverdict.house.kinds import with_outcomes
from betverdict.house.ranges import choices_of, parse_edges
from betverdict.house.search import Line, Search, nearest_table, tables_within
from betverdict.model.bet import Bet, BetFile
from betverdict.model.design import Design, DesignedTable, ExposedLine
from betverdict.model.findings import Request
from betverdict.model.pays import Pay, net_pay
from betverdict.model.record import Estimate
from betverdict.study.compile import compile_pay_table
from betverdict.study.engine import Engine
from betverdict.study.exposure import shares_by_line
from betverdict.study.survey import survey
from betverdict.verdict.study import BetStudy, Study

_TABLES_GIVEN = 3


def design(
    file: BetFile,
    edges: str,
    vary: Sequence[str],
    keep: Sequence[int | str],
    request: Request,
    engine: Engine,
) -> tuple[Design, list[Bet]]:
    """Returns the design, with the bet at each of its tables."""
    bet = replace(with_outcomes(file, "a search for pay tables"), published=(), counts=())
    with located("--edge"):
        lowest, highest = parse_edges(edges)
    engine.require_as_meant(bet)
    choices, stages = choices_of(bet, vary, keep), engine.stages()
    compiled, oracle = compile_pay_table(bet.table, bet.pay_table, stages)
    chances = oracle.price_of(bet.table.shoe.cards).probabilities
    lines = [_line(bet, number, each, chances[number]) for number, each in enumerate(choices)]
    fitting = tables_within(lines, -float(highest), -float(lowest))
    nearest = None if len(fitting) else nearest_table(lines, -float(highest), -float(lowest))

    _, surveyed = survey(bet.table, compiled, oracle, oracle.classes, request.seed, stages)
    search = Search(lines, fitting, surveyed.chances, np.asarray(surveyed.weights, float))
    found = search.best_few(_TABLES_GIVEN)
    best, trials = list(islice(found, 1)), len(search.tried)
    tables = [*best, *found] if nearest is None else [nearest]
    bets = [_with_pays(bet, choices, table.tolist()) for table in tables]
    own, *judged = map(_judged, [bet, *bets], engine.studies([bet, *bets], request))
    shares = sorted(enumerate(shares_by_line(surveyed, bet.pay_table.pays)), key=lambda each: -each[1])
    result = Design(
        name=bet.name,
        lowest_edge=float(lowest),
        highest_edge=float(highest),
        fitting=len(fitting),
        trials=trials,
        tables=tuple(judged if nearest is None else ()),
        closest=None if nearest is None else judged[0],
        is_safe=bool(len(fitting)) and _is_safe(judged[0]),
        own=own,
        exposure=tuple(
            ExposedLine(outcome=line + 1, name=bet.outcomes[line].name, share=share) for line, share in shares
        ),
    )
    return result, bets if nearest is None else []


def _net(bet: Bet, pay: Pay) -> Fraction:
    meter = bet.jackpot.meter if bet.jackpot else Fraction(0)
    return net_pay(pay, Fraction(str(bet.scenario.stake)), meter, bet.limits)


def _line(bet: Bet, number: int, choices: Sequence[Fraction] | None, chance: Fraction) -> Line:
    outcome = bet.outcomes[number]
    pays, own = choices or [outcome.pays], outcome.written
    net = [_net(bet, each) for each in pays]
    return Line(
        np.array(pays, float),
        np.array(net, float),
        float(chance),
        float(own) if isinstance(own, Fraction) else None,
    )


def _with_pays(bet: Bet, choices: Sequence[Sequence[Fraction] | None], table: Sequence[int]) -> Bet:
    outcomes = (
        replace(outcome, turned=None, written=pays[choice], pays=_net(bet, pays[choice])) if pays else outcome
        for outcome, pays, choice in zip(bet.outcomes, choices, table, strict=True)
    )
    return replace(bet, outcomes=tuple(outcomes))


def _is_safe(table: DesignedTable) -> bool | None:
    if table.count_per_hour is not None or table.label == "beatable":
        return False
    return None if table.label == "not known" else True


def _counters_hour(study: Study) -> Estimate | None:
    """Returns the counter's dollars an hour, or a team's where a team wins."""
    if study.team and study.team_wins:
        return study.dollars.net_per_hour(study.team.units_per_100)
    return study.dollars.count.net_per_hour if study.verdict.count else None


def _judged(bet: Bet, study: Study) -> DesignedTable:
    assert isinstance(study, BetStudy)
    pays = [float(each.written if isinstance(each.written, Fraction) else each.pays) for each in bet.outcomes]
    return DesignedTable(
        pays=tuple(pays),
        ev=study.ev,
        hit_frequency=float(study.price.hit_frequency),
        deviation=study.price.deviation,
        top_pay=max(pays),
        ceiling_per_100=study.oracle.units_per_100,
        count_per_hour=_counters_hour(study),
        label=study.verdict.label,
    )
