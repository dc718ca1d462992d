"""The games that the blackjack table deals, each on a page of its own. `js/core/blackjack` has the types."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from betverdict.blackjack.model.chart import COMMON_TABLES, Chart
from betverdict.blackjack.model.plan import CARDS_IN_A_STEP, SideBetResult
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.blackjack.model.side_bets import Reads
from betverdict.model.bet import Bet, NamedPlan
from betverdict.model.conditions import CardFact, Constant, Expression, HandFact
from betverdict.model.record import Estimate
from betverdict.model.systems import HI_LO, SYSTEMS
from betverdict.model.table import Shoe, usual_cut
from betverdict.model.tags import tags_by_card
from betverdict.site.entry import Entry
from betverdict.site.games import Game, games_of, main_games, rules_of
from betverdict.site.results import Data
from betverdict.site.steps.reproduce import ev_before_the_cut
from betverdict.site.table_rules import chart_data, rules_data
from betverdict.verdict.plans import PlanResult
from betverdict.verdict.study import WagerStudy

FIRST_TABLE = "table/index.html"

BASIC: Data = {
    "name": "Basic strategy alone",
    "count": "Hi-Lo",
    "tags": tags_by_card(HI_LO),
    "start": 0,
    "depthStep": CARDS_IN_A_STEP["half deck"],
    "rounding": "floor",
    "floors": [],
    "bets": [],
    "spots": [],
    "leaveBelow": None,
    "roundsLost": 0,
    "aceWeight": 0,
    "edges": [],
    "unit": 10,
    "indices": None,
    "sideBets": [],
    "extras": Reads.of(())._asdict(),
    "known": None,
}
# For a game that the site has no file for, and so no plan.
SIMPLE_RAMP: Data = BASIC | {
    "name": "Hi-Lo, with a simple ramp",
    "floors": [2, 3, 4, 5],
    "bets": [1, 2, 4, 6, 8],
    "spots": [1] * 5,
}


class TableGame(NamedTuple):
    address: str
    title: str
    shoe: Shoe
    rules: BlackjackRules
    entry: Entry | None = None
    common_chart: Chart | None = None

    @property
    def chart(self) -> Chart:
        study = self.entry and self.entry.study
        chart = study.chart if isinstance(study, WagerStudy) else self.common_chart
        assert chart
        return chart


def of_entry(entry: Entry) -> TableGame:
    rules = entry.bet.table.rules
    assert isinstance(rules, BlackjackRules)
    assert entry.table_page
    return TableGame(entry.table_page, Game(entry, rules_of(entry)).title, entry.bet.table.shoe, rules, entry)


def of_common_charts(games: Sequence[Game], charts: Mapping[str, Chart]) -> dict[str, TableGame]:
    """Returns the games by the chart's title.

    Where the site has that game, it is the site's, with its cut and its plans.
    """

    def table(title: str, decks: int, rules: BlackjackRules) -> TableGame:
        shoe = Shoe((decks,) * 52, usual_cut("blackjack", 52 * decks), extra_round=False, burn=0)
        tables = ((game.entry, game.entry.bet.table) for game in games)
        own = next(
            (entry for entry, each in tables if (each.shoe.cards, each.rules) == (shoe.cards, rules)), None
        )
        address = f"table/{'-'.join(re.findall(r'[a-z0-9]+', title.lower()))}/index.html"
        return of_entry(own) if own else TableGame(address, title, shoe, rules, common_chart=charts[title])

    return {title: table(title, *COMMON_TABLES[title]) for title in charts}


def table_pages(entries: Sequence[Entry], charts: Mapping[str, Chart]) -> dict[str, TableGame]:
    common = [*of_common_charts(games_of(entries), charts).values()]
    return {FIRST_TABLE: common[0]} | {
        each.address: each for each in (*common, *map(of_entry, main_games(entries)))
    }


def game_data(game: TableGame) -> Data:
    shoe, entry = game.shoe, game.entry
    if entry:
        study = entry.study
        known = _known(ev_before_the_cut(study), 1, "for these rules and this cut")
        plans = [*map(plan_data, entry.bet.plans, study.plans)]
        plans = [each | _measured(found, shoe) for each, found in zip(plans, study.plans, strict=True)]
    else:
        known, plans = _known(Estimate(value=game.chart.ev, error=0), 1, "for a fresh shoe"), [SIMPLE_RAMP]
    return {
        "decks": shoe.decks or 0,
        "rules": rules_data(game.rules),
        "id": game.address,
        "title": game.title,
        "removed": shoe.removed,
        "cardsBehindCut": shoe.cards_behind_cut,
        "rounds": shoe.rounds,
        "seats": game.rules.seats,
        "extraRound": shoe.extra_round,
        "burn": shoe.burn if isinstance(shoe.burn, int) else 0,
        "chart": chart_data(game.rules, game.chart),
        "plans": [BASIC | {"known": known, "start": SYSTEMS["Hi-Lo"].start(shoe)}, *plans],
    }


def up_cards(shoe: Shoe) -> dict[int, str]:
    return {
        value: "A" if value == 1 else str(value) for value in (*range(2, 11), 1) if shoe.values[value - 1]
    }


def _known(win: Estimate, mean_bet: float, of: str) -> Data:
    return {"win": {"value": win.value, "error": win.error}, "meanBet": mean_bet, "of": of}


def _measured(plan: PlanResult, shoe: Shoe) -> Data:
    at_the_cut = plan.at(shoe.cards_behind_cut)
    by_row = zip(at_the_cut.rows.wins, at_the_cut.rows.hands, strict=True)
    return {
        "known": _known(at_the_cut.whole.win, plan.mean_bet, "for this plan"),
        "edges": [round(win / hands, 5) if hands else 0 for win, hands in by_row],
    }


def plan_data(named: NamedPlan, found: PlanResult) -> Data:
    counting = named.plan.counting
    insurance = next((each.index.model_dump() for each in found.plays if not each.index.cell), None)
    return {
        "name": found.name,
        "count": found.count,
        "tags": tags_by_card(found.card.tags),
        "start": found.card.start,
        "depthStep": CARDS_IN_A_STEP[counting.depth] * counting.is_divided,
        "rounding": counting.rounding,
        "floors": found.floors,
        "bets": found.bets,
        "spots": found.spots,
        "leaveBelow": found.leave_below,
        "roundsLost": named.plan.rounds_lost,
        "aceWeight": counting.ace_weight,
        "unit": found.unit,
        "indices": found.changes.model_dump() | {"insurance": insurance} if found.plays else None,
        "sideBets": [
            _side_bet(*each, found.unit) for each in zip(named.side_bets, found.side_bets, strict=True)
        ],
        "extras": Reads.of([each for bet in named.side_bets for each in bet.pay_table.conditions])._asdict(),
    }


def _side_bet(bet: Bet, found: SideBetResult, unit: float) -> Data:
    outcomes = zip(bet.outcomes, bet.pay_table.conditions, strict=True)
    return {
        "name": bet.name,
        "stake": bet.scenario.stake / unit,
        "trigger": found.trigger and found.trigger.model_dump(),
        "outcomes": [
            {"name": each.name, "when": condition_data(when), "pays": float(each.pays)}
            for each, when in outcomes
        ],
    }


def condition_data(condition: Expression) -> int | Data:
    if isinstance(condition, Constant):
        return condition.value
    if isinstance(condition, CardFact | HandFact):
        return {
            "of": condition.card if isinstance(condition, CardFact) else condition.hand,
            "fact": condition.fact,
        }
    return {"operator": condition.operator, "operands": [*map(condition_data, condition.operands)]}
