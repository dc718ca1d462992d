"""Tags and triggers, as sources print them."""

import pytest

from betverdict.betfile.load import parse_bet
from betverdict.errors import InputError
from builders import bet_text

HI_LO = {"A": -1, "2": 1, "3": 1, "4": 1, "5": 1, "6": 1, "T": -1}


def card_of(tags="{ 5 = 1 }", trigger='true_count = ">= 4"', overrides=()):
    text = bet_text("draw", 6, ("True", 1), extra=f'[[count]]\nname = "Mine"\ntags = {tags}\n{trigger}')
    return parse_bet(text, "test", overrides).counts[0].cards[0]


@pytest.mark.parametrize(
    ("written", "tags"),
    [
        ("[-1, +1, 1, 1, 1, 1, 0.5, 0, 0, -1]", HI_LO | {"7": 0.5, "8": 0, "9": 0}),
        ('{ "2-6" = 1, "10-A" = -1 }', HI_LO),
        ('{ "2 – 6" = 1, "t to k" = -1, A = -1 }', HI_LO),
        ("{ 3 = 2, A-4 = 1 }", {"A": 1, "2": 1, "3": 2, "4": 1}),
        ("{ 9-T = 1, J-Q = 2 }", {"9": 1, "T": 1, "J": 2, "Q": 2}),
        ('{ "Red 7" = 1, "black 10" = 2 }', {"7 red": 1, "T black": 2}),
    ],
)
def test_tags(written, tags):
    assert card_of(written).tags == tags


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("[1, 1, 1, 1, 1, 0, 0, 0, -1, -1, -1, -1, -1]", "lists 13 tags; a list has 10, from ace to ten"),
        ("[0, 0, 0, 0, 0, 0, 0, 0, 0, 0]", "needs a tag that is not 0"),
        ('[1, 1, "x", 1, 1, 1, 1, 1, 1, 1]', "3: 'x' is not a number"),
        ("{ 2-6 = 1, 6-9 = 2 }", "6 is given twice"),
        ('{ "7 red" = 1, "red 7" = 2 }', "7 red is given twice"),
        ('{ "red black" = 1 }', "'red' is not a card"),
        ("{ 6-2 = 1 }", "'6-2' runs downwards"),
        ("{ A-T = 1 }", "'A-T' could run up from a low ace or down from a high one"),
        ("{ 9-J = 1 }", "'9-J' stops among the faces"),
    ],
)
def test_tags_that_are_refused(written, cause):
    with pytest.raises(InputError, match=rf"^count\.1\.tags: {cause}"):
        card_of(written)


@pytest.mark.parametrize("key", ["true_count", "running_count"])
@pytest.mark.parametrize("written", ["+4", "4+", "≥ +4"])
def test_a_plus_means_or_more(key, written):
    usual = card_of(trigger=f'{key} = ">= 4"')
    assert card_of(trigger=f'{key} = "{written}"') == usual
    assert card_of(trigger="", overrides=[f"count.1.{key}={written}"]) == usual


@pytest.mark.parametrize(("written", "number"), [('"-5"', -5), ('"−5"', -5), ('"4"', 4), ("+4", 4), ("0", 0)])
def test_a_trigger_with_no_side_is_not_guessed(written, number):
    with pytest.raises(InputError, match=f'count.1.running_count: .*">= {number}".*"<= {number}"'):
        card_of(trigger=f"running_count = {written}")
