"""Shoes and surveys that serve more than one bet or setting give what their own would."""

import shutil
from dataclasses import replace

import numpy as np
import pytest

from betverdict.games.dealing import deal
from betverdict.runtime.recent import Recent
from betverdict.simulate.batches import Batches
from betverdict.study import engine
from betverdict.study.fitted_bet import fitted_bet
from betverdict.study.refit import Surveyed, win_of
from builders import catalogue_bet, fresh_stages, make_bet, oracle_of
from pages import snapshot

SUITED = "same_suit(player1, player2)"
TABLES = [
    *(("blackjack", when, "") for when in (SUITED, "dealer.bust", "player3.rank == 7")),
    *(("blackjack", SUITED, extra) for extra in ("burn = 3", "cards_behind_cut = 50")),
    *(
        ("blackjack", SUITED, f"[rules]\n{rule}")
        for rule in ("seats = 2", "hit_soft_17 = true", "free_bet = true")
    ),
    *(("baccarat", SUITED, extra) for extra in ("", '[rules]\nvariant = "EZ Baccarat"')),
    *(("draw", "card1.rank == 7", extra) for extra in ("", "[rules]\nburn_per_round = 1")),
    ("draw", "card2.rank == 7", ""),
]


def test_no_table_is_given_anothers_rounds():
    for game, when, extra in TABLES * 2:
        bet = make_bet(game, 2, (when, 1), extra=extra)
        for seed, purpose, shoes in [(0, "fit", 90), (1, "fit", 90), (0, "replay", 90), (0, "fit", 60)]:
            batches = Batches(bet.table.shoe, oracle_of(bet).game, seed, purpose, shoes)
            shared, own = batches.deal(0), deal(batches.shoe, batches.game, batches.stacks(0))
            assert all(map(np.array_equal, (*shared.rounds, shared.played), (*own.rounds, own.played))), bet


def test_what_is_held_in_memory_is_bounded_and_the_longest_unused_goes_first():
    recent, made = Recent(most_bytes=250), []
    for key in "abacab":
        recent.fetch(key, lambda key=key: made.append(key) or np.zeros(100, np.uint8), lambda each: [each])
    assert made == [*"abcb"]


@pytest.fixture(scope="module")
def surveyed():
    with fresh_stages() as stages:
        yield Surveyed.of(catalogue_bet("over-13").question, 0, stages)


@pytest.mark.slow
@pytest.mark.parametrize(
    "change", ["shoe.cards_behind_cut=150", "limits.last_round=30", "outcome.1.pays=0.97"]
)
def test_a_refit_wins_what_a_whole_fit_of_the_changed_bet_does(surveyed, change):
    changed = catalogue_bet("over-13", change)
    ours = surveyed.refit(changed.table, changed.question.offers).fitted
    whole = fitted_bet(changed.table, changed.pay_table, 0, surveyed.stages)
    (counts,) = replace(surveyed, bets=[whole]).counts
    theirs = win_of(counts, whole.survey, whole.oracle.evs)
    assert abs(ours.value - theirs.value) < 2 * ours.error < 0.1 * theirs.value
    assert ours.value < 0.8 * surveyed.refit(surveyed.question.table, surveyed.question.offers).fitted.value


@pytest.mark.slow
@pytest.mark.parametrize(("pays", "wins"), [(1, False), (1.3, True)])
def test_a_refit_to_the_first_round_alone_wins_the_fresh_shoes_ev(surveyed, pays, wins):
    changed = catalogue_bet("over-13", "limits.last_round=1", f"outcome.1.pays={pays}")
    fresh, ev = surveyed.refit(changed.table, changed.question.offers).fresh, oracle_of(changed).expansion.ev
    assert (ev > 0) == wins
    assert abs(fresh.value - max(0, ev)) <= 3 * fresh.error


@pytest.mark.slow
def test_a_build_of_many_verdicts_gives_each_core_whole_bets_and_the_same_bytes(run, site, monkeypatch):
    run("build", site, "--jobs", 2, "--out", site / "shared-out")
    shutil.rmtree(site / ".betverdict-cache")
    monkeypatch.setattr(engine, "_MANY_FOR_A_CORE", 1)
    stages, given = engine.Engine.stages, []
    monkeypatch.setattr(engine.Engine, "stages", lambda *each: given.append(stages(*each)) or given[-1])
    run("build", site, "--jobs", 2)
    assert {each.workers.threads for each in given} == {None}
    assert snapshot(site / "public") == snapshot(site / "shared-out")
