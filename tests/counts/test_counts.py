"""The search for counts: its parts against brute force, and its results against published counts."""

from itertools import product

import numpy as np
import pytest

from betverdict.counts.play import to_nearest_half_deck
from betverdict.counts.sample import COMPACT_STATES, Sample
from betverdict.counts.shortlist import Target
from betverdict.counts.thresholds import best_threshold
from betverdict.games.states import States
from betverdict.model.cards import ONE_CLASS
from betverdict.model.tags import tags_by_card
from builders import JACOBSONS_CUT, agrees, catalogue_bet, catalogue_study, make_bet, study_of


def fitted(study, kind):
    return [count for count in study.counts if (count.origin, count.kind) == ("fitted", kind)]


def assert_no_given_count_beats_ours(study):
    given = [count for count in study.counts if count.origin == "given"]
    assert given
    for count in given:
        ours, lead = study.counts[count.against_fitted.other], count.against_fitted.difference
        assert (ours.origin, ours.kind) == ("fitted", count.kind)
        assert count.level is None or ours.level <= count.level
        assert lead.value == pytest.approx(count.units_per_100.value - ours.units_per_100.value)
        assert lead.value <= 3 * lead.error, count.name


@pytest.mark.parametrize("seed", range(20))
def test_the_best_threshold_is_the_best_of_all(seed):
    random = np.random.default_rng(seed)
    statistic = random.normal(size=60) * 5
    gains = statistic / 5 + random.normal(size=60) - seed / 5
    best = best_threshold(statistic, gains)
    assert best.units == pytest.approx(max(gains[statistic >= each].sum() for each in range(-40, 41)))
    assert best.units == pytest.approx(gains[statistic >= best.value].sum())


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("level", [1, 2, 3])
def test_the_shortlist_opens_with_the_best_correlated_balanced_tags(seed, level):
    sizes = np.array([4, 4, 4, 4, 4, 16])
    ideal = np.random.default_rng(seed).normal(size=6)
    ideal -= np.average(ideal, weights=sizes)

    def correlation(tags):
        return np.corrcoef(np.repeat(tags, sizes), np.repeat(ideal, sizes))[0, 1]

    every = np.array(list(product(range(-level, level + 1), repeat=6)))
    balanced = every[
        (every @ sizes == 0) & (np.abs(every).max(axis=1) == level) & (np.gcd.reduce(every, axis=1) == 1)
    ]
    assert correlation(Target(ideal, sizes, None).shortlist(level, 5)[0]) == pytest.approx(
        max(map(correlation, balanced))
    )


def test_a_compact_sample_keeps_the_gains():
    random, size = np.random.default_rng(0), 8 * COMPACT_STATES
    estimate = random.normal(size=size)
    evs = (estimate + random.normal(size=size) / 3 - 1.5) / 10
    states = States.of((8,) * 52, ONE_CLASS, np.full((1, size), 100))
    sample = Sample((8,) * 52, states, evs, np.full(size, 1 / size))
    compact = sample.compact(estimate)
    assert len(compact.evs) <= COMPACT_STATES
    assert compact.ceiling == pytest.approx(sample.ceiling, rel=0.02)
    assert compact.gains.sum() == pytest.approx(sample.gains.sum(), rel=0.02)


@pytest.mark.slow
def test_the_study_keeps_every_level():
    study = catalogue_study("dragon-7")
    for kind in ("true-count", "running-count", "scorecard"):
        names = {f"Level {level} {kind.replace('-', ' ')}" for level in range(1, 11)}
        assert names <= {count.name for count in fitted(study, kind)}
    for count in fitted(study, "true-count"):
        card = count.cards[0]
        assert card.start + 8 * sum(tags_by_card(card.tags)) == 0
        assert (card.start != 0) == ("unbalanced" in count.name)


@pytest.mark.slow
@pytest.mark.parametrize(
    "slug",
    ["dragon-7", "panda-8", "lucky-6", "tie-on-7", "over-13", "under-13", "21-plus-3", "dragon-7-panda-8"],
)
def test_no_published_count_beats_ours(slug):
    assert_no_given_count_beats_ours(catalogue_study(slug))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "outcomes", "tags", "trigger"),
    [
        (
            "blackjack",
            [("player.blackjack", 19)],
            "A = -5, T = -1, 2 = 1, 3 = 1, 4 = 1, 5 = 1, 6 = 1, 7 = 1, 8 = 1, 9 = 2",
            'true_count = ">= 2"',
        ),
        (
            "blackjack",
            [("player.total == 20", 7)],
            "T = -2, 2 = 1, 3 = 1, 4 = 1, 5 = 1, 6 = 1, 7 = 1, 8 = 1, 9 = 1, A = 1",
            'running_count = ">= 26"',
        ),
        (
            "baccarat",
            [("banker.natural and banker.total == 9", 9)],
            "9 = -1",
            'start = 24\ntrue_count = ">= 4.3"',
        ),
        ("draw", [("card1.suit == hearts", 2.8)], "hearts = -1, spades = 1", 'running_count = ">= 5"'),
        (
            "draw",
            [("card1.suit == hearts", 2.8)],
            "hearts = -2, spades = 1, clubs = 1",
            'true_count = ">= 3"',
        ),
        ("draw", [("card1.value == 10", 2)], "red = 4, black = 4, T = -9", 'true_count = ">= 18"'),
        (
            "baccarat",
            [("banker.natural and banker.total == 8", 9)],
            "8 = -4, A = 1, 2 = 1, 3 = 1, 9 = 1",
            'true_count = ">= 2"',
        ),
    ],
)
def test_nor_does_a_sensible_count_for_a_bet_outside_the_catalogue(game, outcomes, tags, trigger):
    count = f'[[count]]\nname = "Theirs"\ntags = {{ {tags} }}\n{trigger}'
    study = study_of(make_bet(game, 6, *outcomes, extra=count), shoes=5000)
    assert study.count_named("Theirs").capture.value > 0.5
    assert_no_given_count_beats_ours(study)


@pytest.mark.slow
def test_the_marks_to_beat():
    dragon = catalogue_study("dragon-7")
    how = dragon.count_named("How's unbalanced count")
    assert (
        max(count.units_per_shoe.value for count in fitted(dragon, "running-count"))
        >= 1.08 * how.units_per_shoe.value
    )
    flush = catalogue_study("21-plus-3", changes=JACOBSONS_CUT)
    assert flush.count_named(flush.strongest_count).capture.value >= 0.82
    both = catalogue_study("dragon-7-panda-8", 50_000)
    assert both.verdict.count == "One scorecard"
    assert both.count_named("One scorecard").capture.value >= 0.89


@pytest.mark.slow
def test_the_queen_of_hearts_gets_a_tag_of_her_own():
    study = catalogue_study("lucky-ladies")
    tags = study.count_named(study.verdict.count).cards[0].tags
    assert tags["Qh"] < tags["T"] < 0
    assert not {"Q", "Qs", "Th"} & set(tags)


@pytest.mark.usefixtures("quick_fit")
def test_a_trigger_may_be_negative():
    study = study_of(make_bet("draw", 2, ("card1.value >= 9", 1.8)), shoes=200)
    cards = [count.cards[0] for count in fitted(study, "true-count")]
    assert {card.trigger.threshold < 0 for card in cards if card.start == 0} == {True}


@pytest.mark.usefixtures("quick_fit")
def test_the_search_never_sees_a_files_counts():
    with_counts, without = (
        study_of(catalogue_bet("over-13", *change), shoes=100) for change in ([], ["count=[]"])
    )
    assert len(with_counts.counts) == len(without.counts) + 1
    assert [count.cards for count in with_counts.counts[:-1]] == [count.cards for count in without.counts]


@pytest.mark.slow
def test_a_count_with_no_division_is_set_against_a_true_count():
    study = catalogue_study("dragon-7")
    count = study.count_named("How's unbalanced count")
    benchmark = study.counts[count.against_divided.other]
    assert benchmark.name == "Level 2 true count"
    assert count.against_divided.ratio.value == pytest.approx(count.capture.value / benchmark.capture.value)


@pytest.mark.slow
def test_human_error():
    assert to_nearest_half_deck(np.array([5, 38, 39, 52, 64, 65])).tolist() == [26, 26, 52, 52, 52, 78]
    for slug, uses_depth in [("panda-8", False), ("pot-of-gold", True)]:
        study = catalogue_study(slug)
        perfect = study.count_named(study.best_count).capture.value
        assert (study.human_error.half_decks.value < perfect) == uses_depth
        assert 0.8 * perfect < study.human_error.missed_cards.value < 0.98 * perfect


@pytest.mark.slow
def test_over_and_under_13_against_jacobson():
    over, under = (
        catalogue_study("over-13", changes=JACOBSONS_CUT),
        catalogue_study("under-13", changes=JACOBSONS_CUT),
    )
    assert agrees(over.count_named("Jacobson's count").units_per_100, 0.667, 0.0005)
    assert agrees(under.count_named("Jacobson's count").units_per_100, 0.359, 0.0005)
