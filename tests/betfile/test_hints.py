"""A hint names the thing that was meant, or nothing."""

from itertools import permutations

import pytest

from betverdict.betfile.load import parse_bet
from betverdict.betfile.schema import BlackjackFile
from betverdict.errors import InputError, near_miss
from betverdict.model.conditions import CARD_FACTS, CARD_NAMES
from builders import bet_text

OUR_WORDS = sorted(
    {
        *(
            key
            for table in BlackjackFile.model_json_schema()["$defs"].values()
            for key in table.get("properties", ())
        ),
        *BlackjackFile.model_fields,
        *CARD_FACTS,
        *(card for cards in CARD_NAMES.values() for card in cards),
    }
    - {"suits", "ranks"}  # a plural is a slip, and suit and rank are here
)


def fault(game="blackjack", when="True", override="summary=Test"):
    with pytest.raises(InputError) as error:
        parse_bet(bet_text(game, 6, (when, 1)), "test", [override])
    return str(error.value)


def test_none_of_our_words_is_taken_for_another():
    assert [(one, other) for one, other in permutations(OUR_WORDS, 2) if near_miss(one, [other])] == []


@pytest.mark.parametrize("word", [word for word in OUR_WORDS if word[:4].isalpha() and len(word) > 3])
def test_slips_of_the_fingers_get_their_hint(word):
    dropped, doubled = word[:2] + word[3:], word[:2] + word[1:]
    swapped = word[0] + word[2] + word[1] + word[3:]
    for typed in (dropped, doubled, swapped, word.upper(), word.replace("_", "-"), word.replace("_", "")):
        assert near_miss(typed, [word]) == word
        assert near_miss(typed, OUR_WORDS) in (word, None)


def test_a_slip_that_could_be_either_of_two_names_neither():
    assert near_miss("man_bet", ["main_bet", "max_bet"]) is None


@pytest.mark.parametrize(
    ("typed", "known"),
    [
        ("min_payout", "max_payout"),
        ("free_split_fours", "free_split_fives"),
        ("hit_soft_18", "hit_soft_17"),
        ("9-10", "9-11"),
        ("under-13", "over-13"),
        ("lucky-ladies", "lucky-ladies-b"),
        ("Hi-Opt I", "Hi-Opt II"),
        ("bank", "rank"),
    ],
)
def test_likeness_is_not_enough(typed, known):
    assert near_miss(typed, [known]) is None


@pytest.mark.parametrize(
    ("key", "hint"),
    [
        ("shoe.cut_card", "did you mean 'cards_behind_cut'?"),
        ("shoe.Penetration", "did you mean 'dealt'? It is a share of the shoe"),
        ("rtp", "did you mean 'house_edge', under published? It is 100% minus"),
        ("outcome.1.payout", "did you mean 'pays'?"),
        ("rules.s17", "did you mean 'hit_soft_17'? A dealer who stands has hit_soft_17 = false"),
        ("rules.late_surender", "did you mean 'late_surrender'?"),
        ("rules.deck", "did you mean 'decks', under "),
        ("limits.bet_max", "did you mean 'max_bet'?"),
        ("limits.stake", "it belongs under scenario or jackpot"),
        ("rules.es10", 'did you mean \'early_surrender\'? It is "ten" or "any"'),
        ("rules.draw_to_split_aces", "did you mean 'hit_split_aces'?"),
        ("rules.five_card_charlie", "did you mean 'charlie'? It is the number of cards"),
        ("scenario.min_bet", "only a [[plan]] has a min_bet"),
        ("shoe.jokers", "jokers and wild cards are not supported"),
        ("outcome.1.multiplier", "multipliers are not supported"),
        ("rules.double_after_hit", "choose from variant, seats, "),
    ],
)
def test_keys(key, hint):
    assert fault(override=f"{key}=1").startswith(f"{key}: unknown key; {hint}")


@pytest.mark.parametrize(
    ("game", "when", "hint"),
    [
        ("draw", "card8.rank == 2", "a bet can read card1 to card6"),
        ("draw", "card0.rank == 2", "choose from card1, "),
        ("draw", "crad2.rank == 2", "did you mean 'card2'?"),
        ("draw", "card1.rank == joker", "jokers and wild cards are not supported"),
        ("draw", "card1.rank == king", "did you mean 'K'?"),
        ("draw", "card1.colour == red", "did you mean 'color'?"),
        ("draw", "flush(card1, card2)", "did you mean 'same_suit'?"),
        ("draw", "same_value(card1, card2)", "choose from same_rank, "),
        ("baccarat", "banker4.rank == 2", "a baccarat hand has at most three cards"),
        ("baccarat", "banker_total == 2", "did you mean 'banker.total'?"),
        ("blackjack", "dealer5.rank == 2", "the dealer's cards past dealer4 cannot be read"),
        ("blackjack", "same_rank(dealer1, player1)", "did you mean 'up'?"),
        ("blackjack", "dealer.suited", "write same_suit(dealer)"),
        *(
            ("blackjack", when, "the player's final hand is not supported")
            for when in ("player.bust", "player.final_total > 1", "player4.rank == 2", "same_suit(player)")
        ),
    ],
)
def test_names_in_conditions(game, when, hint):
    assert hint in fault(game, when)


def test_values():
    assert "jokers are not supported" in fault(override="shoe.cards=A K Joker")
    assert "multipliers are not supported" in fault(override="outcome.1.pays=2x to 8x")
