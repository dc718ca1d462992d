"""What the browser needs to estimate a verdict for other pays and decks. See `js/core/estimate`."""

from collections.abc import Iterator, Sequence

from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.model import effort
from betverdict.model.bet import Bet
from betverdict.model.cards import (
    BY_VALUE,
    COLORS,
    DECK,
    RANKS,
    SUITS,
    Card,
    Composition,
    members,
    partition_by,
    refine,
)
from betverdict.model.conditions import reads_suits
from betverdict.model.count_cards import CountCard, PairsCard, SuitSpreadCard, Trigger
from betverdict.model.strategy import count_of
from betverdict.model.table import DrawRules, Table
from betverdict.model.tags import cards_by_key, tags_by_card
from betverdict.site.addresses import relative_link
from betverdict.site.entry import Entry
from betverdict.site.results import Data, depth_setting
from betverdict.site.tool_data import net_pays
from betverdict.verdict.study import BetStudy, Study

_ANY_TRIGGER = Trigger(threshold=0)
_FEW_TAGS = 5


def for_estimates(entry: Entry, standard: Entry) -> Data:
    bet, study, table, shoe = entry.bet, entry.study, entry.bet.table, entry.bet.table.shoe
    assert isinstance(bet, Bet)
    assert isinstance(study, BetStudy)
    return {
        "decks": shoe.decks,
        "keepsItsCut": depth_setting(table.game) == "cut",
        "mainEdges": {} if bet.scenario.main_edge is not None else entry.main_edges,
        "built": [
            {
                "decks": each.bet.table.shoe.decks or 0,
                "pays": net_pays(each.bet),
                "page": relative_link(entry.page, each.page),
            }
            for each in standard.verdicts
        ],
        "table": {
            "shoe": shoe.cards,
            "cut": shoe.cards_behind_cut,
            "extraRound": shoe.extra_round,
            "burn": shoe.burn,
            "burnPerRound": table.rules.burn_per_round if isinstance(table.rules, DrawRules) else 0,
            "usualRound": _cards_a_round(table, study),
            "rounds": shoe.rounds,
            "lastRound": table.last_round,
        },
        "search": {
            "groupings": _groupings(tags_by_card(study.card_effects), shoe.cards),
            "tallies": [
                {"kind": count_of(card).statistic, "groups": count_of(card).tallies}
                for card in _tally_cards(bet)
                if effort.is_playable(card, table.game)
            ],
            "captureMargin": effort.CAPTURE_MARGIN,
            "mostSituations": effort.MOST_SITUATIONS,
            "mostSituationsWithNoCount": effort.MOST_SITUATIONS_WITH_NO_COUNT,
        },
    }


def _groupings(effects: Sequence[float], shoe: Composition) -> list[list[tuple[Card, ...]]]:
    """Cards with one effect share a tag.

    Where that leaves too few to balance, values are also told apart.
    """
    alike = partition_by(effects[card] if shoe[card] else None for card in DECK)
    together, apart = (
        [cards for cards in members(each) if shoe[cards[0]]] for each in (alike, refine(alike, BY_VALUE))
    )
    return [together, apart] if 1 < len(together) <= _FEW_TAGS else [together]


def _cards_a_round(table: Table, study: Study) -> float:
    """It is found from the rounds that a cut takes away, well inside both ends of the shoe."""
    if isinstance(table.rules, DrawRules):
        return 0
    if isinstance(table.rules, BlackjackRules) and table.shoe.rounds:
        return table.rules.usual_cards_per_round
    cuts = study.penetration
    deep, shallow = cuts[len(cuts) // 4], cuts[2 * len(cuts) // 3]
    rounds = deep.rounds_per_shoe - shallow.rounds_per_shoe
    return (shallow.cards_behind_cut - deep.cards_behind_cut) / rounds if rounds else 0


def _tally_cards(bet: Bet) -> Iterator[CountCard]:
    def tallies(keys: Sequence[str]) -> dict[str, int]:
        starts = (sum(bet.table.shoe.cards[card] for card in cards) for cards in cards_by_key(keys))
        return {key: start for key, start in zip(keys, starts, strict=True) if start}

    for keys in (COLORS, SUITS) if reads_suits(*bet.question.conditions) else ():
        yield SuitSpreadCard(tallies=tallies(keys), trigger=_ANY_TRIGGER)
    for ranks in (RANKS[:10], RANKS):
        yield PairsCard(tallies=tallies(ranks), trigger=_ANY_TRIGGER)
