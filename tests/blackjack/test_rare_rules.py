"""Early surrender, hitting split aces and Charlie: against brute force, a slow dealer and published gains."""

import random
from dataclasses import replace
from itertools import combinations_with_replacement
from operator import length_hint

import numpy as np
import pytest

from betverdict.blackjack.analyser import hands
from betverdict.blackjack.analyser.analysis import Analysis
from betverdict.blackjack.analyser.basic_strategy import basic_strategy
from betverdict.blackjack.dealing.at_table import blackjack_at
from betverdict.blackjack.dealing.rounds import VALUES
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.blackjack.model.strategy import DOUBLE, HIT, SPLIT, SURRENDER
from betverdict.errors import InputError
from betverdict.games.dealing import deal
from betverdict.games.shuffling import shuffle
from betverdict.text.card_terms import terms
from betverdict.text.strategy_text import letters
from blackjack_reference import BruteForce, deal_round, is_early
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
FLAGS = {"hit": HIT, "double": DOUBLE, "split": SPLIT, "surrender": SURRENDER}


def mixed(seed):
    rng = random.Random(seed)
    return {
        "early_surrender": ("ten", "any", None)[seed % 3],
        "hit_split_aces": seed % 4 > 0,
        "charlie": rng.choice([5, 5, 6, None]),
        "peek": seed % 2 == 0,
        "late_surrender": rng.random() < 0.5,
        "hit_soft_17": rng.random() < 0.5,
        "double_on": rng.choice(["any", "any", "9-11"]),
        "double_after_split": rng.random() < 0.7,
        "max_hands": rng.randint(1, 4),
        "resplit_aces": rng.random() < 0.5,
        "seats": rng.randint(1, 3),
    }


TABLES = [BlackjackRules(**rules) for rules in [*ALONE, *map(mixed, range(12))]]


def index_of(hand):
    return hands.index_of(*(value - 1 for value in hand))


def strategy_of(play):
    return lambda hand, up: {
        name for name, flag in FLAGS.items() if play.flags[index_of(hand), up - 1] & flag
    }


def decks(number):
    return (4 * number,) * 9 + (16 * number,)


def basic(number=8, **rules):
    return basic_strategy(BlackjackRules(**rules), decks(number))


def gain(rule, number=8, **others):
    """In points, under best play."""
    return 100 * (basic(number, **others | rule).best_ev - basic(number, **others).best_ev)


@pytest.mark.parametrize("number", range(len(TABLES)))
def test_every_play_equals_brute_force_on_a_tiny_shoe(number):
    rules, rng = TABLES[number], random.Random(number)
    low = rng.randint(2, 3)
    counts = {1: 5, low: 4, rng.randint(6, 9): 5, 10: 11}
    shoe = tuple(counts.get(value, 0) for value in range(1, 11))
    play = Analysis(rules, np.array(shoe)).best
    brute_force = BruteForce(rules, strategy_of(play))
    long_hands = [(1, 1, 1, low, low, low, 1)[:size] for size in range(3, (rules.charlie or 4) + 1)]
    for hand in [*combinations_with_replacement(sorted(counts), 2), *long_hands]:
        for up in sorted(counts) if hand != (1, 10) else ():
            evs = play.evs_of(index_of(hand), up - 1)
            assert evs == pytest.approx({action: brute_force.ev(action, hand, up, shoe) for action in evs})
            assert ("surrender" in evs) == (len(hand) == 2 and (rules.late_surrender or is_early(up, rules)))
            assert ("hit" in evs) == (len(hand) != rules.charlie)
            if len(hand) == 2:
                chosen = play.rounds[index_of(hand), up - 1] / dealt(hand, up, shoe)
                lost = 1 - play.at_stake[index_of(hand), up - 1] / dealt(hand, up, shoe)
                assert chosen == pytest.approx((1 - lost) * max(evs.values()) - lost)


def dealt(hand, up, shoe):
    left, chance = list(shoe), 1
    for value in (*hand, up):
        chance *= left[value - 1] / sum(left)
        left[value - 1] -= 1
    return chance


@pytest.mark.parametrize("rules", TABLES)
def test_the_kernel_deals_as_a_slow_dealer_who_follows_the_analyser(rules):
    """The shoe is rich in aces and low cards, so that long hands and split aces are common."""
    shoe = make_bet(
        "blackjack", "A A A 2 2 2 3 3 4 5 6 7 8 9 K K K K " * 12, ("dealer.blackjack", 1)
    ).table.shoe
    stacks = shuffle(shoe, 150, np.random.default_rng(3))
    rounds = deal(shoe, blackjack_at(rules, shoe, ()), stacks).rounds
    strategy = strategy_of(basic_strategy(rules, shoe.values).play)
    for number in np.flatnonzero(rounds.shoe[:-1] == rounds.shoe[1:]):
        cards = iter(VALUES[stacks[rounds.shoe[number], rounds.start[number] :]].tolist())
        assert deal_round(cards, rules, strategy) == rounds.main_result[number]
        assert shoe.size - length_hint(cards) == rounds.start[number + 1]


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
        Analysis(BlackjackRules(peek=False, early_surrender=early), np.array(decks(8))).best.rounds
        for early in ("ten", None)
    )
    assert round(100 * hands.START_ORDERS @ (with_it - without)[:, hands.TEN], 6) == 0.251708


def test_the_published_gain_of_hitting_split_aces():
    assert round(gain({"hit_split_aces": True}), 2) == 0.19


def gain_with_no_charlie_after_a_split(cards, number):
    play, usual = (
        Analysis(BlackjackRules(charlie=each), np.array(decks(number))).best for each in (cards, None)
    )
    unsplit = np.max([play.weights[action][: hands.STARTS] for action in ("stand", "hit", "double")], axis=0)
    lost = np.maximum(unsplit, play.weights["split"]) - np.maximum(unsplit, usual.weights["split"])
    return 100 * (play.ev - hands.START_ORDERS @ lost.sum(axis=1) - usual.ev)


def test_the_published_gains_of_charlies():
    """They are given for eight decks, where only the last is ours. The others are ours in other shoes."""
    assert round(gain({"charlie": 7}), 2) == 0.01
    assert [round(gain({"charlie": 6}, number), 2) for number in (8, 10**6)] == [0.15, 0.16]
    assert [round(gain_with_no_charlie_after_a_split(5, number), 2) for number in (8, 4)] == [1.51, 1.46]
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


@pytest.mark.parametrize("rule", ['early_surrender = "ten"', "hit_split_aces = true", "charlie = 6"])
def test_free_bet_refuses_them(rule):
    with pytest.raises(InputError, match=f"{rule.split()[0]} is not supported with free_bet"):
        make_bet("blackjack", 6, ("dealer.bust", 1), extra=f"[rules]\nfree_bet = true\n{rule}")


@pytest.mark.parametrize("rule", [*ALONE, {"early_surrender": "ten", "late_surrender": True}], ids=str)
def test_a_card_states_them(rule):
    rules = BlackjackRules(**rule)
    bet = make_bet("blackjack", 6, ("dealer.bust", 1))
    words = {term.heading: term.words for term in terms(replace(bet, table=replace(bet.table, rules=rules)))}
    assert PrintedTerms(f"<dt>Rules</dt> <dd>{words['Rules']}</dd>").rules(seats=1) == rules
