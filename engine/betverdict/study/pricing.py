"""Prices a bet file with some cards gone."""

import re
from collections.abc import Sequence
from contextlib import nullcontext
from fractions import Fraction
from pathlib import Path

from betverdict.blackjack.model.findings import HandPrice, WagerPrice
from betverdict.blackjack.wagers.estimates import WAGERS
from betverdict.blackjack.wagers.hand_price import price_hand
from betverdict.errors import InputError, located
from betverdict.games.game import NO_CARD
from betverdict.model.bet import Bet, Wager
from betverdict.model.cards import Composition, TypedCard, cards_of_rank, parse_cards
from betverdict.model.conditions import reads_suits
from betverdict.model.price import Price, Quote, QuotedOutcome
from betverdict.model.table import Shoe
from betverdict.oracle.fixed import FixedOracle
from betverdict.oracle.shown import ShownOracle
from betverdict.study.misreadings import require_as_meant
from betverdict.study.offers import fixed_oracle
from betverdict.verdict.jackpot import break_even_meter

_NOT_DRAWN = "-"
_NOTHING_IS_SHOWN = "this bet is made before any card is shown"


def oracle_of(bet: Bet) -> FixedOracle:
    return fixed_oracle(bet.table, bet.pay_table)


def price_bets(path: Path | str, bets: Sequence[Bet], seen: str, shown: str = "") -> list[tuple[Bet, Price]]:
    with located("--seen"):
        gone = _with_suits_if_needed(parse_cards(seen), bets)
        left = bets[0].table.shoe.without(gone)
    with located(path):
        oracles = {bet.slug: oracle_of(bet) for bet in bets}
        for bet in bets:
            with located(bet.slug) if bets[1:] else nullcontext():
                require_as_meant(bet, oracles[bet.slug].price_of(bet.table.shoe.cards))
        if not shown.strip():
            return [(bet, oracles[bet.slug].price_of(left)) for bet in bets]
    return [(bet, _price_given(oracles[bet.slug], bet, gone, shown)) for bet in bets]


def _with_suits_if_needed(cards: list[TypedCard], bets: Sequence[Bet]) -> list[TypedCard]:
    suitless = [card for card in cards if card.suit is None]
    if suitless and any(reads_suits(*bet.pay_table.all_it_reads) for bet in bets):
        raise InputError(f"this bet reads suits, so {suitless[0]} needs one, as in {suitless[0]}h")
    return cards


def _price_given(oracle: FixedOracle, bet: Bet, gone: Sequence[TypedCard], shown: str) -> Price:
    with located("--shown"):
        typed = _typed_shown(bet, shown)
        drawn = _with_suits_if_needed([card for card in typed if card], [bet])
        rest = bet.table.shoe.without([*gone, *drawn])
    assert isinstance(oracle, ShownOracle)
    cards = _among_those_gone(typed, bet.table.shoe, rest)
    with located("--shown"):
        return oracle.price_given(tuple(count + cards.count(card) for card, count in enumerate(rest)), cards)


def _typed_shown(bet: Bet, shown: str) -> list[TypedCard | None]:
    names = bet.shown.cards
    if not names:
        raise InputError(_NOTHING_IS_SHOWN)
    words = re.findall(r"[^\s,;]+", shown)
    cards = [card for word in words for card in ([None] if word == _NOT_DRAWN else parse_cards(word))]
    if len(cards) != len(names):
        raise InputError(f"give one card for each of {', '.join(names)}, in that order")
    return cards


def _among_those_gone(typed: Sequence[TypedCard | None], shoe: Shoe, rest: Composition) -> list[int]:
    """A card with no suit takes one that `rest` lacks, after those with suits have taken theirs."""
    gone, cards = [fresh - left for fresh, left in zip(shoe.cards, rest, strict=True)], [NO_CARD] * len(typed)
    drawn = {
        place: card if shoe.suited else card._replace(suit=None) for place, card in enumerate(typed) if card
    }
    for place in sorted(drawn, key=lambda place: drawn[place].suit is None):
        cards[place] = max(drawn[place].candidates, key=gone.__getitem__)
        gone[cards[place]] -= 1
    return cards


def quote(prices: Sequence[tuple[Bet, Price]]) -> Quote:
    """Bets that are combined are priced at one unit on each."""
    ev, (_, first) = sum((price.ev for _, price in prices), Fraction()), prices[0]
    outcomes = (
        QuotedOutcome(
            bet=bet.slug, name=each.name, pays=float(each.pays), probability=float(chance), exact=chance
        )
        for bet, price in prices
        for each, chance in zip(bet.outcomes, price.probabilities, strict=True)
    )
    is_single = len(prices) == 1
    meter = break_even_meter(*prices[0]) if is_single else None
    return Quote(
        ev=float(ev),
        exact=ev,
        deviation=first.deviation if is_single else None,
        cards_left=first.cards_left,
        outcomes=tuple(outcomes),
        offered=float(first.offered),
        hit_frequency=float(first.hit_frequency) if is_single else None,
        break_even_meter=None if meter is None else float(meter),
    )


def _with_faces_for_tens(cards: list[TypedCard], shoe: Shoe) -> list[TypedCard]:
    """Players write T for any card that counts ten, also where the shoe has no ten-spots."""
    has_tens = any(shoe.cards[card] for card in cards_of_rank(10))
    return [card if has_tens or card != TypedCard(10, None) else TypedCard(13, None) for card in cards]


def price_wager(
    path: Path | str, wager: Wager, seen: str, shown: str, hand: str | None, up: str | None, doubled: int = 0
) -> tuple[WagerPrice, HandPrice | None]:
    """Returns the round's price, and the EV of each play of a hand if one is given.

    The hand is not among `seen`.
    """
    if shown.strip():
        raise InputError(f"--shown: {_NOTHING_IS_SHOWN}; --hand and --up price the plays of a hand")
    oracle, shoe = WAGERS[wager.kind](wager.table), wager.table.shoe
    with located("--seen"):
        gone = parse_cards(seen)
        left = shoe.without(gone)
    with located(path):
        price = oracle.price(left)
    if hand is None and up is None and not doubled:
        return price, None
    if hand is None or up is None:
        raise InputError("--hand and --up go together" + ", and --doubled needs both" * bool(doubled))
    with located("--up"):
        up_cards = parse_cards(up)
    with located("--hand"):
        cards = parse_cards(hand)
        cards, up_cards = (_with_faces_for_tens(each, shoe) for each in (cards, up_cards))
        shoe.without([*gone, *cards, *up_cards])
    return price, price_hand(oracle, left, cards, up_cards, doubled)
