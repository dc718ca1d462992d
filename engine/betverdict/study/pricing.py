"""Prices a bet file with some cards gone."""

from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

from betverdict.blackjack.wagers import WAGERS
from betverdict.errors import InputError, located
from betverdict.model.bet import Bet, Wager
from betverdict.model.blackjack import Action, WagerPrice
from betverdict.model.cards import parse_card, parse_cards
from betverdict.model.conditions import reads_suits
from betverdict.model.price import Price, Quote, QuotedOutcome
from betverdict.oracle.compiler import compile_conditions
from betverdict.oracle.fixed import FixedOracle
from betverdict.study.tables import game_at


def oracle_of(bet: Bet) -> FixedOracle:
    conditions, shoe = bet.pay_table.conditions, bet.table.shoe.cards
    game = game_at(bet.table, conditions)
    return FixedOracle(bet.pay_table, game, shoe, compile_conditions(conditions, game, shoe))


def price_bets(path: Path | str, bets: Sequence[Bet], seen: str) -> list[tuple[Bet, Price]]:
    with located("--seen"):
        cards = parse_cards(seen)
        suitless = [card for card in cards if card.suit is None]
        if suitless and any(reads_suits(*bet.pay_table.conditions) for bet in bets):
            raise InputError(f"this bet reads suits, so {suitless[0]} needs one, as in {suitless[0]}h")
        left = bets[0].table.shoe.without(cards)
    with located(path):
        return [(bet, oracle_of(bet).price_of(left)) for bet in bets]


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
    deviation = first.deviation if len(prices) == 1 else None
    return Quote(
        ev=float(ev), exact=ev, deviation=deviation, cards_left=first.cards_left, outcomes=tuple(outcomes)
    )


def price_wager(
    path: Path | str, wager: Wager, seen: str, hand: str | None, up: str | None
) -> tuple[WagerPrice, dict[Action, float]]:
    """The round's price, and the EV of each play of a hand if one is given. The hand is not among `seen`."""
    oracle, shoe = WAGERS[wager.kind](wager.table), wager.table.shoe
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
