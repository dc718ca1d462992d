"""Plans as people write them."""

import pytest

from betverdict.betfile.indices import parse_index
from betverdict.betfile.load import parse_bet
from betverdict.blackjack.model.plan import Ramp
from betverdict.errors import InputError
from builders import bet_text
from plans import EIGHTEEN, FOUR, game, game_text, replayed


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
        ("15 v T stand 4+", "15 v T stand >= 4"),
        ("13 v 2 hit -1-", "13 v 2 hit <= -1"),
        ("16 v 9 stand at +5 or more", "16 v 9 stand >= 5"),
        ("88 v T surrender >= 0", "8,8 v T surrender >= 0"),
        ("22 v 2 split >= -2", "2,2 v 2 split >= -2"),
        ("15 v T no surrender <= -1", "15 v T surrender >= 0"),
        ("9,9 v 2 don't split < -2", "9,9 v 2 split >= -2"),
        ("15 v T surrender >= 0 else no surrender", "15 v T surrender >= 0"),
        ("17 v A stand 2+, otherwise surrender", "17 v A stand >= 2 else surrender"),
        ("insurance 2.5+", "insurance >= 2.5"),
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
        ("16 v T stand >= 2.4", "", "needs a whole count"),
        ("insurance >= 201", "", "needs a count within 200"),
        ("23 v T split >= 0", "", "a pair is 8,8"),
        ("16 v T stand <= 4+", "", "does not say on which side"),
        ("16 v T stand >= 0 else stand", "", "another after else"),
        ("insurance >= 3 else hit", "", "can only be declined"),
        ("16 v T stand >= 0 else surrender", "", "the rules allow no surrender"),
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
        ("ramp = { 1 = 25, 2 = 50, 3 = 100, 4 = 200 }", 'like "$25" for dollars, or like "25 units"'),
        ("ramp = { 0 = 0, 1 = 10, 3 = 50 }", "could be dollars or units"),
        ('ramp = { 1 = "$25", 2 = 4 }', "mixes dollars and units"),
        ('ramp = { 1 = "$25" }\nunit = 10', "leave unit out"),
        ('ramp = { 1 = "$25", 2 = "$200" }\n[limits]\nmax_bet = 100', "ramp: makes a top bet of $200"),
        ("spread = 0", "plan.1.spread"),
        ('count = "Hi-Low"', "did you mean 'Hi-Lo'"),
        ('count = "KO"\ndepth = "half deck"', "KO is a running count"),
        ('rounding = "up"', "'up' is not known"),
        ("indexes = 3", "did you mean 'indices'"),
        ("spread = 12\nunit = 10\n[limits]\nmax_bet = 100", "makes a top bet of $120"),
        ('side_bets = ["lucky-lady"]', "there is no bet file 'lucky-lady'"),
        ('side_bets = ["dragon-7"]', "is not a side bet of blackjack"),
        ('side_bets = ["pot-of-gold"]', "counts free bets, and this game has none"),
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
    assert (named.plan.bets, named.unit) == (Ramp(0.5, ((-1, 0.5), (2, 16))), 3)


def test_a_plan_can_be_changed_from_the_command_line():
    assert parse_bet(game_text("spread = 4"), "test", ["plan.1.ramp={ 1 = 2 }"]).plans[0].plan.bets == Ramp(
        1, ((1, 2),)
    )
    with pytest.raises(InputError, match=r"the file has no \[\[plan\]\] to change"):
        parse_bet(game_text().partition("[[plan]]")[0], "test", ["plan.1.spread=8"])


@pytest.mark.parametrize(
    ("ramp", "units", "unit"),
    [
        ("{ 1 = 2, 4 = 12 }", [1, 2, 12], 10),
        ("{ 0 = 0, 1 = 1, 2 = 2, 3 = 4, 4 = 6 }", [0, 0, 1, 2, 4, 6], 10),
        ("{ below = 0, 1 = 2 }", [0, 2], 10),
        ("{ below = 1, 1 = 25, 2 = 50 }", [1, 25, 50], 10),
        ('{ 1 = "25 units", 2 = "50 units" }', [1, 25, 50], 10),
        ('{ 1 = "$25", 2 = "$50", 3 = "$100", 4 = "$200" }', [1, 1, 2, 4, 8], 25),
        ('{ below = "$25", 2 = "$40", 4 = "$1,000" }', [1, 1.6, 40], 25),
        ('{ below = 0, 2 = "$15" }', [0, 1], 15),
    ],
)
def test_a_ramp_in_units_or_dollars(ramp, units, unit):
    (named,) = game(f"ramp = {ramp}").plans
    assert (named.plan.bets.units, named.unit) == (units, unit)


@pytest.mark.usefixtures("quick_fit")
@pytest.mark.parametrize(
    ("plan", "below"),
    [("ramp = { 0 = 0, 1 = 1, 4 = 6 }", 0), ("ramp = { below = 2, 1 = 1 }", 2), ("spread = 40", 1)],
)
def test_a_ramp_is_played_and_reported_as_a_file_would_write_it(plan, below):
    result = replayed(plan, shoes=50)
    written = ", ".join(f"{count} = {units}" for count, units in result.ramp.items())
    assert replayed(f"ramp = {{ {written} }}", shoes=50).mean_bet == pytest.approx(result.mean_bet)
    assert result.bets[0] == below


SURRENDER = "hit_soft_17 = true\nlate_surrender = true"


@pytest.mark.usefixtures("quick_fit")
@pytest.mark.parametrize(
    ("index", "advice"),
    [
        ("17 v A stand >= 2", "would hit at a count of 0.*'17 v A stand >= 2 else surrender'"),
        ("16 v 9 hit <= -12", "would stand at a count of 0.*'16 v 9 hit <= -12 else surrender'"),
        ("T,T v 6 split <= 4", "would split at a count of 0.*Check its count and its sign"),
        ("insurance <= 3", "would insure at a count of 0.*'insurance <= 3 else decline'"),
    ],
)
def test_an_index_that_is_costly_in_a_neutral_shoe_needs_an_else(index, advice):
    with pytest.raises(InputError, match=advice):
        replayed(indices=(index,), rules=SURRENDER, shoes=2)


@pytest.mark.usefixtures("quick_fit")
@pytest.mark.parametrize("decks", [1, 2, 8])
@pytest.mark.parametrize("rules", ["late_surrender = true", SURRENDER])
def test_the_indices_in_print_need_none(decks, rules):
    assert len(replayed("", EIGHTEEN + FOUR, rules, f"decks = {decks}", shoes=2).indices) == 22


@pytest.mark.usefixtures("quick_fit")
def test_an_index_that_replaces_a_surrender_changes_nothing_else():
    meant = ("17 v A stand >= 2 else surrender", "16 v 9 hit <= -12 else surrender")
    same = ("17 v A surrender <= 1", "16 v 9 surrender >= -11")
    ours, theirs = (replayed("spread = 12", each, SURRENDER, shoes=300) for each in (meant, same))
    assert (sorted(ours.indices), ours.win_per_100) == (sorted(meant), theirs.win_per_100)
    with pytest.raises(InputError, match="settles the same choice"):
        replayed("", (meant[0], same[0]), SURRENDER, shoes=2)


@pytest.mark.parametrize("plan", ["ramp = { -4 = 2, 2 = 10 }", "sit_out_below = -4"])
def test_a_running_counts_own_figures_are_not_taken_to_another_shoe(plan):
    text = game_text(f'count = "KO"\n{plan}')
    for other in ({"decks": 2}, {"overrides": ["shoe.decks=2"]}):
        with pytest.raises(InputError, match=r"KO is a running count.*spread = 12"):
            parse_bet(text, "test", **other)
    assert parse_bet(text, "test", decks=6).plans[0].plan.counting.card.start == -20
    fitted = parse_bet(game_text('count = "KO"\nspread = 8', 18), "test", decks=2)
    assert fitted.plans[0].plan.counting.card.start == -4
