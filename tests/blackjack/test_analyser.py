"""The blackjack analyser against Eric Farmer's figures and the published chart."""

from fractions import Fraction

import numpy as np
import pytest

from betverdict.blackjack.analyser import hands
from betverdict.blackjack.analyser.analysis import Analysis
from betverdict.blackjack.analyser.basic_strategy import basic_strategy
from betverdict.blackjack.model.rule_tables import tables_of
from betverdict.blackjack.model.rules import BlackjackRules, Totals


def decks(number):
    return (4 * number,) * 9 + (16 * number,)


def best_play(shoe, **rules):
    return Analysis(BlackjackRules(**rules), np.array(shoe)).play()


@pytest.mark.parametrize(
    ("number", "rules", "ev"),
    [
        (6, {}, -0.004028702),
        (6, {"hit_soft_17": True}, -0.006153891),
        (6, {"double_after_split": False}, -0.005445652),
        (6, {"late_surrender": True}, -0.003302680),
        (6, {"resplit_aces": True}, -0.003340036),
        (2, {"hit_soft_17": True}, -0.003804451),
        (6, {"blackjack_pays": Fraction(6, 5)}, -0.017625599),
        (6, {"double_on": (Totals(10, 11),)}, -0.005949059),
        (6, {"max_hands": 2}, -0.004568863),
        (6, {"max_hands": 1}, -0.009714136),
        (8, {}, -0.004305806),
        (1, {}, 0.001819343),
    ],
)
def test_farmers_fresh_shoes(number, rules, ev):
    assert best_play(decks(number), **rules).ev == pytest.approx(ev, abs=1e-9)


@pytest.mark.parametrize(
    ("left", "best", "fixed"),
    [
        ([18, 14, 14, 13, 13, 14, 16, 16, 16, 74], 0.028832987, 0.022939934),
        ([10, 14, 13, 14, 14, 13, 12, 12, 12, 42], -0.030561519, -0.034569974),
        ([2, 6, 3, 5, 0, 4, 7, 1, 5, 19], 0.026260896, 0.012946776),
    ],
)
def test_farmers_depleted_shoes(left, best, fixed):
    analysis = Analysis(BlackjackRules(), np.array(left))
    assert analysis.play().ev == pytest.approx(best, abs=1e-9)
    assert analysis.play(best_play(decks(6)).flags).ev == pytest.approx(fixed, abs=1e-9)


def test_farmers_effects_of_removal():
    fresh = best_play(decks(6)).ev
    effects = [round(1e6 * (best_play(decks(6) - gone).ev - fresh)) for gone in np.eye(10, dtype=int)]
    assert effects == [-945, 636, 734, 991, 1263, 728, 446, -57, -338, -831]


def test_the_wizard_of_odds_edges():
    for hit_soft_17, by_totals in [(False, 0.406), (True, 0.619)]:
        ev = basic_strategy(BlackjackRules(hit_soft_17=hit_soft_17), decks(6)).play.ev
        assert -100 * ev == pytest.approx(by_totals, abs=0.001)
    assert round(-100 * best_play(decks(6), hit_soft_17=True, peek=False).ev, 3) == 0.727


def test_a_vast_shoe_plays_as_an_infinite_deck():
    assert round(-100 * best_play(decks(10**6)).ev, 4) == 0.5117
    for peek, stand, hit in [(True, -0.540430, -0.539826), (False, -0.575782, -0.575224)]:
        play, state = best_play(decks(10**6), peek=peek), tables_of(BlackjackRules(peek=peek)).state_of(5, 9)
        evs = play.evs_of(play.graph.node_of(hands.index_of(5, 9), state), sight=8)
        assert (round(evs["stand"], 6), round(evs["hit"], 6)) == (stand, hit)


def test_qfits_correlation_for_ko_is_that_of_one_deck():
    rules, shoe = BlackjackRules(double_after_split=False), np.array(decks(1))
    best = Analysis(rules, shoe).play()
    evs = [Analysis(rules, shoe - gone).play(best.flags).ev for gone in np.eye(10, dtype=int)]
    ko = [-1, 1, 1, 1, 1, 1, 1, 0, 0, -1]
    assert round(np.corrcoef(np.repeat(ko, shoe), np.repeat(evs, shoe))[0, 1], 2) == 0.98


def published_action(kind, number, up):
    """Michael Shackleford's chart for four to eight decks. An ace up is 11."""
    if kind == "pair":
        splits = {1: range(2, 12), 8: range(2, 12), 4: (5, 6), 6: range(2, 7), 9: (2, 3, 4, 5, 6, 8, 9)}
        if up in splits.get(number, range(2, 8) if number in (2, 3, 7) else ()):
            return "split", None
        kind, number = "hard", 2 * number
    if kind == "hard":
        doubles = {9: range(3, 7), 10: range(2, 10), 11: range(2, 11)}
        stands = number >= 17 or (number >= 13 and up <= 6) or (number == 12 and 4 <= up <= 6)
    else:
        doubles = {13: (5, 6), 14: (5, 6), 15: (4, 5, 6), 16: (4, 5, 6), 17: range(3, 7), 18: range(3, 7)}
        stands = number >= 19 or (number == 18 and up <= 8)
    plain = "stand" if stands else "hit"
    return ("double", plain) if up in doubles.get(number, ()) else (plain, None)


@pytest.mark.parametrize("number", [6, 8])
def test_the_derived_chart_is_the_published_one(number):
    rows = basic_strategy(BlackjackRules(), decks(number)).chart().rows
    assert len(rows) == 33
    for row in rows:
        expected = [published_action(row.kind, row.number, up) for up in range(2, 12)]
        assert [(cell.action, cell.otherwise) for cell in row.cells] == expected, (row.kind, row.number)


@pytest.mark.parametrize(
    ("rule", "hand", "up", "action"),
    [
        ({"hit_soft_17": True}, ("hard", 11), 11, "double"),
        ({"double_after_split": False}, ("pair", 4), 5, "hit"),
        ({"double_on": (Totals(10, 11),)}, ("hard", 9), 5, "hit"),
        ({"double_on": (Totals(9, 11),)}, ("soft", 18), 5, "stand"),
        ({"late_surrender": True}, ("hard", 16), 10, "surrender"),
        ({"late_surrender": True, "hit_soft_17": True}, ("pair", 8), 11, "surrender"),
        ({"peek": False}, ("hard", 11), 10, "hit"),
        ({"max_hands": 1}, ("pair", 8), 6, "stand"),
    ],
)
def test_the_chart_follows_each_rule(rule, hand, up, action):
    def action_under(rules):
        (row,) = (
            row for row in basic_strategy(rules, decks(6)).chart().rows if (row.kind, row.number) == hand
        )
        return row.cells[up - 2].action

    assert action_under(BlackjackRules(**rule)) == action != action_under(BlackjackRules())
