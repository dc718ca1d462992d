"""The compiled oracle against brute force, on random small shoes and random conditions."""

import random
from functools import cache, partial

import numpy as np
import pytest

import reference
from betverdict.games.dealing import deal
from betverdict.games.shuffling import shuffle
from betverdict.games.states import States
from betverdict.model.cards import DECK, card_name
from betverdict.oracle.compiler import Compiler
from betverdict.oracle.fineness import cases
from betverdict.oracle.overlaps import overlaps_of
from betverdict.oracle.protocol import Calibration, Picked
from betverdict.oracle.ranks_first import RanksFirst
from builders import evs_of, make_bet, oracle_of
from random_conditions import CARDS, Conditions, is_uncertain


def uncertain_conditions(game, rng, rounds):
    """An oracle that ignored the cards could still get chances of 0 and 1 right."""
    for _ in range(100):
        conditions = [Conditions(game, rng).test(2) for _ in range(rng.randint(1, 3))]
        if is_uncertain(reference.probabilities(conditions, rounds)):
            return conditions
    raise AssertionError("this shoe leaves nothing to chance")


@cache
def random_case(game, seed):
    rng = random.Random(f"{game} {seed}")
    lowest = rng.randrange(13)
    nearby = [(4 * lowest + step) % 52 for step in range(16)]  # so that pairs and straights occur
    kinds = rng.sample(nearby if seed % 2 else DECK, 5 if game == "draw" else 3)
    if game == "blackjack":
        kinds = [*kinds[:2], rng.randrange(24, 52), rng.randrange(4)]
    shoe = [number for number in kinds for _ in range(rng.randint(2, 4))]
    hit_soft_17 = seed % 3 == 0
    extra = "cards_behind_cut = 0\nburn = 0\n"
    if game == "blackjack":
        shoe += [kinds[2]] * 4
        extra += f"[rules]\nhit_soft_17 = {str(hit_soft_17).lower()}"
    play = {
        "draw": reference.draw_round,
        "baccarat": reference.baccarat_round,
        "blackjack": partial(reference.blackjack_round, hit_soft_17=hit_soft_17, deals_player3=True),
    }[game]
    conditions = uncertain_conditions(game, rng, list(reference.every_round(play, shoe, game)))
    outcomes = [(when, rng.choice([-0.5, 0, 1, 2.5, 30])) for when in conditions]
    bet = make_bet(game, " ".join(map(card_name, shoe)), *outcomes, extra=extra)
    return bet, shoe, conditions, play


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.parametrize("game", list(CARDS))
def test_exact_and_fast_prices_equal_brute_force(game, seed):
    bet, shoe, conditions, play = random_case(game, seed)
    oracle, compared = oracle_of(bet), []
    for cards in (shoe, shoe[1:]):
        left = tuple(cards.count(number) for number in DECK)
        if sum(left) < oracle.game.cards_needed(left):
            continue
        price = oracle.price_of(left)
        rounds = reference.every_round(play, cards, game)
        chances = reference.probabilities(conditions, rounds)
        assert price.probabilities == chances, conditions
        compared += chances

        states = States.of(bet.table.shoe.cards, tuple(DECK), np.array(left)[:, None])
        assert evs_of(oracle, states)[0] == pytest.approx(float(price.ev), abs=1e-11)
        picked = Picked(states, np.zeros(1, int), np.ones(1), np.ones(1, bool))
        assert oracle.chances(states)[:, 0] == pytest.approx([*map(float, price.probabilities)], abs=1e-13)
        assert oracle.price(picked, Calibration(), 0, None).prices.second_moments[0] == pytest.approx(
            float(price.moment(2)), abs=1e-10
        )
    assert is_uncertain(compared)


def by_inclusion_and_exclusion(trees, game, left):
    if overlaps := overlaps_of(trees):
        compiler = Compiler(game, cases(trees, game), left)
        return compiler.polynomial(compiler.signed_deals(overlaps), len(trees))
    return None


def by_ranks_before_suits(trees, game, left):
    return RanksFirst(trees, game, left).polynomial() if len(cases(trees, game)) == 1 else None


@pytest.mark.parametrize("compiled", [by_inclusion_and_exclusion, by_ranks_before_suits])
@pytest.mark.parametrize("game", list(CARDS))
def test_another_way_to_compile_gives_the_same_chances(game, compiled):
    compared = 0
    for seed in range(40):
        bet, _, conditions, _ = random_case(game, seed)
        oracle, left, trees = oracle_of(bet), bet.table.shoe.cards, bet.pay_table.conditions
        if sum(left) >= oracle.game.cards_needed(left) and (other := compiled(trees, oracle.game, left)):
            assert other.probabilities(left) == oracle.polynomial.probabilities(left), conditions
            compared += 1
    assert compared >= 15


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.parametrize("game", ["draw", "baccarat"])
def test_dealt_rounds_settle_as_the_reference_does(game, seed):
    bet, _, conditions, play = random_case(game, seed)
    oracle, shoe = oracle_of(bet), bet.table.shoe
    dealt = deal(shoe, oracle.game, shuffle(shoe, 30, np.random.default_rng(seed)))
    trees, pays = reference.parsed(conditions), dict(enumerate(bet.pay_table.pays))
    expected = []
    for stack, start in zip(dealt.rounds.shoe[dealt.offered], dealt.rounds.start[dealt.offered], strict=True):
        names = play(reference.dealer_of([*dealt.stacks[stack, start:].tolist(), 0, 0], game))
        expected.append(pays.get(reference.paid_outcome(trees, names), -1))
    assert expected
    assert oracle.settle(dealt.rounds.take(dealt.offered)).tolist() == expected


@pytest.mark.parametrize(
    ("game", "when"),
    [
        ("draw", "card1.high > card3.high"),
        ("baccarat", "banker.total > player.total and banker3.color == red"),
        ("baccarat", "player.cards == 3 and same_rank(player3, banker1)"),
        ("draw", "pairs(card1, card2, card3, card4) == 1"),
        ("baccarat", "player.first_two > banker.first_two + 2"),
        ("blackjack", "dealer.blackjack"),
        ("blackjack", "player.soft"),
        ("blackjack", "player3.value == 10 and player.total > 14"),
        ("blackjack", "player3.value + dealer3.value > 12"),
        ("blackjack", "same_suit(dealer)"),
        ("blackjack", "same_color(dealer) and dealer.bust"),
        ("blackjack", "dealer.bust and player.total >= 17"),
        ("blackjack", "dealer3.value > up.value or dealer.cards > 4"),
    ],
)
def test_settled_payouts_agree_with_the_summed_ev(game, when):
    rules = {"draw": "[rules]\nburn_per_round = 1", "baccarat": "", "blackjack": "[rules]\nseats = 3"}[game]
    bet = make_bet(game, 2, (when, 3), extra=rules)
    oracle, shoe = oracle_of(bet), bet.table.shoe
    dealt = deal(shoe, oracle.game, shuffle(shoe, 8000, np.random.default_rng(7)))
    playable = dealt.offered
    evs = evs_of(oracle, dealt.states(oracle.classes).subset(playable))
    surprise = oracle.settle(dealt.rounds.take(playable)) - evs
    # Splitting by EV catches an oracle that is right on average but reads the wrong cards.
    for half in (evs > np.median(evs), evs <= np.median(evs)):
        assert abs(surprise[half].mean()) < 3.5 * surprise[half].std() / np.sqrt(half.sum())


def test_fast_prices_match_exact_ones_across_a_real_shoe():
    bet = make_bet("baccarat", 8, ("banker.total > player.total", 0.95), ("same_rank(player1, player2)", 2))
    oracle, shoe = oracle_of(bet), bet.table.shoe
    dealt = deal(shoe, oracle.game, shuffle(shoe, 4, np.random.default_rng(3)))
    states = dealt.states(oracle.classes).subset(dealt.offered)
    exact = [float(oracle.price_of(states.composition(index)).ev) for index in range(len(states))]
    assert len(exact) > 256  # more than one block of lanes
    np.testing.assert_allclose(evs_of(oracle, states), exact, atol=1e-12)
