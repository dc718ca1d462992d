"""Par sheets, in the terminal, as JSON and for a spreadsheet."""

import csv
import json
from io import StringIO

import pytest

import betverdict
from betverdict.text.par_csv import par_csv
from builders import BETS
from felt_bets import write_felt_bet
from pay_tables import write_pairs

PAYS = {"Standard": (50, 3), "B": (40, 4), "=Rich <b>": (75, 3.5), "Poor": (2, 1)}


def changes_for(row):
    pays = (f"outcome.{number}.pays={each}" for number, each in enumerate(PAYS[row["pay_table"]], start=1))
    return [f"shoe.decks={row['decks']}", f"shoe.cards_behind_cut={round(52 * row['decks'] / 6)}", *pays]


def test_each_row_is_the_price_of_that_table(run, tmp_path):
    path = write_pairs(tmp_path)
    rows = json.loads(run("par", path, "--decks", "1, 2,6,8", "--json").out)["rows"]
    assert [(row["pay_table"][0], row["decks"]) for row in rows] == [
        *((name, decks) for name in "SB" for decks in (1, 2, 6, 8)),
        *(("=", decks) for decks in (1, 2)),
    ]
    for row in rows:
        price = json.loads(run("price", path, *(f"--set={each}" for each in changes_for(row)), "--json").out)
        assert row == {
            key: price.get(key, row[key])
            for key in ("pay_table", "decks", "ev", "hit_frequency", "deviation", "outcomes")
        }


@pytest.mark.parametrize("slug", ["blazing-7s", "capped-ladies", "spanish-match", "bust-bonus"])
def test_so_it_is_with_prizes_caps_odd_decks_and_shown_cards(tmp_path, slug):
    write_felt_bet(tmp_path, slug)
    path = tmp_path / f"{slug}.toml"
    row = betverdict.par(path, decks=[8, 2]).rows[1]
    price = betverdict.price(betverdict.load_bet(path, changes=["shoe.decks=2"]))
    assert (row.ev, row.deviation, row.outcomes) == (price.ev, price.deviation, price.outcomes)


def test_the_python_function_keeps_a_bets_changes(run, tmp_path):
    path = write_pairs(tmp_path)
    sheet = betverdict.par(betverdict.load_bet(path, changes=["outcome.1.pays=60"]))
    assert json.loads(sheet.model_dump_json()) == json.loads(
        run("par", path, "--set=outcome.1.pays=60", "--json").out
    )
    assert [row.outcomes[0].pays for row in sheet.rows] == [60] * 3 + [40] * 3 + [75] * 2


def test_the_terminal(run, tmp_path):
    lines = [" ".join(line.split()) for line in run("par", write_pairs(tmp_path)).out.splitlines()]
    assert "B 6 5.4415% 14.8157% 3.497" in lines
    assert "=Rich <b>: 75 to 1 · 7 to 2" in [line.replace("\xa0", " ") for line in lines]


def test_the_csv(run, tmp_path):
    path = write_pairs(tmp_path)
    text = run("par", path, "--csv").out
    rows, exact = list(csv.DictReader(StringIO(text))), betverdict.par(path).rows
    assert text.count("\r\n") == 1 + len(exact)
    assert [float(row["ev"]) for row in rows] == [row.ev for row in exact]
    assert [float(row["probability: One seven"]) for row in rows] == [
        row.outcomes[1].probability for row in exact
    ]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, f"'{name}") for name in ("=1+1", "+A", "-A", "@A", "25/12/6", "007", "3:2")),
        *((name, f"'{name}") for name in ("1e5", "TRUE", "May 2024", "$5", "3-Mar")),
        *((name, name) for name in ("C", 'A "big", one', "1000/200/25/10/4", "Größe", "9 to 1", "Macau")),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(tmp_path, name, cell):
    path = write_pairs(tmp_path, f"[[pay_table]]\nname = {json.dumps(name)}\npays = [1, 2]")
    written = par_csv(betverdict.par(path))
    assert written.startswith(b"pay_table,") == name.isascii()
    assert list(csv.reader(StringIO(written.decode("utf-8-sig"))))[-1][0] == cell


@pytest.mark.parametrize(
    ("slug", "flags", "cause"),
    [
        ("dragon-7", ["--decks", "6,x"], "--decks: '6,x' is not a list of deck counts"),
        ("dragon-7", ["--decks", "1,2,3,4,5,6,7,8,9"], "--decks: lists 9 deck counts; the most is 8"),
        ("dragon-7", ["--json", "--csv"], "choose one"),
        ("high-draw", ["--decks", "2"], "is a list of cards"),
        ("war-blackjack", [], "this one is a wager"),
        ("over-under-13", [], "this one is a combination"),
    ],
)
def test_faults(run, slug, flags, cause):
    result = run("par", BETS / f"{slug}.toml", *flags)
    assert (result.code, result.out) == (2, "")
    assert cause in result.err


@pytest.mark.slow
def test_verdicts_agree_with_analyze_of_the_same_table_alone(run, tmp_path):
    path = write_pairs(tmp_path, '[[pay_table]]\nname = "Poor"\npays = [2, 1]')
    rows = json.loads(run("par", path, "--decks", "2", "--verdicts", "--json").out)["rows"]
    assert len({row["label"] for row in rows}) > 1
    for row in rows:
        study = betverdict.analyze(
            betverdict.load_bet(path, changes=changes_for(row)), precision="5%", seed=1
        )
        assert row["label"] == study.verdict.label
        for key, play in (
            ("ceiling_per_100", study.oracle),
            ("count_per_100", study.count_named(study.best_count)),
        ):
            if play is None:
                assert row[key] is None
                continue
            error = (row[key]["error"] ** 2 + play.units_per_100.error**2) ** 0.5
            assert row[key]["value"] == pytest.approx(play.units_per_100.value, abs=3 * error)
