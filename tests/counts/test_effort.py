"""Effort as people feel it, and the three counts that are offered."""

from itertools import product

import numpy as np
import pytest

from betverdict.betfile.load import parse_bet
from betverdict.counts.few_tags import fit_few_tags
from betverdict.counts.running_count import RUNNING_COUNT
from betverdict.counts.sample import Fitted
from betverdict.counts.tag_search import TagSearch
from betverdict.model.count_cards import (
    Depth,
    PairsCard,
    Scorecard,
    SuitsCard,
    SuitSpreadCard,
    TagCard,
    Trigger,
    keeper,
)
from betverdict.model.effort import effort, is_playable
from betverdict.model.tags import tags_by_card
from betverdict.study.fitted_bet import fitted_bet
from betverdict.study.ranking import Ranking
from betverdict.study.removal import card_effects
from builders import JACOBSONS_CUT, catalogue_bet, catalogue_study, fresh_stages, make_bet, study_of
from felt_bets import TEXTS

ANY = Trigger(threshold=0)
SUITS = dict.fromkeys(("clubs", "diamonds", "hearts", "spades"), 78)
NINES = " + ".join(f"({card}.rank == 9)" for card in ("player1", "player2", "banker1", "banker2"))


def card(*tags, kind="running-count", start=0):
    return TagCard(kind=kind, tags=dict(zip("A23456789T", tags, strict=False)), start=start, trigger=ANY)


def ranking(*counts, game="blackjack"):
    return Ranking(game=game, ceiling=1, counts=(Fitted(card(0.5, kind="linear"), 0.99), *counts))


def recommended_tags(study):
    return study.count_named(study.best_count).cards[0].tags


def test_the_size_of_a_tag_is_no_effort():
    assert effort(card(1, 1, -12)) == effort(card(1, 1, -2))


@pytest.mark.parametrize(
    ("easier", "harder"),
    [
        (card(1, 1, -12), card(1, 2, -2)),
        (card(1, 0, -1), card(1, 1, -1)),
        (card(1, -1), card(1, -1, kind="true-count")),
        (card(1, -1, kind="true-count"), card(1, -1, kind="true-count", start=8)),
        (
            card(*[1] * 8, -12, 1, kind="true-count"),
            Scorecard(tags={"9": -1}, depths=[Depth(cards_left=row, threshold=1) for row in range(15)]),
        ),
        (SuitSpreadCard(tallies=SUITS, trigger=ANY), SuitsCard(tallies=SUITS, depths=())),
    ],
)
def test_what_is_effort(easier, harder):
    assert effort(easier) < effort(harder)


@pytest.mark.parametrize(
    ("kept", "by"),
    [
        (card(1, -12), "head"),
        (SuitSpreadCard(tallies={"red": 156, "black": 156}, trigger=ANY), "head"),
        (PairsCard(tallies=dict.fromkeys("27K", 2), trigger=ANY), "head"),
        (SuitSpreadCard(tallies=SUITS, trigger=ANY), "team"),
        (SuitsCard(tallies=SUITS, depths=()), "paper"),
        (Scorecard(tags={"2": 1}, depths=()), "paper"),
        (card(-1, kind="true-count", start=32), "paper"),
        (PairsCard(tallies=dict.fromkeys("A23456789TJQK", 32), trigger=ANY), "paper"),
    ],
)
def test_more_than_a_head_can_keep_is_for_baccarat_alone(kept, by):
    assert keeper(kept) == by
    assert [is_playable(kept, game) for game in ("baccarat", "blackjack", "draw")] == [
        True,
        *[by == "head"] * 2,
    ]


def test_the_three_that_are_offered():
    paper = Fitted(Scorecard(tags={"2": 1, "3": 2, "4": 3, "5": 4}, depths=()), 0.95)
    weak, simple = Fitted(card(1), 0.6), Fitted(card(1, -1), 0.7)
    enough, more = Fitted(card(1, 2, -3), 0.875), Fitted(card(1, 2, 3, -6), 0.9)
    ranked = ranking(weak, simple, enough, more, paper)
    assert (ranked.simplest, ranked.recommended, ranked.strongest) == (simple, enough, paper)
    assert ranking(weak, simple, enough, more, paper, game="baccarat").recommended == paper


def test_a_weak_count_is_not_traded_for_none():
    weak = Fitted(card(1, -1), 0.02)
    assert ranking(Fitted(card(1), 0.001), weak).recommended == weak


def test_tags_that_tell_like_cards_apart_are_a_last_resort():
    odd = Fitted(card(1, 0, -6), 0.9, splits_like_cards=True)
    near, far = Fitted(card(1, 1, -6), 0.88), Fitted(card(1, 1, -6), 0.8)
    assert (ranking(odd, near).recommended, ranking(odd, far).recommended) == (near, odd)


@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit")
def test_the_search_for_a_key_rank_agrees_with_trying_every_pair_of_tags():
    bet = catalogue_bet("natural-9")
    with fresh_stages() as stages:
        fitted = fitted_bet(bet.table, bet.pay_table, 0, stages)
    effects = card_effects(fitted.oracle.expansion, bet.table.shoe.cards)
    search = TagSearch.of(fitted.sample, effects)
    ours = fit_few_tags(search, search.space.kinships(effects), RUNNING_COUNT, most_tags=2)[-1]
    states, gains = search.sample.states, search.sample.gains

    def won(nine, other):
        running = states.running_count(tags_by_card({"red": other, "black": other, "9": nine})).astype(int)
        return np.bincount(running.max() - running, gains).cumsum().max()

    pairs = [*product(range(-60, 0), [1]), *product(range(-12, 0), range(4))]
    best = max(won(nine, other) for nine, other in pairs)
    assert ours.units == pytest.approx(best, rel=0.005)


@pytest.mark.slow
def test_natural_9_has_one_tag_for_nines_and_one_for_the_rest():
    tags = recommended_tags(catalogue_study("natural-9"))
    assert tags.pop("9") < 0
    assert set(tags.values()) == {1}


@pytest.mark.slow
def test_blazing_7s_has_one_for_sevens_and_one_for_the_rest():
    study = study_of(parse_bet(TEXTS["blazing-7s"], "blazing-7s"), shoes=5000)
    assert recommended_tags(study) == dict.fromkeys("A2345689T", 1) | {"7": -12}
    assert study.count_named(study.best_count).capture.value > 0.92


@pytest.mark.slow
def test_lucky_nines_needs_no_scorecard():
    outcomes = [(f"{NINES} == {nines}", pays) for nines, pays in ((4, 1000), (3, 50), (2, 6), (1, 1))]
    study = study_of(make_bet("baccarat", 8, *outcomes), shoes=2000)
    assert keeper(study.count_named(study.best_count).cards[0]) == "head"
    assert len(set(recommended_tags(study).values())) == 2


@pytest.mark.slow
def test_21_plus_3_is_judged_by_what_one_head_can_keep():
    study = catalogue_study("21-plus-3", changes=JACOBSONS_CUT)
    best, team, strongest = map(
        study.count_named, (study.best_count, "Spread of four suits", study.strongest_count)
    )
    assert [keeper(count.cards[0]) for count in (best, team, strongest)] == ["head", "team", "paper"]
    assert 0.25 < best.capture.value < team.capture.value < strongest.capture.value
    assert study.dollars.count.gross_per_100.value == pytest.approx(best.units_per_100.value)
