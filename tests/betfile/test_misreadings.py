"""Files that could be read two ways. Each is refused, and each spelling that the message gives is right."""

import json
import re
import tomllib
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import betverdict
from betverdict.betfile.document import without_comments
from betverdict.betfile.load import load_bet, parse_bet
from betverdict.betfile.pays import parse_pay
from betverdict.errors import InputError
from betverdict.text.figures import typed_pays
from builders import BETS, bet_text, catalogue_bet, make_bet, study_of, write

PAIR = "same_rank(player1, player2)"
PAIRS = [
    (PAIR, 6),
    (f"{PAIR} and same_color(player1, player2)", 12),
    (f"{PAIR} and same_suit(player1, player2)", 25),
]
TRIPS = "same_rank(player1, player2, up)"
JACKPOT = "[jackpot]\nstake = 5\nmeter = 10000\n"


def edge(*parts, **more):
    return round(-100 * betverdict.price(make_bet(*parts, **more)).ev, 4)


@pytest.mark.parametrize(
    "command", [["price"], ["analyze"], ["par"], ["protect"], ["design", "--edge=1%..9%"]]
)
def test_a_pay_table_listed_lowest_first_is_refused_by_every_command(run, tmp_path, command):
    write(tmp_path / "pairs.toml", bet_text("blackjack", 6, *PAIRS))
    result = run(*command, tmp_path / "pairs.toml")
    assert result.code == 2
    assert (
        f"outcome.2: '{PAIRS[1][0]}' can never be paid, because its rounds all go to outcome.1 '{PAIR}'"
        in result.err
    )


def test_highest_first_is_right_and_an_outcome_that_this_shoe_cannot_pay_is_legal():
    assert edge("blackjack", 6, *PAIRS[::-1]) == 6.1093
    assert edge("blackjack", 1, *PAIRS[::-1]) == round(100 * (1 - (13 + 2 * 7) / 51), 4)
    faces, tens = ("card1.rank > T", 3), ("card1.value == 10", 2)
    assert edge("draw", 6, faces, tens, extra='without = "T"') == 0


def test_every_outcome_that_shares_in_the_hiding_is_named():
    outcomes = [
        ("card1.color == red", 1),
        ("card1.rank == 2", 1),
        ("card1.color == black", 1),
        ("card1.rank == K", 9),
    ]
    with pytest.raises(InputError, match=r"outcome.4: .* go to outcome.1 '[^']*' and outcome.3 '[^']*'\."):
        edge("draw", 1, *outcomes)


@pytest.mark.parametrize(
    ("written", "meanings"),
    [
        ('"+150"', [Fraction(3, 2), 150]),
        ("+150", [Fraction(3, 2), 150]),
        ('"+1,000"', [10, 1000]),
        ('"-110"', [Fraction(10, 11), -110]),
        ("-110", [Fraction(10, 11), -110]),
        ("-40", [-40, -1, 40]),
        ('"1.000 to 1"', [1000, 1]),
        ("2.500", [2500, Fraction(5, 2)]),
    ],
)
def test_an_ambiguous_pay_is_refused_with_a_spelling_for_each_meaning(written, meanings):
    text = bet_text("draw", 1, ("card1.rank == K", 7))
    other_table = f"{text}[[pay_table]]\nname = 'B'\npays = [{written}]  # as printed\n"
    for each, changes in (
        (text.replace("= 7", f"= {written}"), []),
        (other_table, []),
        (text, [f"outcome.1.pays={written}"]),
    ):
        with pytest.raises(InputError, match="pays") as fault:
            parse_bet(each, "test", changes)
        spellings = re.findall("'([^']*)'", str(fault.value).partition("write")[2])
        assert [parse_pay(spelling).pay for spelling in spellings] == meanings


def test_a_moneyline_once_it_is_spelled_as_odds():
    assert edge("baccarat", 8, ("player.cards + banker.cards == 4", "150 to 100")) == 5.2829


@pytest.mark.parametrize(
    ("written", "pays"),
    [
        ("lose half", -0.5),
        ("Loses 2", -2),
        (-2, -2),
        ("+3", 3),
        ("0.950", 0.95),
        ("1,000.125 to 1", 1000.125),
    ],
)
def test_pays_with_one_meaning(written, pays):
    assert float(parse_pay(written).pay) == pays


@given(st.decimals(-300, 3000, places=3).map(Fraction) | st.fractions(0, 50, max_denominator=40))
def test_a_pay_that_we_write_is_read_back(pays):
    assert parse_pay(typed_pays(pays))[:2] == (pays, None)


@pytest.mark.parametrize(
    ("when", "written", "meant", "house_edge"),
    [
        (PAIR, "1:11", "11 to 1", 10.3614),
        (PAIR, "1 for 12", "12 for 1", 10.3614),
        ("player.cards + banker.cards >= 5", "1 To 0.54", "0.54 to 1", 4.3457),
        ("player.cards + banker.cards == 4", "2:3", "3 to 2", 5.2829),
    ],
)
def test_odds_with_the_stake_first(when, written, meant, house_edge):
    with pytest.raises(InputError, match=f"seems to give the stake first; if so, write '{meant}'") as fault:
        edge("baccarat", 8, (when, written))
    assert edge("baccarat", 8, (when, meant)) == house_edge
    as_written = re.search("if the win is first, write '([^']*)'", str(fault.value))[1]
    assert parse_pay(as_written).pay == pytest.approx(parse_pay(written).pay, rel=1e-4)
    assert abs(edge("baccarat", 8, (when, as_written))) > 20


def test_1_to_2_is_a_real_pay_even_where_2_to_1_would_be_fairer():
    assert betverdict.price(catalogue_bet("no-commission-banker")).ev == pytest.approx(-0.014581, abs=1e-6)
    rare = ("card1.rank == 2 and card1.suit == clubs", "1 to 2")
    assert edge("draw", 1, ("card1.rank == K", "10 to 1"), rare) == 12.5
    with pytest.raises(InputError, match=r"rules\.blackjack_pays: '2:3' seems to give the stake first"):
        catalogue_bet("blackjack-s17", "rules.blackjack_pays=2:3")


def test_a_bare_number_beside_a_jackpot():
    def pays(second):
        return make_bet(
            "blackjack", 6, (TRIPS, "10% of meter"), (PAIR, second), extra=JACKPOT
        ).pay_table.pays[1]

    with pytest.raises(
        InputError, match=r"outcome.2.pays: .* write '\$250' for a prize, or '250 to 1' for odds"
    ):
        pays(250)
    assert (pays("$250"), pays("250 to 1"), pays("push"), pays(-1)) == (49, 250, 0, -1)


def test_a_meter_of_which_no_pay_table_pays_a_share():
    text = bet_text("blackjack", 6, (TRIPS, "$200"), extra=JACKPOT)
    with pytest.raises(InputError, match=r"jackpot\.meter: no pay table pays a share of it"):
        parse_bet(text, "test")
    for mended in (text.replace("10000", "0"), f"{text}[[pay_table]]\nname = 'B'\npays = ['the meter']"):
        assert parse_bet(mended, "test").pay_table.pays == (39,)


@pytest.mark.parametrize(
    ("game", "when", "advice"),
    [
        (
            "baccarat",
            "total(player1, player2) == 9",
            r"\(player1.value \+ player2.value\) % 10 .* blackjack_total",
        ),
        *(
            ("baccarat", when, "a ten or a face has the value 0")
            for when in (
                *("player1.value == 10", "10 != player1.value", "player1.value >= 10", "player1.value > 9"),
                *(
                    "player1.value in (10,)",
                    "player1.value in (9, 10)",
                    "player1.value + player2.value == 20",
                ),
            )
        ),
        ("blackjack", "up.value == 11", "an ace's value is 1"),
        ("draw", "card1.rank in (13, 14)", "an ace's rank is 1"),
        ("draw", "card1.high == 1", "an ace's high is 14"),
    ],
)
def test_cards_numbered_as_in_another_game(game, when, advice):
    with pytest.raises(InputError, match=advice):
        make_bet(game, 8, (when, 1))


def test_the_two_totals_in_baccarat_and_a_ten_under_either_number():
    def chance(when):
        return betverdict.price(make_bet("baccarat", 1, (when, 1))).outcomes[0].exact

    assert chance("(player1.value + player2.value) % 10 == 9") == chance("player.first_two == 9")
    assert chance("blackjack_total(player1, player2) == 21") == Fraction(2 * 4 * 16, 52 * 51)
    assert chance("player1.value in (0, 10)") == Fraction(4, 13)


@pytest.mark.parametrize(
    "extra", ['without = "{}"', '[[count]]\nname = "Mine"\ntags = {{ "{}" = -1, 2 = 1 }}']
)
def test_10s_could_be_the_tens_or_the_ten_of_spades(extra):
    with pytest.raises(InputError, match='write "10" for all four suits, or "10♠" for the spade alone'):
        make_bet("draw", 1, ("True", 1), extra=extra.format("10s"))
    assert (
        len({make_bet("draw", 1, ("True", 1), extra=extra.format(each)).text for each in ("10", "10♠")}) == 2
    )


@pytest.mark.usefixtures("quick_fit")
def test_a_verdict_on_a_spanish_shoe_needs_the_main_bets_edge(run, tmp_path):
    write(path := tmp_path / "spanish.toml", bet_text("blackjack", 6, (PAIR, 10), extra='without = "T"'))
    assert run("price", path).code == 0
    refused = run("analyze", path)
    assert (refused.code, "scenario.main_edge: this shoe is not made of ordinary decks" in refused.err) == (
        2,
        True,
    )
    for change, cost in (("scenario.main_edge=0.4%", 4), ("scenario.main_bet=0", 0)):
        won = json.loads(run("analyze", path, "--set", change, "--shoes=50", "--json").out)["dollars"][
            "oracle"
        ]
        assert won["gross_per_hour"]["value"] - won["net_per_hour"]["value"] == pytest.approx(cost)


@pytest.mark.usefixtures("quick_fit")
@pytest.mark.parametrize(
    ("slug", "main_edge"), [("dragon-7", 1.0183), ("panda-8", 1.0183), ("baccarat-tie", 1.0579)]
)
def test_the_main_bet_is_that_of_the_game_that_deals_the_side_bet(slug, main_edge):
    assert round(100 * study_of(catalogue_bet(slug), shoes=20).dollars.main_edge.value, 4) == main_edge


def test_a_bet_that_names_no_variant_may_be_combined_with_one_that_does(tmp_path):
    for slug in ("baccarat-pair", "dragon-7"):
        write(tmp_path / f"{slug}.toml", (BETS / f"{slug}.toml").read_text(encoding="utf-8"))
    write(tmp_path / "both.toml", 'format = 1\nname = "Both"\ncombine = ["baccarat-pair", "dragon-7"]')
    assert load_bet(tmp_path / "both.toml").table.rules.variant == "EZ Baccarat"


def test_comments_go_and_nothing_else_does():
    tricky = (
        '''a = "#1 \\" # b" # SECRET "
  # SECRET it's
b = """
# kept \\""" ""'''
        + """" # SECRET
c = ['#', # SECRET
  "+150"]#SECRET"""
    )
    for text in (tricky, *(path.read_text(encoding="utf-8") for path in BETS.glob("*.toml"))):
        plain = without_comments(text)
        assert (tomllib.loads(plain), without_comments(plain)) == (tomllib.loads(text), plain)
        assert "SECRET" not in plain
