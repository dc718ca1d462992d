"""No figure follows a citation, and nothing is chosen on the shoes that report it."""

import json

import pytest

from betverdict.oracle.fixed import FixedOracle
from betverdict.text.count_text import counts_worth_showing, growth
from builders import BETS, agrees, catalogue_bet, make_bet, study_of
from pages import Page, edit

pytestmark = pytest.mark.usefixtures("quick_fit")


def analysed(run, *changes):
    arguments = (each for change in changes for each in ("--set", change))
    return json.loads(
        run("analyze", BETS / "baccarat-pair.toml", "--precision", "20%", "--json", *arguments).out
    )


def test_a_citation_moves_nothing_but_its_own_check(run):
    plain, wrong = (analysed(run, f"published={each}") for each in ("[]", "[{ceiling_per_100=2}]"))
    (check,) = wrong["checks"]
    assert wrong | {"checks": []} == plain
    assert (check["status"], check["longer_look"]) == ("differs", 4 * plain["settings"]["shoes"])
    assert check["ours"]["error"] < 0.7 * plain["oracle"]["units_per_100"]["error"]


def test_the_longer_look_has_shoes_of_its_own():
    bet = catalogue_bet("baccarat-pair")
    replay, longer = (study_of(bet, shoes=300, purpose=each).oracle for each in ("replay", "longer look"))
    assert replay.units_per_shoe != longer.units_per_shoe


@pytest.mark.slow
def test_the_page_says_that_a_check_had_a_longer_look(run, site):
    (site / "bets/pair.toml").write_text((BETS / "baccarat-pair.toml").read_text())
    edit(site / "bets/pair.toml", "0.1877", "0.9")
    assert "on 2,000 shoes of its own" in run("build", site, "--shoes", 500).err
    assert (
        "this check alone was judged on 2,000 other shoes" in Page(site / "public/bets/pair/index.html").text
    )


@pytest.mark.slow
def test_a_files_own_count_moves_no_other_figure():
    with_count, without = (
        study_of(catalogue_bet("over-13", *change), shoes=5000) for change in ([], ["count=[]"])
    )
    assert with_count.oracle.units_per_100.value == pytest.approx(
        without.oracle.units_per_100.value, rel=1e-12
    )


def test_a_gap_between_payouts_and_evs_fails_the_run(run, monkeypatch, site):
    true_evs = FixedOracle.evs
    monkeypatch.setattr(FixedOracle, "evs", lambda oracle, chances: true_evs(oracle, chances) + 0.1)
    (site / "bets/pair.toml").write_text((BETS / "baccarat-pair.toml").read_text())
    result = run("build", site, "--shoes", 2000)
    assert (result.code, (site / "public/index.html").exists()) == (1, False)
    assert "pair.toml: on " in result.err
    assert "real payouts differ from the EVs" in result.err


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_a_rare_large_pay_is_no_gap_whether_or_not_it_comes(seed):
    four_aces = " and ".join(f"card{number}.rank == A" for number in range(1, 5))
    study = study_of(make_bet("draw", 4, (four_aces, 40_000)), shoes=150, seed=seed)
    assert agrees(study.payout_gaps[0].per_bet, 0)


@pytest.mark.slow
def test_the_replay_chooses_neither_the_counts_on_the_page_nor_the_dying_cut():
    short, long = (study_of(catalogue_bet("tie-on-7"), shoes=shoes) for shoes in (200, 3000))

    def by_capture(study):
        return [count.name for count in sorted(study.counts, key=lambda count: count.capture.value)]

    def choices(study):
        named = [words.split("“")[1:] for words in growth(study, "baccarat")]
        shown = [count.name for count in counts_worth_showing(study, "baccarat")]
        return study.verdict.dies_at, shown, [name.split("”")[0] for names in named for name in names]

    assert by_capture(short) != by_capture(long)
    assert choices(short) == choices(long)
    assert all(choices(short))
