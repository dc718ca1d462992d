"""The search for pay tables that resist counting."""

import json
import os
from fractions import Fraction
from itertools import pairwise, product

import numpy as np
import pytest

import betverdict
from betverdict.betfile.load import load_variants
from betverdict.errors import InputError
from betverdict.house.ranges import choices_of, parse_edges
from betverdict.house.search import Line, Search, nearest_table, tables_within
from builders import BETS, bet_text, catalogue_bet, make_bet
from felt_bets import write_felt_bet

OUTCOMES = (
    ("same_rank(card1, card2) and card1.rank == 7", 20),
    ("same_rank(card1, card2)", 2),
    ("card1.rank == 2", 1),
)
TOY = "# Mine, with a comment.\n" + bet_text(
    "draw", "2 2 2 5 5 7 7 9 9 K K K", *OUTCOMES, extra="cards_behind_cut = 4"
)


@pytest.fixture
def toy(tmp_path):
    (path := tmp_path / "toy.toml").write_text(TOY, encoding="utf-8")
    return path


@pytest.mark.parametrize("seed", range(12))
def test_the_search_agrees_with_trying_every_table(seed):
    random = np.random.default_rng(seed)
    distinct, own = seed % 3 == 1, random.choice([2, 4, 4, 8, 15], 4)
    shoes = [
        (random.dirichlet(np.array([1, 3, 8, 20, 150]) * size, 400).T[:4], random.uniform(0.5, 2, 400))
        for size in (1, 0.9)[: 1 + seed % 2]
    ]
    lines = [
        Line(
            pays := np.unique(random.integers(1, 3 * each, 7)).astype(float),
            pays.clip(max=25),
            np.array([chances[number].mean() for chances, _ in shoes]),
            each,
        )
        for number, each in enumerate(own)
    ]
    ranked, evs, ceilings = np.argsort(-own, kind="stable"), {}, {}
    for table in product(*(range(len(line.pays)) for line in lines)):
        pays = [line.pays[choice] for line, choice in zip(lines, table, strict=True)]
        if all(
            pays[high] > pays[low] if distinct and own[high] != own[low] else pays[high] >= pays[low]
            for high, low in pairwise(ranked)
        ):
            returns = [line.net[choice] + 1 for line, choice in zip(lines, table, strict=True)]
            evs[table] = [(returns @ chances - 1).mean() for chances, _ in shoes]
            ceilings[table] = max(weights @ (returns @ chances - 1).clip(0) for chances, weights in shoes)
    if not evs:
        assert nearest_table(lines, -0.1, 0, distinct) is None
        return
    least, most = np.quantile(list(evs.values()), [0.2, 0.6])
    fitting = {table for table in evs if least <= min(evs[table]) and max(evs[table]) <= most}
    tables = tables_within(lines, least, most, distinct)
    assert sorted(map(tuple, tables.tolist())) == sorted(fitting)
    for found in Search(lines, tables, shoes).best_few(3):
        assert ceilings[tuple(found)] == pytest.approx(min(ceilings[table] for table in fitting), abs=1e-6)
        fitting = {table for table in fitting if (found != table).sum() >= 2}
    assert min(evs[tuple(nearest_table(lines, 30, 31, distinct))]) == max(map(min, evs.values()))


@pytest.mark.slow
@pytest.mark.usefixtures("run")
def test_a_small_shoe_agrees_with_analyzing_every_table(toy):
    found = betverdict.design(toy, edge="2%..25%", vary=["1=15..25"], keep=[3])
    ceilings = {}
    for top, pair in product((15, 20, 25), range(1, 5)):
        bet = betverdict.load_bet(toy, changes=[f"outcome.1.pays={top}", f"outcome.2.pays={pair}"])
        if -0.25 <= betverdict.price(bet).ev <= -0.02:
            ceilings[top, pair, 1] = betverdict.analyze(bet).oracle.units_per_100.value
    assert found.fitting == len(ceilings) > 1
    assert found.tables[0].pays == min(ceilings, key=ceilings.get)
    assert found.tables[0].ceiling_per_100.value == pytest.approx(min(ceilings.values()))
    assert sum(line.share for line in found.exposure) == pytest.approx(1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edges", "fitting", "pays", "edge", "ceiling", "is_safe"),
    [
        ("2%..3%", 7286, [200, 60, 25, 15, 8, 5, 2, 1], 2.9601, 0.323, False),
        ("5%..8%", 20933, [100, 50, 25, 15, 15, 4, 2, 1], 7.6867, 0.030, True),
    ],
)
def test_lucky_lucky(run, edges, fitting, pays, edge, ceiling, is_safe):
    found = json.loads(run("design", BETS / "lucky-lucky.toml", "--edge", edges, "--decks=6", "--json").out)
    best, *others = found["tables"]
    assert (found["fitting"], best["pays"], round(-100 * best["ev"], 4)) == (fitting, pays, edge)
    assert best["ceiling_per_100"]["value"] == pytest.approx(
        ceiling, abs=3 * best["ceiling_per_100"]["error"] + 0.002
    )
    assert (found["is_safe"], found["own"]["label"]) == (is_safe, "beatable")
    assert [sum(np.array(each["pays"]) != pays) >= 4 for each in others] == [True, True]


@pytest.mark.usefixtures("quick_fit")
def test_it_says_when_no_table_fits_or_none_is_safe(run):
    path = BETS / "high-draw.toml"
    none = run("design", path, "--edge", "50%..60%")
    assert "No table of round pays has an edge from 50% to 60%. The closest is 1, at 33.33%" in " ".join(
        none.out.split()
    )
    assert json.loads(run("design", path, "--edge", "50%..60%", "--json").out)["tables"] == []
    assert "Even that one is not safe" in " ".join(run("design", path, "--edge", "5%..8%").out.split())


@pytest.mark.parametrize("typed", ["5%..8%", "5..8%", "5% - 8%", "5-8%", "5% to 8%", " 5%–8% ", "5%...8%"])
def test_ranges_as_people_type_them(typed):
    assert parse_edges(typed) == (Fraction(5, 100), Fraction(8, 100))


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--edge", "5"], "--edge: '5' is not a range of house edges"),
        (["--edge", "0.05..0.08"], "is not a range of house edges"),
        (["--edge", "8%..5%"], "runs downwards"),
        (["--edge", "five%..8%"], "'five' is not a number"),
        (["--vary", "9=1..2"], "there is no outcome '9'; they are numbered from 1 to 8"),
        (["--vary", "1=200"], "write an outcome's number and a range"),
        (["--vary", "1=101..120"], "holds no round pay"),
        (["--vary", "1=200..100"], "runs downwards"),
        (["--vary", "1=25..200", "--keep", "1"], "outcome 1 is named twice"),
        (["--keep", "top"], "--keep: there is no outcome 'top'"),
        (["--name", "B"], "go with --write"),
        (
            ["--edge", "-99%..99%", *(f"--vary={line}=1..5000" for line in range(1, 9))],
            "more than 3,000,000 pay tables",
        ),
    ],
)
def test_a_refusal(run, flags, cause):
    result = run("design", BETS / "lucky-lucky.toml", "--edge", "5%..8%", *flags)
    assert (result.code, result.out) == (2, "")
    assert cause in result.err


def test_pushes_and_prizes_stay_and_a_wager_is_refused(tmp_path):
    bet = make_bet(
        "draw", 1, ("card1.rank == 7", 0.95), ("card1.rank == 8", "push"), ("card1.rank == 9", -0.5)
    )
    assert choices_of(bet, [], []) == [[Fraction("0.95"), 1], [0], [-0.5]]
    jackpot = betverdict.load_bet(write_felt_bet(tmp_path, "blazing-7s"))
    assert choices_of(jackpot, [], [])[0] is None
    with pytest.raises(InputError, match="needs a file with outcomes, and this one is a wager"):
        betverdict.design(catalogue_bet("war-blackjack"), edge="1%..2%")


@pytest.mark.usefixtures("quick_fit")
@pytest.mark.parametrize("saved", [TOY, "\ufeff" + TOY.replace("\n", "\r\n"), TOY.rstrip() + "  # the last"])
def test_write_adds_a_table_and_keeps_every_byte(run, toy, saved):
    toy.write_bytes(saved.encode())
    toy.chmod(0o640)
    (link := toy.with_name("link.toml")).symlink_to(toy)
    flags = ("design", link, "--edge", "-9%..30%", "--json", "--write")
    tables = json.loads(run(*flags).out)["tables"]
    assert "has these pays already, as 'Designed'" in run(*flags).err
    assert "Added the pay table 'a \"b\"'" in run(*flags, "--pick", 2, "--name", 'a "b"').err
    assert (toy.read_bytes().startswith(saved.encode()), toy.stat().st_mode & 0o777) == (True, 0o640)
    assert (b"\r" in toy.read_bytes()) == (b"\n" not in toy.read_bytes().replace(b"\r\n", b""))
    assert [list(bet.pay_table.pays) for bet in load_variants(link)[1:]] == [
        each["pays"] for each in tables[:2]
    ]


@pytest.mark.usefixtures("quick_fit")
@pytest.mark.parametrize(
    ("text", "flags", "cause"),
    [
        (TOY, ["--edge", "90%..99%"], "0 tables found"),
        (TOY, ["--pick", "9"], " found, so"),
        (TOY, ["--name", "standard"], "is already the name of"),
        ('pay_table = [{ name = "B", pays = [9, 9, 9] }]\n' + TOY, [], "would leave it unreadable"),
        (TOY, ["--name", "Full disk"], "No space left on device"),
    ],
)
def test_a_failed_write_leaves_the_file_as_it_was(run, toy, monkeypatch, text, flags, cause):
    def full(*_):
        raise OSError(28, os.strerror(28))

    toy.write_text(text, encoding="utf-8")
    monkeypatch.setattr("shutil.copymode", full if "Full disk" in flags else lambda *_: None)
    result = run("design", toy, "--edge", "2%..30%", "--write", *flags)
    assert (result.code, toy.read_text(encoding="utf-8")) == (2, text)
    assert cause in result.err
    assert sorted(each.name for each in toy.parent.iterdir()) == ["toy.toml", "user-cache"]


@pytest.mark.usefixtures("quick_fit")
def test_a_table_designed_with_changes_says_so(run, toy):
    result = run("design", toy, "--edge", "-9%..30%", "--set", "shoe.cards_behind_cut=6", "--write")
    assert "As set" in result.out
    assert "which the file does not keep" in result.err
    assert "# designed with --set 'shoe.cards_behind_cut=6'" in toy.read_text(encoding="utf-8")


@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit")
def test_a_table_must_suit_every_deck_count(run, tmp_path):
    outcomes = ("same_rank(player1, player2)", 5), ("same_suit(player1, player2)", 1)
    path = tmp_path / "pairs.toml"
    path.write_text(
        bet_text("blackjack", 8, *outcomes, extra="other_decks = [2]")
        + '[[pay_table]]\nname = "B"\npays = [9, 1]\n'
    )

    def designed(*flags):
        return json.loads(run("design", path, "--edge=2%..18%", "--json", *flags).out)

    both, alone = designed(), designed("--decks=8")
    written = designed("--decks=8", "--vary=1=6..8", "--edge=-50%..50%", "--write")["tables"][0]["pays"]
    for table in (*both["tables"], both["own"]):
        assert [each["decks"] for each in table["by_decks"]] == [8, 2]
        assert table["ev"] == table["by_decks"][0]["ev"] != table["by_decks"][1]["ev"]
    assert all(-0.18 <= each["ev"] <= -0.02 for table in both["tables"] for each in table["by_decks"])
    assert 0 < both["fitting"] < alone["fitting"]
    assert [
        each.table.shoe.decks for each in load_variants(path) if each.variant.pay_table == "Designed"
    ] == [8]
    designed(
        "--decks=7",
        "--write",
        "--name=Seven",
        *(f"--vary={n + 1}={pay:g}..{pay:g}" for n, pay in enumerate(written)),
        "--edge=-50%..50%",
    )
    assert "Seven" in path.read_text()  # although Designed has those pays, for another shoe
    assert designed("--pay-table=B")["own"]["pays"] == [9, 1]


@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit", "run")
def test_a_table_that_is_beaten_at_two_decks_is_not_safe():
    def designed(**decks):
        return betverdict.design(BETS / "lucky-ladies.toml", edge="0%..60%", keep=range(1, 6), **decks)

    both = designed(decks=[24, 2])
    assert [each.count_per_hour is None for each in both.tables[0].by_decks] == [True, False]
    assert (designed(decks=24).is_safe, both.is_safe, both.tables[0].label) == (True, False, "beatable")


def test_distinct_pays_stay_apart(run, toy):
    def pays(*flags):
        found = json.loads(
            run("design", toy, "--edge=-50%..100%", "--keep=1", "--keep=3", "--json", *flags).out
        )
        return found["tables"][0]["pays"]

    assert (pays(), pays("--distinct")) == ([20, 1, 1], [20, 2, 1])
