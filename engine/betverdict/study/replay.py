"""The fourth stage: plays every strategy on fresh shoes. A lone bet is a list of one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from typing import get_args

import numpy as np

from betverdict.counts.waiting import later_triggers
from betverdict.errors import InputError
from betverdict.games.dealing import Deal
from betverdict.model.bet import Question
from betverdict.model.cards import DECK, refine
from betverdict.model.findings import MOST_LEFT_OUT, Findings, Request, Settings
from betverdict.model.strategy import PERFECT_PLAY, TEAM, Flaw, Strategy
from betverdict.simulate.batches import Batches
from betverdict.simulate.enumeration import Enumeration, can_enumerate, enumerate_states
from betverdict.simulate.exact_replay import replay_exactly
from betverdict.simulate.payouts import require_no_gap
from betverdict.simulate.replaying import BatchReplay, Replayed
from betverdict.simulate.screening import Screen
from betverdict.simulate.staking import Staking
from betverdict.study.candidates import Candidates, candidates_of
from betverdict.study.fitted_bet import FittedBet, fitted_bet
from betverdict.study.game_at_table import game_at
from betverdict.study.kept_counts import kept_counts
from betverdict.study.main_game import main_edge_shift, price_main_game
from betverdict.study.replay_size import ReplaySize, share_to_price
from betverdict.study.results import Reading, alone, later_trigger
from betverdict.study.stages import Stages
from betverdict.study.stakes import Stakes
from betverdict.study.survey import fitting_shoes


def replay(question: Question, request: Request, stages: Stages) -> Findings:
    table, seed = question.table, request.seed
    fitting = [
        stages.workers.meanwhile(partial(fitted_bet, table, offer, seed, stages, request.brief))
        for offer in question.offers
    ]
    main_game = cache(stages.workers.meanwhile(partial(price_main_game, table, seed, stages)))
    bets = [fitted() for fitted in fitting]
    candidates = candidates_of([bet.fit.ranking for bet in bets], kept_counts(question, bets))
    cards, best = (candidates.best.cards, candidates.best.name) if candidates.best else ((), None)
    later = later_triggers([bet.counted(card) for bet, card in zip(bets, cards, strict=False)])
    waiting = {later_trigger(number): Strategy.flat(each) for number, each in enumerate(later)}
    strategies = _strategies(bets, candidates) | waiting
    chosen = (PERFECT_PLAY, best, *waiting) if best else (PERFECT_PLAY,)
    stakes = Stakes.fit(question.pays_by_stake, bets[0], cards[0] if cards else None)
    legs = [stakes.legs, *(leg for bet in bets for leg in bet.details.legs)]
    staking = Staking(strategies | stakes.strategies, table.shoe.size, legs)
    game = bets[0].oracle.game if len(bets) == 1 else game_at(table, question.conditions)
    whole = _Replay(bets, staking, fitting_shoes(table.shoe, game, seed, request.brief), stages)
    shift = stages.workers.meanwhile(
        lambda: main_edge_shift(table, game, cards, main_game(), request, stages)
    )

    trial = whole.of_the_fitting_shoes({name: strategies[name] for name in chosen})
    _require_a_round(trial)
    wins = trial.totals[PERFECT_PLAY].units, trial.totals[best].units if best else None
    size = ReplaySize(*wins, [bet.fit.noise for bet in bets], a_plan_leads="main" in question.offers)
    shoes = request.shoes or size.shoes_for(request.precision)

    fresh = Batches(table.shoe, game, seed, request.purpose, shoes)
    replayed = whole.of_fresh_shoes(fresh, chosen, size.exact_per_shoe(shoes))
    _require_a_round(replayed)
    for payouts in replayed.payouts:
        require_no_gap(payouts.gap())
    reading = Reading(question, bets, candidates, later, stakes, replayed, trial, whole.least_cut_covered)
    return reading.findings(Settings(seed=seed, shoes=shoes, brief=request.brief), main_game(), shift())


def _strategies(bets: Sequence[FittedBet], candidates: Candidates) -> dict[str, Strategy]:
    """The best count also plays imperfectly, and each of its bets alone."""
    strategies = {PERFECT_PLAY: Strategy.perfect(len(bets))}
    strategies |= {candidate.name: Strategy.flat(candidate.cards) for candidate in candidates.all}
    if candidates.team:
        strategies[TEAM] = Strategy.of_team(candidates.team)
    if best := candidates.best:
        if all(bet.survey.shoes and sum(bet.sample.shoe) >= len(DECK) for bet in bets):
            strategies |= {flaw: Strategy.flat(best.cards, flaw) for flaw in get_args(Flaw)}
        for bet in range(len(bets)):
            strategies[alone(bet)] = Strategy.flat(
                [card if each == bet else None for each, card in enumerate(best.cards)]
            )
    for each in bets:
        strategies |= each.details.strategies
    return strategies


@dataclass(frozen=True)
class _Replay:
    bets: Sequence[FittedBet]
    staking: Staking
    fitting: Batches
    stages: Stages

    def of_the_fitting_shoes(self, strategies: Mapping[str, Strategy]) -> Replayed:
        staking = Staking(strategies, self.fitting.shoe.size)
        batch = replace(
            self._batch_replay(share_to_price(self._rounds_per_shoe)), staking=staking, followed=staking.names
        )
        return self._run("planning", batch, self.fitting)

    def of_fresh_shoes(self, batches: Batches, followed: tuple[str, ...], exact_per_shoe: float) -> Replayed:
        batch = self._batch_replay(share_to_price(self._rounds_per_shoe, batches.shoes))
        return self._run(
            "replaying", replace(batch, followed=followed, exact_per_shoe=exact_per_shoe), batches
        )

    def _run(self, stage: str, batch: BatchReplay, batches: Batches) -> Replayed:
        if self._every_state:
            return replay_exactly(self._every_state, self.bets[0].oracle, batch.staking, batches.shoe)
        return batch.run(stage, batches, self.stages.workers)

    def _batch_replay(self, share: float) -> BatchReplay:
        oracles = [bet.oracle for bet in self.bets]
        screen = Screen.of(oracles, self.fitting.shoe)
        return BatchReplay(
            oracles,
            [bet.fit.calibration for bet in self.bets],
            self.staking,
            screen if self._every_state else screen.pricing(share, self._a_deal),
        )

    @property
    def least_cut_covered(self) -> int:
        """Blackjack's reserve of cards is our own limit. In other games, the cards really do run out."""
        if self.fitting.game.name != "blackjack":
            return 0
        dealt, size = self._a_deal, self.fitting.shoe.size
        played, left_out = (
            np.bincount(dealt.reach - 1, each, size)[::-1].cumsum()[::-1] for each in (None, dealt.left_out)
        )
        return int(np.flatnonzero(left_out > MOST_LEFT_OUT * played).max(initial=-1)) + 1

    @cached_property
    def _a_deal(self) -> Deal:
        return self.fitting.deal(0)

    @property
    def _rounds_per_shoe(self) -> float:
        return self.fitting.shoe.size / self.fitting.game.usual_cards_per_round

    @cached_property
    def _every_state(self) -> Enumeration | None:
        """Enumeration knows neither how two bets move together nor which cards are missed."""
        (first, *others), shoe, game = self.bets, self.fitting.shoe, self.fitting.game
        classes = refine(self.staking.classes, first.oracle.classes)
        if others or self.staking.has_flaws or not can_enumerate(shoe, game, classes):
            return None
        return enumerate_states(shoe, game, classes)


def _require_a_round(replayed: Replayed) -> None:
    if not replayed.totals.rounds.mean:
        raise InputError(f"shoe: no round was finished in {replayed.totals.shoes} shoes; replay more shoes")
