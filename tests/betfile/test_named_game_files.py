"""What a variant means in a bet file, and which rules and indices are refused."""

import pytest

from betverdict.betfile.load import parse_bet
from betverdict.errors import InputError
from builders import catalogue_bet
from named_games import EXPOSED, SPANISH
from plans import game, game_text


def test_a_variant_is_only_its_keys():
    keys = 'dealer_exposed = true\nties = "lose"\nblackjack_pays = 1\nblackjack_tie = "wins"\nmax_hands = 2\n'
    assert game(rules=keys + 'double_on = ["soft 19-20", "9-11"]').table == game(rules=EXPOSED).table


def test_a_file_overrides_its_variants_shoe_and_bonuses():
    own = '[[bonus]]\nname = "Six"\ntotal = 21\ncards = "6+"\npays = "4 to 1"'
    assert [each.name for each in game(rules=SPANISH + own).table.rules.bonuses] == ["Six"]
    assert parse_bet(game_text(rules=SPANISH), "test", ["bonus=[]"]).table.rules.bonuses == ()
    assert [
        game(rules=SPANISH, shoe=f"decks = 1\n{each}").table.shoe.size for each in ("", 'without = ""')
    ] == [48, 52]
    assert game(rules='variant = "Australian Pontoon"\npeek = true').table.rules.no_peek_loses == "all"


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ('no_peek_loses = "original"', ("no_peek_loses", "peek = false")),
        (EXPOSED + "peek = false", ("dealer_exposed", "peek = false")),
        (EXPOSED + 'early_surrender = "ten"', ("dealer_exposed", "early_surrender")),
        ('variant = "Spanish"', ("variant", "Spanish 21")),
        ('double_on = ["soft 9-11"]', ("double_on", "soft ones from 12")),
        ("double_on = []", ("double_on", "a list such as")),
        ("doubles = 4", ("doubles", "3")),
        ("[[bonus]]\npays = 2", ("bonus.1", "names no hand")),
        ('[[bonus]]\nranks = "A J"\npays = 2', ("bonus.1.ranks", "T for any card")),
        ('[[bonus]]\nranks = "9 9 9"\npays = 2', ("bonus.1.ranks", "21 or less")),
        ('[[bonus]]\nranks = "6 7 8"\ntotal = 20\npays = 2', ("total and ranks",)),
        ('[[bonus]]\nranks = "6 7 8"\ncards = 4\npays = 2', ("cards and ranks",)),
        ('[[bonus]]\ncards = 5\nsuits = "spade"\npays = 2', ("bonus.1.suits", "spades")),
        ('[[bonus]]\ncards = 5\npays = "lose"', ("bonus.1", "must be a win")),
        ("charlie = 5\n[[bonus]]\ncards = 6\npays = 2", ("bonus.1", "rules.charlie")),
    ],
)
def test_rules_that_make_no_sense_are_refused(rules, words):
    with pytest.raises(InputError) as fault:
        game(rules=rules)
    assert [each for each in words if each not in str(fault.value)] == []


@pytest.mark.parametrize(
    ("index", "rules", "fault"),
    [
        ("insurance >= 3", EXPOSED, "no insurance"),
        ("16 v A stand >= 3", EXPOSED, "total of the dealer's two cards"),
        ("16 v soft 17 stand >= 3", "", "names no up card"),
        ("9 v 2 triple >= 3", "", "double_up_to is 2"),
    ],
)
def test_an_index_must_suit_the_game(index, rules, fault):
    with pytest.raises(InputError, match=fault):
        game(indices=[index], rules=rules)


@pytest.mark.parametrize("slug", ["insurance", "bet-the-bust"])
def test_a_side_bet_cannot_hide_a_card_that_the_dealer_shows(slug):
    with pytest.raises(InputError, match=r"shown: with rules\.dealer_exposed"):
        catalogue_bet(slug, "rules.dealer_exposed=true")
