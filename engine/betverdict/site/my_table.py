"""What the headlines and the list of bets need, to follow a reader's own table. See `js/core/my-table.js`."""

from betverdict.model.bet import BetFile
from betverdict.site import tool_data
from betverdict.site.steps.dollars import usual_bankroll
from betverdict.site.tool_data import Data
from betverdict.verdict.stakes import stake_limit
from betverdict.verdict.standing import common_cut
from betverdict.verdict.study import Study

STANDINGS = "bets/standings.json"
_LEAST_DEALT = 0.35  # that the list follows; shallower cuts would add a third to its file


def terms(bet: BetFile, study: Study) -> Data:
    """The bet's own table, and which of the reader's settings it follows."""
    dollars, limit, shoe = study.dollars, stake_limit(bet), bet.table.shoe
    follows = {
        "stake": not (limit and limit.is_fixed),
        "main": dollars.main_bet > 0,
        "dealt": bool(shoe.decks),
        "pace": True,
        "bankroll": True,
    }
    return {
        "own": {
            "cut": study.cards_behind_cut,
            "stake": dollars.stake,
            "main": dollars.main_bet,
            "pace": dollars.rounds_per_hour,
            "bankroll": usual_bankroll(dollars),
        },
        "size": shoe.size,
        "lastCut": study.penetration[-1].cards_behind_cut,
        "mostStake": limit and limit.most,
        "follows": [name for name, does in follows.items() if does],
    }


def first_plan(bet: BetFile, study: Study) -> Data:
    """As a flat bet of one unit, with no main bet beside it. The unit follows the reader's main bet."""
    plan, usual = study.plans[0], terms(bet, study)
    rounds = {
        cut.cards_behind_cut: [cut.whole.win.value, cut.whole.win.error, 1, cut.whole.second_moment]
        for cut in plan.by_cut
    }
    strategy = {"cuts": rounds, "bets": []}
    # Side bets keep their own stakes, so beside them the unit cannot move.
    follows = ["main"] * (not plan.side_bets) + [
        each for each in usual["follows"] if each not in ("stake", "main")
    ]
    return {
        "terms": usual
        | {
            "own": usual["own"] | {"stake": plan.unit, "main": 0},
            "mostStake": bet.limits.max_bet and float(bet.limits.max_bet) / (max(plan.bets) or 1),
            "follows": follows,
            "cuts": list(rounds),
            "units": plan.bets,
        },
        "study": {
            "players": {"count": strategy},
            "mainGame": {"edge": {"value": 0, "error": 0}, "secondMoment": 0},
            "rules": tool_data.LABEL_RULES,
            "grounds": {"needsNoCount": False, "leastCutCovered": study.least_cut_covered},
            "player": "count",
        },
    }


def standings(bet: BetFile, study: Study) -> Data:
    """For one row of the list, which starts from the usual cut of its game."""
    flat = {"terms": terms(bet, study), "study": tool_data.your_table(study)}
    own_cut, shallowest = common_cut(bet, study), round(bet.table.shoe.size * (1 - _LEAST_DEALT))
    last = flat["terms"]["lastCut"] = min(flat["terms"]["lastCut"], max(own_cut, shallowest))
    for name, player in flat["study"]["players"].items():
        has_swings = name == flat["study"]["player"] != "oracle"
        # At its own cut, a row must round as the built one did.
        cuts = [
            each if cut == own_cut else _for_a_row(each, has_swings)
            for cut, each in enumerate(player["cuts"][: last + 1])
        ]
        player.update(cuts=cuts, bets=[])
    found = {"flat": flat} | ({"plan": first_plan(bet, study)} if study.plans else {})
    for each in found.values():
        each["terms"]["own"]["cut"] = own_cut
    return found


def _for_a_row(result: list[float], has_swings: bool) -> list[float]:
    """The mean and its error; for the trigger that the verdict goes by, the moments too, but no frequency."""
    mean, error, _, second_moment, main_product = [*result, 0, 0, 0, 0, 0][:5]
    digits = [(mean, 7), (error, 4), *[(0, 1), (second_moment, 6), (main_product, 3)] * has_swings]
    return [float(f"{figure:.{each}g}") or 0 for figure, each in digits] if any(result) else []
