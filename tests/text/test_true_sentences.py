"""Sentences that hold for most bets, at the tables where they could be false."""

from dataclasses import replace
from decimal import Decimal
from types import SimpleNamespace

import numpy as np
import pytest

from betverdict.betfile.load import load_bet, parse_bet
from betverdict.commands.analyze import print_study
from betverdict.counts import tag_search
from betverdict.errors import InputError
from betverdict.model.bet import Published
from betverdict.model.count_cards import AlwaysCard
from betverdict.model.effort import MOST_SITUATIONS_WITH_NO_COUNT
from betverdict.model.record import Estimate
from betverdict.model.tags import tags_by_card, tags_for
from betverdict.text import answer_text, card_text, offer_text, sentences, step_text
from betverdict.verdict.grounds import blind_spot
from builders import bet_text, catalogue_bet, catalogue_study, make_bet, study_of, toy_site
from pages import Page

pytestmark = pytest.mark.usefixtures("quick_fit")

RED = ("card1.color == red", "3 to 2")


def words(text):
    return " ".join(text.split())


def shown_text(shown, decks, outcome, offered_when=None, extra=""):
    offer = f'offered_when = "{offered_when}"\n' if offered_when else ""
    return f"shown = {shown}\n{offer}" + bet_text("draw", decks, outcome, extra=extra)


def page_of(run, folder, text):
    (folder / "bets").mkdir()
    (folder / "bets/test.toml").write_text(text)
    assert run("build", folder, "--shoes", 300, "--jobs", 1).code == 0
    return Page(folder / "public/bets/test/index.html")


@pytest.mark.slow
def test_a_verdict_owns_up_to_our_reserve_of_cards(run, tmp_path):
    table = "cards_behind_cut = 8\n[rules]\nseats = 7"
    text = page_of(run, tmp_path, bet_text("blackjack", 1, ("dealer.bust", "3 to 2"), extra=table)).text
    assert "not known" in text
    assert "We cannot price the last rounds of a shoe that is dealt this deep" in text
    assert "never favours the player" not in text.partition("Your table")[0]
    assert "of the rounds dealt, because too few cards are left" in text
    assert "at any offer" not in text


def test_a_page_says_which_rounds_take_no_bet():
    the_match, high_draw = (
        " ".join(offer_text.rounds_offered(catalogue_study(slug))) for slug in ("the-match", "high-draw")
    )
    assert "1 of every 6 rounds" in the_match
    assert "rounds" not in high_draw


@pytest.mark.parametrize(
    ("limits", "name"),
    [
        ("", "Bet every round"),
        ("[limits]\nlast_round = 99", "Bet every round"),
        ("[limits]\nlast_round = 1", "Take every offer"),
    ],
)
def test_no_count_is_named_for_the_rounds_that_it_bets(limits, name):
    cited = Published("capture", Decimal(100), "A book", count="Bet every round")
    bet = replace(
        make_bet("draw", "Ah Ah Ah Ah As", RED, extra=f"cards_behind_cut = 2\n{limits}"), published=(cited,)
    )
    study = study_of(bet)
    assert (study.verdict.count, study.count_named(name).kind) == (name, "always")
    assert (study.checks[0].count, study.checks[0].status) == (name, "matches")
    assert "The count" not in " ".join(step_text.caveats(study))


def test_a_page_adds_nothing_to_take_every_offer(run, tmp_path):
    text = page_of(run, tmp_path, bet_text("draw", 1, RED, extra="[limits]\nlast_round = 1")).text
    assert "Take every offer" in text
    for untrue in ("Bet every round", "when it is offered", "while enough cards", "Human error"):
        assert untrue not in text


@pytest.mark.parametrize("spare", [0, 1])
def test_a_card_with_no_room_left_is_a_blind_spot(spare):
    bet = catalogue_bet("high-draw")
    names = [
        f"Player {number}; Banker 0; Player’s third 7"
        for number in range(MOST_SITUATIONS_WITH_NO_COUNT - spare)
    ]
    card, study = AlwaysCard(situations=dict.fromkeys(names, 0)), study_of(bet)
    listing = study.counts[0].model_copy(update={"cards": (card,)})
    cause = blind_spot(study.model_copy(update={"counts": (listing, *study.counts[1:])}), 0)
    assert cause == (None if spare else "too many situations")
    _, *lines = card_text.in_full(card, bet.table.shoe).splitlines()
    assert max(map(len, lines)) <= 80
    assert [name for line in lines for name in line.strip().split(" · ")] == names


@pytest.mark.slow
def test_a_strategy_with_no_count_is_not_called_one(run, tmp_path, monkeypatch):
    monkeypatch.setattr(card_text, "MOST_SITUATIONS", 10)
    page = page_of(
        run, tmp_path, shown_text(["card1", "card2"], 8, ("card1.rank > card2.rank and card3.rank != A", 1))
    )
    for part in ("Betting by the cards shown wins wherever", "Single cards explain under 5%", "The list: "):
        assert part in page.text
    for untrue in ("The count wins", "Human error", "Single cards move the EV"):
        assert untrue not in page.text


def test_an_offer_that_the_replay_never_meets(monkeypatch):
    monkeypatch.setattr("betverdict.study.survey.FITTING_ROUNDS", 1_600_000)
    aces = " and ".join(f"card{number}.rank == A" for number in range(1, 5))
    bet = parse_bet(shown_text(["card1"], 1, ("card5.color == red", 1), aces), "test")
    study = study_of(bet, shoes=5)
    assert answer_text.reason(bet, study).startswith("The bet was never offered on 5 fresh shoes")


SIX_ACES = "card1.rank == A and same_rank(card1, card2, card3, card4, card5, card6)"
FEW_CARDS = "A A K K 5 5 6 6 7 7 8 8 9 9 2 2 3 3 4 4"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            shown_text(["card1"], 2, ("card2.color == red", 1), SIX_ACES),
            "offered_when: the offer is too rare",
        ),
        (
            bet_text(
                "blackjack", FEW_CARDS, ("dealer.bust", 10), extra="cards_behind_cut = 0\n[rules]\nseats = 5"
            ),
            "only with 22 cards undealt, as a reserve for the draws of every seat.*lower rules.seats",
        ),
        (
            bet_text("draw", 1, RED, extra="cards_behind_cut = 30\nburn = 30"),
            "lower cards_behind_cut or burn",
        ),
    ],
    ids=["rare offer", "reserve", "cut"],
)
def test_a_bet_with_no_round_is_told_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        study_of(parse_bet(text, "test"))


def test_a_bet_that_closes_is_not_offered_on_every_deal(run, tmp_path):
    path = tmp_path / "test.toml"
    path.write_text(shown_text(["card1"], 1, ("same_rank(card1, card2)", 11)))
    assert "every deal brings an offer." in words(run("price", path).out)
    closing = words(run("price", path, "--set", "limits.last_round=6").out)
    assert "every deal brings an offer while betting is open. Betting closes" in closing


def test_a_jackpot_fixes_the_stake_of_a_combination(tmp_path, capsys):
    shoe = "A A 2 2 K K"
    jackpot = bet_text(
        "draw", shoe, ("card1.rank == A", "the meter"), extra="[jackpot]\nstake = 5\nmeter = 12"
    )
    (tmp_path / "aces.toml").write_text(jackpot.replace("Test", "Aces"))
    (tmp_path / "kings.toml").write_text(
        bet_text("draw", shoe, ("card1.rank == K", 1), extra="[limits]\nmax_bet = 50")
    )
    (tmp_path / "both.toml").write_text('format = 1\nname = "Both"\ncombine = ["kings", "aces"]')
    both = load_bet(tmp_path / "both.toml")
    print_study(both, study_of(both))
    out = words(capsys.readouterr().out)
    assert "The stake on each bet is $5, as the jackpot of Aces takes no other." in out
    assert "Aces: The wager is fixed at $5, and the meter stands at $12." in out
    assert "The most that may be bet" not in out


def shoe_without(cards):
    return make_bet("draw", 1, RED, extra=f'without = "{cards}"').table.shoe


def test_colours_keep_their_names_in_a_stripped_shoe():
    by_color, by_suit = {"red": 1, "black": -1}, {"clubs": 1, "diamonds": 0, "hearts": -1, "spades": 0}
    for tags in (by_color, by_suit):
        assert tags_for(tags_by_card(tags), shoe_without("2h 2d K").cards) == tags
    red_aces = make_bet("draw", "Ah Ah Ks Ks", RED).table.shoe
    assert tags_for(tags_by_card(by_color), red_aces.cards) == {"A": 1, "K": -1}


@pytest.mark.parametrize(
    ("cards", "named"),
    [
        ("2h 2d K", "kings and red twos"),
        ("2h 2d 2c Qs", "red twos, 2c and Qs"),
        (" ".join(f"{rank}h" for rank in "A23456789TJQ") + " K", "kings and hearts"),
    ],
)
def test_the_cards_that_a_shoe_lacks(cards, named):
    assert sentences.removed_in_words(shoe_without(cards)) == named


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_tags_are_fitted_quietly_to_a_single_state():
    space = SimpleNamespace(groups=[(0,), (4,)], sizes=np.array([4, 4]))
    states = SimpleNamespace(left_in=lambda groups: np.array([[3], [1]]), cards_left=np.array([4]))
    sample = SimpleNamespace(states=states, gains=np.ones(1), weights=np.ones(1), evs=np.ones(1))
    (tags,) = tag_search._ideal_tags(space, sample, np.array([-1.0, 1.0]))
    assert tags[0] < tags[1]


def test_a_headline_keeps_each_triggers_figures_together(run, tmp_path):
    study = catalogue_study("the-match")
    assert answer_text.reason(catalogue_bet("the-match"), study) == (
        "At $100 a bet, the best count wins $800 an hour. You would need about 29 rounds of play before your "
        "expected profit is larger than a normal swing of luck. These figures are for betting when the count "
        "is below 2. Betting when the count is below 4 wins $1,155.56 an hour, "
        "with bigger swings."
    )
    assert step_text.caveats(study)[0].startswith("The count at the most-money trigger (below 4) stops")

    assert run("build", toy_site(tmp_path / "site"), "--jobs", 1).code == 0
    index, page = (
        Page(tmp_path / "site/public" / each / "index.html").text for each in ("", "bets/the-match")
    )
    assert "$800" in index
    assert "$1,155.56" not in index
    assert "Least risk below 2" in page


def test_a_count_with_one_trigger_names_none():
    study = study_of(bet := make_bet("draw", "Ah Ah Ah Ah As", RED, extra="cards_behind_cut = 4"))
    assert study.verdict.steadiest.cards == study.count_named(study.verdict.count).cards
    assert study.dollars.steadiest == study.dollars.count
    assert "trigger" not in " ".join([answer_text.reason(bet, study), *step_text.caveats(study)])


@pytest.mark.parametrize(
    ("shift", "edge"),
    [(0.005, "’s house edge is 1.5% ± 0.2,"), (-0.02, " favours the player by 1.0% ± 0.2,")],
)
def test_the_main_bets_edge_on_the_rounds_bet(shift, edge):
    study = SimpleNamespace(
        dollars=SimpleNamespace(main_edge=Estimate(value=0.01, error=0)),
        main_edge_shift=Estimate(value=shift, error=0.002),
    )
    assert f"the main bet{edge}" in words(sentences.main_edge_when_betting(study))
    assert sentences.main_edge_when_betting(catalogue_study("high-draw")) == ""
