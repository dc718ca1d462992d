"""All that the browser needs to answer for any table, as one file. `js/core/results.js` has the types."""

from collections.abc import Sequence
from itertools import pairwise
from math import cbrt, inf, sqrt
from typing import Any

from betverdict.blackjack.model.plan import Rows
from betverdict.model.bet import BetFile
from betverdict.model.findings import AtCut
from betverdict.model.record import to_digits
from betverdict.text import answer_text
from betverdict.text.trigger_text import thresholds_of
from betverdict.verdict.answer import triggers_of, usual_table
from betverdict.verdict.grounds import ERRORS_FOR_95_PERCENT, LEAST_WIN_PER_100
from betverdict.verdict.labels import CLOSE_CALL_ERRORS, LABELS, LONGEST_N0
from betverdict.verdict.money import RISK_OF_RUIN
from betverdict.verdict.stakes import stake_limit
from betverdict.verdict.study import Study

Data = dict[str, Any]

RULES = {
    "leastWin": LEAST_WIN_PER_100,
    "errors": ERRORS_FOR_95_PERCENT,
    "closeCallErrors": CLOSE_CALL_ERRORS,
    "longestN0": LONGEST_N0,
    "riskOfRuin": RISK_OF_RUIN,
    "labels": LABELS,
}
_STEPS = (30_000, 2_000, 10_000, 20_000, 1_000, 1_000)  # for each figure of a round, up to its largest
USUAL_TRIP_HOURS = 20
_OF_A_PLAN = ("plan", "spread", "leave", "ramp")


def places(bet: BetFile) -> dict[str, str]:
    """Returns the settings that the bet follows, and where the browser keeps each.

    Most are shared by its game.
    """
    game, limit = bet.table.game, stake_limit(bet)
    has_a_cut = not bet.table.shoe.rounds
    shared = {
        "stake": not (bet.plans or (limit and limit.is_fixed)),
        "main": bool(bet.plans) or bet.scenario.main_bet > 0,
        depth_setting(game): bool(bet.table.shoe.decks) and has_a_cut,
        "pace": True,
    }
    own = [*(_OF_A_PLAN if bet.plans else ["trigger"]), *["cut"] * (has_a_cut and not bet.table.shoe.decks)]
    found = {name: f"{game}.{name}" for name, is_followed in shared.items() if is_followed}
    return (
        found | {name: f"bets/{bet.key}.{name}" for name in own} | {"bankroll": "bankroll", "hours": "hours"}
    )


def depth_setting(game: str) -> str:
    """As for other deck counts, baccarat keeps its cards behind the cut, and other games their share."""
    return "cut" if game == "baccarat" else "dealt"


def last_cut(study: Study) -> int:
    """At least 1% of the shoe is dealt."""
    if study.shuffled_after:
        return study.cards_behind_cut
    return max(study.cards_behind_cut, min(len(study.penetration) - 1, study.shoe_size * 99 // 100))


def results(bet: BetFile, study: Study) -> Data:
    own, limit, cut = usual_table(study), stake_limit(bet), study.cards_behind_cut
    exact = range(len(study.penetration)) if study.enumerated else [cut]
    triggers = zip(triggers_of(study), thresholds_of(study), strict=True)
    return {
        "places": places(bet),
        "own": {
            "cut": cut,
            "stake": own.stake,
            "main": own.main,
            "pace": own.pace,
            "bankroll": bet.scenario.bankroll,
            "hours": bet.scenario.trip_hours or USUAL_TRIP_HOURS,
        },
        "size": study.shoe_size,
        "lastCut": last_cut(study),
        "mostStake": limit and limit.most,
        "rules": RULES,
        "grounds": {
            "needsNoCount": study.verdict.needs_no_count,
            "isBlind": study.verdict.grounds_at(study.shoe_size, study).is_blind,
            "leastCutCovered": study.least_cut_covered,
        },
        "mainGame": {
            "edge": study.dollars.main_edge.model_dump(include={"value", "error"}),
            "secondMoment": study.main_game.second_moment,
        },
        "oracle": _packed([each.oracle for each in study.penetration], exact, figures=2),
        "triggers": [
            {
                "cuts": _packed(each.by_cut, exact),
                "fitted": {at: _round(result, 6) for at, result in each.when_fitted.items()},
                "bets": [made._asdict() for made in each.bets],
                "threshold": threshold,
            }
            for each, threshold in triggers
            if not study.plans
        ],
        "plans": [_plan(bet, study, place) for place in range(len(study.plans))],
        "phrases": answer_text.PHRASES,
        "facts": answer_text.facts(bet, study),
    }


def _round(result: AtCut, digits: int = 12) -> list[float]:
    units, error, *moments = result
    return _trimmed(_rounded((units / 100, error / 100, *moments), digits))


def _rounded(figures: Sequence[float], digits: int) -> list[float]:
    return [to_digits(figure, digits) or 0 for figure in figures]


def _trimmed(figures: list[float]) -> list[float]:
    """Returns the list without the zeros at its end."""
    return figures[: max((place + 1 for place, figure in enumerate(figures) if figure), default=0)]


def _packed(by_cut: Sequence[AtCut], exact: Sequence[int], figures: int = len(_STEPS)) -> Data:
    """Each figure's cube root goes from cut to cut in whole steps, which is short and keeps small wins.

    The `exact` cuts keep every digit, so that the browser prints what the build did.
    """
    columns = []
    rounds = ((each.units_per_100 / 100, each.error / 100, *each[2:]) for each in by_cut)
    for column, steps in zip(zip(*rounds, strict=True), _STEPS[:figures], strict=False):
        step = to_digits(cbrt(max(map(abs, column))) / steps, 2) or 1
        whole = _trimmed([round(cbrt(figure) / step) for figure in column])
        columns.append([step, *(after - before for before, after in pairwise([0, *whole]))])
    return {"exact": {cut: _round(by_cut[cut])[:figures] for cut in exact}, "columns": columns}


def _plan(bet: BetFile, study: Study, place: int) -> Data:
    plan = study.plans[place]
    cuts = {
        cut.cards_behind_cut: {
            **_rows(cut.rows),
            "whole": _rounded([cut.whole.win.value, cut.whole.win.error, 1, cut.whole.second_moment], 9),
            "sidePays": cut.whole.side_pays,
            "fitting": [_rounded(cut.fitting_rounds, 4), _rounded(cut.fitting_wins, 4)],
        }
        for cut in plan.by_cut
    }
    return {
        "floors": plan.floors,
        "bets": plan.bets,
        "spots": plan.spots,
        "leaveBelow": plan.leave_below,
        "cut": study.cards_behind_cut,
        "spread": plan.spread,
        "unit": plan.unit,
        "sitOutBelow": plan.sit_out_below,
        "method": answer_text.method(bet, study, place),
        "cuts": cuts,
    }


def _rows(rows: Rows) -> Data:
    """Covariances would be half the file, so they go as errors and their correlations in whole percent."""
    errors = [sqrt(max(0, row[-1])) for row in rows.covariances]
    correlations = (
        [round(100 * each / (own * other or inf)) for each, other in zip(row[:-1], errors, strict=False)]
        for row, own in zip(rows.covariances, errors, strict=True)
    )
    return {
        "rounds": _rounded(rows.rounds, 3),
        "wins": _rounded(rows.wins, 5),
        "squares": _rounded(rows.squares, 5),
        "sideBets": rows.side_bets,
        "errors": _rounded(errors, 3),
        "correlations": [_trimmed([*row]) for row in correlations],
    }
