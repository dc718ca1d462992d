"""No verdict says "unbeatable" or "needs no defence" for lack of looking."""

import json

import pytest

import betverdict
from betverdict.betfile.load import parse_bet
from betverdict.text import answer_text, step_text
from builders import BETS, bet_text, catalogue_bet, make_bet, study_of, write
from pages import Page

CROWDED = ("--decks", 1, "--set", "rules.seats=5", "--set", "outcome.1.pays=5")


@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit")
def test_a_table_that_deals_rounds_with_too_few_cards_is_not_known(run, tmp_path):
    path = BETS / "push-22.toml"
    study = json.loads(run("analyze", path, *CROWDED, "--json").out)
    assert (study["verdict"]["label"], study["left_out"]["value"] > 0.1) == ("not known", True)
    found = json.loads(run("protect", path, *CROWDED, "--json").out)
    assert (found["is_safe"], found["measures"]) == (None, [])
    run("report", path, *CROWDED, "--out", tmp_path / "report.html")
    for text in (" ".join(run("protect", path, *CROWDED).out.split()), Page(tmp_path / "report.html").text):
        assert ("It is not known whether this bet needs a defence" in text, "needs no defence" in text) == (
            True,
            False,
        )
    covered = f"shoe.cards_behind_cut={study['least_cut_covered']}"
    shallower = json.loads(
        run("analyze", path, "--set=shoe.decks=1", *CROWDED, "--set", covered, "--json").out
    )
    assert (shallower["verdict"]["label"], shallower["left_out"]["value"]) == ("unbeatable", 0)


@pytest.mark.slow
@pytest.mark.usefixtures("run")
def test_each_up_card_of_bust_bonus_gets_its_own_count():
    study = betverdict.analyze(catalogue_bet("bust-bonus"), precision="10%")
    team = [count for count in study.counts if count.in_team]
    situations = [name for count in team for name in count.cards[0].situations]
    assert (len(situations), len(team) >= 5) == (len(set(situations)), True)
    assert study.team.units_per_100.value == pytest.approx(sum(count.units_per_100.value for count in team))
    assert study.team.capture.value > 0.4
    against_an_8 = betverdict.analyze(
        catalogue_bet("bust-bonus", "offered_when=up.rank == 8", "outcome.12.when=up.value <= 6"),
        precision="10%",
    ).headline
    assert (
        study.count_named("Count for up card 8").units_per_100.value > 0.9 * against_an_8.units_per_100.value
    )
    assert (study.verdict.label, "A team that keeps all" in " ".join(step_text.caveats(study))) == (
        "marginal",
        True,
    )


@pytest.mark.slow
@pytest.mark.usefixtures("run", "quick_fit")
def test_the_house_is_defended_against_a_team():
    found = betverdict.protect(BETS / "bust-bonus.toml")
    assert (found.is_safe, found.counter_per_hour.value > 10, bool(found.measures)) == (False, True, True)


@pytest.mark.usefixtures("quick_fit")
def test_an_offer_that_is_good_with_no_count_is_beatable():
    study = study_of(bet := catalogue_bet("baccarat-insurance"))
    assert (study.verdict.label, study.dollars.count.net_per_hour.value < 0) == ("beatable", True)
    assert "favours the player by 8.44% with no count" in answer_text.reason(bet, study)
    assert "too little to pay for the main bet" in answer_text.reason(bet, study)
    some_offers = make_bet("draw", 2, ("card2.rank > card1.rank", "1 to 4"))
    text = some_offers.text.replace("[shoe]", 'shown = ["card1"]\n[shoe]').replace("1 to 4", "0.25 to 1")
    study = study_of(parse_bet(f"{text}[scenario]\nmain_bet = 500\nmain_edge = '5%'", "test"), shoes=300)
    assert (study.ev < 0, study.verdict.label) == (True, "beatable")


def shown_bet(shown, offered_when, when, pays, decks=6):
    text = bet_text("blackjack", decks, (when, pays))
    return text.replace("[shoe]", f'shown = {json.dumps(shown)}\noffered_when = "{offered_when}"\n[shoe]')


@pytest.mark.usefixtures("quick_fit")
def test_a_bet_that_the_replay_never_offered_is_not_known():
    sevens = "player1.rank == 7 and same_rank(player1, player2, up)"
    bet = parse_bet(shown_bet(["player1", "player2", "up"], sevens, "hole.rank == 7", 10), "test")
    study = study_of(bet, shoes=2)
    assert (study.offered.value, study.verdict.label) == (0, "not known")
    assert "never offered" in answer_text.reason(bet, study)


@pytest.mark.usefixtures("quick_fit")
def test_a_replay_too_short_to_see_the_good_rounds_is_not_known():
    labels = {study_of(catalogue_bet("baccarat-pair"), shoes=2, seed=seed).verdict.label for seed in range(4)}
    assert ("not known" in labels, "unbeatable" in labels) == (True, False)


@pytest.mark.usefixtures("quick_fit")
def test_an_offer_that_one_deck_cannot_make_does_not_stop_six(run, tmp_path):
    twins = "same_rank(player1, player2) and same_suit(player1, player2)"
    write(
        path := tmp_path / "bets/twins.toml",
        shown_bet(["player1", "player2"], twins, "same_rank(player1, up)", 12),
    )
    study = json.loads(run("analyze", path, "--shoes=200", "--json").out)
    assert sorted(study["ev_by_decks"]) == ["2", "4", "6", "8"]
    assert run("build", tmp_path, "--shoes=200", "--strict").code == 0
    assert "never offered" in run("analyze", path, "--decks=1").err
