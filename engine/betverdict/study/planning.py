"""How many shoes to replay. It is settled on the fitting shoes, not on the replay's own luck."""

from collections.abc import Sequence
from math import ceil

import numpy as np

from betverdict.model.findings import (
    DEFAULT_PRECISION,
    MOST_SHOES,
    SHOE_STEP,
    SMALLEST_MEASURED_WIN,
    USUAL_MOST_SHOES,
    Request,
    Settings,
)
from betverdict.study.field import Entrant
from betverdict.study.fitting import Fit

_ERRORS_FOR_95_PERCENT = 1.96
_MARGIN = 1.15  # the fitting shoes give the win and its spread only roughly


def plan(request: Request, fits: Sequence[Fit], best: Entrant | None) -> Settings:
    return Settings(seed=request.seed, shoes=request.shoes or _shoes_for(request.precision, fits, best))


def _shoes_for(precision: float, fits: Sequence[Fit], best: Entrant | None) -> int:
    shoes = fits[0].survey.shoes or 1
    wins = np.zeros(shoes)
    for bet, fit in enumerate(fits):
        if fit.survey.shoes:
            made = fit.rounds_bet(best.cards if best else None, bet)
            wins += np.bincount(fit.survey.shoe_of[made], fit.survey.evs[made], shoes)
    smallest = SMALLEST_MEASURED_WIN / 100 * fits[0].survey.sample.weights.sum()
    needed = _MARGIN * (_ERRORS_FOR_95_PERCENT * wins.std() / (precision * max(wins.mean(), smallest))) ** 2
    most = min(MOST_SHOES, USUAL_MOST_SHOES * (DEFAULT_PRECISION / precision) ** 2)
    return SHOE_STEP * max(1, ceil(min(needed, most) / SHOE_STEP))
