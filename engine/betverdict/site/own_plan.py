"""The page on which a reader builds a plan, and its games. `js/core/own-plan` has the types."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from math import comb

from betverdict.blackjack.model.chart import Row
from betverdict.blackjack.model.common_games import DECKS, EIGHTEEN, PAYS, WorkedOut
from betverdict.blackjack.model.common_games import MENUS as _MENUS
from betverdict.blackjack.model.plan import CARDS_IN_A_STEP, USUAL_ROUNDS_LOST, Cell
from betverdict.blackjack.model.plays import SPLIT
from betverdict.blackjack.model.rule_tables import RuleTables, tables_of
from betverdict.blackjack.model.rules import USUAL_CARDS_IN_A_HAND, BlackjackRules
from betverdict.model.systems import SYSTEMS
from betverdict.model.table import Shoe
from betverdict.model.tags import tags_by_card
from betverdict.site.results import RULES, USUAL_TRIP_HOURS, Data
from betverdict.site.table_rules import chart_data, rules_data
from betverdict.text import answer_text, card_text, plan_text, rule_text, strategy_text

TOOL = "your-plan"
PAGE, TABLE = f"{TOOL}/index.html", f"{TOOL}/table.html"
USUAL_RULES = BlackjackRules()
MENUS = {
    name: (label, {value: each.words for value, each in choices.items()})
    for name, (label, choices) in _MENUS.items()
}


def menu_of(values: Iterable[object]) -> dict[object, object]:
    return {value: value for value in values}


def terms(links: Mapping[str, str]) -> Data:
    """`links` lead to the games of each set of rules."""
    return {
        "rules": {
            name: {
                value: [f"{key} = {json.dumps(setting)}" for key, setting in each.keys.items()]
                for value, each in choices.items()
            }
            for name, (_, choices) in _MENUS.items()
        },
        "links": links,
        "pays": {name: float(pays) for name, pays in PAYS.items()},
        "counts": {name: _count(name) for name in SYSTEMS},
        "depths": CARDS_IN_A_STEP,
        "steps": plan_text.STEPS,
        "eighteen": EIGHTEEN,
        "cardsInAHand": USUAL_CARDS_IN_A_HAND,
        "hours": USUAL_TRIP_HOURS,
        "roundsLost": USUAL_ROUNDS_LOST,
        "answers": {"rules": RULES, "phrases": answer_text.PHRASES},
    }


def _shoe(decks: int) -> Shoe:
    return Shoe((decks,) * 52, 0, extra_round=False, burn=0)


def _count(name: str) -> Data:
    system, shoe = SYSTEMS[name], _shoe(1)
    printed = card_text.printed_tags(system.tags, shoe)
    return {
        "tags": tags_by_card(system.tags),
        "printed": [*printed.items()],
        "note": card_text.key_note([*printed], shoe, printed),
        "isDivided": system.kind == "true-count",
        "starts": {decks: system.start(_shoe(decks)) for decks in DECKS},
    }


def games_data(rules: BlackjackRules, by_decks: Mapping[int, WorkedOut]) -> Data:
    paying = {name: replace(rules, blackjack_pays=pays) for name, pays in PAYS.items()}
    return {
        "rules": rules_data(rules),
        "words": {
            name: {"rules": rule_text.in_full(each), "felt": rule_text.lettering(each)}
            for name, each in paying.items()
        },
        "indexNote": plan_text.index_note(rules),
        "decks": {decks: _at_decks(rules, decks, game) for decks, game in by_decks.items()},
    }


def _at_decks(rules: BlackjackRules, decks: int, game: WorkedOut) -> Data:
    aces, tens, cards = 4 * decks, 16 * decks, 52 * decks
    return {
        "chart": chart_data(rules, game.chart),
        "cells": _cells(tables_of(rules), game),
        # The chance of a natural that is paid, since the dealer has none.
        "naturals": aces * tens / comb(cards, 2) * (1 - (aces - 1) * (tens - 1) / comb(cards - 2, 2)),
        "printed": [
            {"name": line.name, "row": str(line.row), "kind": line.row.kind, "cells": line.cells}
            for line in strategy_text.printed_rows(game.chart)
        ],
        "legend": strategy_text.legend(game.chart),
    }


def _cells(tables: RuleTables, game: WorkedOut) -> Data:
    allowed = [[0] * len(tables.columns) for _ in tables.rows]
    for flags, row, pair_row in zip(tables.allowed, tables.row, tables.pair_row, strict=True):
        allowed[row] = [old | new & ~SPLIT for old, new in zip(allowed[row], flags, strict=True)]
        if pair_row >= 0:
            allowed[pair_row] = [old | new for old, new in zip(allowed[pair_row], flags, strict=True)]
    cells = {each.row: each.cells for each in game.chart.rows}

    def evs(row: Row) -> list[Data]:
        known: list[Data] = [
            {str(play): round(ev, 3) for play, ev in cell.evs.items()} for cell in cells.get(row, ())
        ]
        return known or [{}] * len(tables.columns)

    return {
        "rows": [Cell(row.kind, row.number, "").hand for row in tables.rows],
        "ofItsTotal": [tables.rows.index(row.of_its_total) for row in tables.rows],
        "flags": game.flags,
        "allowed": allowed,
        "evs": [*map(evs, tables.rows)],
    }
