"""What the terminal, Python and the pages say of shown cards, limits, jackpots and rounds with no offer."""

import json
import shutil
from fractions import Fraction

import pytest

import betverdict
from betverdict.betfile.load import load_bet
from betverdict.text import figures
from betverdict.text.returns import return_table
from betverdict.verdict.jackpot import break_even_meter, ev_at_meter
from betverdict.verdict.stakes import stake_limit
from builders import BETS, catalogue_bet, make_bet, price_of
from felt_bets import write_felt_bet
from pages import Page

INSURANCE = BETS / "insurance.toml"


def words(text):
    return " ".join(text.split())


def lines_of(bet):
    return return_table(bet, price_of(bet))


def test_combinations_are_the_published_ones():
    poker, banker = lines_of(catalogue_bet("21-plus-3")), lines_of(catalogue_bet("baccarat-banker"))
    assert (poker.outcomes[0].combinations, poker.total.combinations) == ("10,368", "5,013,320")
    assert (poker.hits.probability, poker.hits.one_in) == ("0.096761", "10.3")
    assert banker.hits.combinations == "2,292,252,566,437,888"  # a push is no win
    assert banker.total.combinations == "4,998,398,275,503,360"
    assert ("choose 3 cards from 312" in poker.counted, "in order" in banker.counted) == (True, True)
    assert lines_of(catalogue_bet("buster")).total.combinations == ""


def test_a_rare_chance_keeps_its_digits():
    cards = ("player1", "player2", "player3", "banker1", "banker2", "banker3")
    (aces, _) = lines_of(
        make_bet("baccarat", 8, (" and ".join(f"{each}.rank == A" for each in cards), 9))
    ).outcomes
    assert (aces.probability, aces.one_in, aces.share_of_ev) == ("0.000000131", "7,660,871", "+0.00000117")
    assert (figures.significant(Fraction(1, 3 * 10**14)), figures.significant(0)) == ("3.33e−15", "0.000000")


@pytest.mark.parametrize("slug", ["baccarat-banker", "dragon-bonus-player", "lucky-ladies"])
def test_eighty_columns_break_no_figure(run, monkeypatch, slug):
    monkeypatch.setenv("COLUMNS", "80")
    out, table = run("price", BETS / f"{slug}.toml").out, lines_of(catalogue_bet(slug))
    assert max(map(len, out.splitlines())) <= 80
    for line in (*table.outcomes, table.hits):
        assert {line.combinations, line.probability, line.one_in, *line.name.split()} <= set(out.split())


def test_the_json_of_each_kind_of_bet(run, tmp_path):
    def added(path):
        quote = json.loads(run("price", path, "--json").out)
        return quote["offered"], quote["hit_frequency"], quote["break_even_meter"]

    assert added(INSURANCE) == (1 / 13, 96 / 311, None)
    assert added(write_felt_bet(tmp_path, "blazing-7s"))[2] == pytest.approx(22_462.41, abs=0.005)
    assert added(BETS / "dragon-7-panda-8.toml") == (1, None, None)
    assert added(BETS / "blackjack-6-decks.toml") == (None, None, None)


@pytest.mark.parametrize(("cap", "least"), [(10**6, 22_462), (18_000, 30_000), (5000, None)])
def test_a_cap_moves_the_break_even_meter(tmp_path, cap, least):
    bet = load_bet(write_felt_bet(tmp_path, "blazing-7s"), [f"limits.max_payout={cap}"])
    price = price_of(bet)
    meter = break_even_meter(bet, price)
    if least is None:
        assert meter is None
        assert ev_at_meter(bet, price, Fraction(10**9)) < 0
    else:
        assert meter > least
        assert ev_at_meter(bet, price, meter - 1) < ev_at_meter(bet, price, meter) == 0


def test_the_terminal_prices_a_jackpot_and_a_cap(run, tmp_path):
    jackpot = words(run("price", write_felt_bet(tmp_path, "blazing-7s")).out)
    for part in ("10% of meter", "$200 ", "$20,000 (this table) 5.6976%", "meter at $22,462.41."):
        assert part in jackpot
    capped = words(run("price", write_felt_bet(tmp_path, "capped-ladies")).out)
    for part in ("cut to $5,000", "$5 24.7089%", "$25 (this table) 25.8740%", "$100 28.3020%"):
        assert part in capped
    assert capped.count("cut to") == 1


def test_a_price_given_the_cards_shown(run, tmp_path):
    quote = json.loads(run("price", INSURANCE, "--shown", "5 K A", "--seen", "2 2", "--json").out)
    assert (quote["exact"], quote["cards_left"]) == (str(Fraction(3 * 95, 307) - 1), 307)
    one_deck = betverdict.load_bet(INSURANCE, changes=["shoe.decks=1"])
    assert betverdict.price(one_deck, seen="A", shown=["A", "Ac", "A"]).exact == Fraction(0)
    baccarat = write_felt_bet(tmp_path, "third-card")
    assert run("price", baccarat, "--shown", "K 6 2 3 -").code == 0
    assert "player3 is drawn" in run("price", baccarat, "--shown", "K 5 2 3 -").err


@pytest.mark.parametrize(
    ("slug", "arguments", "message"),
    [
        ("insurance", ["A 5 K"], "the bet is not offered on these cards"),
        ("insurance", ["A"], "give one card for each of player1, player2, up"),
        ("insurance", ["- 5 A"], "with these cards player1 is drawn, so give it"),
        ("insurance", ["A A A", "--set", "shoe.decks=1", "--seen", "A A"], "A is listed 5 times"),
        ("dragon-7", ["A"], "this bet is made before any card is shown"),
        ("blackjack-6-decks", ["A"], "this bet is made before any card is shown"),
    ],
)
def test_a_fault_in_the_cards_shown(run, slug, arguments, message):
    result = run("price", BETS / f"{slug}.toml", "--shown", *arguments)
    assert result.code == 2
    assert f"--shown: {message}" in result.err


@pytest.mark.parametrize(
    ("changes", "limit"),
    [
        ([], ("pays-are-cut", 25)),
        (["scenario.stake=2"], ("max_payout", 5)),
        (["scenario.stake=2", "limits.max_bet=3"], ("max_bet", 3)),
    ],
)
def test_the_stakes_that_are_paid_alike(tmp_path, changes, limit):
    assert stake_limit(load_bet(write_felt_bet(tmp_path, "capped-ladies"), changes)) == limit


def test_rounds_that_are_left_out_are_told(run):
    the_match, high_draw = (
        words(run("analyze", BETS / f"{each}.toml").out) for each in ("the-match", "high-draw")
    )
    assert "On 1 of every 6 rounds dealt, or 1 a shoe, no bet is taken" in the_match
    assert "no bet is taken" not in high_draw


@pytest.mark.usefixtures("quick_fit")
@pytest.mark.slow
def test_a_page_says_what_is_odd_about_its_table(run, tmp_path):
    (tmp_path / "bets").mkdir()
    write_felt_bet(tmp_path / "bets", "spanish-match")
    assert run("build", tmp_path, "--shoes", 300, "--strict").code == 0
    text = Page(tmp_path / "public/bets/spanish-match/index.html").text
    for part in (
        "blackjack · 6 decks without ten-spots",
        "at a house edge of 0.4000%",
        "The most that may be bet is $50.",
        "after the first 30 rounds",
        "other shoes, all without ten-spots",
    ):
        assert part in text


@pytest.mark.usefixtures("quick_fit")
@pytest.mark.slow
def test_pages_claim_no_bet_on_a_round_with_no_offer(run, site):
    shutil.copy(INSURANCE, site / "bets")
    write_felt_bet(site / "bets", "capped-ladies")
    assert run("build", site, "--shoes", 1000).code == 0
    insurance, the_match, high_draw, capped = (
        Page(site / f"public/bets/{slug}/index.html").text
        for slug in ("insurance", "the-match", "high-draw", "capped-ladies")
    )
    assert "makes this bet every round" in high_draw
    assert "Rounds positive" in high_draw
    for text in (insurance, the_match):
        assert "makes this bet whenever it is offered" in text
        assert "Offers positive" in text
    assert "The chance of an offer is 7.6923%, or 1 in 13." in insurance
    assert "Count your first two cards and the dealer’s up card before you decide." in insurance
    assert "The label is for a stake of $25. The best stake that we tried is $" in capped
