"""The card on the page is the card that was replayed."""

import re

import numpy as np
import pytest

from betverdict.betfile.load import parse_bet
from betverdict.blackjack.analyser.basic_strategy import common_charts
from betverdict.counts.play import bets
from betverdict.games.dealing import deal
from betverdict.games.shuffling import shuffle
from betverdict.model.cards import DECK
from betverdict.model.findings import Request
from betverdict.model.strategy import count_of
from betverdict.runtime.cache import Cache
from betverdict.runtime.locations import starter_folder
from betverdict.site.entry import Entry, Site
from betverdict.site.pages import render_site
from betverdict.site.sources import Sources
from builders import catalogue_bet, catalogue_study, make_bet, oracle_of, study_of
from felt_bets import TEXTS
from printed_card import PrintedCard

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


def check_cards(entries, tmp_path, shoes):
    """Returns the kinds of card that were seen both to bet and to pass."""
    entry, table = entries[-1], entries[-1].bet.table
    files, _ = render_site(
        Site(entries, common_charts(), "Test", None, Request()), Sources((starter_folder(),)), Cache(tmp_path)
    )
    sheets = re.split(r'<div class="sheet"', files[entry.cards_page].decode())[1:]
    game = oracle_of(entry.bet.bets[0]).game
    dealt = deal(table.shoe, game, shuffle(table.shoe, shoes, np.random.default_rng(9)))
    states, exercised, names = dealt.states(tuple(DECK)), set(), entry.bet.bets[0].shown.cards
    shown = [dict(zip(names, cards, strict=True)) for cards in states.shown.cards.T.tolist()] if names else []
    for count, sheet in zip(entry.study.counts, sheets, strict=True):
        printed = sheet.split('<article class="count-card">')[1:]
        for part, card in enumerate(count.cards):
            person = PrintedCard(printed[0], part) if len(printed) == 1 else PrintedCard(printed[part])
            decisions = []
            for shoe, stack in enumerate(dealt.stacks.tolist()):
                starts = dealt.rounds.start[dealt.rounds.shoe == shoe].tolist()
                person.shuffle(len(stack))
                if table.shoe.burn == "baccarat":
                    person.see(stack[0])
                for position in range(starts[0], starts[-1] + 1):
                    if position in starts:
                        decisions.append(person.decides(shown[len(decisions)] if shown else {}))
                    person.see(stack[position])
            assert decisions == bets(count_of(card), states).tolist(), count.name
            if any(decisions) and not all(decisions):
                exercised.add(count.name if card.kind == "suits" else card.kind)
                if card.situations:
                    exercised.add(
                        f"{card.kind}, {'own triggers' if any(card.situations.values()) else 'listed'}"
                    )
    return exercised


@pytest.mark.parametrize(
    ("slugs", "kinds"),
    [
        (["dragon-7"], {"linear", "true-count", "running-count", "scorecard"}),
        (["21-plus-3"], {"Four suits", "Four suits and a rank count", "Jacobson's suit spread"}),
        (["lucky-ladies"], {"true-count", "running-count"}),
        (["baccarat-pair"], {"pairs"}),
        (["dragon-7", "panda-8", "dragon-7-panda-8"], {"scorecard"}),
    ],
    ids=lambda value: value[-1] if isinstance(value, list) else "",
)
@pytest.mark.slow
def test_catalogue_cards_read_back(tmp_path, slugs, kinds):
    entries = [Entry(catalogue_bet(slug), catalogue_study(slug).model_dump_json(), "[]") for slug in slugs]
    assert check_cards(entries, tmp_path, shoes=12) >= kinds


@pytest.mark.usefixtures("quick_fit")
@pytest.mark.parametrize(
    ("name", "kind"), [("even colours", "Two colours"), ("no pair", "pairs"), ("hearts", "true-count")]
)
@pytest.mark.slow
def test_odd_cards_read_back(tmp_path, name, kind):
    when, pays, extra = ODD_BETS[name]
    bet = make_bet("draw", 1, (when, pays), extra=extra)
    entry = Entry(bet, study_of(bet, shoes=300).model_dump_json(), "[]")
    assert kind in check_cards([entry], tmp_path, shoes=20)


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
def test_cards_with_situations_read_back(tmp_path, slug, kinds):
    bet = parse_bet(TEXTS[slug], slug)
    entry = Entry(bet, study_of(bet, shoes=300).model_dump_json(), "[]")
    assert check_cards([entry], tmp_path, shoes=12) >= kinds
