"""Early surrender, hitting split aces and Charlie: on stacked shoes, and against published gains."""

from dataclasses import replace

import numpy as np
import pytest

from betverdict.blackjack.analyser.analysis import Analysis
from betverdict.blackjack.analyser.basic_strategy import basic_strategy
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.text.card_terms import terms
from betverdict.text.strategy_text import letters
from builders import first_blackjack_round, make_bet
from printed_card import PrintedTerms

ALONE = [
    {"early_surrender": "ten"},
    {"early_surrender": "any"},
    {"hit_split_aces": True},
    {"charlie": 5},
    {"charlie": 6},
    {"charlie": 7},
]


def decks(number):
    return (4 * number,) * 9 + (16 * number,)


def basic(number=8, **rules):
    return basic_strategy(BlackjackRules(**rules), decks(number))


def gain(rule, number=8, **others):
    """In points, under best play."""
    return 100 * (basic(number, **others | rule).best_ev - basic(number, **others).best_ev)


@pytest.mark.parametrize(
    ("rules", "cards", "result", "used"),
    [
        ('early_surrender = "ten"', "K K 6 A", -0.5, 4),
        ('early_surrender = "ten"', "K A 6 K", -1, 4),
        ('early_surrender = "ten"\nlate_surrender = true', "K A 6 K", -1, 4),
        ('early_surrender = "ten"\nlate_surrender = true', "K A 6 9", -0.5, 4),
        ('early_surrender = "any"', "8 A 8 K", -0.5, 4),
        ('early_surrender = "any"', "K A K K", -1, 4),
        ('early_surrender = "any"\npeek = false', "K A 6 K", -0.5, 4),
        ("hit_split_aces = true", "A K A 9 2 7 9", 2, 7),
        ("hit_split_aces = true", "A 6 A K 5 2 K K", 3, 8),
        ("charlie = 5", "2 K 3 6 2 4 5", 1, 7),
        ("charlie = 5", "2 K 3 K 2 9 6", -1, 7),
        ("charlie = 5", "A K 2 K 3 5 4", 1, 7),
        ("charlie = 5", "8 9 8 K 4 2 A 2 A", 1, 9),
        ("charlie = 5\npeek = false", "2 K 3 A 2 4 5", -1, 7),
    ],
)
def test_stacked_rounds(rules, cards, result, used):
    assert first_blackjack_round(cards, rules) == (result, used)


def test_the_dealer_draws_against_a_charlie_for_a_bet_that_reads_the_draws():
    assert first_blackjack_round("2 K 3 6 2 4 5 5", "charlie = 5", "dealer.bust") == (1, 8)


def test_the_published_gains_of_early_surrender():
    assert round(gain({"early_surrender": "ten"}), 2) == 0.24
    more = gain({"early_surrender": "any"}, early_surrender="ten", peek=False)
    assert (round(more, 2), round(more, 6)) == (0.39, 0.388692)

    # This figure is for a ten up alone, and our rule also surrenders against a nine.
    with_it, without = (
        Analysis(BlackjackRules(peek=False, early_surrender=early), np.array(decks(8))).rounds()
        for early in ("ten", None)
    )
    assert round(100 * (with_it - without)[:, 8].sum(), 6) == 0.251708


def test_the_cost_of_a_push_on_22_is_that_of_a_separate_calculation():
    assert gain({"push_22": True}) == pytest.approx(-6.839, abs=0.005)


def test_the_published_gain_of_hitting_split_aces():
    assert round(gain({"hit_split_aces": True}), 2) == 0.19


def test_the_published_gains_of_charlies():
    """They are given for eight decks, where only the last is ours. The second is ours in an endless shoe."""
    assert round(gain({"charlie": 7}), 2) == 0.01
    assert [round(gain({"charlie": 6}, number), 2) for number in (8, 10**6)] == [0.15, 0.16]
    assert round(gain({"charlie": 5}), 2) == 1.54


@pytest.mark.parametrize("rule", ALONE, ids=str)
def test_basic_strategy_gets_nearly_all_of_the_gain(rule):
    assert 100 * (basic(**rule).play.ev - basic().play.ev) > 0.99 * gain(rule)


def test_the_chart_counts_cards_only_near_a_charlie():
    rows = {(row.kind, row.number, row.cards): row for row in basic(charlie=5).chart().rows}
    assert "".join(map(letters, rows["hard", 15, None].cells)) == "SSSSSHHHHH"
    assert "".join(map(letters, rows["hard", 15, 4].cells)) == "H" * 10
    assert ("soft", 21, 4) in rows
    assert ("hard", 15, 3) not in rows
    assert "cards" not in basic(early_surrender="any", hit_split_aces=True).chart().model_dump_json()


@pytest.mark.parametrize("rule", [*ALONE, {"early_surrender": "ten", "late_surrender": True}], ids=str)
def test_a_card_states_them(rule):
    rules = BlackjackRules(**rule)
    bet = make_bet("blackjack", 6, ("dealer.bust", 1))
    words = {term.heading: term.words for term in terms(replace(bet, table=replace(bet.table, rules=rules)))}
    assert PrintedTerms(f"<dt>Rules</dt> <dd>{words['Rules']}</dd>").rules(seats=1) == rules
