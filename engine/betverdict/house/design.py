"""Finds the pay tables that give a counter least, and judges them on fresh shoes."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

import numpy as np

from betverdict.betfile.load import at_deck_counts
from betverdict.errors import located
from betverdict.house.kinds import with_outcomes
from betverdict.house.ranges import choices_of, parse_edges
from betverdict.house.search import Line, Search, nearest_table, tables_within
from betverdict.model.bet import Bet, BetFile
from betverdict.model.design import AtDecks, Design, DesignedTable, ExposedLine
from betverdict.model.findings import Request
from betverdict.model.pays import Pay, net_pay
from betverdict.model.record import Estimate
from betverdict.runtime.arrays import Floats
from betverdict.simulate.surveyed import Survey
from betverdict.study.compile import compile_pay_table
from betverdict.study.engine import Engine
from betverdict.study.exposure import shares_by_line
from betverdict.study.stages import Stages
from betverdict.study.survey import fitting_shoes, survey
from betverdict.verdict.study import BetStudy, Study

_TABLES_GIVEN = 3
_FROM_THE_LEAST_SAFE = ("beatable", "marginal", "not known", "computer-only", "unbeatable")


class Wishes(NamedTuple):
    """This is what a designer asks of a pay table, as it was typed."""

    edges: str
    vary: Sequence[str] = ()
    keep: Sequence[int | str] = ()
    decks: Sequence[int] = ()  # by default, those of the file
    distinct: bool = False


def design(file: BetFile, wishes: Wishes, request: Request, engine: Engine) -> tuple[Design, list[Bet]]:
    """Returns the design, with the bet at each of its tables."""
    shoes = [
        replace(with_outcomes(each, "a search for pay tables"), published=(), counts=())
        for each in at_deck_counts(with_outcomes(file, "a search for pay tables"), wishes.decks)
    ]
    bet, stages = shoes[0], engine.stages()
    with located("--edge"):
        lowest, highest = parse_edges(wishes.edges)
    engine.require_as_meant(bet)
    choices, evs = choices_of(bet, wishes.vary, wishes.keep), (-float(highest), -float(lowest))
    fresh, surveys, weights = zip(*(_surveyed(each, request.seed, stages) for each in shoes), strict=True)
    lines = [
        _line(bet, number, each, np.array(fresh, float)[:, number]) for number, each in enumerate(choices)
    ]
    fitting = tables_within(lines, *evs, wishes.distinct)
    nearest = None if len(fitting) else nearest_table(lines, *evs, wishes.distinct)

    search = Search(lines, fitting, [(each.chances, own) for each, own in zip(surveys, weights, strict=True)])
    found = search.best_few(_TABLES_GIVEN)
    best, trials = list(islice(found, 1)), len(search.tried)
    tables = [*best, *found] if nearest is None else [nearest]
    designed = [[_with_pays(each, choices, table.tolist()) for each in shoes] for table in tables]
    own, *judged = (_judged(bets[0], engine.studies(bets, request)) for bets in (shoes, *designed))
    shares = sorted(enumerate(shares_by_line(surveys[0], bet.pay_table.pays)), key=lambda each: -each[1])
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
    return result, [bets[0] for bets in designed] if nearest is None else []


def _surveyed(bet: Bet, seed: int, stages: Stages) -> tuple[Sequence[Fraction], Survey, Floats]:
    """Returns the fresh shoe's chances, the fitting states, and how often each comes in 100 rounds."""
    shoe, (compiled, oracle) = bet.table.shoe, compile_pay_table(bet.table, bet.pay_table, stages)
    _, surveyed = survey(bet.table, compiled, oracle, oracle.classes, seed, stages)
    dealt = fitting_shoes(shoe, oracle.game, seed).deal(0)
    weights = np.asarray(surveyed.weights, float) * 100 * len(dealt.stacks) / dealt.played.sum()
    return oracle.price_of(shoe.cards).probabilities, surveyed, weights


def _net(bet: Bet, pay: Pay) -> Fraction:
    meter = bet.jackpot.meter if bet.jackpot else Fraction(0)
    return net_pay(pay, Fraction(str(bet.scenario.stake)), meter, bet.limits)


def _line(bet: Bet, number: int, choices: Sequence[Fraction] | None, chances: Floats) -> Line:
    outcome = bet.outcomes[number]
    pays, own = choices or [outcome.pays], outcome.written
    net = [_net(bet, each) for each in pays]
    return Line(
        np.array(pays, float),
        np.array(net, float),
        chances,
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


def _judged(bet: Bet, studies: Sequence[Study]) -> DesignedTable:
    study = studies[0]
    assert isinstance(study, BetStudy)
    by_decks = [
        AtDecks(
            decks=each.decks,
            ev=each.ev,
            ceiling_per_100=each.oracle.units_per_100,
            count_per_hour=_counters_hour(each),
            label=each.verdict.label,
        )
        for each in studies
    ]
    hours = [each.count_per_hour for each in by_decks if each.count_per_hour]
    labels = sorted((each.verdict.label for each in studies), key=_FROM_THE_LEAST_SAFE.index)
    pays = [float(each.written if isinstance(each.written, Fraction) else each.pays) for each in bet.outcomes]
    return DesignedTable(
        pays=tuple(pays),
        ev=study.ev,
        hit_frequency=float(study.price.hit_frequency),
        deviation=study.price.deviation,
        top_pay=max(pays),
        ceiling_per_100=study.oracle.units_per_100,
        count_per_hour=max(hours, key=lambda each: each.value, default=None),
        label=labels[0],
        by_decks=tuple(by_decks),
    )
