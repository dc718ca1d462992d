"""For each of the house's levers, the mildest setting that holds a counter to so many dollars an hour."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import takewhile
from math import ceil, floor, inf, sqrt
from typing import Literal, get_args

from pydantic import Field

from betverdict.errors import InputError
from betverdict.model.bet import Bet, BetFile, Combination
from betverdict.model.exposure import Exposure, Refit, Setting
from betverdict.model.findings import Play
from betverdict.model.record import Estimate, Record
from betverdict.verdict import house_costs
from betverdict.verdict.grounds import ERRORS_FOR_95_PERCENT
from betverdict.verdict.plans import retuned_plan
from betverdict.verdict.study import BetStudy, Study

Lever = Literal["cut", "last_round", "max_bet", "main_bet", "pays"]
LEVERS: tuple[Lever, ...] = get_args(Lever)

DEFAULT_TARGET = 5.0  # dollars an hour
# A setting must also hold when it is measured again, with an error as large.
ERRORS_TO_SPARE = ERRORS_FOR_95_PERCENT * sqrt(2)

_MOST_MAIN_BET = 100  # times the stake
_POINTS_ON_A_CURVE = 24


class Measure(Record):
    lever: Lever
    value: float  # the cards behind the cut, the last round, dollars, or the new pay
    outcome: int | None = None  # whose pay it is, from 1
    set: tuple[str, ...]
    counter_per_hour: Estimate  # net, on fresh shoes
    house_cost: float
    at_most: float = Field(default=0, exclude=True)  # dollars an hour, by the fitting shoes


class Protection(Record):
    name: str
    target: float
    counter_per_hour: Estimate | None  # as the table stands; None where no count was found
    is_safe: bool | None  # as the table stands; None where the model is blind
    measures: tuple[Measure, ...]  # the cheapest first


class Defences(Record):
    """These are the defences, with what a page needs besides."""

    found: Protection
    curves: dict[Lever, tuple[Measure, ...]]


Ladder = Sequence[Measure]  # one lever's settings, from the mildest to the strictest, with quick estimates
# The bet under a measure, and a count fitted to that. It may be asked to judge the count on more shoes.
Refitter = Callable[[Measure, bool], tuple[BetFile, Refit]]


def defences(bet: BetFile, study: Study, exposure: Exposure, target: float, refitted: Refitter) -> Defences:
    """Settings are chosen on the fitting shoes, and their figures come from others."""
    levers = _Levers(bet, study, exposure, refitted, target)
    now, at_most = levers.as_it_stands()
    is_blind = study.verdict.of_flat_bets == "not known" or study.verdict.blind_spot is not None
    is_safe = False if at_most > target else None if is_blind else True
    to_try = levers.all() if is_safe is False else ()
    curves = (_cheapest(ladders, target, levers.checked) for ladders in to_try)
    chosen = sorted(filter(None, curves), key=lambda curve: curve[-1].house_cost)
    found = Protection(
        name=bet.name,
        target=target,
        counter_per_hour=now,
        is_safe=is_safe,
        measures=tuple(curve[-1] for curve in chosen),
    )
    return Defences(found=found, curves={curve[-1].lever: curve for curve in chosen})


def _at_most(net: Estimate) -> float:
    return net.value + ERRORS_TO_SPARE * net.error


def _cheapest(
    ladders: Sequence[Ladder], target: float, check: Callable[[Measure], Measure]
) -> tuple[Measure, ...]:
    """Returns the curve up to the cheapest setting that holds, if any does.

    A refit can only make one dearer.
    """
    starts = [
        (ladder, first) for ladder in ladders if (first := _first_that_may_hold(ladder, target)) < len(ladder)
    ]
    best: tuple[Measure, ...] = ()
    for ladder, first in sorted(starts, key=lambda each: each[0][each[1]].house_cost):
        if best and best[-1].house_cost <= ladder[first].house_cost:
            break
        curve = _tightened(ladder, first, target, check)
        best = min(filter(None, (best, curve)), key=lambda each: each[-1].house_cost, default=())
    return best


def _first_that_may_hold(ladder: Ladder, target: float) -> int:
    """Returns the setting by the quick estimates. Every stricter setting must hold too."""
    return len(ladder) - len(list(takewhile(lambda each: each.at_most <= target, reversed(ladder))))


def _tightened(
    ladder: Ladder, first: int, target: float, check: Callable[[Measure], Measure]
) -> tuple[Measure, ...]:
    """Refits at ever longer strides until a setting holds, and then halves its way back to the mildest."""
    checked = cache(lambda place: check(ladder[place]))
    failed, place = first - 1, first
    while checked(place).at_most > target:
        if place == len(ladder) - 1:
            return ()
        failed, place = place, min(len(ladder) - 1, 2 * place - first + 1)
    place = bisect_left(range(place), True, failed + 1, key=lambda each: checked(each).at_most <= target)
    return _thinned(ladder[:place], checked(place))


def _thinned(milder: Ladder, chosen: Measure) -> tuple[Measure, ...]:
    """A milder setting leaves a counter no less than the chosen one, whatever its quick estimate says."""
    step = 1 + len(milder) // _POINTS_ON_A_CURVE
    points = (
        each.model_copy(update={"counter_per_hour": _more(each.counter_per_hour, chosen.counter_per_hour)})
        for each in milder[len(milder) % step :: step]
    )
    return *points, chosen


def _more(*wins: Estimate) -> Estimate:
    return max(wins, key=lambda win: win.value)


@dataclass(frozen=True)
class _Levers:
    bet: BetFile
    study: Study
    exposure: Exposure
    refitted: Refitter
    target: float

    def all(self) -> Iterator[list[Ladder]]:
        """Yields each lever's ladders. The pays have one for each line."""
        study = self.study
        if study.verdict.blind_spot not in (None, "rounds left out"):
            return
        yield [[each for each in self._cuts() if each.value >= study.least_cut_covered]]
        if study.verdict.blind_spot:  # only a shallower cut takes away the rounds that we cannot price
            return
        for ladder in (self._last_rounds, self._max_bets, self._main_bets):
            yield [list(ladder())]
        yield [list(self._pays(line, settings)) for line, settings in enumerate(self.exposure.by_pay)]

    def as_it_stands(self) -> tuple[Estimate | None, float]:
        """Returns the counter's dollars an hour on fresh shoes, and the most that the fitting shoes allow."""
        if self._counter is None and not self.bet.plans:
            return None, 0
        return self._hourly(self.bet, self._unchanged(0))

    def checked(self, measure: Measure) -> Measure:
        """Returns the setting with its figures from a count that is really fitted to it."""
        try:
            changed, wins = self.refitted(measure, False)
        except InputError:  # such as a limit below a plan's own bets, or a cut that leaves no round
            return measure.model_copy(update={"at_most": inf})
        fresh, at_most = self._hourly(changed, wins)
        # The next pay down costs the house much more, so a pay that is in doubt gets a longer look.
        if measure.lever == "pays" and at_most - ERRORS_TO_SPARE * fresh.error <= self.target < at_most:
            fresh, at_most = self._hourly(*self.refitted(measure, True))
        return measure.model_copy(update={"counter_per_hour": fresh, "at_most": at_most})

    def _hourly(self, bet: BetFile, wins: Refit) -> tuple[Estimate, float]:
        """In the main game, this is the win of the back-counter or of the first plan, whichever is more."""
        study, scenario, cut = self.study, bet.scenario, bet.table.shoe.cards_behind_cut
        table = {
            "stake": scenario.stake,
            "main_bet": scenario.main_bet,
            "rounds": study.penetration[cut].rounds_per_shoe,
        }
        if isinstance(bet, Bet) and isinstance(study, BetStudy):
            table["added_edge"] = study.ev - float(study.price.ev_with(bet.pay_table.pays))
        ways = [[self._net(each, **table) for each in (wins.fitted, wins.fresh)]]
        ways += self._seated(bet, cut)
        return _more(*(fresh for _, fresh in ways)), max(_at_most(fitted) for fitted, _ in ways)

    def _seated(self, bet: BetFile, cut: int) -> list[list[Estimate]]:
        """Returns the dollars an hour of any first plan, on the fitting shoes and on fresh ones."""
        if not bet.plans:
            return []
        unit = bet.plans[0].unit
        wins = retuned_plan(self.study.plans[0], cut, float(bet.limits.max_bet or inf) / unit)
        return [[each.times(unit * bet.scenario.rounds_per_hour) for each in wins]]

    def _net(
        self,
        units_per_shoe: Estimate,
        stake: float,
        rounds: float = 0,
        main_bet: float = 0,
        added_edge: float = 0,
    ) -> Estimate:
        """A bet that needs no count is taken by players who make the main bet anyway, at no extra cost."""
        study, dollars = self.study, self.study.dollars
        needs_no_count = study.verdict.needs_no_count and not 0 < study.ev <= added_edge
        dollars = dollars.model_copy(
            update={"main_bet": 0 if needs_no_count else main_bet or dollars.main_bet}
        )
        return dollars.net_per_hour(units_per_shoe.times(100 / (rounds or study.rounds_per_shoe)), stake)

    def _measure(
        self, lever: Lever, setting: Setting, changes: Sequence[str], house_cost: float, **table: float
    ) -> Measure:
        table = {"stake": self.bet.scenario.stake} | table
        # A setting that the plan beats needs no refit. A lower limit also lowers the plan's unit.
        cut = int(setting.value) if lever == "cut" else self.study.cards_behind_cut
        seated = [] if lever == "max_bet" else [fitted for fitted, _ in self._seated(self.bet, cut)]
        return Measure(
            lever=lever,
            value=setting.value,
            set=tuple(f"{key}={setting.value:.12g}" for key in changes),
            counter_per_hour=self._net(setting.fresh, **table),
            house_cost=max(0, house_cost),
            at_most=max(map(_at_most, [self._net(setting.fitted, **table), *seated])),
        )

    @property
    def _counter(self) -> Play | None:
        return self.study.team or self.study.count_named(self.study.best_count)

    def _cuts(self) -> Iterator[Measure]:
        study = self.study
        for setting, cut in zip(
            self.exposure.by_cut, study.penetration[study.cards_behind_cut + 1 :], strict=False
        ):
            cost = house_costs.of_a_cut(cut.rounds_per_shoe, study.rounds_per_shoe, self.bet.scenario)
            if cut.rounds_per_shoe:
                yield self._measure(
                    "cut", setting, ["shoe.cards_behind_cut"], cost, rounds=cut.rounds_per_shoe
                )

    def _last_rounds(self) -> Iterator[Measure]:
        for setting, share in zip(self.exposure.by_last_round, self.exposure.share_open, strict=True):
            yield self._measure("last_round", setting, ["limits.last_round"], 1 - share)

    def _unchanged(self, value: float) -> Setting:
        """Returns the result for a lever that gives the counter nothing to retune to."""
        fresh = self._counter.units_per_shoe if self._counter else self.exposure.own_fitted
        return Setting(value=value, fitted=self.exposure.own_fitted, fresh=fresh)

    def _max_bets(self) -> Iterator[Measure]:
        """A jackpot's stake is fixed. Under a cap, a stake is paid at best as the next below it is."""
        bet, scenario = self.bet, self.bet.scenario
        if any(
            isinstance(each, Bet) and (each.jackpot or (each is not bet and each.stakes)) for each in bet.bets
        ):
            return
        keys = ["scenario.stake"] if isinstance(bet, Combination) else ["limits.max_bet", "scenario.stake"]
        by_stake = self.exposure.by_stake
        for stake in reversed(_whole_dollars(0, scenario.stake)):
            capped = (
                next((each for each in by_stake if each.value <= stake), by_stake[-1]) if by_stake else None
            )
            setting = capped.model_copy(update={"value": stake}) if capped else self._unchanged(stake)
            yield self._measure(
                "max_bet", setting, keys, house_costs.of_a_limit(stake, scenario), stake=stake
            )

    def _main_bets(self) -> Iterator[Measure]:
        scenario = self.bet.scenario
        is_a_lever = self.study.dollars.main_bet_cost and not self.study.verdict.needs_no_count
        most = _MOST_MAIN_BET * scenario.stake if is_a_lever else 0
        for main_bet in _whole_dollars(scenario.main_bet, most):
            cost = house_costs.of_a_main_bet(main_bet, scenario)
            yield self._measure(
                "main_bet", self._unchanged(main_bet), ["scenario.main_bet"], cost, main_bet=main_bet
            )

    def _pays(self, line: int, settings: Sequence[Setting]) -> Iterator[Measure]:
        bet, study = self.bet, self.study
        if not (
            isinstance(bet, Bet)
            and isinstance(study, BetStudy)
            and isinstance(bet.outcomes[line].written, Fraction)
        ):
            return
        for setting in settings:
            added = float(study.price.probabilities[line]) * (float(bet.outcomes[line].pays) - setting.value)
            cost = house_costs.of_a_higher_edge(added, bet.scenario)
            measure = self._measure("pays", setting, [f"outcome.{line + 1}.pays"], cost, added_edge=added)
            may_hold = self._net(setting.fitted, bet.scenario.stake, added_edge=added).value
            yield measure.model_copy(update={"outcome": line + 1, "at_most": may_hold})


def _whole_dollars(above: float, below: float) -> list[int]:
    """Returns every dollar up to 100, then fives, and so on: no step is more than a twentieth."""
    amounts, amount = [], floor(above) + 1
    while amount < below:
        step = 1 if amount <= 100 else 5 * 10 ** (len(str(amount - 1)) - 3)
        amount = step * ceil(amount / step)
        amounts += [amount] * (amount < below)
        amount += 1
    return amounts
