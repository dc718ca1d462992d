"""What a reader is told of the counts: their titles, the three on offer, and those already kept."""

import re
from types import SimpleNamespace

import pytest

from betverdict.model.cards import RANKS
from betverdict.model.count_cards import TagCard, Trigger
from betverdict.model.effort import name_for
from betverdict.model.findings import Proof, Request
from betverdict.runtime.cache import Cache
from betverdict.runtime.locations import starter_folder
from betverdict.runtime.packing import packed
from betverdict.site import tool_data
from betverdict.site.assets import Look
from betverdict.site.entry import Entry, Site
from betverdict.site.page_cache import Inputs
from betverdict.site.rendering import Renderer
from betverdict.site.sources import Sources
from betverdict.text import card_text, count_text, figures, kept_text, seated_text
from betverdict.text.count_titles import titles
from builders import BETS, catalogue_bet, make_bet, quick_study, study_of

SHOE = make_bet("draw", 6, ("card1.rank == A", 12)).table.shoe


def ace_to_ten(*tags):
    return dict(zip(RANKS, tags, strict=False))


def fitted(tags, kind="true-count", **fields):
    card = TagCard(kind=kind, tags=tags, trigger=Trigger(threshold=1))
    return SimpleNamespace(
        **{"name": name_for(card), "origin": "fitted", "system": None, "in_team": False, "cards": (card,)}
        | {"fitting_capture": None}
        | fields
    )


def pages_of(slug, tmp_path):
    """The bet's entry, its page and its page of cards."""
    entry = Entry(catalogue_bet(slug), packed(quick_study(slug).model_dump_json()))
    inputs = Inputs(Sources((starter_folder(),)), example_digest="")
    renderer = Renderer(
        Site([entry], {}, "Test", None, Request()),
        Look("assets/", favicon="icon.svg"),
        inputs,
        Cache(tmp_path),
    )
    return entry, renderer.bet(entry, entry, [entry], None), renderer.cards(entry)


def anchors(html):
    return [int(number) for number in re.findall(r'<div id="card-(\d+)"', html)]


@pytest.mark.parametrize(
    ("tags", "kind", "title"),
    [
        (ace_to_ten(1, 1, 1, 1, 1, 1, 1, 1, -12, 1), "true-count", "Nines against the rest"),
        (ace_to_ten(1, 1, 1, 1, 1, 1, -12, 1, 1, 1), "running-count", "Sevens against the rest, no division"),
        (
            ace_to_ten(0, 0, 0, -1, -1, -1, -1, 2, 2, 0),
            "true-count",
            "Eights and nines against fours to sevens",
        ),
        (
            ace_to_ten(1, -1, -1, -1, 0, -1, -1, 0, 0, 1),
            "true-count",
            "Aces and tens against twos to fours, sixes and sevens",
        ),
        (ace_to_ten(*[1] * 9, -2) | {"Qh": -6}, "true-count", "Tens against the rest with queen of hearts"),
        ({"Qh": -1}, "running-count", "Queen of hearts count, no division"),
        (ace_to_ten(*[-1] * 8, -2, -1), "running-count", "Nines against the rest, no division"),
        (
            ace_to_ten(1, 0, 0, 0, 0, 0, -6, 0, -6, 0),
            "running-count",
            "Aces against sevens and nines, no division",
        ),
        (
            ace_to_ten(1, -1, -1, -3, -3, -3, -3, 6, 6, 1),
            "true-count",
            "Aces and eights to tens against twos to sevens",
        ),
        (ace_to_ten(1, -1, 1, -1, 1, -1, 1, -1, 4, -1), "true-count", "A, 3, 5, 7, 9 against 2, 4, 6, 8, T"),
        (ace_to_ten(*[1] * 6, 0, 0, 0, 0), "running-count", "Aces to sixes count, no division"),
        ({"5": 1}, "running-count", "Fives count, no division"),
        ({"clubs": 1, "diamonds": 1, "hearts": 1, "spades": -3}, "true-count", "Spades against the rest"),
        ({"red": -1, "black": 1}, "true-count", "Black against red"),
    ],
)
def test_a_title_says_what_a_count_is(tags, kind, title):
    assert titles([fitted(tags, kind)], SHOE) == [title]


def test_the_plain_title_goes_to_a_given_count_and_then_to_one_on_offer():
    weak, strong = (fitted(ace_to_ten(*[1] * 8, -size, 1)) for size in (6, 12))
    assert titles([weak, strong], SHOE) == ["Nines against the rest", "Nines against the rest, 2 tags"]
    assert titles([weak, strong], SHOE, [strong.name]) == [
        "Nines against the rest, 2 tags",
        "Nines against the rest",
    ]
    strong.fitting_capture = 0.9
    assert titles([weak, strong], SHOE) == ["Nines against the rest, 2 tags", "Nines against the rest"]
    given = fitted({"5": 1}, name="Nines against the rest", origin="given")
    found = titles([*[weak] * 5, given], SHOE)
    assert (len(set(found)), found[-1]) == (6, "Nines against the rest")


@pytest.mark.parametrize(
    ("tags", "words"),
    [
        ({"T": -2, "Qh": -6}, "The queen of hearts (Qh) takes −6 alone, not the −2 of T."),
        ({"7": 1, "7 red": 2}, "Each of the red sevens (7 red) takes +2 alone, not the +1 of 7."),
        ({"hearts": 1}, ""),
    ],
)
def test_a_card_with_two_keys_is_told_which_it_takes(tags, words):
    printed = card_text.printed_tags(tags, SHOE)
    assert (
        card_text.key_note([*printed], SHOE, printed).removeprefix("T stands for 10, J, Q, K.").strip()
        == words
    )


def test_a_proof_names_its_count():
    study = quick_study("high-draw")
    assert count_text.proof(study.model_copy(update={"proofs": ()})) == []
    proofs = Proof(level=1, tried=5_412, count=1), Proof(level=2, tried=601_234, count=2)
    assert count_text.proof(study.model_copy(update={"proofs": proofs})) == [
        "We tried every one of the 5,412 balanced level-1 true counts on the ten values, each at its best "
        f"trigger, and none has better tags for the fitting shoes than “{study.counts[1].title}”; "
        f"and every one of the 601,234 at level 2, and none has better than “{study.counts[2].title}”."
    ]


def test_tags_that_are_all_zero_stay_in_the_study_alone(tmp_path):
    entry, page, cards = pages_of("the-match", tmp_path)
    linear = entry.study.counts[0]
    assert set(linear.cards[0].tags.values()) == {0}
    assert linear.title not in page + cards
    assert anchors(cards)[0] == entry.number_of(entry.best)


@pytest.mark.slow
def test_three_counts_are_offered_and_the_rest_fold_away(tmp_path):
    entry, page, cards = pages_of("21-plus-3", tmp_path)
    study, (in_view, folded) = entry.study, cards.split("<details")
    names = {study.simplest_count, study.best_count, study.strongest_count, "Jacobson's suit spread", "Hi-Lo"}
    assert {study.counts[number - 1].name for number in anchors(in_view)} - {"KO"} == names
    assert anchors(in_view)[0] == entry.number_of(entry.best)
    assert len(anchors(folded)) > 10
    assert study.counts[anchors(folded)[-1] - 1].kind == "linear"
    assert len({count.title for count in study.counts}) == len(study.counts)
    for words in (
        "strongest, needs paper",
        "from the bet file, needs a team",
        "one person can keep without it",
    ):
        assert words in page
        assert words in in_view
    assert "Cite it as “Level 2 true count”" in folded
    assert "Level 2" not in page + str(tool_data.counting(entry))


@pytest.mark.slow
def test_a_trigger_that_never_wins_is_no_advice(tmp_path):
    entry, page, cards = pages_of("buster", tmp_path)
    assert entry.study.verdict.label == "unbeatable"
    for name in ("Hi-Lo", "KO"):
        assert f"<li>{name}: no trigger wins.</li>" in page
        assert entry.number_of(entry.study.count_named(name)) not in anchors(cards)
        assert name not in [choice["name"] for choice in tool_data.counting(entry)["choices"]]
    assert kept_text.HI_LO_CAPTION in page


@pytest.mark.slow
def test_wars_page_gives_hi_lo_one_trigger(tmp_path):
    entry, page, _ = pages_of("war-blackjack", tmp_path)
    trigger = figures.plain(entry.study.count_named("Hi-Lo").cards[0].trigger.threshold, plus=True)
    assert re.findall(r"bet (?:when the|at a) true count (?:is|of) (\S+)", page) == [trigger]
    assert "basic strategy’s EV to second order, over" in page


@pytest.mark.slow
@pytest.mark.usefixtures("quick_fit")
def test_analyze_gives_the_trigger_and_the_win_of_a_count_that_is_asked_for(run):
    command = ("analyze", BETS / "lucky-ladies.toml", "--count", "hi-lo", "--shoes", 500)
    study = type(quick_study("lucky-ladies")).model_validate_json(run(*command, "--json").out)
    hi_lo, out = study.count_named("Hi-Lo"), " ".join(run(*command).out.split())
    trigger, win = figures.plain(hi_lo.cards[0].trigger.threshold), figures.estimate(hi_lo.units_per_100)
    assert (
        " ".join(f"Hi-Lo: bet when the true count is +{trigger} or more. That wins {win} units".split())
        in out
    )
    for words in (
        "KO: bet when the running count is",
        "starting from −20",
        kept_text.HI_LO_CAPTION,
        "Shoe: 6 decks",
    ):
        assert words in out


@pytest.mark.slow
def test_a_counter_who_is_seated_anyway_is_told_what_a_side_bet_adds():
    bet = catalogue_bet("lucky-ladies", "scenario.stake=25", "scenario.main_bet=25")
    study = study_of(bet, shoes=20_000)
    hourly = study.count_named("Hi-Lo").units_per_100.times(25)
    assert study.verdict.count is None
    assert f"adds {figures.dollars(hourly)} an hour by betting $25 when" in seated_text.with_hi_lo(bet, study)
    assert seated_text.with_hi_lo(catalogue_bet("dragon-7"), quick_study("dragon-7")) == ""
