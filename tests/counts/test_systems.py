"""Counts that players already keep, and the triggers that are fitted for them."""

import json

import numpy as np
import pytest

import betverdict
from betverdict.betfile.counts import with_counts
from betverdict.betfile.load import parse_bet
from betverdict.counts.play import bets
from betverdict.counts.retuning import with_best_trigger
from betverdict.counts.sample import Sample
from betverdict.errors import InputError
from betverdict.games.states import States
from betverdict.model.cards import DECK
from betverdict.model.count_cards import SuitSpreadCard, TagCard, Trigger, Untriggered
from betverdict.model.strategy import count_of
from betverdict.model.systems import SYSTEMS
from betverdict.model.tags import tags_by_card
from builders import BETS, bet_text, catalogue_bet, catalogue_study, make_bet, study_of

ANY = Trigger(threshold=0)


def given(keys, shoe=6, extra=""):
    text = bet_text(
        "blackjack", shoe, ("player.blackjack", 19), extra=f'{extra}\n[[count]]\nname = "C"\n{keys}'
    )
    return parse_bet(text, "test").counts[0].cards[0]


@pytest.mark.parametrize(
    ("system", "tags", "kind", "start"),
    [
        ("Hi-Lo", [-1, 1, 1, 1, 1, 1, 0, 0, 0, -1], "true-count", 0),
        ("KO", [-1, 1, 1, 1, 1, 1, 1, 0, 0, -1], "running-count", -20),
        ("Red 7", [-1, 1, 1, 1, 1, 1, 0.5, 0, 0, -1], "running-count", -12),
        ("Zen", [-1, 1, 1, 2, 2, 2, 1, 0, 0, -2], "true-count", 0),
        ("Halves", [-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1], "true-count", 0),
        ("Omega II", [0, 1, 1, 2, 2, 2, 1, 0, -1, -2], "true-count", 0),
        ("Hi-Opt I", [0, 0, 1, 1, 1, 1, 0, 0, 0, -1], "true-count", 0),
        ("Hi-Opt II", [0, 1, 1, 2, 2, 1, 1, 0, 0, -2], "true-count", 0),
        ("Ten Count", [0, 1, 1, 1, 1, 1, 1, 1, 1, -2], "true-count", 0),
    ],
)
def test_the_systems_at_six_decks(system, tags, kind, start):
    card = given(f'system = "{system}"').card
    assert np.reshape(tags_by_card(card.tags), (13, 4)).mean(axis=1).tolist() == tags + tags[-1:] * 3
    assert (card.kind, card.start) == (kind, start)


@pytest.mark.parametrize(
    ("typed", "system"),
    [
        ("hi-lo", "Hi-Lo"),
        ("HiLo", "Hi-Lo"),
        (" k-o ", "KO"),
        ("red seven", "Red 7"),
        ("Hi Opt 2", "Hi-Opt II"),
    ],
)
def test_a_system_as_people_type_it(typed, system):
    assert given(f'system = "{typed}"').card.tags == SYSTEMS[system].tags


def test_hi_lo_in_a_spanish_shoe_starts_below_zero():
    assert given('system = "Hi-Lo"', extra='without = "T"').card.start == -24


@pytest.mark.parametrize(
    ("keys", "kind", "start", "trigger"),
    [
        ("tags = { 5 = 1, A = -1 }", "true-count", 0, None),
        ("tags = { 5 = 1 }", "running-count", 0, None),
        ('tags = { 9 = -1 }\nstart = 24\ntrue_count = "best"', "true-count", 24, None),
        ('system = "Hi-Lo"\nrunning_count = "Best"', "running-count", 0, None),
        ('system = "KO"\nrunning_count = ">= -4"', "running-count", -20, -4),
        ('system = "KO"\nstart = 0\nrunning_count = "+16"', "running-count", 0, 16),
    ],
)
def test_what_a_count_leaves_unsaid(keys, kind, start, trigger):
    card = given(keys)
    assert isinstance(card, Untriggered) == (trigger is None)
    card = card.card if trigger is None else card
    assert (card.kind, card.start, card.trigger.threshold) == (kind, start, trigger or 0)


@pytest.mark.parametrize(
    ("keys", "shoe", "cause"),
    [
        (
            'system = "Uston"',
            6,
            "count.1.system: 'Uston' is not a system that we know; choose from Hi-Lo, KO",
        ),
        ('system = "Hlaves"', 6, "did you mean 'Halves'"),
        ("system = 7", 6, "7 is not a system"),
        ('system = "KO"\ntags = { 5 = 1 }', 6, "has tags and system; keep one"),
        ('system = "KO"\ntrue_count = "best"\nrunning_count = "+1"', 6, "has true_count and running_count"),
        ('system = "Red 7"', "A 2 3 4 5 6 7 8 9 T " * 4, "the count 'C' reads suits"),
    ],
)
def test_faults(keys, shoe, cause):
    with pytest.raises(InputError, match=cause):
        given(keys, shoe)


def test_counts_that_are_added_to_a_file():
    bet = with_counts(catalogue_bet("insurance"), ["hi-lo", "zen", "ZEN", "[0, 1, 1, 1 1, 1,1,1, +1, -2]"])
    assert [count.name for count in bet.counts[1:]] == [
        "Hi-Lo",
        "Hi-Lo (fitted)",
        "Zen",
        "0, 1, 1, 1, 1, 1, 1, 1, +1, -2",
    ]
    assert tags_by_card(bet.counts[-1].cards[0].card.tags) == tags_by_card(SYSTEMS["Ten Count"].tags)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    "card",
    [
        TagCard(kind="true-count", tags=SYSTEMS["Hi-Lo"].tags, trigger=ANY),
        TagCard(kind="running-count", tags=SYSTEMS["Red 7"].tags, start=-4, trigger=ANY),
        TagCard(kind="running-count", tags=SYSTEMS["Halves"].tags, trigger=ANY),
        SuitSpreadCard(tallies={"red": 52, "black": 52}, trigger=ANY),
    ],
    ids=["true", "running", "halves", "spread"],
)
def test_a_fitted_trigger_is_the_best_of_all(card, seed):
    random, shoe = np.random.default_rng(seed), (2,) * 52
    left = [random.multivariate_hypergeometric(shoe, size) for size in random.integers(52, 104, 200)]
    states = States.of(shoe, tuple(DECK), np.array(left).T)
    evs = (-1) ** seed * states.running_count(tags_by_card(SYSTEMS["Zen"].tags)) + random.normal(-2, 4, 200)
    fitted = with_best_trigger(card, Sample(shoe, states, evs, np.ones(200)))

    def won(comparison, threshold):
        trigger = Trigger(comparison=comparison, threshold=threshold)
        return evs[bets(count_of(card.model_copy(update={"trigger": trigger})), states)].sum()

    assert fitted.units == pytest.approx(won(**dict(fitted.card.trigger)))
    best = max(won(side, tenths / 10) for side in (">=", "<=") for tenths in range(-160, 161))
    assert best / 1.005 <= fitted.units <= best + 1e-9


@pytest.mark.slow
@pytest.mark.parametrize(("slug", "side"), [("lucky-ladies", ">="), ("pot-of-gold", "<=")])
def test_a_blackjack_side_bet_is_tried_with_hi_lo_and_ko(slug, side):
    study = catalogue_study(slug)
    hi_lo, ko = (count for count in study.counts if count.system)
    assert [(each.name, each.cards[0].trigger.comparison) for each in (hi_lo, ko)] == [
        ("Hi-Lo", side),
        ("KO", side),
    ]
    assert 0 < hi_lo.capture.value < study.count_named(study.best_count).capture.value

    rows, trigger = study.by_hi_lo, hi_lo.cards[0].trigger.threshold
    assert sum(row.share.value for row in rows) == pytest.approx(1)
    assert sum(row.share.value * row.ev.value for row in rows) == pytest.approx(study.ev, abs=0.004)
    for row in rows[1:-1]:
        if abs(row.low + 0.5 - trigger) > 1:
            assert (row.ev.value > 0) == ((row.low > trigger) == (side == ">="))


@pytest.mark.slow
def test_other_bets_are_not():
    for slug in ("dragon-7", "high-draw"):
        study = catalogue_study(slug)
        assert not study.by_hi_lo
        assert not any(count.system for count in study.counts)


@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit")
def test_a_count_that_tells_more_cards_apart_than_the_bet_does():
    """Only red sevens are counted, so the trigger is right only if the survey knows them."""
    count = '[[count]]\nname = "Red sevens"\ntags = { "7 red" = -1 }\nstart = 4\ntrue_count = "best"'
    study = study_of(make_bet("draw", 2, ("card1.rank == 7", 11), extra=count), shoes=2000)
    ours = study.count_named("Red sevens")
    assert 2 < ours.cards[0].trigger.threshold < 3  # 4.33 sevens a deck break even, and two are black
    assert ours.capture.value == pytest.approx(ours.fitting_capture, abs=0.1)
    assert ours.capture.value > 0.4


@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit")
def test_the_flag_and_the_argument(run):
    path = BETS / "over-13.toml"
    study = json.loads(
        run("analyze", path, "--shoes", 200, "--count", "hi-lo", "--count", "zen", "--json").out
    )
    counts = [(count["name"], count["origin"]) for count in study["counts"][-4:]]
    assert counts == [("KO", "fitted"), ("Jacobson's count", "given"), ("Hi-Lo", "given"), ("Zen", "given")]
    assert study["checks"]
    in_python = betverdict.analyze(betverdict.load_bet(path), shoes=200, counts=["hi-lo", "zen"])
    assert json.loads(in_python.model_dump_json()) == study


@pytest.mark.parametrize(("typed", "cause"), [("hilow2", "is not a system"), ("1,1,-2", "lists 3 tags")])
def test_a_bad_flag(run, typed, cause):
    result = run("analyze", BETS / "high-draw.toml", "--count", typed)
    assert result.code == 2
    assert result.err.startswith("error: --count: ")
    assert cause in result.err
