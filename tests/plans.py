"""Blackjack plans for tests, and the indices in print."""

import json
from bisect import bisect
from dataclasses import replace
from functools import cache

from betverdict.betfile.load import parse_bet
from betverdict.blackjack.analyser.basic_strategy import basic_strategy, strategy_for
from betverdict.blackjack.dealing.game import Blackjack
from betverdict.blackjack.model.common_games import EIGHTEEN
from betverdict.blackjack.model.plan import LARGEST_COUNT
from betverdict.blackjack.plans.charts import charts_by_count
from betverdict.blackjack.plans.plan_dealer import PlanDealer
from betverdict.blackjack.plans.worth import worth_of_hands
from betverdict.blackjack.rule_arrays import arrays_of
from betverdict.model.findings import Request
from betverdict.study.plan_replay import replay_plan
from betverdict.text import plan_text
from betverdict.verdict.plans import plan_result
from builders import BETS, fresh_stages
from slow_counter import Table

FOUR = ("14 v T surrender >= 3", "15 v T surrender >= 0", "15 v 9 surrender >= 2", "15 v A surrender >= 1")
ODD_INDICES = (
    *(
        "insurance <= 1.5 else decline",
        "16 v T hit <= -1",
        "soft 18 v 6 stand <= 0 else double",
        "9,9 v 7 split >= 1",
        "8,8 v T stand >= 1",
    ),
    *(
        "6,6 v 2 split >= 0",
        "12 v 2 stand >= -2 else hit",
        "4,4 v 4 double >= 0 else hit",
        "11 v T double >= 0",
        "3,3 v 4 split >= 0",
        "9 v 2 hit <= 0",
        "soft 19 v 6 double >= 0",
        "soft 18 v 9 double >= 1 else stand",
        "7,7 v 7 split >= 1 else stand",
    ),
)
# A plan, its indices, the rules and the shoe: between them, every way to count and to round.
VARIED_GAMES = (
    ("", EIGHTEEN, "", "decks = 6"),
    (
        'depth = "half deck"\nrounding = "truncate"',
        60,
        "hit_soft_17 = true\nlate_surrender = true",
        "decks = 2",
    ),
    ('count = "KO"', 40, "peek = false\ndouble_after_split = false", "decks = 2\nburn = 3"),
    (
        'count = "Halves"\nrounding = "nearest"',
        ODD_INDICES,
        "resplit_aces = true\nmax_hands = 3",
        "decks = 4",
    ),
    (
        'count = "Red 7"',
        (*(f"{each} else hit" for each in FOUR), "8,8 v T surrender >= -3", "insurance >= -0.5"),
        'early_surrender = "any"',
        "decks = 2",
    ),
    (
        'depth = "half deck"',
        (
            *("17 v A stand >= 2 else surrender", "16 v 9 hit <= -2 else surrender", "insurance >= 2.5"),
            *("16 v T stand >= 2 else surrender", "15 v T surrender >= -1 else stand"),
        ),
        "hit_soft_17 = true\nlate_surrender = true",
        "decks = 2",
    ),
)
RAMP = "ramp = { 1 = 2, 2 = 4, 3 = 8, 4 = 12 }"
TWO_SPOTS = 'ramp = { 1 = 2, 2 = "2x3", 3 = "2x6", 4 = "2x9" }'
# Spots, other players, a side count and a shuffle by rounds, alone and together.
CROWDED_GAMES = (
    (TWO_SPOTS, EIGHTEEN, "", "decks = 6"),
    ('ramp = { below = "2x1", 1 = "3x2", 3 = 5 }', 40, "seats = 4\nlate_surrender = true", "decks = 4"),
    (
        'count = "Hi-Opt II"\nside_count = "aces"\ndepth = "half deck"\nramp = { 0 = "2x2", 4 = "4x3" }',
        30,
        'early_surrender = "any"\nseats = 2',
        'decks = 3\nburn = 5\ndealt = "65%"',
    ),
    (f'count = "Hi-Opt I"\nside_count = "aces"\n{TWO_SPOTS}', 12, "peek = false", "decks = 1\nrounds = 3"),
)


def against_a_dealer_who_hits(indices):
    """Two of them are then basic strategy."""
    return tuple(each for each in indices if not each.startswith(("11 v A", "15 v A")))


def game_text(plan="", indices=0, rules="", shoe="decks = 6"):
    listed = indices if isinstance(indices, int) else json.dumps(indices)
    head = 'format = 1\nname = "Test"\ngame = "blackjack"\nwager = "main"'
    return f'{head}\n[shoe]\n{shoe}\n[rules]\n{rules}\n[[plan]]\nname = "Mine"\nindices = {listed}\n{plan}\n'


def game(*parts, **more):
    return parse_bet(game_text(*parts, **more), "test", folder=BETS)


@cache
def replayed(*parts, shoes=None, seed=0, precision=0.02, **more):
    """The plan alone, without the back-counter's study."""
    bet = game(*parts, **more)
    (named,), request = bet.plans, Request(shoes=shoes, seed=seed, precision=precision)
    with fresh_stages() as stages:
        found = replay_plan(named.question(bet.table), request, stages)
    return plan_result(named, found, bet.table.shoe.cards_behind_cut, bet.scenario)


def dealer_for(bet, indices, card=None, result=None):
    shoe, rules, counting = bet.table.shoe, bet.table.rules, bet.plans[0].plan.counting
    basic = strategy_for(rules, shoe)
    charts, worth = (
        charts_by_count(basic, indices),
        worth_of_hands(arrays_of(rules), shoe.values, basic.by_state),
    )
    dealer = PlanDealer(
        shoe, Blackjack(rules, shoe, ()), replace(counting, card=card or counting.card), charts, worth, 0
    )
    if result is None:
        return dealer
    rows = (bisect(result.floors, count) for count in range(-LARGEST_COUNT, LARGEST_COUNT + 1))
    return replace(dealer, spots=[result.spots[row] for row in rows])


def slow_rounds(bet, result, stacks):
    """The rounds of a player who has nothing but the printed card."""
    chart = basic_strategy(bet.table.rules, bet.table.shoe.values).chart()
    steps = " ".join(plan_text.steps(bet, bet.plans[0], result))
    card = steps, plan_text.ramp(result), plan_text.in_the_order_of_play(result)
    return [each for stack in stacks.tolist() for each in Table(bet, chart, card, stack).rounds()]
