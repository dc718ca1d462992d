"""When a bet is made, and on which rounds, in words."""

from betverdict.model.bet import Bet, BetFile
from betverdict.model.price import Price
from betverdict.model.record import Estimate, to_digits
from betverdict.model.table import GameName
from betverdict.text import figures
from betverdict.verdict.study import Study, withholds_offers

_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth")
_CARDS: dict[GameName, dict[str, str]] = {
    "draw": {f"card{number}": f"the {place} card" for number, place in enumerate(_PLACES, start=1)},
    "baccarat": {
        f"{hand.lower()}{number}": f"{hand}’s {place} card"
        for hand in ("Player", "Banker")
        for number, place in enumerate(_PLACES[:3], start=1)
    },
    "blackjack": {
        **{f"player{number}": f"your {place} card" for number, place in enumerate(_PLACES[:3], start=1)},
        "up": "the dealer’s up card",
        "hole": "the dealer’s hole card",
        "dealer3": "the dealer’s third card",
        "dealer4": "the dealer’s fourth card",
    },
}
_ROUNDING = 1e-9
_LEAST_SHARE_SHOWN = 1e-4


def shown_cards(file: BetFile) -> list[str]:
    """Returns each in words."""
    return [_CARDS[file.table.game][card] for card in file.shown.cards] if isinstance(file, Bet) else []


def shown_in_words(file: BetFile) -> str:
    cards = shown_cards(file)
    for first in [card for card in cards if "first" in card]:
        if (second := first.replace("first", "second")) in cards:
            cards[cards.index(first)] = first.replace("first card", "first two cards")
            cards.remove(second)
    return figures.listed(cards)


def when_it_is_made(file: BetFile) -> str:
    return f"You decide after seeing {shown}." if (shown := shown_in_words(file)) else ""


def chance_of_an_offer(price: Price, given: str = "", last_round: int | None = None) -> str:
    """Returns the chance for a bet that is made after cards are shown."""
    while_open = " while betting is open" if last_round else ""
    if price.offered == 1:
        return f"These figures are per bet offered, and {given or 'every deal'} brings an offer{while_open}."
    chance = f"{figures.chance_in_percent(price.offered)}, or 1 in {figures.one_in(price.offered)}"
    an_offer = f"an offer{given and ' on ' + given}{while_open}"
    return f"These figures are per bet offered. The chance of {an_offer} is {chance}."


def is_always_offered(study: Study) -> bool:
    return study.offered.value > 1 - _ROUNDING


def has_unpriced_rounds(study: Study) -> bool:
    return study.left_out.value > _ROUNDING


def is_short_of_cards_only(study: Study) -> bool:
    """Returns whether some rounds have no bet, and all of them for want of cards."""
    return has_unpriced_rounds(study) and not withholds_offers(study)


def every_round(study: Study) -> str:
    return "every round" if is_always_offered(study) else "whenever it is offered"


def rounds_offered(study: Study) -> list[str]:
    """Returns nothing, for a bet that can be made on every round that is dealt."""
    words, left_out = [], study.left_out
    if withholds_offers(study):
        words.append(
            f"The bet is offered on {_share_of_rounds(study.offered)}. "
            "Frequencies, units per 100 and dollars are per round dealt, offered or not."
        )
    if has_unpriced_rounds(study):
        a_shoe = left_out.value * study.rounds_per_shoe
        how_many = f", or {figures.plain(to_digits(a_shoe, 2))} a shoe," if a_shoe >= 0.01 else ""
        words.append(
            f"On {_share_of_rounds(left_out)}{how_many} no bet is taken, "
            "as too few cards are left to be sure of settling it."
        )
    return words


def _share_of_rounds(share: Estimate) -> str:
    if share.exact and share.exact.denominator <= 100:
        return f"{share.exact.numerator} of every {share.exact.denominator} rounds dealt"
    is_tiny = 0 < share.value < _LEAST_SHARE_SHOWN
    text = f"under {figures.percent(_LEAST_SHARE_SHOWN, 2)}" if is_tiny else figures.share(share)
    return f"{text} of the rounds dealt"
