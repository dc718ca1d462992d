"""The rounds that the engine and the browser's table must both get right."""

import json
from dataclasses import fields, replace

import numpy as np
import pytest

from betverdict.blackjack.model.rule_tables import tables_of
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.blackjack.wagers.details import true_count
from betverdict.counts.play import to_nearest_half_deck
from betverdict.games.states import States
from betverdict.model.cards import BY_VALUE, parse_cards
from betverdict.model.systems import SYSTEMS
from builders import ROOT, dealt_from, first_blackjack_round, make_bet, oracle_of

CASES = json.loads((ROOT / "tests/stacked_rounds.json").read_text())


@pytest.mark.parametrize("case", CASES["totals"], ids=str)
def test_totals(case):
    tables = tables_of(BlackjackRules())
    hand = tables.hands[tables.state_of(*(min(card.rank, 10) - 1 for card in parse_cards(case["cards"])))]
    assert (hand.total, hand.is_soft) == (case["total"], case["soft"])


@pytest.mark.parametrize("case", CASES["rounds"], ids=lambda case: case["name"])
def test_rounds(case):
    given = case.get("given", "")
    result, used = first_blackjack_round(case["cards"], f"{given}\n{case.get('rule', '')}")
    if "rule" in case:
        assert (result, used) != first_blackjack_round(case["cards"], given)
    if "insures" in case:
        insurance = oracle_of(make_bet("blackjack", 6, ("dealer.blackjack", 2)))
        result += insurance.settle(dealt_from("blackjack", case["cards"], "dealer.blackjack").rounds)[0] / 2
    assert (result, used) == (case["result"], case["used"])


def test_the_rounds_cover_every_rule_of_one_seat():
    covered = {
        case.get("rule", "").replace("[[bonus]]\n", "bonuses =").partition(" =")[0]
        for case in CASES["rounds"]
    }
    not_at_the_table = {"seats", "takes_free_bets", "variant"}
    assert {each.name for each in fields(BlackjackRules)} - covered == not_at_the_table


@pytest.mark.parametrize("cards", CASES["void"])
def test_a_round_that_runs_out_of_cards_is_void(cards):
    assert len(dealt_from("blackjack", cards, "dealer.bust").rounds.start) == 0


@pytest.mark.parametrize("case", CASES["true_counts"], ids=str)
def test_true_counts(case):
    unseen = np.array([[24]] * 9 + [[96]])
    unseen[1 if case["running"] > 0 else 0] -= abs(case["running"])
    states = States.of((6,) * 52, BY_VALUE, unseen)
    by_eye = replace(states, cards_left=to_nearest_half_deck(np.array([case["unseen"]])))
    assert (
        np.floor(true_count(SYSTEMS["Hi-Lo"].card(make_bet("blackjack", 6, ("True", 1)).table.shoe), by_eye))
        == case["true_count"]
    )
