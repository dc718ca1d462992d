"""How a bet ends on the rounds that are picked for it, which is what swings of luck follow from."""

from collections.abc import Sequence

import numpy as np

from betverdict.blackjack.wager_oracle import WagerOracle
from betverdict.model.findings import PayChances
from betverdict.oracle.bet_oracle import Oracle
from betverdict.simulate.batches import Batches
from betverdict.study.field import Entrant
from betverdict.study.fitting import Fit

_ENOUGH_STATES = 2000


def pay_chances(fits: Sequence[Fit], best: Entrant | None, seed: int) -> tuple[PayChances, ...]:
    """For each bet that the best count makes or, where there is no count, that perfect play makes."""
    found = []
    for bet, fit in enumerate(fits):
        sample, made = fit.survey.sample, fit.rounds_bet(best.cards if best else None, bet)
        if not made.any():
            continue
        bets_per_shoe = sample.weights[made].sum()
        if isinstance(fit.oracle, WagerOracle):
            dealt = Batches.of_rounds(fit.oracle.table.shoe, fit.oracle.game, seed, "fit", 40_000).deal(0)
            pays, times = np.unique(fit.oracle.settle(dealt.rounds)[dealt.offered], return_counts=True)
            chances = times / times.sum()
        else:
            assert isinstance(fit.oracle, Oracle)
            if fit.survey.shoes:
                made &= np.cumsum(made) % -(-made.sum() // _ENOUGH_STATES) == 0
            paid = fit.oracle.outcome_chances(sample.states.subset(made))
            chances = np.average(paid, axis=1, weights=sample.weights[made])
            pays = np.array([*fit.oracle.pay_table.pays, -1], float)
            chances = np.append(chances, max(0, 1 - chances.sum()))
        found.append(
            PayChances(bet=bet, bets_per_shoe=bets_per_shoe, pays=pays.tolist(), chances=chances.tolist())
        )
    return tuple(found)
