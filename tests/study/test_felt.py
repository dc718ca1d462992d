"""Bets that need shown cards, stripped shoes, limits or jackpots, against known figures."""

from fractions import Fraction

import pytest

from betverdict.betfile.load import parse_bet
from betverdict.model.cards import parse_cards
from betverdict.study.offers import fixed_oracle
from builders import agrees, bet_text, catalogue_bet, make_bet, study_of

H17 = "[rules]\nhit_soft_17 = true"
SEVENS = "player1.rank == 7 and player2.rank == 7"


def price_of(bet, seen=""):
    return fixed_oracle(bet.table, bet.pay_table).price_of(bet.table.shoe.without(parse_cards(seen)))


def edge(bet):
    return float(-100 * price_of(bet).ev)


@pytest.mark.parametrize(("decks", "published"), [(1, 5.882), (2, 6.796), (6, 7.395), (8, 7.470)])
def test_insurance(decks, published):
    price = price_of(catalogue_bet("insurance", f"shoe.decks={decks}"))
    assert (round(float(-100 * price.ev), 3), price.offered) == (published, Fraction(1, 13))
    assert decks != 6 or price.ev == Fraction(-23, 311)


@pytest.mark.parametrize(
    ("up", "plain", "suited", "ev"),
    [("A", 3, 50, -0.090437), (2, 1, 25, -0.076644), (6, 1, 3, -0.079793), (8, 2, 10, -0.048772)],
)
@pytest.mark.slow
def test_bust_bonus_against_stephen_how(up, plain, suited, ev):
    eights = "up.rank == 8 and hole.rank == 8 and dealer3.rank == 8"
    outcomes = [(f"{eights} and same_suit(dealer)", 75), (eights, 25)]
    outcomes += [("dealer.bust and same_suit(dealer)", suited), ("dealer.bust", plain)]
    top = f'shown = ["up"]\noffered_when = "up.rank == {up} and not dealer.blackjack"\n'
    bet = parse_bet(top + bet_text("blackjack", 6, *outcomes, extra=H17), "test")
    assert round(float(price_of(bet).ev), 6) == ev


@pytest.mark.usefixtures("quick_fit")
def test_baccarat_insurance_against_michael_shackleford():
    top = 'shown = ["player1", "player2", "banker1", "banker2"]\n'
    top += 'offered_when = "player.first_two == 5 and banker.first_two == 6"\n'
    outcomes = ("player.total > banker.total", 3), ("player.total == banker.total", "push")
    bet = parse_bet(top + bet_text("baccarat", 8, *outcomes, extra="[scenario]\nmain_bet = 0"), "test")
    assert round(float(price_of(bet).ev), 6) == 0.084397
    assert study_of(bet).verdict.count is not None


def test_push_22_by_suit_against_stephen_how():
    outcomes = [
        (f"dealer.total == 22 and {alike}", pays)
        for alike, pays in (("same_suit(dealer)", 50), ("same_color(dealer)", 20), ("True", 8))
    ]
    assert round(edge(make_bet("blackjack", 6, *outcomes, extra=H17)), 5) == 5.85394


def test_super_sevens():
    three = f"{SEVENS} and player3.rank == 7"
    outcomes = [(f"{three} and same_suit(player1, player2, player3)", "5,000 to 1"), (three, 500)]
    outcomes += [(f"{SEVENS} and same_suit(player1, player2)", 100), (SEVENS, 50), ("player1.rank == 7", 3)]
    assert round(edge(make_bet("blackjack", 6, *outcomes)), 3) == 11.400


def blazing_7s(meter, extra=""):
    three, cards = f"{SEVENS} and up.rank == 7", "(player1, player2, up)"
    outcomes = [
        (f"{three} and same_suit{cards}", "100% of meter"),
        (f"{three} and same_color{cards}", "10% of meter"),
    ]
    outcomes += [(three, "$200"), (SEVENS, "$25"), ("player1.rank == 7 or player2.rank == 7", "$2")]
    return make_bet("blackjack", 6, *outcomes, extra=f"[jackpot]\nstake = 1\nmeter = {meter}\n{extra}")


def test_blazing_7s():
    assert round(edge(blazing_7s(20_000)), 4) == 5.6976
    assert edge(blazing_7s("22462.405")) > 0 > edge(blazing_7s("22462.415"))


@pytest.mark.usefixtures("quick_fit")
def test_a_count_of_sevens_on_blazing_7s():
    count = '[[count]]\nname = "Sevens"\ntags = [1, 1, 1, 1, 1, 1, -12, 1, 1, 1]\ntrue_count = ">= {}"\n'
    counts = "".join(count.replace("Sevens", f"Sevens {each}").format(each) for each in (1, 1.5, 2))
    study = study_of(blazing_7s(20_000, counts), shoes=20_000)
    best = max((each.capture for each in study.counts if each.origin == "given"), key=lambda each: each.value)
    assert agrees(best, 0.927, 0.0005)


def test_match_the_dealer_on_a_spanish_shoe():
    bet = catalogue_bet(
        "match-the-dealer", "shoe.without=T", "outcome.1.pays=18", "outcome.2.pays=13", "outcome.4.pays=9"
    )
    assert price_of(bet).ev == Fraction(-114, 3731)


@pytest.mark.parametrize(("stake", "calculated"), [(25, 25.8740), (100, 28.3020)])
def test_lucky_ladies_capped(stake, calculated):
    bet = catalogue_bet("lucky-ladies", "limits.max_payout=5000", f"scenario.stake={stake}")
    assert round(edge(bet), 4) == calculated


@pytest.mark.usefixtures("quick_fit")
@pytest.mark.slow
def test_a_capped_bets_win_at_each_stake_is_that_of_its_own_study():
    def at(stake):
        changes = ("limits.max_payout=1000", f"scenario.stake={stake}", "shoe.decks=2", "published=[]")
        return study_of(catalogue_bet("lucky-ladies", *changes), shoes=30_000)

    study = at(25)
    by_stake = {each.stake: each for each in study.by_stake}
    assert by_stake[25].units_per_100.value == pytest.approx(
        study.dollars.count.gross_per_100.value, rel=0.02
    )
    assert by_stake[5].threshold < by_stake[100].threshold
    for stake in (5, 100):
        assert by_stake[stake].units_per_100.value == pytest.approx(
            at(stake).dollars.count.gross_per_100.value, rel=0.2
        )
    dollars = {stake: stake * each.units_per_100.value for stake, each in by_stake.items()}
    assert dollars[study.best_stake] > 0.95 * max(dollars.values())
    assert min(dollars) < study.best_stake < max(dollars)


@pytest.mark.usefixtures("quick_fit")
@pytest.mark.parametrize(("last_round", "calculated"), [(200, 0.693), (60, 0.0968), (50, 0.0371)])
@pytest.mark.slow
def test_dragon_7_closed_early(last_round, calculated):
    study = study_of(catalogue_bet("dragon-7", f"limits.last_round={last_round}"), shoes=30_000)
    assert agrees(study.oracle.units_per_shoe, calculated, 0.01 * calculated)
    assert round(study.rounds_per_shoe, 1) == 81.3
    assert study.offered.value == pytest.approx(min(1, last_round / study.rounds_per_shoe), abs=1e-4)


CROWDED = ("shoe.decks=1", "shoe.cards_behind_cut=20", "rules.seats=7")


@pytest.mark.usefixtures("quick_fit")
@pytest.mark.slow
def test_a_crowded_table_offers_a_bet_on_the_first_cards_in_every_round():
    study = study_of(catalogue_bet("over-13", *CROWDED, "shoe.extra_round=false"), shoes=20_000)
    assert (round(study.rounds_per_shoe), study.offered.value, study.left_out.value) == (2, 1, 0)
    assert study.verdict.label == "beatable"
    assert agrees(study.payout_gaps[0].per_bet, 0)


@pytest.mark.usefixtures("quick_fit")
def test_rounds_that_may_not_settle_a_bet_are_counted():
    study = study_of(catalogue_bet("buster", *CROWDED))
    assert 0.01 < study.left_out.value < 0.04  # the second round, after a very long first
    assert study.offered.value + study.left_out.value == pytest.approx(1)
    assert study_of(catalogue_bet("the-match")).left_out.exact == Fraction(1, 6)
