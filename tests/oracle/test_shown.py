"""Bets that are made after cards are shown: the oracle against brute force, and their counts."""

import json
import random
from collections import defaultdict
from fractions import Fraction
from functools import partial

import numpy as np
import pytest

import reference
from betverdict.betfile.load import parse_bet
from betverdict.counts.play import bets
from betverdict.errors import InputError
from betverdict.games.dealing import deal
from betverdict.games.shuffling import shuffle
from betverdict.games.sights import Shows
from betverdict.games.states import States
from betverdict.model.cards import DECK, card_name
from betverdict.model.count_cards import TagCard, Trigger
from betverdict.model.strategy import count_of
from betverdict.study.offers import fixed_oracle
from betverdict.study.pricing import price_bets
from builders import agrees, bet_text, catalogue_bet, catalogue_study, evs_of, study_of
from random_conditions import Conditions, is_uncertain

FIRST_FOUR = ["player1", "player2", "banker1", "banker2"]
SHOWN = {
    "draw": [["card1"], ["card2"], ["card1", "card3"]],
    "baccarat": [["player1", "banker2"], FIRST_FOUR, [*FIRST_FOUR, "player3"]],
    "blackjack": [["up"], ["player1", "player2", "up"], ["up", "hole", "dealer3"]],
}
PLAY = {
    "draw": reference.draw_round,
    "baccarat": reference.baccarat_round,
    "blackjack": partial(reference.blackjack_round, deals_player3=True),
}


def shown_bet(game, shoe, shown, offered_when, *outcomes, extra=""):
    top = f"shown = {json.dumps(shown)}\n" + (
        f"offered_when = {json.dumps(offered_when)}\n" if offered_when else ""
    )
    return parse_bet(top + bet_text(game, shoe, *outcomes, extra=extra), "test")


def oracle_of(bet):
    return fixed_oracle(bet.table, bet.pay_table)


def per_offer(conditions, offered_when, rounds):
    """The chance of an offer, and of each outcome once there is one."""
    (offered,) = reference.probabilities([offered_when], rounds)
    joint = reference.probabilities([f"({offered_when}) and ({each})" for each in conditions], rounds)
    return offered, offered and tuple(chance / offered for chance in joint)


def random_case(game, seed):
    """The offer may read any card, shown or hidden. The cards shown leave some outcome uncertain."""
    rng, shown = random.Random(f"shown {game} {seed}"), SHOWN[game][seed % 3]
    for _ in range(200):
        kinds = [rng.randrange(24), rng.randrange(24, 36), rng.randrange(36, 52)]
        shoe = [card for card in kinds for _ in range(4 if game == "blackjack" else 3)]
        rounds, by_shown = list(reference.every_round(PLAY[game], shoe, game)), defaultdict(list)
        for names, chance in rounds:
            by_shown[tuple(names[card].number if names[card] else -1 for card in shown)].append(
                (names, chance)
            )
        for _ in range(20):
            offered_when, *conditions = (Conditions(game, rng).test(1) for _ in range(3))
            if is_uncertain([per_offer(conditions, offered_when, rounds)[0]]) and any(
                is_uncertain(per_offer(conditions, offered_when, each)[1] or ()) for each in by_shown.values()
            ):
                return shoe, shown, offered_when, conditions, rounds, by_shown
    raise AssertionError("nothing was left to chance")


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("game", list(SHOWN))
def test_prices_equal_brute_force(game, seed):
    shoe, shown, offered_when, conditions, rounds, by_shown = random_case(game, seed)
    extra = "cards_behind_cut = 0\nburn = 0\n" + "[rules]\ncards_per_round = 3" * (game == "draw")
    outcomes = zip(conditions, (3, 0.5), strict=True)
    bet = shown_bet(game, " ".join(map(card_name, shoe)), shown, offered_when, *outcomes, extra=extra)
    oracle, left = oracle_of(bet), bet.table.shoe.cards
    price = oracle.price_of(left)
    assert (price.offered, price.probabilities) == per_offer(conditions, offered_when, rounds)
    for cards, own_rounds in by_shown.items():
        offered, chances = per_offer(conditions, offered_when, own_rounds)
        if not offered:
            with pytest.raises(InputError, match="not offered"):
                oracle.price_given(left, cards)
            continue
        assert oracle.price_given(left, cards).probabilities == chances, cards
        rest = [count - cards.count(card) for card, count in enumerate(left)]
        states = States.of(left, tuple(DECK), np.array(rest)[:, None], Shows(np.array(cards)[:, None], ()))
        assert oracle.chances(states)[:, 0] == pytest.approx([*map(float, chances)], abs=1e-12)


@pytest.mark.parametrize(
    ("game", "shown", "offered_when", "when"),
    [
        ("draw", ["card1", "card2"], "card1.high != card2.high", "min(card1.high, card2.high) < card3.high"),
        ("baccarat", FIRST_FOUR, "not player.natural", "banker.total > player.total"),
        ("baccarat", [*FIRST_FOUR, "player3"], "banker.cards == 3", "banker.total == player.total"),
        ("blackjack", ["up"], "up.value in (1, 10) and not dealer.blackjack", "dealer.bust"),
        (
            "blackjack",
            ["player1", "player2", "up"],
            "hole.value < 7",
            "same_color(dealer) or player1.rank == A",
        ),
    ],
)
def test_real_payouts_agree_with_the_evs(game, shown, offered_when, when):
    bet = shown_bet(
        game, 2, shown, offered_when, (when, 3), extra="[rules]\nseats = 2" * (game == "blackjack")
    )
    oracle, shoe = oracle_of(bet), bet.table.shoe
    dealt = deal(shoe, oracle.game, shuffle(shoe, 6000, np.random.default_rng(7)))
    offers = np.flatnonzero(dealt.offered)
    evs = evs_of(oracle, dealt.states(oracle.classes, offers))
    surprise = oracle.settle(dealt.rounds.take(offers)) - evs
    for half in (evs > np.median(evs), evs <= np.median(evs)):
        assert abs(surprise[half].mean()) < 3.5 * surprise[half].std() / np.sqrt(half.sum())
    first_rounds, offered = (
        dealt.offered[dealt.rounds.start == dealt.rounds.start.min()],
        oracle.price_of(shoe.cards).offered,
    )
    assert first_rounds.mean() == pytest.approx(float(offered), abs=3.5 * 0.5 / len(first_rounds) ** 0.5)


def test_a_count_sees_the_shown_cards_and_takes_the_trigger_of_their_situation():
    bet = shown_bet("blackjack", 1, ["player1", "up"], None, ("dealer.bust", 2))
    oracle, shoe = oracle_of(bet), bet.table.shoe
    dealt = deal(shoe, oracle.game, shuffle(shoe, 300, np.random.default_rng(0)))
    tags, situations = {"2": 1, "5": 2, "T": -1}, {"up card 5": -1, "up card T": 2}
    card = TagCard(kind="running-count", tags=tags, trigger=Trigger(threshold=-2), situations=situations)
    slowly = []
    for stack, start in zip(dealt.stacks[dealt.rounds.shoe].tolist(), dealt.rounds.start, strict=True):
        seen = ["A23456789TTTT"[each // 4] for each in stack[: start + 2]]
        shift = situations.get(f"up card {seen[-1]}")
        slowly.append(shift is not None and sum(tags.get(each, 0) for each in seen) >= -2 + shift)
    assert bets(count_of(card), dealt.states(tuple(DECK))).tolist() == slowly
    assert 0.05 < np.mean(slowly) < 0.5


def test_a_count_of_tens_captures_all_of_insurance():
    study = catalogue_study("insurance")
    best = study.count_named(study.verdict.count)
    assert best.cards[0].tags == dict.fromkeys("A23456789", 1) | {"T": -2}
    assert (best.kind, best.capture.value) == ("running-count", pytest.approx(1))
    assert study.count_named("Hi-Lo").capture.value < 0.7
    assert study.table.tags == best.cards[0].tags
    assert agrees(study.offered, 1 / 13)
    assert study.explained.ranks.value == pytest.approx(1)
    without_a_ten = oracle_of(catalogue_bet("insurance")).price_of((6,) * 51 + (5,))
    assert study.removal_effects["K"] == pytest.approx(float(without_a_ten.ev + Fraction(23, 311)))


@pytest.mark.usefixtures("quick_fit")
def test_a_bet_that_the_shown_cards_decide_needs_no_count():
    study = study_of(
        shown_bet("blackjack", 6, ["up"], None, ("up.value in (5, 6) and dealer.bust", 3)), shoes=300
    )
    best = study.count_named(study.verdict.count)
    assert (study.ev < -0.25, best.kind) == (True, "always")
    assert list(best.cards[0].situations) == ["up card 5", "up card 6"]


@pytest.mark.usefixtures("quick_fit")
def test_each_up_card_gets_a_trigger_of_its_own():
    study = study_of(shown_bet("blackjack", 2, ["up"], None, ("dealer.bust", 1.35)), shoes=3000)
    best = study.count_named(study.verdict.count)
    shifts = best.cards[0].situations
    assert shifts["up card 5"] < shifts["up card 3"]
    assert "up card T" not in shifts
    assert best.capture.value > 0.7


def test_a_bet_that_is_never_offered_is_refused():
    bet = shown_bet("draw", "2 2 7 7", ["card1"], "card1.rank == K", ("card2.rank == 7", 1))
    with pytest.raises(InputError, match="offered_when: the bet is never offered"):
        oracle_of(bet).price_of(bet.table.shoe.cards)


def test_shown_cards_that_fall_too_many_ways_are_refused():
    cards = ", ".join(FIRST_FOUR)
    bet = shown_bet("baccarat", 8, FIRST_FOUR, None, (f"same_suit({cards}) and straight({cards})", 100))
    with pytest.raises(InputError, match="its shown cards fall 7,311,616 ways"):
        oracle_of(bet)


@pytest.mark.parametrize(
    ("when", "names"),
    [("hole.value == up.value", ["T", "T"]), ("same_rank(hole, up)", ["10", "K"])],
)
def test_a_situation_says_t_only_for_tens_and_faces_alike(when, names):
    sights = oracle_of(shown_bet("blackjack", 1, ["up"], None, (when, 9))).game.timing.sights
    ten_and_king = np.array([[card for card in DECK if card_name(card) in ("Th", "Kh")]], np.int8)
    named, situation_of = Shows(ten_and_king, sights).situations
    assert [named[each] for each in situation_of] == [f"up card {name}" for name in names]


@pytest.mark.usefixtures("quick_fit")
def test_nobody_sits_out_a_round_whose_cards_are_shown():
    insurance = shown_bet("blackjack", 1, ["up"], "up.rank == A", ("dealer.blackjack", 2))
    study = study_of(insurance, shoes=2000)
    assert (study.best_count is None, study.dollars.main_bet) == (False, 10)
    assert study.dollars.ways == {}


THREE = ["card1", "card2", "card3"]


@pytest.mark.parametrize(
    ("shown", "when", "cards", "situation"),
    [
        (THREE, "card4.rank in (card1.rank, card2.rank, card3.rank)", "2h 9c 2s", "a pair"),
        (
            THREE,
            "card1.rank + card2.rank + card3.rank + card4.rank > 28",
            "Kh Ac 5s",
            "ranks adding to 19, ace 1",
        ),
        (
            THREE[:2],
            "min(card1.high, card2.high) < card3.high < max(card1.high, card2.high)",
            "Ah 9c",
            "ranks 5 apart, ace high",
        ),
        (THREE[:2], "same_color(card1, card2, card3) and card3.color == red", "Ah 9d", "2 red"),
        (THREE[:2], "card3.rank > max(card1.rank, card2.rank)", "Th 3d", "3 10 in any order"),
        (
            THREE[:2],
            "card3.rank > card1.rank and card3.rank != card2.rank",
            "Th 3d",
            "card 1 is 10; card 2 is 3",
        ),
    ],
)
def test_a_draws_cards_are_read_as_the_pattern_that_decides_the_bet(shown, when, cards, situation):
    sights = oracle_of(shown_bet("draw", 6, shown, None, (when, 2))).game.timing.sights
    names = [card_name(card) for card in DECK]
    dealt = np.array([[names.index(card)] for card in cards.split()], np.int8)
    assert Shows(dealt, sights).situations[0] == [situation]


@pytest.mark.usefixtures("quick_fit")
def test_a_pattern_among_many_showings_is_bet_in_the_replay():
    bet = shown_bet("draw", 6, THREE, None, ("card4.rank in (card1.rank, card2.rank, card3.rank)", 3.75))
    study = study_of(bet, shoes=300)
    (card,) = (count for count in study.counts if count.kind == "always")
    assert (study.verdict.label, list(card.cards[0].situations)) == ("beatable", ["no pair"])
    no_pair, edge = Fraction(288 * 264, 311 * 310), Fraction(69, 309) * Fraction(19, 4) - 1
    assert agrees(card.units_per_100, float(100 * no_pair * edge))


@pytest.mark.usefixtures("quick_fit")
@pytest.mark.slow
def test_a_card_with_no_count_lists_every_situation_that_pays():
    bet = shown_bet("baccarat", 8, [*FIRST_FOUR, "player3"], None, ("player.total > banker.total", 0.5))
    study = study_of(bet, shoes=300)
    assert study.count_named("By the cards shown").capture.value > 0.97
    shares = [each.value for each in dict(study.explained).values()]
    assert (min(shares) >= 0, sum(shares[:4])) == (True, pytest.approx(1))
    assert study.explained.pairs.value <= study.explained.second_order.value


@pytest.mark.usefixtures("quick_fit")
def test_a_card_that_every_offer_needs_has_no_effect_of_removal():
    bet = shown_bet("draw", "K 2 2 7 7 9", ["card1"], "card1.rank == K", ("card2.rank > 5", 1))
    effects = study_of(bet, shoes=300).removal_effects
    assert effects == pytest.approx({"2": 1 / 2 - 1 / 5, "7": -1 / 5, "9": -1 / 5})


@pytest.mark.parametrize(
    ("cards", "cause"), [("4h 3h 4h Kh 2h", "is not drawn"), ("2h 3h 4h Kh -", "is drawn")]
)
def test_a_showing_that_the_rules_cannot_deal_is_refused_as_such(cards, cause):
    bet = shown_bet("baccarat", 8, [*FIRST_FOUR, "player3"], None, ("player.total > banker.total", 0.5))
    with pytest.raises(InputError, match=f"with these cards player3 {cause}"):
        price_bets("bet.toml", [bet], "", cards)
