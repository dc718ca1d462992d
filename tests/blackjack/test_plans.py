"""Plans, against a slow dealer and against the figures of a simulator that pays real hands."""

import json
import re
from itertools import combinations
from math import hypot

import numpy as np
import pytest

from betverdict.betfile.indices import parse_index
from betverdict.betfile.load import parse_bet
from betverdict.blackjack.analyser.basic_strategy import basic_strategy
from betverdict.blackjack.model.plan import Index, Rows
from betverdict.blackjack.model.plays import HIT
from betverdict.blackjack.plans.charts import charts_by_count
from betverdict.errors import InputError
from betverdict.games.dealing import deal
from betverdict.games.shuffling import shuffle
from betverdict.model.bet import Scenario
from betverdict.simulate.batches import Batches
from betverdict.text import answer_text
from betverdict.verdict.plans import PlanResult, winnings_of
from betverdict.verdict.ramps import best_bets, moments
from builders import catalogue_bet, stacked, study_of
from plans import (
    CROWDED_GAMES,
    EIGHTEEN,
    FOUR,
    RAMP,
    TWO_SPOTS,
    VARIED_GAMES,
    against_a_dealer_who_hits,
    dealer_for,
    game,
    game_text,
    replayed,
    slow_rounds,
)

HITS = "hit_soft_17 = true"


@pytest.mark.usefixtures("quick_fit")
@pytest.mark.parametrize(("plan", "indices", "rules", "shoe"), VARIED_GAMES + CROWDED_GAMES)
def test_every_round_is_played_and_paid_as_its_card_says(plan, indices, rules, shoe):
    bet, result = game(plan, indices, rules, shoe), replayed(plan, indices, rules, shoe, shoes=2)
    stacks = shuffle(bet.table.shoe, 40_000 // bet.table.shoe.size, np.random.default_rng(1))
    dealt = dealer_for(bet, [each.index for each in result.plays], result=result).deal(stacks)
    ours = np.transpose([dealt.counts, dealt.spots, dealt.results])[dealt.deal.played]
    assert ours.tolist() == np.array(slow_rounds(bet, result, stacks))[:, [0, 1, 3]].tolist()


@pytest.mark.parametrize(
    "rules",
    [
        "",
        "seats = 4\ncharlie = 5\nhit_split_aces = true",
        "peek = false",
        'variant = "Double Exposure"',
        'variant = "Australian Pontoon"',
    ],
)
def test_with_no_index_a_counter_is_a_basic_strategist_and_luck_averages_zero(rules):
    bet = game(rules=rules, shoe="decks = 2\nburn = 1")
    dealer, stacks = dealer_for(bet, []), shuffle(bet.table.shoe, 20_000, np.random.default_rng(2))
    dealt, usual = dealer.deal(stacks), deal(bet.table.shoe, dealer.game, stacks)
    assert (dealt.results == usual.rounds.main_result).all()
    for some in (dealt.counts >= 3, dealt.counts < 3):
        luck = (dealt.results - dealt.estimates)[some & dealt.deal.played]
        assert abs(luck.mean()) < 3 * luck.std() / len(luck) ** 0.5
    assert dealt.estimates[dealt.deal.played].var() < 0.03 * dealt.results[dealt.deal.played].var()


@pytest.mark.parametrize(
    "rules",
    [
        "",
        "peek = false",
        'early_surrender = "any"',
        "seats = 2\nmax_hands = 1",
        "dealer_exposed = true\nrescue = true",
        'variant = "Free Bet"',
    ],
)
def test_luck_adds_up_to_nothing_over_every_order_of_a_shoe(rules):
    bet = game(rules=rules, shoe=f'cards = "A A A 6 6 6{" K" * 11}"\ncards_behind_cut = 0')
    ((ace, six, king),) = stacked("A 6 K")
    places = [(aces, sixes) for aces in combinations(range(17), 3) for sixes in combinations(range(17), 3)]
    aces, sixes = np.array([each for each in places if not {*each[0]} & {*each[1]}]).swapaxes(0, 1)
    stacks = np.full((len(aces), 17), king, np.int8)
    np.put_along_axis(stacks, aces, ace, axis=1)
    np.put_along_axis(stacks, sixes, six, axis=1)
    dealt = dealer_for(bet, [Index(cell=None, play="insurance", at_least=True, count=-3)]).deal(stacks)
    luck = (dealt.results - dealt.estimates)[dealt.deal.rounds.start == 0]
    assert (len(luck), luck.std() > 0.5) == (len(stacks), True)
    assert luck.mean() == pytest.approx(0, abs=1e-12)


@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit")
@pytest.mark.parametrize(
    "plan",
    [
        "ramp = { 1 = 2, 3 = 6 }\nsit_out_below = -1",
        f'{TWO_SPOTS}\nleave_below = -2\nrounds_lost = 3\nsit_out_below = -1\nside_count = "aces"',
    ],
)
def test_a_plans_figures_agree_with_the_slow_dealers_payouts(plan):
    parts = plan, EIGHTEEN, "seats = 2", "decks = 2\ncards_behind_cut = 40"
    bet, result = game(*parts), replayed(*parts, shoes=3000)
    batches = Batches(bet.table.shoe, dealer_for(bet, []).game, 0, "replay", 3000)
    _, spots, dollars, won = np.array(slow_rounds(bet, result, batches.stacks(0))).T
    rounds, bets = np.where(spots, 1, 3).sum(), dollars / result.unit
    assert result.mean_bet == pytest.approx(spots @ bets / rounds)
    assert result.deviation == pytest.approx((((bets * won) ** 2).sum() / rounds) ** 0.5, rel=1e-3)
    assert result.win_per_100.value / 100 == pytest.approx(
        bets @ won / rounds, abs=3 * result.deviation / rounds**0.5
    )


# From a separate simulator, on about two billion rounds each.
@pytest.mark.slow
@pytest.mark.parametrize(
    ("plan", "indices", "rules", "win", "deviation", "mean_bet"),
    [
        ("", 0, "", (-0.429, 0.003), 1.154, 1),
        ("", EIGHTEEN, "", (-0.347, 0.003), 1.159, 1),
        (RAMP, 0, "", (1.210, 0.009), 3.800, 2.080),
        (RAMP, EIGHTEEN, "", (1.710, 0.009), 3.908, 2.084),
        (TWO_SPOTS, EIGHTEEN, "", (1.831, 0.014), 4.095, 2.217),
        (TWO_SPOTS, EIGHTEEN, "seats = 3", (2.290, 0.018), 4.393, 2.397),
        (f"{RAMP}\nleave_below = -1\nrounds_lost = 6", EIGHTEEN, "", (2.688, 0.015), 4.265, 2.155),
        ("sit_out_below = 2", EIGHTEEN, "", (0.2467, 0.0011), 0.445, 0.149),
        (
            RAMP,
            against_a_dealer_who_hits(EIGHTEEN + FOUR),
            f"{HITS}\nlate_surrender = true",
            (1.783, 0.009),
            3.846,
            2.088,
        ),
    ],
)
def test_the_wins_of_known_plans(plan, indices, rules, win, deviation, mean_bet):
    result = replayed(plan, indices, rules, precision=0.03)
    assert 1.96 * result.win_per_100.error < 0.03 * abs(win[0])
    assert result.win_per_100.value == pytest.approx(win[0], abs=3 * hypot(win[1], result.win_per_100.error))
    assert (result.deviation, result.mean_bet) == pytest.approx((deviation, mean_bet), rel=0.01)


@pytest.mark.slow
@pytest.mark.parametrize(("spread", "score"), [(8, 14.5), (10, 17.9), (12, 20.5), (16, 24.2)])
def test_fitted_ramps_reach_the_best_scores(spread, score):
    cut = replayed(RAMP, EIGHTEEN, "", precision=0.03).at(78)
    bets = best_bets(cut.fitting_rounds, cut.fitting_wins, [1] * len(cut.fitting_wins), spread)
    assert (bets[0], bets[-1], bets) == (1, spread, sorted(map(round, bets)))
    ours = winnings_of(moments(cut.rows, bets), 1, Scenario(1, 0, 100, None)).long_run.score
    assert ours.value == pytest.approx(score, abs=3 * ours.error)


@pytest.mark.slow
@pytest.mark.parametrize(("decks", "score", "error"), [(6, 12.45, 0.20), (8, 10.16, 0.13)])
def test_fitted_ramps_against_a_dealer_who_hits(decks, score, error):
    shoe = f"decks = {decks}\ncards_behind_cut = 78"
    ours = replayed("spread = 12", against_a_dealer_who_hits(EIGHTEEN), HITS, shoe, precision=0.03).score
    assert ours.value == pytest.approx(score, abs=3 * hypot(error, ours.error))


@pytest.mark.parametrize("seed", range(8))
def test_the_best_ramp_is_the_best_of_all_whole_ramps(seed):
    random = np.random.default_rng(seed)
    rounds = random.dirichlet([9, 5, 3, 2, 1])
    wins = rounds * np.sort(random.uniform(-0.01, 0.03, 5))
    ramps = np.indices((6,) * 5).reshape(5, -1).T + 1
    ramps = ramps[ramps.max(axis=1) == 6]

    def score(bets):
        return bets @ wins / np.sqrt(np.square(bets) @ rounds)

    assert score(np.array(best_bets(rounds, wins, [1] * 5, 6))) == pytest.approx(
        score(ramps).max(), rel=0.002
    )


def test_a_ramp_never_turns_down_or_rises_on_a_losing_count():
    rounds, wins = [80, 10, 0, 6, 3, 1], [-1.6, -0.05, 0, 0.03, 0.003, 0.02]
    assert best_bets(rounds, wins, [1] * 6, 8) == [1, 1, 1, 8, 8, 8]
    assert best_bets(rounds, wins, [1] * 6, 8, first_row=1)[0] == 0
    rows = Rows(rounds=(60, 40), hands=(60, 40), wins=(-1, 2), squares=(60, 50), covariances=((4,), (-1, 1)))
    found = moments(rows, [1, 3])
    assert (found.win.value, found.win.error, found.second_moment, found.mean_bet) == pytest.approx(
        (0.05, 7**0.5 / 100, 5.1, 1.8)
    )


@pytest.mark.usefixtures("quick_fit")
@pytest.mark.parametrize(("published", "rules"), [(EIGHTEEN, ""), (FOUR, "late_surrender = true")])
def test_derived_indices_are_within_one_of_those_in_print(published, rules):
    plays = replayed(RAMP, 100, rules, shoes=2).plays
    derived = {(each.index.cell, each.index.play): each.index for each in plays}
    for index in map(parse_index, published):
        ours = derived[index.cell, index.play]
        assert ours.at_least
        assert abs(ours.count - index.count) <= 1, ours
    assert [each.gain_per_100 for each in plays] == sorted(
        (each.gain_per_100 for each in plays), reverse=True
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("published", "rules"),
    [(EIGHTEEN, ""), (against_a_dealer_who_hits(EIGHTEEN + FOUR), f"{HITS}\nlate_surrender = true")],
)
def test_derived_indices_win_as_much_and_as_they_are_said_to(published, rules):
    theirs = replayed(RAMP, published, rules, precision=0.03)
    ours, none = (replayed(RAMP, number, rules, shoes=theirs.shoes) for number in (len(published), 0))
    assert ours.win_per_100.value > theirs.win_per_100.value
    for result in (ours, theirs):
        gained = result.win_per_100.value - none.win_per_100.value
        assert sum(each.gain_per_100 for each in result.plays) == pytest.approx(gained, rel=0.15)


@pytest.mark.usefixtures("quick_fit")
def test_what_a_study_prints_makes_the_same_plan():
    fitted = replayed('count = "Zen"\nspread = "1-8"\nsit_out_below = -2', 12, shoes=500)
    ramp = ", ".join(f"{count} = {units}" for count, units in fitted.ramp.items())
    again = replayed(f'count = "Zen"\nramp = {{ {ramp} }}\nsit_out_below = -2', fitted.indices, shoes=500)
    assert (len(fitted.indices), max(fitted.ramp.values())) == (12, 8)
    assert (again.ramp, again.win_per_100.value) == (fitted.ramp, pytest.approx(fitted.win_per_100.value))


@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit")
def test_errors_cover_over_many_seeds():
    wins = [replayed(RAMP, 0, "", "decks = 2", shoes=3000, seed=seed).win_per_100 for seed in range(40)]
    assert np.std([each.value for each in wins], ddof=1) == pytest.approx(
        np.mean([each.error for each in wins]), rel=0.3
    )


@pytest.mark.slow
def test_a_side_bet_adds_what_it_wins_alone_on_the_same_trigger():
    side_bets = 'side_bets = [{ bet = "lucky-ladies", stake = 25 }, "lucky-lucky"]'
    both, alone = (replayed(f"{RAMP}\n{each}", 0, "", shoes=60_000) for each in (side_bets, ""))
    ladies, lucky = both.side_bets
    assert (ladies.bet, lucky.trigger, lucky.adds_per_100.value) == ("lucky-ladies", None, 0)
    assert both.win_per_100.value == pytest.approx(alone.win_per_100.value + ladies.adds_per_100.value)
    assert both.score_alone.value == pytest.approx(alone.score.value, rel=1e-4)

    count = f'count=[{{ name = "Same", system = "Hi-Lo", true_count = ">= {ladies.trigger.threshold}" }}]'
    own = study_of(catalogue_bet("lucky-ladies", count), shoes=60_000, seed=1).count_named("Same")
    error = hypot(2.5 * own.units_per_100.error, ladies.adds_per_100.error)
    assert ladies.adds_per_100.value == pytest.approx(2.5 * own.units_per_100.value, abs=3 * error)
    # A 20 wins both bets, so together they swing more than they would apart.
    assert both.deviation**2 > alone.deviation**2 + 2.5**2 * own.second_moment


@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit")
@pytest.mark.parametrize("side_bet", ["buster-stand-soft-17", "super-sevens"])
def test_side_bets_that_need_more_cards_are_dealt_them(side_bet):
    result = replayed(f'side_bets = ["{side_bet}"]', 0, HITS, "decks = 2", shoes=20_000)
    assert abs(result.payout_gap.value) < 4 * result.payout_gap.error
    assert result.side_bets[0].trigger is None or result.side_bets[0].adds_per_100.value > 0


@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit")
def test_analyze_gives_both_ways_of_playing(run, tmp_path):
    text = game_text(RAMP, 3, 'blackjack_pays = "6 to 5"') + '[[published]]\nscore = 5\nsource = "Nobody"\n'
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    printed = run("analyze", tmp_path / "mine.toml", "--shoes", 2000)
    assert printed.out.startswith("Test: unbeatable seated, ")
    assert re.search(r"bets \$10 to \$120, using Hi-Lo and [^.]*, loses \$", " ".join(printed.out.split()))
    assert "The first plan, SCORE: we get 0" in printed.err
    (plan,) = json.loads(run("analyze", tmp_path / "mine.toml", "--shoes", 2000, "--json").out)["plans"]
    assert (plan["name"], plan["ramp"], plan["score"]) == ("Mine", {"1": 2, "2": 4, "3": 8, "4": 12}, None)
    assert "insurance >= 3" in plan["indices"]


def test_a_file_with_no_plan_gets_the_usual_ones():
    text = game_text(rules="late_surrender = true", shoe="decks = 2").partition("[[plan]]")[0]
    first, *others = parse_bet(text, "test").plans
    assert (first.count_name, first.plan.bets, first.plan.indices, first.unit) == ("Hi-Lo", 8, 22, 10)
    assert [each.is_brief for each in (first, *others)] == [False] + [True] * len(others)


@pytest.mark.usefixtures("quick_fit")
def test_a_count_with_its_signs_turned_wins_the_same_and_its_ramp_can_be_written():
    turned = '[[count]]\nname = "Turned"\ntags = [1, -1, -1, -1, -1, -1, 0, 0, 0, 1]'
    usual, ours = (
        replayed(f'spread = 8\nrounding = "truncate"\n{each}', shoes=3000)
        for each in ("", f'count = "Turned"\n{turned}')
    )
    assert ours.win_per_100.value == pytest.approx(usual.win_per_100.value)
    ramp = ", ".join(f"{count} = {units}" for count, units in ours.ramp.items())
    again = replayed(f'ramp = {{ {ramp} }}\nrounding = "truncate"\ncount = "Turned"\n{turned}', shoes=3000)
    assert again.win_per_100.value == pytest.approx(ours.win_per_100.value)
    with pytest.raises(InputError, match="a plan's must stay within 200 of zero"):
        replayed(f'count = "Turned"\n{turned}\nstart = 300\nrunning_count = "best"')


def test_an_index_holds_near_a_charlie_unless_the_chart_has_a_row_for_that_hand():
    bet = game(rules="charlie = 5")
    basic = basic_strategy(bet.table.rules, bet.table.shoe.values)
    assert [row.cards for row in basic.chart().rows if (row.kind, row.number) == ("hard", 15)] == [None, 4]
    when_met = charts_by_count(basic, [parse_index("15 v T stand >= 4")]).strategies[-1]
    fifteens = [basic.tables.state_of(*values) for values in ((9, 4), (4, 3, 5), (1, 2, 3, 5))]
    assert (when_met[basic.tables.columns.index("T"), fifteens] & HIT).tolist() == [0, 0, HIT]


def test_a_ramp_that_bets_nothing_at_some_counts_is_not_called_seated():
    plan, ramps = (
        PlanResult.model_construct(floors=(0, 2), leave_below=None),
        ((1, 0, 1), (0, 0, 1), (0, 1, 4)),
    )
    ways = [answer_text.way(plan, bets) for bets in (*ramps, (1, 1, 4))]
    assert ways == ["sitting out at some counts", "sitting out below +2", "sitting out below 0", "seated"]
    ways = [answer_text.way(plan.model_copy(update={"leave_below": 0}), bets) for bets in ramps]
    assert ways == [*["sitting out below +2, leaving below 0"] * 2, "seated, leaving below 0"]
