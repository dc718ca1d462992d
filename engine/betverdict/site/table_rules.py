"""A game's rule tables and its chart, as `js/core/blackjack/rules.js` and `strategy.js` take them."""

from collections.abc import Sequence

from betverdict.blackjack.model.chart import Chart, Row
from betverdict.blackjack.model.rule_tables import DealerTables, RuleTables, tables_of
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.site.results import Data
from betverdict.text import strategy_text


def rules_data(rules: BlackjackRules) -> Data:
    tables, dealer = tables_of(rules), tables_of(rules).dealer
    return {
        "endings": tables.endings,
        "columns": tables.columns,
        "peeks": tables.peeks,
        "showsBoth": dealer.shows == 2,
        "maxHands": tables.max_hands,
        "dealer": _states(dealer)
        | {"draws": [*map(int, dealer.draws)], "ending": dealer.ending, "column": dealer.column},
        "player": _states(tables)
        | {name: getattr(tables, name) for name in ("allowed", "after", "free")}
        | {name: [*map(int, getattr(tables, name))] for name in ("waits", "stops")}
        | {name: [getattr(hand, name) for hand in tables.hands] for name in ("wins", "loses")}
        | {
            "splitOff": tables.split_off,
            "pay": [[pay if pay % 1 else int(pay) for pay in each] for each in tables.pay],
        },
        "names": tables.names,
    }


def _states(tables: RuleTables | DealerTables) -> Data:
    hands = tables.hands
    return {
        "next": tables.next,
        "total": [each.total for each in hands],
        "soft": [int(each.is_soft) for each in hands],
    }


def chart_data(rules: BlackjackRules, chart: Chart) -> Data:
    """The browser works out every EV but a split's."""
    tables, cells = tables_of(rules), {each.row: each.cells for each in chart.rows}
    pairs = [
        [
            {"action": cell.action, "evs": {play: round(ev, 4) for play, ev in cell.evs.items()}}
            for cell in cells[Row("pair", value)]
        ]
        for value in range(1, 11)
    ]
    rows = [
        str(next((each for each in (row, row.usual) if each in cells), row.usual.usual))
        for row in tables.rows
    ]
    return {
        "ev": chart.ev,
        "flags": chart.flags,
        "pairs": pairs,
        "printed": [*strategy_text.columns(chart)],
        "rows": rows,
        "row": tables.row,
        "pairRow": tables.pair_row,
    }


def endings(rules: BlackjackRules) -> Sequence[str]:
    return tables_of(rules).endings
