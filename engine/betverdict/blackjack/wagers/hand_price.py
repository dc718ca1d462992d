"""The EV of each play of one hand."""

from collections.abc import Sequence
from dataclasses import replace

from betverdict.blackjack.analyser import hands
from betverdict.blackjack.analyser.analysis import Analysis
from betverdict.blackjack.model.findings import HandPrice
from betverdict.blackjack.model.plays import DOUBLE, EARLY_SURRENDER, Action
from betverdict.blackjack.model.rule_tables import RuleTables, tables_of
from betverdict.blackjack.model.rules import BlackjackRules
from betverdict.blackjack.rule_arrays import ACE, TEN
from betverdict.blackjack.wagers.main import MainWager
from betverdict.errors import InputError, located
from betverdict.games.states import class_counts
from betverdict.model.cards import BY_VALUE, Composition, TypedCard


def price_hand(
    wager: MainWager,
    left: Composition,
    hand: Sequence[TypedCard],
    shown: Sequence[TypedCard],
    doubled: int = 0,
) -> HandPrice:
    """`left` still holds the hand and the dealer's cards.

    The hand's last `doubled` cards came from doubles.
    """
    tables, values, seen = tables_of(wager.rules), _values(hand), _values(shown)
    if len(shown) != tables.dealer.shows:
        cards = "one card" if tables.dealer.shows == 1 else 'two cards, so give both, as in --up "T 6"'
        raise InputError(f"--up: this dealer shows {cards}")

    def priced(rules: BlackjackRules) -> tuple[dict[Action, float], int]:
        play = Analysis(rules, class_counts(left, BY_VALUE), wager.basic.suits).play()
        sight = play.dealer.shown.tolist().index([*map(seen.count, hands.VALUES)])
        state = _state(tables_of(rules), hand, doubled)
        if (node := play.graph.node_of(hands.index_of(*values), state)) is None:
            raise InputError("is never played: it has already won with fewer cards")
        if play.at_stake[node, sight] <= 0:
            raise InputError("is never played: with these cards, the dealer is sure to have a natural")
        return play.evs_of(node, sight), play.allowed[node, sight]

    with located("--hand"):
        if hands.index_of(*values) == hands.BUST:
            raise InputError("must be two or more cards that total 21 or less")
        plays, allowed = priced(wager.rules)
    may_split = "split" in plays
    return HandPrice(
        plays=plays,
        split_once=priced(replace(wager.rules, max_hands=2))[0]["split"] if may_split else None,
        most_hands=tables.most_hands(values[0]) if may_split else 1,
        before_the_peek=bool(allowed & EARLY_SURRENDER and tables.peeks and seen[0] in (ACE, TEN)),
        assumes_mixed_suits=tables.reads_suits and any(card.suit is None for card in hand),
    )


def _values(cards: Sequence[TypedCard]) -> list[int]:
    return [min(card.rank - 1, TEN) for card in cards]


def _state(tables: RuleTables, hand: Sequence[TypedCard], doubled: int) -> int:
    """A card with no suit is given another than the first card's."""
    if len(hand) - doubled < 2:
        raise InputError(f"needs two cards, and then one more for each of the {doubled} doubles")
    first = hand[0].suit or 0
    suits = [
        first,
        *((first + 1) % 4 if card.suit is None or hand[0].suit is None else card.suit for card in hand[1:]),
    ]
    kinds = [value + 10 * suit for value, suit in zip(_values(hand), suits, strict=True)]
    state = tables.state_of(*kinds[: len(hand) - doubled])
    for kind in kinds[len(hand) - doubled :]:
        if not tables.allowed[state][0] & DOUBLE:
            raise InputError(
                "cannot have doubled under these rules; the cards that came from doubles go last"
            )
        state = tables.state_of(kind, start=tables.after[state][DOUBLE.bit_length()])
    return state
