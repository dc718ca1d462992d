"""The search of every balanced count, against plain enumeration."""

from itertools import product

import numpy as np
import pytest

from betverdict.counts import proof
from betverdict.counts.balanced_counts import BalancedCounts
from betverdict.counts.proof import Exhausted, search_every_count
from betverdict.counts.sample import Sample
from betverdict.counts.tag_search import TagSearch
from betverdict.counts.thresholds import best_threshold
from betverdict.counts.trigger_ranges import Bounds
from betverdict.games.states import States, class_counts
from betverdict.model.cards import BY_VALUE, DECK, rank_of
from betverdict.model.tags import tags_by_card
from betverdict.study.fitted_bet import fitted_bet
from builders import catalogue_bet, catalogue_study, fresh_stages, study_of


def shoe_of(decks, ranks=range(1, 14)):
    return tuple(decks * (rank_of(card) in ranks) for card in DECK)


SIX_DECKS = shoe_of(6)
SPANISH = shoe_of(6, {*range(1, 14)} - {10})
SEVEN_VALUES = shoe_of(2, {1, 2, 4, 5, 7, 9, 12, 13})
TINY = shoe_of(1, {1, 5, 9, 13})


def made_up_sample(shoe, seed, states=3000, noise=0.3):
    """Shoes dealt to any depth, with an EV that is linear in what is left, plus noise."""
    random, fresh = np.random.default_rng(seed), class_counts(shoe, BY_VALUE)
    depths = random.integers(1, fresh.sum(), states)
    unseen = np.transpose([random.multivariate_hypergeometric(fresh, left) for left in depths])
    linear = random.normal(size=10) @ (unseen / depths - (fresh / fresh.sum())[:, None])
    evs = linear / linear.std() - 0.5 + noise * random.normal(size=states)
    return Sample(shoe, States.of(shoe, BY_VALUE, unseen), evs, random.exponential(size=states))


def every_count(shoe, level):
    """Each as the tags of the 52 cards."""
    sizes = class_counts(shoe, BY_VALUE)
    tags = np.array(list(product(*(range(-level, level + 1) if size else [0] for size in sizes))))
    is_count = (tags @ sizes == 0) & (abs(tags).max(axis=1) == level) & (np.gcd.reduce(tags, axis=1) == 1)
    return tags[is_count][:, BY_VALUE]


def units_of(sample, card_tags):
    running = sample.states.running_count(card_tags)
    return best_threshold(running * 52 * 10 / sample.states.cards_left, sample.gains).units


def assert_agrees_with_enumeration(sample, level):
    units = [units_of(sample, tags) for tags in every_count(sample.shoe, level)]
    best = max(units)
    for to_beat in (0, best * (1 - 1e-6)):
        tried, better, is_complete = search_every_count(sample, level, to_beat)
        assert (tried, is_complete) == (len(units), True)
        assert units_of(sample, tags_by_card(better)) == pytest.approx(best, rel=1e-9)
    assert search_every_count(sample, level, best) == Exhausted(len(units), None, True)


@pytest.fixture
def bounds_alone(monkeypatch):
    """The best count is seldom played early, so it must get past the bounds."""
    monkeypatch.setattr(proof, "_LIKELIEST", 1)


@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit")
@pytest.mark.parametrize("slug", ["dragon-7", "natural-9", "lucky-lucky"])
def test_level_1_agrees_with_enumeration_on_real_bets(slug):
    bet = catalogue_bet(slug)
    with fresh_stages() as stages:
        sample = fitted_bet(bet.table, bet.pay_table, 0, stages).sample
    assert_agrees_with_enumeration(sample, 1)


@pytest.mark.usefixtures("bounds_alone")
@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    ("shoe", "level"),
    [(SIX_DECKS, 1), (SPANISH, 1), (SEVEN_VALUES, 2), (TINY, 1), (TINY, 2)],
    ids=["six decks", "Spanish", "seven values", "tiny at level 1", "tiny at level 2"],
)
def test_agrees_with_enumeration_on_made_up_bets(shoe, level, seed):
    assert_agrees_with_enumeration(made_up_sample(shoe, seed, noise=seed / 2), level)


@pytest.mark.parametrize("shoe", [SIX_DECKS, SPANISH, TINY], ids=["six decks", "Spanish", "tiny"])
@pytest.mark.parametrize("level", [1, 2])
def test_no_bound_rules_out_a_count_that_wins_enough(shoe, level):
    sample, counts = made_up_sample(shoe, 0), BalancedCounts(shoe, level)
    bounds = Bounds(sample, counts, sample.states.seen_in(counts.values))
    for count in np.argsort(-bounds.means)[: len(counts) // 4 : 1 + len(counts) // 400]:
        to_beat = units_of(sample, tags_by_card(counts.printed(count))) * (1 - 1e-9)
        ranges = bounds.whole_ranges(np.array([count]), to_beat)
        while (is_wide := ranges.lowest < ranges.highest).any():
            wide = ranges.subset(is_wide)
            parts, _ = bounds.narrowed(wide, bounds.later_cuts(wide), to_beat, proof.WORK_LIMIT)
            ranges = parts.joined(ranges.subset(~is_wide))
        assert len(ranges.which)


@pytest.mark.parametrize("shoe", [SIX_DECKS, SPANISH], ids=["six decks", "Spanish"])
def test_each_bound_is_on_the_safe_side(shoe):
    sample, counts = made_up_sample(shoe, 1, states=200), BalancedCounts(shoe, 2)
    bounds, gains = Bounds(sample, counts, sample.states.seen_in(counts.values)), sample.gains
    which = np.arange(0, len(counts), 1009)
    running = np.array([sample.states.running_count(tags_by_card(counts.printed(each))) for each in which])
    steps = running * 520 / sample.states.cards_left

    lines, never = np.rint(steps[:, 0]).astype(int), np.full(len(which), np.inf)
    for regrets, sign in ((bounds.losses, 1), (bounds.misses, -1)):
        exact = (sign * steps > sign * lines[:, None]) @ (-sign * gains).clip(0)
        bound, _ = regrets.above(counts, which, sign * lines, never, proof.WORK_LIMIT)
        assert (bound <= exact + 1e-9).all()
        assert bound.sum() > 0.95 * exact.sum()

    to_beat = sample.ceiling / 10
    beyond = bounds.whole_ranges(which, to_beat).highest + 1
    assert ((steps >= beyond[:, None]) @ gains.clip(0) <= to_beat).all()


def test_a_count_on_its_trigger_bets():
    """Only the second state gains. Its true count is exactly 10.4, and the third's is a step lower."""
    shoe = shoe_of(50, {1, 2})
    unseen = np.zeros((10, 3), int)
    unseen[:2] = [[200, 46, 85], [200, 69, 127]]
    sample = Sample(shoe, States.of(shoe, BY_VALUE, unseen), np.array([-5.0, 1, -5]), np.ones(3))
    assert search_every_count(sample, 1, 0.999) == Exhausted(2, {"A": 1, "2": -1}, True)


def test_how_many_counts_there_are():
    def balanced(level):
        ways = np.polynomial.polynomial.polypow(np.ones(2 * level + 1), 9)  # for nine tags to have each sum
        return sum(ways[9 * level - 4 * ten] for ten in range(-level, level + 1))

    assert len(BalancedCounts(SIX_DECKS, 1)) == balanced(1) - 1 == 4_902
    # Less those of level 1 or 0, and the doubles of level 1.
    assert len(BalancedCounts(SIX_DECKS, 2)) == balanced(2) - balanced(1) - (balanced(1) - 1) == 472_542


@pytest.mark.parametrize(("shoe", "level"), [(shoe_of(1, {7}), 1), (shoe_of(1, {1, 2}), 2)])
def test_a_shoe_may_have_no_balanced_count(shoe, level):
    sample = Sample(shoe, made_up_sample(TINY, 0, 5).states, np.ones(5), np.ones(5))
    assert search_every_count(sample, level, 0) == Exhausted(0, None, True)


def test_other_levels_are_refused():
    with pytest.raises(ValueError, match="not level 3"):
        search_every_count(made_up_sample(TINY, 0, 5), 3, 0)


@pytest.mark.parametrize("evs", [[-1.0, -2.0], [1.0, -2.0]], ids=["no state gains", "no count can tell"])
def test_nothing_wins(evs):
    twice = made_up_sample(TINY, 0, 5).states.take(np.zeros(2, int))
    assert search_every_count(Sample(TINY, twice, np.array(evs), np.ones(2)), 2, 0)[1:] == (None, True)


def test_where_no_state_loses_it_always_bets():
    some = made_up_sample(TINY, 0)
    assert_agrees_with_enumeration(Sample(TINY, some.states, abs(some.evs), some.weights), 1)


@pytest.mark.parametrize("hopeless", [1.5, 1e6], ids=["foreseen", "reached"])
def test_at_the_work_limit_it_gives_the_best_so_far(monkeypatch, hopeless):
    sample = made_up_sample(SIX_DECKS, 0)
    assert search_every_count(sample, 2, 0).is_complete
    monkeypatch.setattr(proof, "WORK_LIMIT", 100_000)
    monkeypatch.setattr(proof, "_HOPELESS", hopeless)
    tried, better, is_complete = search_every_count(sample, 2, 0)
    assert (tried, is_complete) == (472_542, False)
    assert units_of(sample, tags_by_card(better)) > 0


@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit")
@pytest.mark.parametrize("slug", ["dragon-7", "tie-on-7", "over-13"])
def test_it_mends_a_search_that_finds_nothing(slug, monkeypatch):
    def level_1(study):
        proof, count = study.proofs[0], study.counts[study.proofs[0].count]
        assert (proof.level, proof.tried, count.name) == (1, 4902, "Level 1 true count")
        return count.fitting_capture

    usual = level_1(study_of(catalogue_bet(slug), shoes=50))
    monkeypatch.setattr(TagSearch, "fit", lambda *_: None)
    assert level_1(study_of(catalogue_bet(slug), shoes=50)) == pytest.approx(usual, rel=0.002)


@pytest.mark.slow
def test_a_study_claims_only_what_was_proved():
    levels = {
        slug: [proof.level for proof in catalogue_study(slug).proofs] for slug in ("dragon-7", "21-plus-3")
    }
    assert levels == {"dragon-7": [1, 2], "21-plus-3": [1]}
