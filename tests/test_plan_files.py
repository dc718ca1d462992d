"""Plans as people write them."""

import pytest

from betverdict.betfile.indices import parse_index
from betverdict.betfile.load import parse_bet
from betverdict.errors import InputError
from builders import bet_text
from plans import EIGHTEEN, FOUR, game, game_text


@pytest.mark.parametrize("written", EIGHTEEN + FOUR)
def test_an_index_is_written_as_it_is_read(written):
    assert str(parse_index(written)) == written


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("16 vs 10 Stand ≥ +0", "16 v T stand >= 0"),
        ("Hard 13 vs. 2: stand >= −1", "13 v 2 stand >= -1"),
        ("12v4 hit < 0", "12 v 4 hit <= -1"),
        ("A,8 v 6 double>=1", "soft 19 v 6 double >= 1"),
        ("A8 v 6 double > 0", "soft 19 v 6 double >= 1"),
        ("10,10 v 5 split >= 5.0", "T,T v 5 split >= 5"),
        ("K, Q against 6 split >= 4", "T,T v 6 split >= 4"),
        ("11 v ace double >= 1", "11 v A double >= 1"),
        ("AA v A split >= -3", "A,A v A split >= -3"),
        ("Take\N{NO-BREAK SPACE}insurance >= 3", "insurance >= 3"),
    ],
)
def test_other_spellings(written, meant):
    assert str(parse_index(written)) == meant


@pytest.mark.parametrize(
    ("written", "rules", "cause"),
    [
        ("stand on 16", "", "cannot be read"),
        ("16 v T stand 0", "", "does not say on which side"),
        ("16 v T fold >= 0", "", "names no play"),
        ("insurance >= 2.4", "", "needs a whole count"),
        ("insurance >= 201", "", "needs a whole count within 200"),
        ("88 v T split >= 0", "", "a pair is 8,8"),
        ("soft 21 v 6 double >= 9", "", "is for no hand that has a choice"),
        ("T,6 v T stand >= 0", "", "covers a whole total or a pair"),
        ("16 v T split >= 0", "", "only a pair can be split"),
        ("T,T v 6 split >= 4", "max_hands = 1", "allows no split"),
        ("15 v T surrender >= 0", "", "the rules allow no surrender"),
        ("15 v A surrender >= 1", 'early_surrender = "ten"', "no surrender against an ace"),
        ("soft 19 v 6 double >= 1", 'double_on = "9-11"', "allows only hard 9 to 11"),
        ("9 v 2 double >= 1", 'double_on = "10-11"', "allows only hard 10 to 11"),
        ("12 v 4 hit <= -1", "", "settles the same choice as '12 v 4 stand >= 0'"),
    ],
)
def test_a_bad_index_is_quoted(written, rules, cause):
    with pytest.raises(InputError) as fault:
        game(indices=["12 v 4 stand >= 0", written], rules=rules)
    assert str(fault.value).startswith(f"plan.1: indices: {written!r} ")
    assert cause in str(fault.value)


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ("ramp = { 1 = 2 }\nspread = 4", "has ramp and spread; keep one"),
        ("ramp = [1, 2, 4]", "must be a table of counts and units"),
        ("ramp = { 1.5 = 2 }", "'1.5' is not a whole count"),
        ('ramp = { 1 = 2, "+1" = 3 }', "the count 1 is given twice"),
        ("ramp = { 1 = -2 }", "must be from 0 to 1,000 units"),
        ("spread = 0", "plan.1.spread"),
        ('count = "Hi-Low"', "did you mean 'Hi-Lo'"),
        ('count = "KO"\ndepth = "half deck"', "KO is a running count"),
        ('rounding = "up"', "'up' is not known"),
        ("indexes = 3", "did you mean 'indices'"),
        ("spread = 12\nunit = 10\n[limits]\nmax_bet = 100", "makes a top bet of $120"),
        ('side_bets = ["lucky-lady"]', "there is no bet file 'lucky-lady'"),
        ('side_bets = ["dragon-7"]', "is not a side bet of ordinary blackjack"),
        ('side_bets = ["pot-of-gold"]', "is not a side bet of ordinary blackjack"),
        ('side_bets = ["insurance"]', "made before the deal"),
        ('side_bets = ["blackjack-with-side-bets"]', "has a wager"),
        ('side_bets = ["buster", "buster"]', "names the same bet twice"),
        ('[[plan]]\nname = "Mine"', "2 plans are named 'Mine'"),
        ('[[published]]\nscore = 3\nplan = "Yours"', "there is no plan named 'Yours'"),
    ],
)
def test_a_bad_plan_says_why(plan, cause):
    with pytest.raises(InputError) as fault:
        game(plan)
    assert cause in str(fault.value)


@pytest.mark.parametrize(
    "text",
    [
        bet_text("blackjack", 6, ("player.total == 20", 4)) + '[[plan]]\nname = "Mine"',
        game_text().replace('"main"', '"war"'),
    ],
)
def test_only_the_main_game_has_plans(text):
    with pytest.raises(InputError, match='only a file with wager = "main" has plans'):
        parse_bet(text, "test")


def test_a_files_own_count_comes_before_a_system_and_the_unit_keeps_to_the_limit():
    own = '[[count]]\nname = "KO"\ntags = { 5 = 1, A = -1 }\n[limits]\nmax_bet = 60'
    (named,) = game(f'count = "KO"\nramp = {{ "+2" = 16, -1 = 0.5 }}\n{own}').plans
    assert (named.plan.counting.card.tags, named.plan.counting.is_divided) == ({"5": 1, "A": -1}, True)
    assert (named.plan.bets, named.unit) == (((-1, 0.5), (2, 16)), 3)


def test_a_plan_can_be_changed_from_the_command_line():
    assert parse_bet(game_text("spread = 4"), "test", ["plan.1.ramp={ 1 = 2 }"]).plans[0].plan.bets == (
        (1, 2),
    )
    with pytest.raises(InputError, match=r"the file has no \[\[plan\]\] to change"):
        parse_bet(game_text().partition("[[plan]]")[0], "test", ["plan.1.spread=8"])
