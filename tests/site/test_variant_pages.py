"""A site with several verdicts to a bet: its pages, its index, and building a part of it."""

import json
import re
import shlex
import shutil
from html import unescape

import pytest

import betverdict
from betverdict.cli import app
from betverdict.commands.time_left import TimeLeft
from betverdict.runtime.locations import CACHE_FOLDER
from betverdict.study import survey
from builders import BETS, QUICK_FITTING_ROUNDS, toy_site
from pages import Page, assert_links_work, edit, snapshot
from pay_tables import write_pairs

ADDRESSES = ["", "standard-2-decks", "standard-8-decks", "b-6-decks", "b-2-decks", "b-8-decks"]
ADDRESSES += ["rich-b-1-deck", "rich-b-2-decks"]
SHOES = ("--shoes", "300")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = toy_site(tmp_path_factory.mktemp("site"))
    write_pairs(folder / "bets")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(survey, "FITTING_ROUNDS", QUICK_FITTING_ROUNDS)
        app(["build", str(folder), "--strict", *SHOES], standalone_mode=False)
    return folder


@pytest.fixture
def copied(built, tmp_path, quick_fit):
    return shutil.copytree(built, tmp_path / "site")


def study_at(site, address):
    return json.loads((site / "public/bets/pairs" / address / "study.json").read_bytes())


def computed(result):
    assert result.code == 0, result.err
    return [line.split(":")[0] for line in result.err.splitlines() if "computed" in line]


@pytest.mark.slow
def test_every_verdict_has_a_page_a_card_and_its_tools(built):
    assert_links_work(built / "public")
    folder = built / "public/bets/pairs"
    assert {path.parent for path in folder.rglob("index.html")} == {folder / each for each in ADDRESSES}
    for address in ADDRESSES:
        page, study = Page(folder / address / "index.html"), study_at(built, address)
        assert {"tables", "your-pay-table", "ask-oracle", "your-table"} <= set(page.ids)
        assert ("card" in page.ids) == bool(study["verdict"]["count"])
        assert ("penetration" in study, "brief" in study["settings"]) == (not address, bool(address))
    rich = Page(folder / "rich-b-1-deck/index.html")
    assert "Shoe 1 deck, 52 cards." in rich.text
    assert "Two sevens: 75 to 1" in rich.text
    assert list(folder.rglob("oracle.bin")) == [folder / "oracle.bin"]


@pytest.mark.slow
def test_each_cell_of_the_grid_gives_the_figures_of_its_own_page(built):
    html = (built / "public/bets/pairs/index.html").read_text(encoding="utf-8")
    grid = html[html.index('<table class="grid">') :].partition("</table>")[0]
    assert "=Rich &lt;b&gt;" in grid
    cells = dict(re.findall(r'<td><a href="([^"]*?)/?index.html"[^>]*>(.*?)</a>', grid, re.DOTALL))
    assert sorted(cells) == sorted(ADDRESSES)
    for address, cell in cells.items():
        study = study_at(built, address)
        assert f">{study['verdict']['label']}<" in cell
        assert f"edge {abs(study['ev']):.2%}" in cell
        if won := study["dollars"]["steadiest"]:
            assert float(re.search(r"\$([\d,.]+)", cell)[1].replace(",", "")) == pytest.approx(
                won["net_per_hour"]["value"], abs=won["net_per_hour"]["error"]
            )
        else:
            assert "no winning count" in cell


@pytest.mark.slow
def test_the_index_has_one_row_that_opens_to_every_verdict(built):
    html = (built / "public/index.html").read_text(encoding="utf-8")
    (row,) = re.findall(r"<tr data-slug.*?</tr>", html, re.DOTALL)
    assert set(re.findall(r'href="bets/pairs/([^"]*?)/?index.html"', row)) == set(ADDRESSES)
    assert all(words in row for words in ("7 other tables", "Twins", ">83%<"))


@pytest.mark.slow
@pytest.mark.parametrize("address", ["standard-8-decks", "rich-b-2-decks"])
def test_the_command_on_a_page_gives_its_study(run, copied, monkeypatch, address):
    html = (copied / "public/bets/pairs" / address / "index.html").read_text(encoding="utf-8")
    monkeypatch.chdir(copied / "public/bets/pairs")
    command = unescape(re.search(r"<code>betverdict (analyze .*?)</code>", html)[1])
    again, published = json.loads(run(*shlex.split(command), "--json").out), study_at(copied, address)
    for ours, theirs in [(again, published), *zip(again.pop("counts"), published.pop("counts"), strict=True)]:
        assert {key: ours[key] for key in theirs} == theirs


@pytest.mark.slow
def test_an_added_table_is_all_that_is_computed(run, copied):
    write_pairs(copied / "bets", '[[pay_table]]\nname = "C"\npays = [60, 3]\ndecks = [6]')
    assert computed(run("build", copied, *SHOES)) == ["pairs/c-6-decks"]
    assert "c-6-decks/index.html" in "".join(Page(copied / "public/bets/pairs/b-2-decks/index.html").links)
    write_pairs(copied / "bets")
    assert computed(run("build", copied, *SHOES)) == []
    assert not (copied / "public/bets/pairs/c-6-decks").exists()


@pytest.mark.slow
def test_a_variant_that_differs_from_print_stops_a_strict_build(run, copied):
    write_pairs(copied / "bets", '[[published]]\nhouse_edge = "1%"\npay_table = "B"\nsource = "Nobody"')
    result = run("build", copied, "--strict", *SHOES)
    assert result.code == 2
    assert "pairs.toml: B, 6 decks: House edge: we get" in result.err
    assert "differ from print in pairs/b-6-decks" in result.err


def test_only_leaves_the_other_bets_as_they_were_and_the_index_follows(run, site, tmp_path):
    run("build", site)
    before = snapshot(site / "public")
    edit(site / "bets/high-draw.toml", "9 to 5", "8 to 5")
    the_match = (site / "bets/the-match.toml").read_bytes()
    (site / "bets/the-match.toml").write_text("not even TOML")
    result = run("build", site, "--only", "high-draw", "--strict")
    assert computed(result) == ["high-draw"]
    assert result.err.endswith("public/bets/high-draw/index.html\n")
    after = snapshot(site / "public")
    assert after.keys() == before.keys()
    assert not [path for path in after if after[path] != before[path] and "the-match" in path.parts]
    (site / "bets/the-match.toml").write_bytes(the_match)
    run("build", site, "--out", tmp_path / "whole")
    assert after == snapshot(tmp_path / "whole")


@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit")
def test_only_keeps_the_other_bets_shoes_and_moves_a_combination(run, site):
    for slug in ("dragon-7", "panda-8", "dragon-7-panda-8"):
        shutil.copy(BETS / f"{slug}.toml", site / "bets")
    run("build", site, "--shoes", 200)
    edit(site / "bets/dragon-7.toml", "40 to 1", "30 to 1")
    result = run("build", site, "--only", "dragon-7", "--shoes", 100)
    assert (result.code, sorted(computed(result))) == (0, ["dragon-7", "dragon-7-panda-8"])
    assert "30.15%" in Page(site / "public/index.html").text
    assert "the link" not in result.err


def test_only_warns_of_the_authors_file_and_not_of_its_published_copy(run, site):
    never = '[[outcome]]\nname = "An ace"\nwhen = "card1.rank == A"\npays = 5\n[[outcome]]'
    edit(site / "bets/the-match.toml", "[[outcome]]", never)
    run("build", site)
    shutil.rmtree(site / CACHE_FOLDER)
    assert f"warning: {site / 'bets/the-match.toml'}: " in run("build", site, "--only", "high-draw").err


def test_a_whole_build_after_only_is_as_one_from_nothing(run, site, tmp_path):
    assert computed(run("build", site, "--only", "bets/the-match.toml")) == ["the-match"]
    assert_links_work(site / "public")
    assert computed(run("build", site)) == ["high-draw"]
    run("build", site, "--out", tmp_path / "whole")
    assert snapshot(site / "public") == snapshot(tmp_path / "whole")


def test_only_names_a_bet_that_is_there(run, site):
    result = run("build", site, "--only", "high-drew")
    assert (result.code, (site / "public").exists()) == (2, False)
    assert "--only: there is no bet 'high-drew'" in result.err
    assert "high-draw" in result.err


@pytest.mark.slow
def test_the_file_from_a_variants_pay_table_tool_is_that_variant(built, tmp_path):
    html = (built / "public/bets/pairs/b-2-decks/index.html").read_text(encoding="utf-8")
    data = json.loads(re.search(r'id="your-pay-table-data">(.*?)</script>', html)[1])
    outcomes = (
        f"[[outcome]]\n{each}pays = {pays}\n" for each, pays in zip(data["outcomes"], (40, 4), strict=True)
    )
    own = json.loads(re.search(r'id="estimate-data">(.*?)</script>', html)[1])
    shoe = f"[shoe]\ndecks = {own['decks']}\ncards_behind_cut = {own['table']['cut']}\n{data['shoe']}"
    (tmp_path / "mine.toml").write_text(data["head"] + shoe + "".join(outcomes), encoding="utf-8")
    variant = betverdict.load_bet(built / "bets/pairs.toml", pay_table="B", decks=2)
    assert betverdict.load_bet(tmp_path / "mine.toml").question == variant.question


def test_the_time_left_follows_the_work_left():
    whole = TimeLeft({"a": 1, "b": 1, "c": 2, "d": 8, "e": 0.5}, started=100)
    assert [whole.finish(name) for name in ("a", "cached", "b")] == [True, False, True]
    assert whole.in_words(130) == "2 of 5 verdicts"
    whole.finish("c")
    assert whole.in_words(220) == "3 of 5 verdicts, about 4 min left"
    whole.finish("d")
    assert whole.in_words(580) == "4 of 5 verdicts, about 20 s left"


@pytest.mark.slow
def test_a_sites_study_has_each_cuts_wins_to_well_within_their_errors(run, copied):
    whole = json.loads(run("analyze", copied / "bets/pairs.toml", *SHOES, "--json").out)
    published = study_at(copied, "")
    assert len(published["penetration"]) > 50
    for ours, theirs in zip(whole["penetration"], published["penetration"], strict=True):
        assert theirs.pop("cards_behind_cut") == ours["cards_behind_cut"]
        assert theirs.keys() == {"oracle_units_per_shoe", "count_units_per_shoe"}
        assert all(theirs[key] == pytest.approx(ours[key], abs=0.05 * ours[key]["error"]) for key in theirs)
