"""A file's pay tables and deck counts, each read as if it had a file of its own."""

import json

import pytest

import betverdict
from betverdict.betfile.load import load_bet, load_variants, parse_bet, variants_of
from betverdict.errors import InputError
from betverdict.model.count_cards import Untriggered
from betverdict.model.findings import Request
from betverdict.runtime.cache import Cache
from betverdict.study.engine import Engine
from builders import BETS, bet_text, catalogue_bet
from pay_tables import PAIRS, write_pairs


def variants(more="", text=PAIRS, overrides=()):
    return {bet.variant.address: bet for bet in variants_of(parse_bet(text + more, "pairs", overrides))}


def test_every_table_at_every_deck_count():
    found = [
        (address, bet.table.shoe.decks, bet.table.shoe.cards_behind_cut, bet.pay_table.pays)
        for address, bet in variants().items()
    ]
    assert found == [
        ("", 6, 52, (50, 3)),
        ("standard-2-decks", 2, 17, (50, 3)),
        ("standard-8-decks", 8, 69, (50, 3)),
        ("b-6-decks", 6, 52, (40, 4)),
        ("b-2-decks", 2, 17, (40, 4)),
        ("b-8-decks", 8, 69, (40, 4)),
        ("rich-b-1-deck", 1, 9, (75, 3.5)),
        ("rich-b-2-decks", 2, 17, (75, 3.5)),
    ]


@pytest.mark.parametrize(("cut", "cards"), [("", 14), ("cards_behind_cut = 26", 26), ('dealt = "75%"', 104)])
def test_baccarat_keeps_its_cards_behind_the_cut(cut, cards):
    text = bet_text("baccarat", 8, ("banker.natural", 4), extra=f"other_decks = [6]\n{cut}")
    assert [bet.table.shoe.cards_behind_cut for bet in variants(text=text).values()] == [cards, cards]


def test_a_variant_asks_the_same_question_as_a_file_of_its_own():
    changes = ["shoe.decks=2", "shoe.cards_behind_cut=17", "outcome.1.pays=40", "outcome.2.pays=4"]
    assert variants()["b-2-decks"].question == parse_bet(PAIRS, "pairs", changes).question


def test_names_that_look_alike_get_addresses_of_their_own():
    names = ["B+", "B−", "***", "Größe 1/3/6", "../up", "standard!"]
    found = variants(
        "".join(f'[[pay_table]]\nname = "{name}"\npays = [1, 1]\ndecks = [6]\n' for name in names)
    )
    stems = [address.removesuffix("-6-decks") for address in list(found)[8:]]
    assert stems == ["b-3", "b-4", "table-5", "grösse-1-3-6", "up", "standard-8"]


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ('[[pay_table]]\nname = "C"\npays = [1]', "pay_table.3.pays: lists 1, but the file has 2 outcomes"),
        ('[[pay_table]]\nname = "C"\npays = [1, 2, 3]', "pay_table.3.pays: lists 3, but the file has 2"),
        (
            '[[pay_table]]\nname = "b"\npays = [1, 2]',
            "pay_table.3.name: 'b' is already the name of pay_table.1",
        ),
        ('[[pay_table]]\nname = "Standard"\npays = [1, 2]', "already the name of the outcomes' own pays"),
        ('[[pay_table]]\nname = "C"\npays = [1, "lots"]', "pay_table.3.pays.2: "),
        ('[[pay_table]]\nname = "C"\npays = "40/4"', "pay_table.3.pays: must be a list"),
        ('[[pay_table]]\nname = "C"\npays = [1, "$5"]', "pay table 'C': outcome.2.pays: a prize needs a"),
        ('[[pay_table]]\nname = "C"\npays = [1, 2]\ndecks = [0]', "pay_table.3.decks.1: must be greater"),
        ('[[paytable]]\nname = "C"', "did you mean 'pay_table'"),
        ('[[published]]\nhouse_edge = "1%"\npay_table = "C"', "published.1.pay_table: there is no pay table"),
        ("[[published]]\nceiling_per_100 = 1\ndecks = 4", "published.1.decks: only a house edge"),
        ('[[count]]\nname = "C"\nsystem = "KO"\npay_table = "Z"', "choose from Standard, B"),
        ("".join(f'[[pay_table]]\nname = "{n}"\npays = [1, 2]\n' for n in range(31)), "the limit is 32"),
    ],
)
def test_faults(more, cause):
    with pytest.raises(InputError) as error:
        variants(more)
    assert cause in str(error.value)


def test_a_list_of_cards_has_pay_tables_but_no_deck_counts():
    text = bet_text("draw", "2 2 7 7 K K", ("card1.rank == K", 1), extra="MORE")
    assert [*variants('[[pay_table]]\nname = "B"\npays = [3]', text.replace("MORE", ""))] == ["", "b"]
    with pytest.raises(InputError, match=r"shoe\.other_decks: needs shoe\.decks"):
        variants(text=text.replace("MORE", "other_decks = [2]"))


def test_a_fault_at_another_deck_count_says_which():
    text = bet_text("baccarat", 8, ("banker.natural", 4), extra="other_decks = [1]\ncards_behind_cut = 60")
    with pytest.raises(
        InputError, match=r"pay table 'Standard' at 1 deck: shoe\.cards_behind_cut: 60 leaves"
    ):
        variants(text=text)


def test_each_published_figure_goes_to_its_own_verdict():
    found = variants("""
        [[published]]
        house_edge = "1%"
        [[published]]
        house_edge = "2%"
        pay_table = "b"
        decks = 2
        [[published]]
        house_edge = "3%"
        pay_table = "=Rich <b>"
        [[published]]
        ceiling_per_100 = 4
        decks = 8
    """)
    figures = {key: [(each.figure, each.decks) for each in bet.published] for key, bet in found.items()}
    assert {key: each for key, each in figures.items() if each} == {
        "": [(1, None)],
        "b-6-decks": [(2, 2)],
        "b-2-decks": [(2, None)],
        "rich-b-1-deck": [(3, None)],
        "standard-8-decks": [(4, None)],
    }
    assert [key for key, bet in found.items() if not bet.request(Request()).brief] == ["", "standard-8-decks"]


def test_a_count_goes_to_its_own_table_and_is_reset_for_another_shoe():
    found = variants("""
        [[count]]
        name = "Anywhere"
        tags = { 7 = -1, T = 1 }
        start = -60
        running_count = "+0"
        published_units_per_100 = 1
        [[count]]
        name = "For B"
        system = "Hi-Lo"
        true_count = "+3"
        pay_table = "B"
    """)
    assert [count.name for count in found[""].counts] == ["Anywhere"]
    assert [key for key, bet in found.items() if bet.published] == [""]
    assert found["b-6-decks"].counts[0] == found[""].counts[0]
    (anywhere,), (for_b,) = found["b-2-decks"].given
    assert isinstance(anywhere, Untriggered)
    assert (anywhere.card.start, for_b.trigger.threshold) == (-20, 3)


def test_picking_one(tmp_path):
    path = write_pairs(tmp_path)

    def picked(*changes, **which):
        bet = betverdict.load_bet(path, changes=changes, **which)
        return bet.pay_table.pays[0], bet.table.shoe.decks, bet.table.shoe.cards_behind_cut

    assert picked() == picked(pay_table="standard") == (50, 6, 52)
    assert picked(pay_table="b", decks=4) == (40, 4, 35)
    assert picked(pay_table="=Rich <b>") == (75, 1, 9)
    assert picked("shoe.decks=4", pay_table="=Rich <b>") == (75, 4, 52)
    with pytest.raises(InputError, match="no pay table named 'C'; choose from Standard, B"):
        picked(pay_table="C")
    with pytest.raises(InputError, match="changes the Standard table, not 'B'"):
        picked("outcome.1.pays=9", pay_table="B")
    with pytest.raises(InputError, match="decks: '0' is not a list of deck counts"):
        picked(decks=0)


def test_wagers_and_combinations_have_no_pay_tables():
    with pytest.raises(InputError, match="a file with a wager has no pay tables"):
        catalogue_bet("war-blackjack", 'pay_table=[{ name = "B", pays = [] }]')
    with pytest.raises(InputError, match="combined at their standard pay tables"):
        load_bet(BETS / "over-under-13.toml", pay_table="B")
    assert len(load_variants(BETS / "war-blackjack.toml", ["shoe.other_decks=[2]"])) == 2


@pytest.mark.slow
def test_tables_share_the_compile_the_survey_and_the_shoes(tmp_path):
    found, cache = variants(), Cache(tmp_path)

    def entries():
        return [len(list((tmp_path / stage).glob("*.entry"))) for stage in ("compile", "survey", "fit")]

    with Engine(cache, 1) as engine:
        standard = engine.study(found[""], Request(shoes=500))
        compiles, surveys, fits = entries()
        other = engine.study(found["b-6-decks"], Request(shoes=500).briefly())
        assert entries() == [compiles, surveys, fits + 1]
        engine.study(found["b-2-decks"], Request(shoes=500).briefly())
        assert entries() == [compiles, surveys + 1, fits + 2]
    assert other.rounds_per_shoe == standard.rounds_per_shoe
    assert other.fitting_shoes < standard.fitting_shoes / 2


@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit")
def test_the_flags(run, tmp_path):
    path, changes = write_pairs(tmp_path), ["outcome.1.pays=40", "outcome.2.pays=4"]
    changes += ["shoe.decks=2", "shoe.cards_behind_cut=17"]
    for command, keys in ((["price"], ["exact"]), (["analyze", "--shoes", 100], ["ev", "counts", "verdict"])):
        picked = json.loads(run(*command, path, "--pay-table", "B", "--decks", 2, "--json").out)
        changed = json.loads(run(*command, path, *(f"--set={each}" for each in changes), "--json").out)
        assert [picked[key] for key in keys] == [changed[key] for key in keys]
