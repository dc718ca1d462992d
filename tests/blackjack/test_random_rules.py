"""Under any rules, the analyser, the slow reference, the dealing kernel and the browser agree."""

import json
import random
import subprocess
from collections import Counter
from dataclasses import fields, replace
from functools import cache, reduce
from itertools import combinations_with_replacement
from operator import length_hint

import numpy as np
import pytest

from betverdict.blackjack.analyser import hands
from betverdict.blackjack.analyser.analysis import Analysis
from betverdict.blackjack.analyser.basic_strategy import strategy_for
from betverdict.blackjack.dealing.game import Blackjack
from betverdict.blackjack.model.plays import FLAGS
from betverdict.blackjack.model.rule_tables import EMPTY, tables_of
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.games.dealing import deal
from betverdict.games.shuffling import shuffle
from betverdict.model.cards import blackjack_value, suit_of
from betverdict.site.table_pages import TableGame, game_data
from blackjack_reference import BruteForce, Dealer, Hand, Rules, values_of
from builders import ROOT
from plans import game

SEEDS = range(30)


def random_keys(seed):
    rng = random.Random(seed)

    def chance(share):
        return rng.random() < share

    free_bet, is_exposed = seed % 3 == 0, seed % 5 == 1
    peek = is_exposed or chance(0.5)
    return {
        "seats": rng.randint(1, 3),
        "hit_soft_17": chance(0.5),
        "double_on": rng.choice(["any", "any", "any", "9-11", "10-11", ["8-12", "soft 13-18"]]),
        "double_after_split": chance(0.7),
        "max_hands": rng.choice([1, 2, 2, 3, 3, 4]),
        "resplit_aces": chance(0.5),
        "hit_split_aces": chance(0.4),
        "late_surrender": chance(0.5),
        "early_surrender": None if is_exposed else rng.choice(["ten", "any", None, None]),
        "charlie": rng.choice([5, 5, 6, None, None, None]),
        "peek": peek,
        "no_peek_loses": None if peek else rng.choice(["all", "original", "original and busted"]),
        "blackjack_pays": rng.choice(["3 to 2", "6 to 5"]),
        "free_bet": free_bet,
        "free_split_fives": free_bet and chance(0.3),
        "push_22": rng.choice([None, None, True, False]),
        "ties": rng.choice(["push", "push", "lose"]),
        "blackjack_tie": rng.choice(["push", "wins"]),
        "twenty_one_wins": chance(0.3),
        "double_any_cards": chance(0.4),
        "doubles": rng.choice([1, 1, 2, 3]),
        "double_up_to": rng.choice([2, 2, 2, 3, 4]),
        "double_ace_as_one": chance(0.3),
        "rescue": chance(0.4),
        "dealer_exposed": is_exposed,
    }


@cache
def random_table(seed):
    """The shoe has few kinds of card, for a quick brute force, and enough tens that no round runs out."""
    rng, keys = random.Random(seed), random_keys(seed)
    low, middle = rng.choice("2345"), rng.choice("6789")
    bonuses = [
        'total = 21\ncards = 4\npays = "3 to 2"',
        'cards = "5+"\npays = "2 to 1"\nafter_split = false',
        f'ranks = "A {low} {middle}"\npays = "5 to 2"',
        f'ranks = "{low} {middle} {low}"\nsuits = "same"\npays = "3 to 1"',
        f'ranks = "A {middle}"\nsuits = "spades"\npays = "5 to 1"',
        'ranks = "A T"\nsuits = "same"\npays = "2 to 1"',
        'total = 20\nsuits = "spades"\npays = "5 to 4"',
    ]
    rules = [f"{key} = {json.dumps(value)}" for key, value in keys.items() if value is not None]
    rules += [f"[[bonus]]\n{each}" for each in rng.sample(bonuses, 3 * (seed % 2 == 0))]
    odd = "h" if seed % 4 == 0 else "s"
    cards = " ".join(
        ["As"] * 3 + [f"A{odd}"] + [f"{low}s", f"{middle}s"] * 4 + [f"{middle}{odd}"] + ["Ks"] * 12
    )
    return game(rules="\n".join(rules), shoe=f'cards = "{cards}"').table


def analysis_of(rules, shoe):
    return Analysis(rules, np.array(shoe.values), shoe.suits * tables_of(rules).reads_suits)


def test_every_key_is_drawn():
    rules = [random_table(seed).rules for seed in SEEDS]
    constant = {
        each.name for each in fields(BlackjackRules) if len({getattr(one, each.name) for one in rules}) == 1
    }
    assert constant == {"takes_free_bets", "variant"}


def as_a_pair(card):
    return blackjack_value(card), suit_of(card)


def state_of(tables, hand):
    """Returns where the tables have a hand of the reference's."""
    state, cards = EMPTY, list(hand.undoubled)
    if hand.split_from:
        pair = tables.state_of(*[hand.split_from[0] - 1] * 2)
        state = tables.after[pair][FLAGS["split"].bit_length()] if hand.is_first else tables.split_off[pair]
        cards.sort(key=lambda card: card != hand.split_from)
    state = tables.state_of(*(value - 1 + 10 * suit for value, suit in cards), start=state)
    for play, (value, _) in hand.doubles:
        state = tables.state_of(value - 1, start=tables.after[state][FLAGS[play].bit_length()])
    return state


def place_of(play, tables, hand, shown):
    node = play.graph.node_of(
        hands.index_of(*(each - 1 for each in values_of(hand.cards))), state_of(tables, hand)
    )
    return node, play.dealer.shown.tolist().index([shown.count(value) for value in range(1, 11)])


def strategy_of(play, rules):
    def wishes(hand, shown):
        node, sight = place_of(play, tables_of(rules), hand, values_of(shown))
        flags = 0 if node is None else play.flags[node, sight]
        return [action for action in reversed(FLAGS) if flags & FLAGS[action] or action == "stand"]

    return cache(wishes)


def counted(shoe):
    return tuple(
        Counter(as_a_pair(card) for card, count in enumerate(shoe.cards) for _ in range(count)).items()
    )


def has_two_suits(table, value):
    """The analyser averages over the suits of the dealer's cards, and of a pair that is split."""
    return sum(card[0] == value for card, _ in counted(table.shoe)) > 1


def some_hands(table):
    """Yields hands with a choice, each with the plays that lead to it and a dealer's two cards."""
    rules, cards, rng = Rules(table.rules), sorted(card for card, _ in counted(table.shoe)), random.Random(0)
    ace, low = cards[0], next(card for card in cards if card[0] > 1)
    two_cards = [(each, ()) for each in combinations_with_replacement(cards, 2)]
    longer = [((ace, low), [("hit", card) for card in (low, ace, low)[:size]]) for size in (1, 2, 3)]
    doubled = [((low, low), [("double", ace), ("double", low)][:size]) for size in (1, 2)]
    for dealt, drawn in (*two_cards, *longer, *doubled, ((ace, low), [("double", low)])):
        for up in rng.sample(cards, 2):
            dealer, hand = (up, low), Hand(dealt)
            for play, card in drawn:
                hand = (
                    hand
                    and play in rules.allowed(hand, rules.shown(dealer))
                    and rules.drawn(hand, play, card)
                )
            left = Counter(dict(counted(table.shoe)))
            left.subtract((*hand.cards, *dealer) if hand else ())
            if hand and rules.total(hand) <= 21 and min(left.values()) >= 0:
                stack = [
                    dealt[0],
                    dealer[0],
                    dealt[1],
                    dealer[1],
                    *(card for _, card in drawn),
                    *left.elements(),
                ]
                yield hand, values_of(rules.shown(dealer)), [play for play, _ in drawn], stack


@pytest.mark.parametrize("seed", SEEDS)
def test_the_analyser_prices_every_play_as_brute_force_does(seed):
    table = random_table(seed)
    rules, play = table.rules, analysis_of(table.rules, table.shoe).play()
    brute_force = BruteForce(rules, strategy_of(play, rules))
    for hand, shown, *_ in some_hands(table):
        evs = play.evs_of(*place_of(play, tables_of(rules), hand, shown))
        allowed = brute_force.allowed(hand, tuple((value, 0) for value in shown))
        exact = allowed - {"split"} if has_two_suits(table, hand.cards[0][0]) else allowed
        slow = {each: brute_force.ev(each, hand, shown, counted(table.shoe)) for each in exact}
        assert (evs.keys(), {each: evs[each] for each in exact}) == (allowed, pytest.approx(slow))
        made = next(
            each
            for each in brute_force.strategy(hand, tuple((value, 0) for value in shown))
            if each in allowed
        )
        assert evs[made] == pytest.approx(max(evs.values()))


@pytest.mark.parametrize("seed", SEEDS)
def test_basic_strategy_has_the_ev_that_brute_force_gives_it(seed):
    table = random_table(seed)
    basic = strategy_for(table.rules, table.shoe)
    brute_force = BruteForce(table.rules, strategy_of(basic.play, table.rules))
    assert basic.play.ev == pytest.approx(brute_force.ev_of_a_round(counted(table.shoe)))


def dealt_by_the_kernel(rules, shoe, shoes):
    return deal(shoe, Blackjack(rules, shoe), shuffle(shoe, shoes, np.random.default_rng(3)))


def a_rich_shoe(table):
    """It is rich in aces and low cards, so that long hands and split aces are common."""
    return replace(
        table.shoe, cards=tuple(count for count in (9, 9, 6, 3, 3, 3, 6, 3, 3, 0, 0, 0, 12) for _ in range(4))
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_the_kernel_deals_as_a_slow_dealer_who_follows_the_analyser(seed):
    rules, shoe = random_table(seed).rules, a_rich_shoe(random_table(seed))
    dealt = dealt_by_the_kernel(rules, shoe, 60)
    rounds, seats, wishes = dealt.rounds, rules.seats, strategy_of(strategy_for(rules, shoe).play, rules)
    dealer, alone = Dealer(rules, wishes), Dealer(replace(rules, seats=1), wishes)
    stacks = [[*map(as_a_pair, stack)] for stack in dealt.stacks.tolist()]
    for number in np.flatnonzero(rounds.shoe[:-1] == rounds.shoe[1:]):
        cards = iter(left := stacks[rounds.shoe[number]][rounds.start[number] :])
        if seats > 1 and len(left) < 4 * seats + dealt.game.needs.reserve:
            # The cards might run out, so the round must end as if the other players had taken none.
            own = [left[0], left[seats], left[seats + 1], *left[2 * seats + 1 :]]
            assert alone.round(iter(own)) == rounds.main_result[number]
            continue
        assert dealer.round(cards) == rounds.main_result[number]
        assert shoe.size - length_hint(cards) == rounds.start[number + 1]


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_the_browser_deals_as_the_kernel_and_prices_as_the_analyser(seed):
    table = random_table(seed)
    rules, shoe = replace(table.rules, seats=1), a_rich_shoe(table)
    dealt, play = dealt_by_the_kernel(rules, shoe, 100), analysis_of(rules, table.shoe).play()
    asked, wanted = [], []
    for hand, shown, before, stack in some_hands(table):
        if any(has_two_suits(table, value) for value in shown):
            continue
        wanted.append(play.evs_of(*place_of(play, tables_of(rules), hand, shown)))
        if rules.max_hands > 2 or tables_of(rules).reads_suits:  # the browser prices a single split
            wanted[-1].pop("split", None)
        asked.append(
            {
                "stack": [4 * value - 4 + suit for value, suit in stack],
                "before": before,
                "plays": [*wanted[-1]],
            }
        )
    page = TableGame("", "", shoe, rules, common_chart=strategy_for(rules, shoe).chart())
    data = json.dumps({"game": game_data(page), "stacks": dealt.stacks.tolist(), "hands": asked})
    theirs = json.loads(
        subprocess.check_output(["node", ROOT / "tests/js/play-games.js"], input=data, text=True)
    )

    rounds = np.column_stack([dealt.rounds.start, dealt.rounds.main_result])
    assert reduce(list.__add__, theirs["rounds"]) == rounds.tolist()
    priced = [(got, ours) for got, ours in zip(theirs["prices"], wanted, strict=True) if got]
    assert len(priced) > 5
    for got, ours in priced:
        # The browser plays a split hand knowing that its twin has left the shoe, which can only gain a
        # little.
        assert -1e-9 < got.pop("split", 0) - ours.pop("split", 0) < 0.05
    assert [got for got, _ in priced] == [pytest.approx(ours) for _, ours in priced]
