"""Reading bet files: defaults, spellings, and errors that name the cause."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from betverdict.betfile.conditions import parse_condition
from betverdict.betfile.load import load_bet, parse_bet
from betverdict.betfile.pays import parse_pay
from betverdict.betfile.tags import parse_tags
from betverdict.betfile.values import parse_dollars, parse_trigger
from betverdict.errors import InputError
from betverdict.model.cards import DECK, parse_card, parse_cards
from betverdict.model.tags import tags_by_card, tags_for
from builders import BETS, bet_text, catalogue_bet, make_bet

DRAGON_7 = (BETS / "dragon-7.toml").read_text()


@pytest.mark.parametrize(
    ("written", "pays"),
    [
        ("9 to 5", "9/5"),
        ("9:5", "9/5"),
        ("9 To 1", "9"),
        ("9-1", "9"),
        ("9/1", "9"),
        ("13 for 1", "12"),
        ("Push", "0"),
        ("2.5 to 1", "5/2"),
        (0.95, "19/20"),
        (-0.5, "-1/2"),
        (-2, "-2"),
        ("−2", "-2"),
        ("1,000 to 1", "1000"),
        ("1,250,000:1", "1250000"),
        ("2,500.5", "5001/2"),
        ("Even  Money", "1"),
        ("lose", "-1"),
        ("Loses", "-1"),
    ],
)
def test_pays_are_exact(written, pays):
    assert make_bet("draw", 1, ("True", written)).outcomes[0].pays == Fraction(pays)


@pytest.mark.parametrize(
    ("game", "shoe", "scenario"),
    [
        ("baccarat", (14, True, "baccarat"), (10, 80)),
        ("blackjack", (78, False, 0), (10, 100)),
        ("draw", (78, False, 0), (0, 80)),
    ],
)
def test_defaults(game, shoe, scenario):
    bet = make_bet(game, 6, ("True", 1))
    assert (bet.table.shoe.cards_behind_cut, bet.table.shoe.extra_round, bet.table.shoe.burn) == shoe
    assert (bet.scenario.stake, bet.scenario.main_bet, bet.scenario.rounds_per_hour) == (100, *scenario)


def test_a_draw_round_deals_as_far_as_the_conditions_look():
    assert (
        make_bet("draw", 6, ("card1.rank == A", 1), ("card3.rank == A", 1)).table.rules.cards_per_round == 3
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("decks = 8", "deck = 8", "shoe.deck: unknown key; did you mean 'decks'?"),
        ("decks = 8", "decks = 0", "shoe.decks: must be greater than or equal to 1"),
        ("decks = 8", "decks = 100000", "shoe.decks: must be less than or equal to 24"),
        ("decks = 8", "decks = true", "shoe.decks: must be a whole number"),
        ("decks = 8", 'decks = 8\ncards = "K"', "shoe: has decks and cards; keep one"),
        ("decks = 8", "decks = 8\nstake = 5", "shoe.stake: unknown key; it belongs under scenario"),
        ("= 14", "= 416", "shoe.cards_behind_cut: 416 leaves nothing to deal"),
        ('"baccarat"', '"bacarat"', "game: 'bacarat' is not known; did you mean 'baccarat'?"),
        ("format = 1", "format = 2", "format: this version of betverdict reads format 1, not 2"),
        ("format = 1", "", "format: is missing"),
        ("[[outcome]]", "[outcome]", "outcome: write [[outcome]], with double brackets"),
        ('"40 to 1"', '"40 to 0"', "outcome.1.pays: '40 to 0' pays on a stake of zero"),
        ('"40 to 1"', '"1,5 to 1"', "outcome.1.pays: the comma in"),
        ('"40 to 1"', "nan", "outcome.1.pays: must be at most"),
        ('"40 to 1"', "40 to 1", "is not valid TOML"),
        ("banker.cards", "banker.card", "outcome.1.when: banker has no .card; did you mean 'cards'?"),
        ("player.total", "playr.total", "did you mean 'player'?"),
        ('"7.6113%"', "7.6113", "published.1.house_edge: write a percentage in quotes"),
        ('"7.6113%"', '"7%"\nurl = "javascript:alert(1)"', "published.1.url: must start with http"),
        ('">= 4"', "4", "count.1.true_count: 4 does not say on which side to bet"),
        ("4 = -1, 5", "X = -1, 5", "count.1.tags: 'x' is not a card"),
        ("4 = -1, 5", "10 = 1, T = 1, 5", "count.1.tags: T is given twice"),
        ("[rules]", "[rules]\nseats = 2", "rules.seats: unknown key"),
    ],
)
def test_an_error_names_the_file_the_key_and_the_cause(tmp_path, old, new, message):
    path = tmp_path / "mine.toml"
    path.write_text(DRAGON_7.replace(old, new, 1))
    with pytest.raises(InputError) as error:
        load_bet(path)
    assert str(error.value).startswith(f"{path}: ")
    assert message in str(error.value)


def test_all_the_faults_in_a_file_are_reported_together():
    with pytest.raises(InputError) as error:
        parse_bet(bet_text("draw", 99, ("card7.rank == 1", "lots")), "test")
    assert [line.split(":")[0] for line in str(error.value).splitlines()] == [
        "shoe.decks",
        "outcome.1.when",
        "outcome.1.pays",
    ]


@pytest.mark.parametrize(
    ("when", "message"),
    [
        ("card1.high == A", "write card1.rank == A, or compare card1.high with 14"),
        ("card1.value in (Q, K)", "write card1.rank == Q, or compare card1.value with 10"),
        ("max(card1.high, card2.high) >= A", "compare card1.high with 14"),
        ("card1.suit == red", "is a suit and 'red' is a color"),
        ("card1.suit == 'hearts'", "is in quotes"),
        ("card1.rank == K or Q", "'Q' is a number, not a test"),
        ("card1.rank = K", "compare with =="),
        ("card1 == K", "say what to read of card1"),
        ("card1.rank / 2 == 1", "is not allowed"),
        ("card1.rank % (card2.rank - 1) == 0", "may be zero"),
        ("samerank(card1, card2)", "did you mean 'same_rank'?"),
        ("same_rank(card1)", "two or more cards"),
        ("__import__('os').getcwd()", "is not allowed"),
        ("9 ** 9 ** 9 > 1", "is not allowed"),
        ("card1.rank * 99999 * 99999 > 1", "past the limit"),
        ("not " * 100 + "True", "nested more than"),
        ("1 < (" * 20 + "card1.rank" + ") < 2" * 20, "too many comparisons"),
    ],
)
def test_conditions_that_are_refused(when, message):
    with pytest.raises(InputError) as error:
        parse_condition(when, "draw")
    assert message in str(error.value)


def test_a_shoe_needs_suits_only_where_they_are_read():
    assert not make_bet("draw", "2 7h K", ("card1.rank == K", 1)).table.shoe.suited
    with pytest.raises(InputError, match=r"shoe\.cards: (this bet|the count .*) reads suits"):
        make_bet("draw", "2 7h K", ("card1.color == red", 1))


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    path = tmp_path / "dragon-7.toml"
    path.write_text(DRAGON_7.replace('"baccarat"', '"Baccarat"'), encoding="utf-8-sig", newline="\r\n")
    assert load_bet(path).question == catalogue_bet("dragon-7").question
    path.write_text(DRAGON_7, encoding="utf-16")
    with pytest.raises(InputError, match="is not UTF-8"):
        load_bet(path)


def test_cards_as_people_type_them():
    assert parse_cards("10, k♠;TH  a,") == parse_cards("T Ks Th A")
    assert parse_cards("AsKh 10♦️7C") == parse_cards("As Kh Td 7c")


@pytest.mark.parametrize("word", ["jack", "52", "AsK", "AsKx", "\N{VARIATION SELECTOR-16}"])
def test_cards_run_together_only_when_each_has_a_suit(word):
    with pytest.raises(InputError, match="is not a card"):
        parse_cards(word)


def test_overrides_change_the_bet_and_drop_figures_about_the_old_one():
    bet = catalogue_bet("dragon-7", "shoe.decks=2", "outcome.1.pays=30 to 1")
    assert (bet.table.shoe.size, bet.outcomes[0].pays, bet.published) == (104, 30, ())
    assert catalogue_bet("dragon-7", "scenario.stake=25").published
    assert catalogue_bet("high-draw", "shoe.decks=1").table.shoe.size == 52
    with pytest.raises(InputError, match="number a repeated table from 1"):
        catalogue_bet("dragon-7", "outcome.0.pays=3")


def test_a_file_from_before_limits_and_ranges_keeps_its_meaning():
    """Each of these spellings is close to one that came later."""
    extra = """
        [[count]]
        name = "Mine"
        tags = { 10s = 1, "7 Red" = 2, 10 = -1 }
        true_count = ">= +4"
        [scenario]
        stake = 1.000
    """
    pays = ["2-6", "+15", "1000", "-1"]
    bet = make_bet(
        "baccarat",
        "As,Ks 10s;2s " * 5,
        *(("player.total == 9", each) for each in pays),
        extra=extra,
    )
    assert [outcome.pays for outcome in bet.outcomes] == [Fraction(1, 3), 15, 1000, -1]
    assert list(bet.counts[0].cards[0].tags.items()) == [("Ts", 1), ("7 red", 2), ("T", -1)]
    assert (bet.table.shoe.size, bet.table.shoe.cards_behind_cut, bet.scenario.stake) == (20, 14, 1)


def test_the_narrower_tag_wins():
    tags = tags_by_card({"Qh": -9, "2 red": 2, "J": 5, "T": -1, "2": 1})
    names = ["Qh", "Qs", "Js", "Ts", "Kd", "2d", "2c", "3c"]
    assert [tags[parse_card(name).candidates[0]] for name in names] == [-9, -1, 5, -1, -1, 2, 1, 0]


@given(
    st.dictionaries(
        st.sampled_from(["A", "2", "T", "Q", "T red", "2 black", "Qh", "Th", "red", "clubs"]),
        st.integers(-2, 2),
    )
)
def test_printed_tags_read_back_the_same(tags):
    values = tags_by_card(tags)
    assert tags_by_card(tags_for(values, tuple(1 for _ in DECK))) == values


WORDS = "card1 card2 . rank suit ( ) , == < in not and or + - * % 0 7 K red abs total max"
WORDS += " to for : / 1.5 10 h ♠ ' \0 $ 1,000 1.000 of meter pairs"


@given(st.lists(st.sampled_from(WORDS.split()), max_size=12).map(" ".join) | st.text(max_size=20))
@example("(" * 1000)
@settings(max_examples=1000)
def test_parsers_raise_only_our_own_error(text):
    for parse in (
        *(parse_pay, parse_dollars, parse_trigger, parse_cards),
        lambda text: parse_condition(text, "draw"),
        lambda text: parse_tags({text: 1}),
    ):
        with suppress(InputError):
            assert parse(text) is not None


def _conditions(atoms):
    return st.recursive(
        st.sampled_from(atoms.split()),
        lambda inner: st.tuples(
            st.sampled_from(
                [
                    "({}) == ({})",
                    "{} < {}",
                    "{} and {}",
                    "not {} or {}",
                    "{} in ({},)",
                    "{} % {}",
                    "{} * -{}",
                    "max({}, {})",
                    "total({}, {})",
                    "straight({}, {})",
                    "pairs({}, {})",
                    "same_suit({}) or {}",
                    "abs({}) - {}",
                ]
            ),
            inner,
            inner,
        ).map(lambda parts: parts[0].format(*parts[1:])),
        max_leaves=6,
    )


@given(
    _conditions(
        "up up.high up.suit hole dealer3.value player.total dealer.bust A K red hearts 0 7 999999999 True"
        " dealer player player3 player.soft"
    )
)
@settings(max_examples=1000)
def test_well_formed_conditions_raise_only_our_own_error(text):
    with suppress(InputError):
        assert parse_condition(text, "blackjack") is not None


@pytest.mark.parametrize(
    ("clean", "typed", "message"),
    [
        ('"baccarat"', '"Baccarat"', None),
        *(("40 to 1", pays, None) for pays in ("40-1", "40/1", "40 To 1")),
        ("7.6113%", "7.6113 %", None),
        ("7.6113%", "7,6113 %", "the comma in '7,6113 ' could mark decimals or thousands"),
        ('name = "Dragon 7"', 'name = "Dragon\\b7"', "name: holds the control character"),
    ],
)
def test_a_file_as_people_type_it(clean, typed, message):
    text = (BETS / "dragon-7.toml").read_text(encoding="utf-8")
    assert clean in text
    if message:
        with pytest.raises(InputError, match=message):
            parse_bet(text.replace(clean, typed), "test")
    else:
        ours, theirs = (
            replace(parse_bet(each, "test"), text="") for each in (text.replace(clean, typed), text)
        )
        assert ours == theirs
