"""Reads a replay's totals into findings."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

import numpy as np

from betverdict.counts.waiting import CountCards
from betverdict.model.bet import Question
from betverdict.model.count_cards import level_of
from betverdict.model.findings import (
    Comparison,
    CountResult,
    Findings,
    HumanError,
    LaterTrigger,
    MainGame,
    Play,
    Proof,
    Settings,
    Team,
    cuts_to_choose_at,
)
from betverdict.model.record import Estimate
from betverdict.model.strategy import PERFECT_PLAY, TEAM, Flaw
from betverdict.model.tags import Tag
from betverdict.simulate.replaying import Replayed
from betverdict.simulate.totals import Totals
from betverdict.study.candidates import Candidate, Candidates
from betverdict.study.fitted_bet import FittedBet, pay_chances_of
from betverdict.study.hi_lo import edge_by_hi_lo
from betverdict.study.ranking import Ranking
from betverdict.study.removal import betting_correlation, card_effects, effects_as_tags, effects_by_rank
from betverdict.study.stakes import Stakes


def alone(bet: int) -> str:
    """Returns the name of the best count, when it makes just one of its bets."""
    return f"bet {bet} alone"


def later_trigger(number: int) -> str:
    return f"later trigger {number}"


@dataclass(frozen=True)
class Reading:
    question: Question
    bets: Sequence[FittedBet]
    candidates: Candidates
    later: Sequence[CountCards]  # the best count's later triggers
    stakes: Stakes
    replayed: Replayed
    of_fitting_shoes: Replayed
    least_cut_covered: int

    def findings(self, settings: Settings, main_game: MainGame, main_edge_shift: Estimate) -> Findings:
        bets, candidates, shoe = self.bets, self.candidates, self.question.table.shoe
        totals, best = self.replayed.totals, candidates.best
        name = best.name if best else None
        effects = np.sum([card_effects(bet.oracle.removal, shoe.cards) for bet in bets], axis=0)
        with_an_effect = tuple(np.where(np.isnan(effects), 0, shoe.cards).tolist())
        effects = np.nan_to_num(effects)
        flawed = {flaw: _capture(totals, flaw) for flaw in get_args(Flaw) if flaw in totals.names}
        fitting_cuts = self.of_fitting_shoes.by_cut.cuts(PERFECT_PLAY, name)[shoe.cards_behind_cut :]
        of_perfect_play = pay_chances_of(bets, None)
        findings = Findings(
            settings=settings,
            enumerated=totals.is_exact,
            cards_behind_cut=shoe.cards_behind_cut,
            shuffled_after=shoe.rounds,
            rounds_per_shoe=float(totals.rounds.mean),
            blind_units_per_shoe=totals.blind.per_shoe(),
            blind_units_per_100=totals.blind.per_100(),
            offered=totals.offers.per_round(),
            left_out=totals.left_out.per_round(),
            least_cut_covered=self.least_cut_covered,
            payout_gaps=tuple(payouts.gap() for payouts in self.replayed.payouts),
            oracle=_play(totals, PERFECT_PLAY),
            counts=tuple(
                _count_result(
                    totals, candidates, each, betting_correlation(each.cards, effects, with_an_effect)
                )
                for each in candidates.all
            ),
            best_count=name,
            simplest_count=candidates.simplest.name if candidates.simplest else None,
            strongest_count=candidates.strongest.name if candidates.strongest else None,
            team=Team(**dict(_play(totals, TEAM)), capture=_capture(totals, TEAM))
            if candidates.team
            else None,
            later_triggers=tuple(map(self._later_trigger, range(len(self.later)))),
            human_error=HumanError.model_validate(flawed) if any(flawed.values()) else None,
            bet_by_bet=tuple(_play(totals, alone(bet)) for bet in range(len(bets)))
            if best and bets[1:]
            else (),
            penetration=self.replayed.by_cut.cuts(PERFECT_PLAY, name),
            fitting_own_cut=fitting_cuts[0],
            fitting_cuts=fitting_cuts[1:],
            main_game=main_game,
            main_edge_shift=main_edge_shift,
            ev=float(sum(bet.details.ev for bet in bets)),
            removal_effects=effects_by_rank(effects, with_an_effect),
            pay_chances=pay_chances_of(bets, best.cards) if best else of_perfect_play,
            oracle_pay_chances=of_perfect_play,
        )
        # Each of several bets is described on its own page.
        return findings if bets[1:] else self._of_one_bet(findings, effects_as_tags(effects, with_an_effect))

    def _of_one_bet(self, findings: Findings, effects: dict[str, Tag]) -> Findings:
        (bet,), question, stakes = self.bets, self.question, self.stakes
        by_stake = {"by_stake": stakes.results(self.replayed.totals), "best_stake": stakes.best}
        return bet.details.findings_type.model_validate(
            {
                **dict(findings),
                "card_effects": effects,
                "table": bet.fit.table,
                "explained": bet.fit.explained,
                "fitting_shoes": bet.survey.shoes,
                "proofs": _proofs(bet.fit.ranking),
                "by_hi_lo": edge_by_hi_lo(bet, question.table.shoe) if question.is_blackjack_side_bet else (),
                **(by_stake if stakes.stakes else {}),
                **bet.details.described(self.replayed, question.deck_counts),
            }
        )

    def _later_trigger(self, number: int) -> LaterTrigger:
        name, totals, cards = later_trigger(number), self.replayed.totals, self.later[number]
        fitted, shoe = self.of_fitting_shoes.by_cut.of(name), self.question.table.shoe
        own, *shallower = cuts_to_choose_at(shoe.cards_behind_cut, shoe.size)
        return LaterTrigger(
            **dict(_play(totals, name)),
            cards=cards,
            capture=_capture(totals, name),
            pay_chances=pay_chances_of(self.bets, cards),
            by_cut=self.replayed.by_cut.of(name),
            on_fitting_shoes=fitted[own],
            shallower={cut: fitted[cut] for cut in shallower if cut < len(fitted)},
        )


def _proofs(ranking: Ranking) -> list[Proof]:
    proofs = (
        Proof(level=level_of(count.card) or 0, tried=count.best_of, count=index)
        for index, count in enumerate(ranking.counts)
        if count.best_of
    )
    return sorted(proofs, key=lambda proof: proof.level)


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
    rival = candidates.best_fitted(count.kind, level, like=count)
    return CountResult(
        **dict(_play(totals, count.name)),
        name=count.name,
        system=count.system,
        in_team=count.in_team and bool(candidates.team),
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
