"""Reads a replay's totals into findings."""

from collections.abc import Sequence
from typing import get_args

import numpy as np

from betverdict.model.bet import Question
from betverdict.model.findings import Comparison, CountResult, Findings, HumanError, MainGame, Play, Settings
from betverdict.model.record import Estimate
from betverdict.model.strategy import PERFECT_PLAY, Flaw
from betverdict.simulate.replaying import Replayed
from betverdict.simulate.totals import Totals
from betverdict.study.candidates import Candidate, Candidates
from betverdict.study.fitted_bet import FittedBet
from betverdict.study.removal import betting_correlation, card_effects, effects_as_tags, effects_by_rank
from betverdict.study.stakes import Stakes


def alone(bet: int) -> str:
    """The name of the best count, when it makes just one of its bets."""
    return f"bet {bet} alone"


def findings_of(
    question: Question,
    bets: Sequence[FittedBet],
    candidates: Candidates,
    settings: Settings,
    replayed: Replayed,
    of_fitting_shoes: Replayed,
    main_game: MainGame,
    stakes: Stakes,
) -> Findings:
    shoe, totals, best = question.table.shoe, replayed.totals, candidates.best
    name = best.name if best else None
    effects = np.sum([card_effects(bet.oracle.removal, shoe.cards) for bet in bets], axis=0)
    with_an_effect = tuple(np.where(np.isnan(effects), 0, shoe.cards).tolist())
    effects = np.nan_to_num(effects)
    flawed = {flaw: _capture(totals, flaw) for flaw in get_args(Flaw) if flaw in totals.names}
    cards = best.cards if best else (None,) * len(bets)
    endings = (
        bet.pay_chances(place, cards[place]) for place, bet in enumerate(bets) if cards[place] or not best
    )
    findings = Findings(
        settings=settings,
        enumerated=totals.is_exact,
        cards_behind_cut=shoe.cards_behind_cut,
        rounds_per_shoe=float(totals.rounds.mean),
        blind_units_per_shoe=totals.blind.per_shoe(),
        blind_units_per_100=totals.blind.per_100(),
        offered=totals.offers.per_round(),
        left_out=totals.left_out.per_round(),
        payout_gaps=tuple(payouts.gap() for payouts in replayed.payouts),
        oracle=_play(totals, PERFECT_PLAY),
        counts=tuple(
            _count_result(totals, candidates, each, betting_correlation(each.cards, effects, with_an_effect))
            for each in candidates.all
        ),
        best_count=name,
        human_error=HumanError.model_validate(flawed) if any(flawed.values()) else None,
        bet_by_bet=tuple(_play(totals, alone(bet)) for bet in range(len(bets))) if best and bets[1:] else (),
        penetration=replayed.by_cut.cuts(PERFECT_PLAY, name),
        fitting_cuts=of_fitting_shoes.by_cut.cuts(PERFECT_PLAY, name)[shoe.cards_behind_cut + 1 :],
        main_game=main_game,
        ev=float(sum(bet.details.ev for bet in bets)),
        removal_effects=effects_by_rank(effects, with_an_effect),
        pay_chances=tuple(filter(None, endings)),
    )
    if bets[1:]:
        return findings  # each of several bets is described on its own page
    (bet,) = bets
    return bet.details.findings_type.model_validate(
        {
            **dict(findings),
            "card_effects": effects_as_tags(effects, with_an_effect),
            "table": bet.fit.table,
            "explained": bet.fit.explained,
            "fitting_shoes": bet.survey.shoes,
            **({"by_stake": stakes.results(totals), "best_stake": stakes.best} if stakes.stakes else {}),
            **bet.details.described(replayed, question.deck_counts),
        }
    )


def _capture(totals: Totals, name: str) -> Estimate | None:
    return totals[name].units.over(totals[PERFECT_PLAY].units)


def _play(totals: Totals, name: str) -> Play:
    units, bets, stakes, second_moment = totals[name]
    return Play(
        units_per_shoe=units.per_shoe(),
        units_per_100=units.per_100(),
        bets_per_shoe=bets.per_shoe(),
        bet_frequency=bets.per_round(),
        mean_edge=units.over(stakes),
        second_moment=float(second_moment.mean / totals.rounds.mean),
    )


def _count_result(
    totals: Totals, candidates: Candidates, count: Candidate, correlation: float | None
) -> CountResult:
    def against(other: int | None) -> Comparison | None:
        if other is None:
            return None
        ours, theirs = totals[count.name].units, totals[candidates.all[other].name].units
        return Comparison(other=other, difference=(ours - theirs).per_100(), ratio=ours.over(theirs))

    level, is_undivided = count.level_in_whole_tags, count.kind == "running-count"
    rival = candidates.best_fitted(count.kind, level, count.is_unbalanced_true_count)
    return CountResult(
        **dict(_play(totals, count.name)),
        name=count.name,
        kind=count.kind,
        origin=count.origin,
        level=count.level,
        cards=count.cards,
        capture=_capture(totals, count.name),
        fitting_capture=count.fitting_capture,
        correlation=correlation,
        against_divided=against(candidates.best_fitted("true-count", level)) if is_undivided else None,
        against_given=against(candidates.first_given("true-count")) if is_undivided else None,
        against_fitted=against(rival) if count.origin == "given" else None,
    )
