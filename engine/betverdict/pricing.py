"""Prices a bet file with some cards gone."""

from collections.abc import Sequence
from pathlib import Path

from betverdict.errors import InputError, located
from betverdict.model.bet import Bet, Wager
from betverdict.model.blackjack import Action, WagerPrice
from betverdict.model.cards import parse_card, parse_cards
from betverdict.model.conditions import reads_suits
from betverdict.model.price import Price
from betverdict.oracle.bet_oracle import Oracle
from betverdict.oracle.wager_oracle import WagerOracle


def price_bets(path: Path, bets: Sequence[Bet], seen: str) -> list[tuple[Bet, Price]]:
    with located("--seen"):
        cards = parse_cards(seen)
        suitless = [card for card in cards if card.suit is None]
        if suitless and any(reads_suits(*bet.pay_table.conditions) for bet in bets):
            raise InputError(f"this bet reads suits, so {suitless[0]} needs one, as in {suitless[0]}h")
        left = bets[0].table.shoe.without(cards)
    with located(path):
        return [(bet, Oracle.compile(bet.table, bet.pay_table).price(left)) for bet in bets]


def price_wager(
    path: Path, wager: Wager, seen: str, hand: str | None, up: str | None
) -> tuple[WagerPrice, dict[Action, float]]:
    """The round's price, and the EV of each play of a hand if one is given. The hand is not among `seen`."""
    oracle, shoe = WagerOracle(wager.kind, wager.table), wager.table.shoe
    with located("--seen"):
        gone = parse_cards(seen)
        left = shoe.without(gone)
    with located(path):
        price = oracle.price(left)
    if hand is None and up is None:
        return price, {}
    if hand is None or up is None:
        raise InputError("--hand and --up go together")
    with located("--up"):
        up_card = parse_card(up.strip())
    with located("--hand"):
        cards = parse_cards(hand)
        shoe.without([*gone, *cards, up_card])
        return price, oracle.evs_of_hand(left, cards, up_card)
