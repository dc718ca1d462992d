"""The price of one blackjack hand, and what it assumes."""

from collections.abc import Iterator

from betverdict.blackjack.model.findings import HandPrice
from betverdict.text import figures

_PLACES = 6


def plays_best_first(hand: HandPrice) -> list[tuple[str, str]]:
    evs: list[tuple[str, float]] = [*hand.plays.items()]
    if hand.split_once is not None and round(hand.split_once, _PLACES) > round(hand.plays["split"], _PLACES):
        evs.append(("split once", hand.split_once))
    return [(play, figures.signed(ev, _PLACES)) for play, ev in sorted(evs, key=lambda each: -each[1])]


def notes(hand: HandPrice) -> Iterator[str]:
    if hand.most_hands > 2:
        yield f"“split” splits again whenever it can, up to {hand.most_hands} hands."
    elif hand.most_hands == 2:
        yield "“split” makes two hands, as the rules allow this pair no more."
    if hand.assumes_mixed_suits:
        yield "A bonus of this game reads suits, so cards with no suit are taken to be of mixed suits."
    if hand.before_the_peek:
        yield "Early surrender comes before the peek, so each EV allows for a dealer’s natural."
