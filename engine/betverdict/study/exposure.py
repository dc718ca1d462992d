"""The stage for the house: a quick estimate of a counter's win under every setting of every lever."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from betverdict.counts.adapting import Adapted, Reader, Readings
from betverdict.counts.play import any_bets
from betverdict.model.bet import PayTable
from betverdict.model.effort import is_playable
from betverdict.model.exposure import DepthBand, Exposure, Setting
from betverdict.model.pay_steps import lower_pays
from betverdict.model.record import Estimate
from betverdict.model.strategy import Count, count_of
from betverdict.runtime.arrays import Floats, Indexes, Integers, Mask
from betverdict.simulate.surveyed import Survey
from betverdict.study.fitted_bet import FittedBet
from betverdict.study.refit import Evs, Surveyed, sum_of, win_of, win_of_a_shoe

_DEPTH_BANDS = 10


def exposure_of(surveyed: Surveyed) -> Exposure:
    question, table = surveyed.question, surveyed.question.table
    exposed = list(map(_Exposed.of, surveyed.bets, surveyed.counts, surveyed.fresh))
    (first, *others), offer = exposed, question.offers[0]
    pays = offer.pays if isinstance(offer, PayTable) and not others else ()
    cuts = range(
        table.shoe.cards_behind_cut + 1, 0 if table.shoe.rounds else int(first.fitting.survey.reach.max())
    )
    last_rounds = range(int(first.fitting.survey.numbers.max()) - 1, 0, -1)
    size, fresh = table.shoe.size, first.fresh.survey
    open_offers = np.bincount(fresh.numbers, first.fresh.weights, len(last_rounds) + 1).cumsum()
    return Exposure(
        own_fitted=sum_of([win_of(each.counts, each.fitting.survey, each.evs) for each in exposed]),
        by_cut=_settings(cuts, exposed, lambda survey: size - survey.reach, [size - 1 - cut for cut in cuts]),
        by_last_round=_settings(last_rounds, exposed, lambda survey: survey.numbers, last_rounds),
        share_open=tuple(open_offers[last_rounds] / (open_offers[-1] or 1)),
        by_pay=tuple(tuple(first.by_pay(pays, line)) for line in range(len(pays))),
        by_stake=tuple(first.at_pays(stake, each) for stake, each in reversed(question.pays_by_stake)),
        by_line=shares_by_line(fresh, pays),
        betting=tuple(_betting(exposed, size)),
    )


def _wins(
    shoe_of: Indexes, shoes: int | None, gains: Floats, places: Integers, up_to: Sequence[int]
) -> list[Estimate]:
    """Returns a shoe's win on the rounds whose place is at most each of `up_to`.

    Places rise through a shoe.
    """
    so_far, length = gains.cumsum(), max(up_to, default=0) + 1
    so_far -= (so_far - gains)[np.searchsorted(shoe_of, shoe_of)]
    means, squares = (
        np.bincount(places, each, length).cumsum()[list(up_to)]
        for each in (gains, gains * (2 * so_far - gains))
    )
    errors = np.sqrt((shoes * squares - means**2).clip(0) / max(1, shoes - 1)) if shoes else 0 * means
    return [Estimate(value=mean, error=error) for mean, error in zip(means, errors, strict=True)]


def shares_by_line(survey: Survey, pays: Sequence[Fraction]) -> tuple[float, ...]:
    """Returns, on the rounds that are worth a bet: each line's part in how far the return has risen."""
    if not pays:
        return ()
    weights, returns = np.asarray(survey.weights, float), np.array(pays, float) + 1
    good = weights * (returns @ survey.chances > 1)
    if not good.any():
        return ()
    risen = returns * (survey.chances @ (good / good.sum() - weights / weights.sum()))
    return tuple(risen / risen.sum()) if risen.sum() > 0 else ()


@dataclass(frozen=True)
class _Rounds:
    """These are some states of a survey."""

    survey: Survey
    which: Indexes
    readings: Readings

    @classmethod
    def of(cls, survey: Survey, reader: Reader) -> "_Rounds":
        return cls(survey, np.arange(len(survey.states)), reader.read(survey.states))

    def only(self, some: Mask) -> "_Rounds":
        return _Rounds(self.survey, self.which[some], self.readings.take(np.flatnonzero(some)))

    @cached_property
    def weights(self) -> Floats:
        return np.asarray(self.survey.weights[self.which], float)

    @cached_property
    def _chances(self) -> Floats:
        return self.survey.chances.take(self.which, axis=1)

    @cached_property
    def _shoe_of(self) -> Indexes:
        return self.survey.shoe_of[self.which]

    def gains(self, evs: Evs) -> Floats:
        return np.asarray(self.weights * evs(self._chances))

    def adapted(self, evs: Evs) -> Adapted:
        return Adapted.to(self._statistics(evs), self.readings.bands, self.gains(evs))

    def bets(self, adapted: Adapted, evs: Evs) -> Mask:
        return adapted.bets(self._statistics(evs), self.readings.bands)

    def _statistics(self, evs: Evs) -> Floats:
        return self.readings.statistics(evs(self.readings.estimates))

    def win(self, gains: Floats) -> Estimate:
        return win_of_a_shoe(self._shoe_of, self.survey.shoes, gains)

    def wins(self, gains: Floats, places: Integers, up_to: Sequence[int]) -> list[Estimate]:
        return _wins(self._shoe_of, self.survey.shoes, gains, places[self.which], up_to)


@dataclass(frozen=True)
class _Exposed:
    """This is one bet, on both sets of shoes."""

    evs: Evs
    counts: Sequence[Count]
    fitting: _Rounds
    fresh: _Rounds

    @classmethod
    def of(cls, bet: FittedBet, counts: Sequence[Count], fresh: Survey) -> "_Exposed":
        ranking, sample = bet.fit.ranking, bet.sample
        strongest = ranking.best(lambda each: is_playable(each, ranking.game))
        tried = dict.fromkeys([tuple(counts), (count_of(strongest.card),) if strongest else ()])
        reader = Reader.of([*filter(None, tried)], sample.states, bet.survey.chances, sample.weights)
        return cls(bet.oracle.evs, counts, _Rounds.of(bet.survey, reader), _Rounds.of(fresh, reader))

    @cached_property
    def on_its_bets(self) -> "_Exposed":
        """Returns just the rounds that the adapted counter bets. A lower pay adds none to them."""
        adapted = self.fitting.adapted(self.evs)
        fitting, fresh = (each.only(each.bets(adapted, self.evs)) for each in (self.fitting, self.fresh))
        return replace(self, fitting=fitting, fresh=fresh)

    def at_pays(self, value: float, pays: Sequence[Fraction]) -> Setting:
        returns = np.array(pays, float) + 1

        def evs(chances: Floats) -> Floats:
            return np.asarray(returns @ chances - 1)

        adapted = self.fitting.adapted(evs)
        fitted, fresh = (
            each.win(each.gains(evs) * each.bets(adapted, evs)) for each in (self.fitting, self.fresh)
        )
        return Setting(value=value, fitted=fitted, fresh=fresh)

    def by_pay(self, pays: Sequence[Fraction], line: int) -> Iterator[Setting]:
        """A line is cut no lower than the next one pays."""
        least = max((each for each in pays if 0 < each < pays[line]), default=Fraction(0))
        setting = None
        for lower in lower_pays(pays[line], least):
            if (
                setting is None or setting.fitted.value > 0
            ):  # once nothing is left, a lower pay leaves nothing
                setting = self.on_its_bets.at_pays(float(lower), [*pays[:line], lower, *pays[line + 1 :]])
            yield setting.model_copy(update={"value": float(lower)})


def _settings(
    values: Sequence[int],
    exposed: Sequence[_Exposed],
    places: Callable[[Survey], Integers],
    up_to: Sequence[int],
) -> tuple[Setting, ...]:
    def wins(rounds: Callable[[_Exposed], _Rounds]) -> list[Estimate]:
        made = [(rounds(each.on_its_bets), each.evs) for each in exposed]
        by_bet = [some.wins(some.gains(evs), places(some.survey), up_to) for some, evs in made]
        return list(map(sum_of, zip(*by_bet, strict=True)))

    both = zip(values, wins(lambda each: each.fitting), wins(lambda each: each.fresh), strict=True)
    return tuple(Setting(value=value, fitted=fitted, fresh=fresh) for value, fitted, fresh in both)


def _betting(exposed: Sequence[_Exposed], size: int) -> Iterator[DepthBand]:
    """Yields, of several bets, the one that is made most often in each band."""
    shares = np.zeros(_DEPTH_BANDS)
    offered = np.zeros(_DEPTH_BANDS, bool)
    for each in exposed:
        rounds = each.fresh
        band = ((size - rounds.survey.states.cards_left) * _DEPTH_BANDS // size).clip(max=_DEPTH_BANDS - 1)
        offers, made = (
            np.bincount(band, rounds.weights * some, _DEPTH_BANDS)
            for some in (1, any_bets(each.counts, rounds.survey.states))
        )
        shares, offered = np.maximum(shares, made / np.where(offers, offers, 1)), offered | (offers > 0)
    for band in np.flatnonzero(offered).tolist():
        yield DepthBand(
            dealt_from=band / _DEPTH_BANDS, dealt_to=(band + 1) / _DEPTH_BANDS, bet_share=shares[band]
        )
