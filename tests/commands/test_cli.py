"""`price` and `analyze`, as a script would call them."""

import json

import pytest

from builders import BETS, bet_text


def test_price_as_json(run):
    result = run("price", BETS / "high-draw.toml", "--seen", "2 7h", "--json")
    price = json.loads(result.out)
    assert (result.code, price["ev"], price["cards_left"]) == (0, 0.4, 4)
    assert [(each["name"], each["probability"]) for each in price["outcomes"]] == [
        ("The next card is a king", 0.5)
    ]


def test_price_for_people_with_a_change(run):
    result = run("price", BETS / "21-plus-3.toml", "--set", "shoe.decks=2")
    assert "House edge 7.2618%" in result.out
    assert "Straight flush" in result.out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["21-plus-3.toml", "--seen", "7h K"], "--seen: this bet reads suits, so K needs one"),
        (["high-draw.toml", "--seen", "K K K"], "--seen: K is listed 3 times, but the shoe has 2"),
        (["high-draw.toml", "--seen", "K 11"], "--seen: '11' is not a card"),
        (["the-match.toml", "--seen", "2 2 7 7 K"], "no price"),
        (["high-draw.toml", "--set", "shoe.deks=2"], "did you mean 'decks'?"),
        (["missing.toml"], "missing.toml: cannot be read"),
    ],
)
def test_a_fault_in_the_input_exits_2(run, arguments, message):
    result = run("price", BETS / arguments[0], *arguments[1:], "--json")
    assert (result.code, result.out) == (2, "")
    assert message in result.err


def test_an_outcome_that_cannot_happen_is_a_warning(run, tmp_path):
    path = tmp_path / "bet.toml"
    path.write_text(
        bet_text("draw", 1, ("card1.rank > 10", 2), ("card1.rank == 5", 5), extra='without = "5"')
    )
    result = run("price", path, "--json")
    assert json.loads(result.out)["outcomes"][1]["probability"] == 0
    assert "outcome.2: 'card1.rank == 5' is never paid" in result.err


def test_analyze_as_json_holds_the_contract(run):
    study = json.loads(run("analyze", BETS / "the-match.toml", "--json").out)
    assert (study["format"], study["ev"], study["rounds_per_shoe"]) == (1, -0.2, 6)
    assert study["removal_effects"] == {"2": 0, "7": 0, "K": 0}
    assert study["oracle"]["units_per_shoe"] == {"value": 13 / 15, "error": 0, "exact": "13/15"}
    assert study["oracle"]["bet_frequency"]["value"] == 1 / 6
    assert [
        (each["kind"], each["origin"], each["level"], each["capture"]["value"]) for each in study["counts"]
    ] == [
        ("linear", "fitted", None, 0),
        ("pairs", "fitted", None, 1),
        ("true-count", "given", 2, 4 / 13),
    ]
    assert study["penetration"][2]["cards_behind_cut"] == 2
    assert study["penetration"][2]["count_units_per_shoe"]["value"] == 4 / 15
    assert (study["verdict"]["label"], study["verdict"]["count"]) == ("beatable", "Pair tally")


def test_analyze_for_people_keeps_names_as_text(run):
    result = run(
        "analyze", BETS / "the-match.toml", "--set", 'count.1.name="[/b] :smile:"', "--set", "name=[red]x"
    )
    assert result.out.startswith("[red]x: beatable")
    assert "[/b] :smile:" in result.out


def test_a_shoe_with_no_round_before_the_cut_is_refused(run, tmp_path):
    path = tmp_path / "bet.toml"
    path.write_text(bet_text("baccarat", "9 9 9 9 K K K K", ("player.natural", 1)))
    assert run("price", path).code == 0
    result = run("analyze", path)
    assert result.code == 2
    assert "lower cards_behind_cut or burn" in result.err
