"""Short names for sets of cards."""

from collections.abc import Collection
from itertools import groupby

from betverdict.model.cards import COLORS, DECK, RANKS, SUITS, Card, Composition, card_name, rank_of
from betverdict.model.tags import parse_tag_key


def label_for(cards: Collection[Card], shoe: Composition) -> str:
    """Returns a label such as "K", "A–7", "hearts", "T–K red" or "Qh", ignoring cards that the shoe lacks."""
    present = {card for card in DECK if shoe[card]}
    wanted = present & set(cards)
    ranks = sorted({rank_of(card) for card in wanted})
    of_those_ranks = {card for card in present if rank_of(card) in ranks}
    if wanted == of_those_ranks:
        return _rank_runs(ranks)
    for name in (*SUITS, *COLORS) if len(wanted) > 1 else ():
        if wanted == of_those_ranks & set(parse_tag_key(name).cards):
            return name if of_those_ranks == present else f"{_rank_runs(ranks)} {name}"
    excepted = of_those_ranks - wanted
    if len(excepted) < len(wanted):
        return f"{_rank_runs(ranks)} but {label_for(excepted, shoe)}"
    return " ".join(map(card_name, sorted(wanted)))


def _rank_runs(ranks: list[int]) -> str:
    runs = (
        [RANKS[rank - 1] for _, rank in run]
        for _, run in groupby(enumerate(ranks), lambda pair: pair[1] - pair[0])
    )
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 2 else ", ".join(run) for run in runs)
