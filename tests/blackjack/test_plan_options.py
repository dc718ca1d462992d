"""Spots, leaving, a side count, a shuffle by rounds, and ramps that are fitted to a bankroll."""

import json
from math import hypot

import numpy as np
import pytest

from betverdict.blackjack.analyser.basic_strategy import strategy_for
from betverdict.blackjack.plans.count_spread import CountSpread
from betverdict.errors import InputError
from betverdict.games.dealing import deal
from betverdict.games.shuffling import shuffle
from betverdict.text import plan_text
from betverdict.verdict.ramp_fitting import in_chips
from builders import catalogue_bet, study_of
from plans import EIGHTEEN, RAMP, TWO_SPOTS, dealer_for, game, game_text, replayed

FOR_A_RISK = 'min_bet = 15\nruin = "5%"'
BANKROLL = "\n[scenario]\nbankroll = {}\ntrip_hours = 20"


# Michael Shackleford's, at the Wizard of Odds.
@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit")
@pytest.mark.parametrize("spots", [2, 5])
@pytest.mark.parametrize(
    ("rules", "variance", "covariance"),
    [("hit_soft_17 = true", 1.346, 0.499), ("late_surrender = true\nresplit_aces = true", 1.303, 0.479)],
)
def test_spots_vary_together_as_published(spots, rules, variance, covariance):
    result = replayed(f'ramp = {{ below = "{spots}x1" }}', 0, rules, shoes=40_000)
    assert result.mean_bet == spots
    assert result.deviation**2 == pytest.approx(spots * (variance + (spots - 1) * covariance), rel=0.01)


@pytest.mark.usefixtures("quick_fit")
def test_each_count_to_leave_at_is_what_that_plan_would_win():
    plan = f'{TWO_SPOTS}\nside_bets = ["lucky-ladies"]'
    stays, leaves = (replayed(f"{plan}\n{each}", shoes=4000) for each in ("", "leave_below = -2"))
    assert stays.side_bets[0].trigger == leaves.side_bets[0].trigger is not None
    for result in (stays, leaves):
        compared = {each.below: each.whole for each in result.leaving}
        for below, own in ((None, stays), (-2, leaves)):
            whole, expected = compared[below], own.at(78).whole
            assert (whole.win.value, whole.win.error, whole.second_moment, whole.mean_bet) == pytest.approx(
                (expected.win.value, expected.win.error, expected.second_moment, expected.mean_bet)
            )


@pytest.mark.usefixtures("quick_fit")
def test_the_longer_a_move_takes_the_later_one_leaves():
    free, slow, endless = (
        replayed(f"{RAMP}\nrounds_lost = {lost}", shoes=2).best_leave_below for lost in (0, 40, 1000)
    )
    assert (free, slow < -1, endless) == (0, True, None)


def test_a_plan_that_would_leave_every_shoe_at_once_is_refused():
    with pytest.raises(InputError, match="the count is -20 after a shuffle"):
        replayed('count = "KO"\nleave_below = -10')


# On Peter Griffin's effects of removal, from ace to ten.
@pytest.mark.parametrize(
    ("count", "published"), [("Hi-Opt I", 0.949), ("Hi-Opt II", 0.982), ("Omega II", 0.989)]
)
def test_a_side_count_of_aces_has_its_published_betting_correlation(count, published):
    effects = np.array([-0.61, 0.38, 0.44, 0.55, 0.69, 0.46, 0.28, 0, -0.18, *[-0.51] * 4])
    bet = game(f'count = "{count}"\nside_count = "aces"', shoe="decks = 1")
    counting = bet.plans[0].plan.counting
    spread = CountSpread.of(counting, bet.table.shoe, 5.4, np.random.default_rng(0))
    tags = spread.tags[::4] + counting.ace_weight * (1 / 13 - np.eye(13)[0])
    assert np.corrcoef(tags, effects)[0, 1] == pytest.approx(published, abs=0.001)


@pytest.mark.slow
def test_a_side_count_of_aces_helps_a_count_that_leaves_them_out():
    plan = 'count = "Hi-Opt I"\nspread = 8\n'
    alone, both = (replayed(plan + each, 0, "", "decks = 2").score for each in ("", 'side_count = "aces"'))
    assert both.value - alone.value > 5 * hypot(both.error, alone.error)


@pytest.mark.slow
def test_a_fixed_number_of_rounds_has_no_cut_card_effect():
    bet, result = (each("", 0, "", "decks = 1\nrounds = 4") for each in (game, replayed))
    exact = strategy_for(bet.table.rules, bet.table.shoe).chart().ev
    assert result.win_per_100.value == pytest.approx(100 * exact, abs=3 * result.win_per_100.error)
    assert result.win_per_100.error < 0.01  # a cut card costs ten times this


@pytest.mark.usefixtures("quick_fit")
def test_a_side_bet_is_offered_for_the_rounds_that_are_dealt(run):
    study = study_of(catalogue_bet("royal-match", "shoe.decks=1", "shoe.rounds=5"), shoes=2000)
    assert (study.rounds_per_shoe, study.shuffled_after, study.verdict.dies_at) == (5, 5, None)


@pytest.mark.slow
def test_the_last_rounds_of_a_crowded_table_are_played_with_no_bias():
    """With a fixed number of rounds, each has a fresh shoe's EV, however few cards are left for it."""
    bet = game(rules="seats = 7", shoe="decks = 1\nrounds = 2")
    dealer, stacks = dealer_for(bet, []), shuffle(bet.table.shoe, 300_000, np.random.default_rng(3))
    dealt, exact = dealer.deal(stacks), strategy_for(bet.table.rules, bet.table.shoe).chart().ev
    last = dealt.deal.numbers == 2
    assert np.mean(dealt.deal.offered[last]) > 0.85
    assert last.sum() > 0.999 * len(stacks)
    assert dealt.estimates[last].mean() == pytest.approx(
        exact, abs=3 * dealt.estimates[last].std() / last.sum() ** 0.5
    )
    assert (dealt.results == deal(bet.table.shoe, dealer.game, stacks).rounds.main_result).all()


@pytest.mark.slow
@pytest.mark.parametrize(
    "more", ["", "spots = 2\nleave_below = -1", "spots = 3\nspread = 16\nsit_out_below = 0"]
)
def test_a_ramp_for_a_bankroll_keeps_to_its_risk_in_bets_that_chips_make(more):
    result = replayed(f"{FOR_A_RISK}\n{more}{BANKROLL.format(25_000)}", EIGHTEEN, "seats = 3")
    dollars = [round(15 * bet, 6) for bet in result.bets if bet]
    assert (dollars[0], dollars) == (15, [*map(in_chips, dollars)])
    if "spread" in more:
        assert max(np.multiply(result.bets, result.spots)) <= 16
    else:
        assert result.ruin > 0.025  # or else it could have bet more
        assert (max(result.spots) > 1) == ("spots" in more)
    assert result.trip.ruin <= result.ruin <= 0.05

    ramp = ", ".join(f"{count} = {json.dumps(bet)}" for count, bet in result.ramp.items())
    kept = "\n".join(line for line in more.splitlines() if "below" in line)
    again = replayed(f"ramp = {{ {ramp} }}\n{kept}", EIGHTEEN, "seats = 3", shoes=result.shoes)
    assert again.winnings.net_per_hour.value == pytest.approx(result.winnings.net_per_hour.value)


@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit")
def test_a_bankroll_that_is_too_small_is_told_what_would_do():
    with pytest.raises(InputError, match=r"\$2,000 is too small for a minimum bet of \$15") as refused:
        replayed(FOR_A_RISK + BANKROLL.format(2000), shoes=2)
    enough = str(refused.value).split("about $")[1].split()[0].replace(",", "")
    assert max(replayed(FOR_A_RISK + BANKROLL.format(enough), shoes=2).bets) > 1


@pytest.mark.usefixtures("quick_fit")
def test_where_no_ramp_wins_the_risk_is_certain():
    plan = f"{FOR_A_RISK}\nspread = 2{BANKROLL.format(10_000)}"
    result = replayed(plan, 0, 'blackjack_pays = "6 to 5"', shoes=2000)
    assert (result.ruin, result.label, result.trip.behind > 0.5) == (1, "unbeatable", True)


@pytest.mark.slow
def test_fitted_spots_beat_one_spot_at_a_table_with_other_players():
    one, two = (
        replayed(f"spread = 12\nsit_out_below = 1\nspots = {spots}", 0, "seats = 4") for spots in (1, 2)
    )
    assert (two.spots[0], two.spots[-1], two.bets[-1]) == (1, 2, 6)
    assert two.score.value - one.score.value > 3 * hypot(one.score.error, two.score.error)
    assert plan_text.bets(two).endswith(" to 2 × $60")


@pytest.mark.parametrize(
    ("plan", "rules", "shoe", "message"),
    [
        ('ramp = { 2 = "8x1" }', "", "", "is 8 spots, and a table has from 1 to 7 hands"),
        ('ramp = { 2 = "3x1" }', "seats = 6", "", "make 8 hands, but a table has at most 7"),
        ("spread = 8\nspots = 2", "seats = 7", "", "spots: 2 spots and the other players"),
        ('ramp = { 2 = "2x" }', "", "", 'write two spots of three units each as "2x3"'),
        (f"{RAMP}\nspots = 2", "", "", "spots: is for a ramp that is fitted"),
        (FOR_A_RISK, "", "", "ruin: needs a bankroll"),
        ('ruin = "5%"', "", "", "ruin: needs min_bet"),
        ('min_bet = 5\nruin = "0%"', "", "", "must be more than 0%"),
        (f"{RAMP}\n{FOR_A_RISK}", "", "", "has ramp and ruin"),
        (FOR_A_RISK + BANKROLL.format(10), "", "", r"\$15 is more than the whole bankroll of \$10"),
        ('min_bet = 15\nramp = { below = "$10", 2 = "$50" }', "", "", "less than min_bet"),
        ('count = "fitted"\nside_count = "aces"', "", "", "already fitted for betting"),
        ("[scenario]\ntrip_hours = 5", "", "", "trip_hours: needs a bankroll"),
        ("", "", 'rounds = 4\ndealt = "50%"', "has dealt and rounds"),
        ("", "seats = 5", "rounds = 20", "lasts for 19 at most"),
        ("", "", "rounds = 4\nextra_round = true", "a shoe with rounds has none"),
    ],
)
def test_what_cannot_be_played_is_refused_with_its_cause(plan, rules, shoe, message):
    with pytest.raises(InputError, match=message):
        game(plan, 0, rules, f"decks = 6\n{shoe}")


@pytest.mark.parametrize("bet", ["2x3", "2 x 3", "2X3", "2×3", "2 x 3 units"])
def test_spots_are_read_as_people_type_them(bet):
    assert game(f'ramp = {{ 2 = "{bet}" }}').plans[0].plan.bets == (1, ((2, 3),), (1, 2))


@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit")
def test_analyze_gives_the_risks_of_a_bankroll_and_a_trip(run, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(
        game_text(TWO_SPOTS + BANKROLL.format(3000), shoe="decks = 1\nrounds = 4"), encoding="utf-8"
    )
    study = json.loads(run("analyze", path, "--shoes=20000", "--json").out)
    (plan,) = study["plans"]
    assert 0 < plan["trip"]["ruin"] < plan["ruin"] == study["verdict"]["ruin"] < 1
    assert 0 < plan["trip"]["behind"] < 0.5
    printed = " ".join(run("analyze", path, "--shoes=20000").out.split())
    for words in ("shuffled after 4 rounds", "On a trip of 20 hours", "≥ +4: 2 × $90"):
        assert words in printed
    assert "cut card" not in printed


@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit")
def test_a_lower_limit_is_a_defence_against_a_ramp_in_dollars(run, tmp_path):
    path, ramp = tmp_path / "mine.toml", 'ramp = { below = "$10", 1 = "$20", 2 = "$40", 3 = "$100" }'
    path.write_text(game_text(ramp, shoe='decks = 2\ndealt = "60%"'), encoding="utf-8")
    measures = json.loads(run("protect", path, "--target=15", "--json").out)["measures"]
    (limit,) = (each for each in measures if each["lever"] == "max_bet")
    (plan,) = json.loads(run("analyze", path, "--json", *(f"--set={each}" for each in limit["set"])).out)[
        "plans"
    ]
    assert 10 * max(plan["bets"]) == pytest.approx(limit["value"])
    assert plan["win_per_100"]["value"] * 10 < 15
