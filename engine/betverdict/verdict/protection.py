"""For each of the house's levers, the mildest setting that holds a counter to so many dollars an hour."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import takewhile
from math import ceil, floor, hypot, sqrt
from typing import Literal, get_args

from pydantic import Field

from betverdict.model.bet import Bet, BetFile, Combination
from betverdict.model.exposure import Exposure, Setting
from betverdict.model.record import Estimate, Record
from betverdict.verdict import house_costs
from betverdict.verdict.labels import ERRORS_FOR_95_PERCENT
from betverdict.verdict.study import BetStudy, Study

Lever = Literal["cut", "last_round", "max_bet", "main_bet", "pays"]
LEVERS: tuple[Lever, ...] = get_args(Lever)

DEFAULT_TARGET = 5.0  # dollars an hour
# Where steps are fine, a setting must also hold when it is measured again, with an error as large.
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
    counter_per_hour: Estimate | None  # as the table stands; None if no count wins anything
    is_safe: bool  # as the table stands
    measures: tuple[Measure, ...]  # the cheapest first
    has_house_edge: bool = Field(default=True, exclude=True)  # without one there is no revenue to share
    curves: dict[Lever, tuple[Measure, ...]] = Field(default_factory=dict, exclude=True)


def protection(bet: BetFile, study: Study, exposure: Exposure, target: float = DEFAULT_TARGET) -> Protection:
    """Settings are chosen on the fitting shoes, and their figures come from others."""
    levers, now = _Levers(bet, study, exposure), study.dollars.count.net_per_hour
    is_safe = not study.best_count or _at_most(levers.net(exposure.own_fitted, bet.scenario.stake)) <= target
    measures, curves = [], {}
    for ladders in () if is_safe else levers.all():
        safe = [(found, ladder) for ladder in ladders if (found := _mildest(ladder, target))]
        if safe:
            measure, ladder = min(safe, key=lambda each: each[0].house_cost)
            measures.append(measure)
            curves[measure.lever] = _thinned(ladder, measure)
    return Protection(
        name=bet.name,
        target=target,
        counter_per_hour=now if study.best_count else None,
        is_safe=is_safe,
        measures=tuple(sorted(measures, key=lambda each: each.house_cost)),
        has_house_edge=study.ev < 0,
        curves=curves,
    )


def _at_most(net: Estimate, is_coarse: bool = False) -> float:
    return net.value + (ERRORS_FOR_95_PERCENT if is_coarse else ERRORS_TO_SPARE) * net.error


def _mildest(ladder: Sequence[Measure], target: float) -> Measure | None:
    """Every stricter setting must hold too."""
    holding = list(takewhile(lambda each: each.at_most <= target, reversed(ladder)))
    return holding[-1] if holding else None


def _thinned(ladder: Sequence[Measure], chosen: Measure) -> tuple[Measure, ...]:
    place = ladder.index(chosen)
    step = 1 + place // _POINTS_ON_A_CURVE
    return tuple(ladder[place % step : place + 1 : step])


@dataclass(frozen=True)
class _Levers:
    """A ladder is one lever's settings, from the mildest to the strictest."""

    bet: BetFile
    study: Study
    exposure: Exposure

    def all(self) -> Iterator[list[list[Measure]]]:
        """Each lever's ladders. The pays have one for each line."""
        for ladder in (self._cuts, self._last_rounds, self._max_bets, self._main_bets):
            yield [list(ladder())]
        yield [list(self._pays(line, settings)) for line, settings in enumerate(self.exposure.by_pay)]

    def net(self, units_per_shoe: Estimate, stake: float, rounds: float = 0, main_bet: float = 0) -> Estimate:
        dollars = self.study.dollars
        gross = units_per_shoe.times(stake * dollars.rounds_per_hour / (rounds or self.study.rounds_per_shoe))
        cost = dollars.main_edge.times(float((main_bet or dollars.main_bet) * dollars.rounds_per_hour))
        return Estimate(value=gross.value - cost.value, error=hypot(gross.error, cost.error))

    def _measure(
        self, lever: Lever, setting: Setting, changes: Sequence[str], house_cost: float, **table: float
    ) -> Measure:
        table = {"stake": self.bet.scenario.stake} | table
        return Measure(
            lever=lever,
            value=setting.value,
            set=tuple(f"{key}={setting.value:.12g}" for key in changes),
            counter_per_hour=self.net(setting.fresh, **table),
            house_cost=max(0, house_cost),
            at_most=_at_most(self.net(setting.fitted, **table), is_coarse=lever == "pays"),
        )

    def _cuts(self) -> Iterator[Measure]:
        study = self.study
        for setting, cut in zip(
            self.exposure.by_cut, study.penetration[study.cards_behind_cut + 1 :], strict=False
        ):
            cost = house_costs.of_a_cut(cut.rounds_per_shoe, study.rounds_per_shoe, self.bet.scenario)
            yield self._measure("cut", setting, ["shoe.cards_behind_cut"], cost, rounds=cut.rounds_per_shoe)

    def _last_rounds(self) -> Iterator[Measure]:
        for setting, share in zip(self.exposure.by_last_round, self.exposure.share_open, strict=True):
            yield self._measure("last_round", setting, ["limits.last_round"], 1 - share)

    def _unchanged(self, value: float) -> Setting:
        """The recommended count, for a lever that gives it nothing to retune to."""
        best = self.study.count_named(self.study.best_count)
        assert best is not None
        return Setting(value=value, fitted=self.exposure.own_fitted, fresh=best.units_per_shoe)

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
        most = _MOST_MAIN_BET * scenario.stake if self.study.dollars.main_bet_cost else 0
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
            measure = self._measure("pays", setting, [f"outcome.{line + 1}.pays"], cost)
            yield measure.model_copy(update={"outcome": line + 1})


def _whole_dollars(above: float, below: float) -> list[int]:
    """Every dollar up to 100, then fives, and so on: no step is more than a twentieth."""
    amounts, amount = [], floor(above) + 1
    while amount < below:
        step = 1 if amount <= 100 else 5 * 10 ** (len(str(amount - 1)) - 3)
        amount = step * ceil(amount / step)
        amounts += [amount] * (amount < below)
        amount += 1
    return amounts
