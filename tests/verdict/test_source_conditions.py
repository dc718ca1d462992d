"""A published figure is checked under its source's conditions, which make no verdict and change none."""

import json

import pytest

from betverdict.betfile.load import as_its_sources_had_it, load_bet, load_variants
from betverdict.errors import InputError
from betverdict.model.table import usual_cut
from builders import BETS, bet_text, write
from pages import Page

SEVENS = bet_text("draw", "2 2 7 7 K K", ("card1.rank == 7", "9 to 5"), extra="cards_behind_cut = 2")
TO_THE_END = 'set = ["shoe.cards_behind_cut=0"]'
COUNT = '[[count]]\nname = "Mine"\ntags = { 2 = 1, 7 = -2, K = 1 }\nrunning_count = ">= 1"\n'


def test_a_figure_is_checked_under_its_conditions_and_moves_nothing_else(run, tmp_path):
    write(path := tmp_path / "bets/sevens.toml", SEVENS + COUNT)
    plain, deeper = (
        json.loads(run("analyze", path, *changes, "--json").out)
        for changes in ((), ("--set", "shoe.cards_behind_cut=0"))
    )
    ceiling, won = (each["units_per_shoe"]["value"] for each in (deeper["oracle"], deeper["counts"][-1]))
    figures = f"published_units_per_shoe = {won:.3f}\n{TO_THE_END}\n"
    figures += f"[[published]]\nceiling_per_shoe = {ceiling:.3f}\n{TO_THE_END}\n"
    write(path, SEVENS + COUNT + figures + f"[[published]]\nceiling_per_shoe = {ceiling:.3f}\n")
    study = json.loads(run("analyze", path, "--json").out)
    assert [(each["set"], each["status"]) for each in study["checks"]] == [
        ([], "differs"),
        *[(["shoe.cards_behind_cut=0"], "matches")] * 2,
    ]
    assert study | {"checks": []} == plain
    run("build", tmp_path)
    assert [each.parent.name for each in (tmp_path / "public").rglob("study.json")] == ["sevens"]
    conditions = "Checked under the source’s conditions: shoe.cards_behind_cut=0."
    assert Page(tmp_path / "public/bets/sevens/index.html").text.count(conditions) == 2


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('[[published]]\nhouse_edge = "5%"\nset = ["shoe.dekcs=2"]', "the set of the figure.*dekcs"),
        ('[[published]]\nhouse_edge = "5%"\nset = ["two decks"]', "write KEY=VALUE"),
        (f'[[published]]\nhouse_edge = "5%"\ndecks = 2\n{TO_THE_END}', "give decks or set, not both"),
        (COUNT + TO_THE_END, "only to a count's published figures"),
    ],
)
def test_a_faulty_set_is_refused_when_the_file_is_read(tmp_path, text, fault):
    write(path := tmp_path / "sevens.toml", SEVENS + text)
    with pytest.raises(InputError, match=fault):
        load_bet(path)


def test_another_pay_table_is_checked_at_the_sources_shoe():
    bet = load_bet(BETS / "lucky-ladies.toml", pay_table="1000/200/25/10/4")
    (changed,) = as_its_sources_had_it(bet).values()
    shoe = changed.table.shoe
    assert (shoe.decks, shoe.cards_behind_cut, shoe.extra_round, changed.pay_table) == (
        2,
        29,
        True,
        bet.pay_table,
    )


@pytest.mark.parametrize("cut", ["shoe.cards_behind_cut=26", "shoe.dealt=75%", "shoe.dealt=1.5 decks"])
def test_a_cut_that_is_set_is_for_the_decks_that_are_asked_for(cut):
    assert load_bet(BETS / "lucky-ladies.toml", [cut], decks=2).table.shoe.cards_behind_cut == 26


def test_every_catalogue_bet_has_its_games_usual_cut_and_one_page():
    tables = {}
    for bet in (each for path in sorted(BETS.glob("*.toml")) for each in load_variants(path)):
        shoe, game = bet.table.shoe, bet.table.game
        if shoe.decks:
            assert shoe.cards_behind_cut == usual_cut(game, shoe.size), bet.key
            assert shoe.extra_round == (game == "baccarat"), bet.key
        assert tables.setdefault(repr((bet.table, bet.question.offers, bet.plans)), bet.key) == bet.key
