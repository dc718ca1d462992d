"""The card on the page is the card that was replayed."""

from types import SimpleNamespace

import numpy as np
import pytest

from betverdict.betfile.load import parse_bet
from betverdict.blackjack.dealing.rounds import UP
from betverdict.blackjack.wagers.estimates import WAGERS
from betverdict.counts.play import bets
from betverdict.games.dealing import HIDDEN, deal
from betverdict.games.shuffling import shuffle
from betverdict.model.bet import Bet
from betverdict.model.cards import DECK
from betverdict.model.count_cards import AlwaysCard
from betverdict.model.strategy import count_of
from betverdict.text.count_text import has_a_card, offered
from builders import (
    BETS,
    bet_text,
    catalogue_bet,
    catalogue_study,
    make_bet,
    oracle_of,
    quick_study,
    study_of,
)
from felt_bets import TEXTS
from pages import card_html
from printed_card import AIMS, PrintedCard

DECIMAL_COUNT = """
[[count]]
name = "Tenths"
tags = { 2 = 0.1, 3 = 0.2, "4 red" = 0.5, 5 = -0.3, Kh = -1 }
start = 0.3
true_count = "<= -0.2"
"""
ODD_BETS = {
    "even colours": ("card1.color != card2.color", 0.99, ""),
    "no pair": ("card1.rank != card2.rank", 0.06, ""),
    "hearts": ("card1.suit == hearts", 3.1, DECIMAL_COUNT),
}


def people_with(file, study, count, aim=AIMS[0]):
    """For each bet that the count makes: its place, and a person who holds its card."""
    printed = card_html(file, count, study).split('<article class="count-card">')[1:]
    parts = [part for part, card in enumerate(count.cards) if card]
    if len(printed) < len(parts):
        return {part: PrintedCard(*printed, part, aim) for part in parts}
    return {part: PrintedCard(html, aim=aim) for part, html in zip(parts, printed, strict=True)}


def dealt_by_the_card(person, file, part, shoes):
    """The shoe, the cut and the pays are read off the card, and must be the bet's."""
    bet, printed = file.bets[part], person.table
    shoe = printed.shoe()
    assert (shoe, printed.last_round()) == (file.table.shoe, file.table.last_round)
    if isinstance(bet, Bet):
        assert printed.pays(bet.name) == [(outcome.name, outcome.pays) for outcome in bet.outcomes]
    if "Rules" in printed.terms or not isinstance(bet, Bet):
        assert printed.rules(file.table.rules.seats) == file.table.rules
    game = (oracle_of(bet) if isinstance(bet, Bet) else WAGERS[bet.kind](file.table)).game
    return deal(shoe, game, shuffle(shoe, shoes, np.random.default_rng(9)))


def follow(person, dealt, bet, card):
    """The person's decision on each round, which must be the replay's."""
    states, names = dealt.states(tuple(DECK)), bet.question.shown.cards
    shown = [dict(zip(names, cards, strict=True)) for cards in states.shown.cards.T.tolist()] if names else []
    decisions = []
    for shoe, stack in enumerate(dealt.visible.tolist()):
        starts, position = dealt.rounds.start[dealt.rounds.shoe == shoe].tolist(), 0
        person.shuffle()
        for start in starts:
            for seen in stack[position:start]:
                if seen != HIDDEN:
                    person.see(seen)
            position = start
            decisions.append(person.decides(shown[len(decisions)] if shown else {}))
    assert decisions == bets(count_of(card), states).tolist()
    return decisions


def check_cards(file, study, shoes):
    """Returns the kinds of card that were seen both to bet and to pass."""
    exercised, dealt = set(), None
    for count in filter(has_a_card, study.counts):
        for part, person in people_with(file, study, count).items():
            card, dealt = count.cards[part], dealt or dealt_by_the_card(person, file, part, shoes)
            if len(set(follow(person, dealt, file.bets[part], card))) == 2:
                exercised.add(count.name if card.kind == "suits" else card.kind)
                if card.situations:
                    exercised.add(
                        f"{card.kind}, {'own triggers' if any(card.situations.values()) else 'listed'}"
                    )
    return exercised


def check_both_triggers(file, study, shoes):
    """Returns the decisions for the most money, and those for the least risk."""
    best, decisions = study.count_named(study.best_count), ([], [])
    steadiest = study.verdict.steadiest or best
    for aim, cards, made in zip(AIMS, (best.cards, steadiest.cards), decisions, strict=True):
        for part, person in people_with(file, study, best, aim).items():
            dealt = dealt_by_the_card(person, file, part, shoes)
            made += follow(person, dealt, file.bets[part], cards[part])
    return decisions


@pytest.mark.parametrize("slug", sorted(path.stem for path in BETS.glob("*.toml")))
@pytest.mark.slow
def test_each_recommended_card_is_enough_to_play_from(slug):
    """Every best count is read, whatever the label. Where a rough study finds none, a full one must agree."""
    study = quick_study(slug, brief=True)  # it leaves out only the counts that are never recommended
    study = study if study.best_count else catalogue_study(slug, shoes=300)
    if study.best_count:
        for_money, _ = check_both_triggers(catalogue_bet(slug), study, shoes=30)
        assert any(for_money) or study.count_named(study.best_count).bets_per_shoe.value < 1
    else:
        # The page may still offer a count that takes paper, and then its card must be right.
        assert study.verdict.of_flat_bets in ("unbeatable", "computer-only")
        assert bool(check_cards(catalogue_bet(slug), study, shoes=30)) >= bool(offered(study))


@pytest.mark.parametrize("slug", ["dragon-7", "dragon-7-panda-8", "baccarat-pair", "bust-bonus"])
@pytest.mark.usefixtures("quick_fit")
@pytest.mark.slow
def test_the_two_triggers_of_a_card_are_told_apart(slug):
    """One trigger, a shared scorecard, a tally and a list of situations."""
    file = parse_bet(TEXTS[slug], slug) if slug in TEXTS else catalogue_bet(slug)
    study = study_of(file, shoes=300) if slug in TEXTS else quick_study(slug)
    for_money, for_risk = check_both_triggers(file, study, shoes=30)
    assert sum(for_money) > sum(for_risk) > 0


@pytest.mark.parametrize(
    "text",
    [
        *(TEXTS[slug] for slug in ("blazing-7s", "capped-ladies", "spanish-match")),
        bet_text("draw", "As As Kh 7d 7c", ("card1.suit == hearts", "7 to 2"), extra="burn = 1"),
        bet_text("draw", "A A A A A K 7", ("card1.rank == K", 2.25), ("card1.rank == 7", "push")),
    ],
    ids=["jackpot", "cap", "stripped shoe and last round", "listed shoe", "no suits"],
)
def test_a_card_names_an_unusual_table(text):
    file = parse_bet(text, "test")
    count = SimpleNamespace(kind="always", title="Any", cards=(AlwaysCard(),))
    printed = PrintedCard(card_html(file, count, None)).table
    assert (printed.shoe(), printed.last_round()) == (file.table.shoe, file.table.last_round)
    assert printed.pays(file.name) == [(outcome.name, outcome.pays) for outcome in file.outcomes]


@pytest.mark.slow
def test_wars_card_says_when_to_add_the_winnings():
    file, study = catalogue_bet("war-blackjack"), quick_study("war-blackjack")
    (person,) = people_with(file, study, study.count_named(study.best_count)).values()
    rounds = dealt_by_the_card(person, file, 0, shoes=100).rounds
    firsts, ups = rounds.cards[[0, UP]].tolist()
    paid = [person.settles_war(*each) for each in zip(firsts, ups, rounds.main_result.tolist(), strict=True)]
    assert paid == WAGERS["war"](file.table).settle(rounds).tolist()
    assert set(paid) > {-1, 0, 1, 2}


@pytest.mark.parametrize(
    ("slug", "kinds"),
    [
        ("dragon-7", {"linear", "true-count", "running-count", "scorecard"}),
        (
            "21-plus-3",
            {"Colour spread", "Four suits", "Four suits and a rank count", "Jacobson's suit spread"},
        ),
        ("lucky-ladies", {"true-count", "running-count"}),
        ("baccarat-pair", {"pairs"}),
        ("dragon-7-panda-8", {"scorecard"}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.slow
def test_catalogue_cards_read_back(slug, kinds):
    assert check_cards(catalogue_bet(slug), catalogue_study(slug), shoes=12) >= kinds


@pytest.mark.usefixtures("quick_fit")
@pytest.mark.parametrize(
    ("name", "kind"), [("even colours", "Two colours"), ("no pair", "pairs"), ("hearts", "true-count")]
)
@pytest.mark.slow
def test_odd_cards_read_back(name, kind):
    when, pays, extra = ODD_BETS[name]
    bet = make_bet("draw", 1, (when, pays), extra=extra)
    assert kind in check_cards(bet, study_of(bet, shoes=300), shoes=20)


@pytest.mark.usefixtures("quick_fit")
@pytest.mark.parametrize(
    ("slug", "kinds"),
    [
        ("bust-bonus", {"true-count, own triggers", "running-count, own triggers"}),
        ("third-card", {"always, listed"}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.slow
def test_cards_with_situations_read_back(slug, kinds):
    bet = parse_bet(TEXTS[slug], slug)
    assert check_cards(bet, study_of(bet, shoes=300), shoes=12) >= kinds
