"""A count's tags as a bet file writes them and a card prints them: {"4": -1, "T": 1, "Qh": -3}."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from statistics import mode
from typing import NamedTuple

from betverdict.errors import InputError
from betverdict.model.cards import (
    COLORS,
    DECK,
    RANKS,
    SUITS,
    Card,
    Composition,
    Partition,
    card_name,
    cards_of_rank,
    color_of,
    parse_card,
    partition_by,
    rank_of,
    suit_of,
)

Tag = int | float
Tags = Mapping[str, Tag]

_TEN_VALUED = range(cards_of_rank(10).start, 52)


class TagKey(NamedTuple):
    name: str
    cards: Sequence[Card]
    narrowness: int  # where keys overlap, the higher wins


@lru_cache(maxsize=256)
def parse_tag_key(text: str) -> TagKey:
    match text.lower().split():
        case [color] if color in COLORS:
            return TagKey(color, _of_color(DECK, color), 0)
        case [suit] if suit in SUITS:
            return TagKey(suit, [card for card in DECK if SUITS[suit_of(card)] == suit], 1)
        case [color, rank] if color in COLORS and rank not in COLORS:
            return parse_tag_key(f"{rank} {color}")
        case [rank, color] if color in COLORS and parse_card(rank).suit is None:
            whole = parse_tag_key(rank)
            return TagKey(f"{whole.name} {color}", _of_color(whole.cards, color), whole.narrowness + 1)
        case [word]:
            card = parse_card(word)
            if card.suit is not None:
                return TagKey(str(card), card.candidates, 6)
            return TagKey("T", _TEN_VALUED, 2) if card.rank == 10 else TagKey(str(card), card.candidates, 4)
    raise InputError(f"{text!r} names no cards; write a rank (Q), a card (Qh), '2 red', 'hearts' or 'red'")


def _of_color(cards: Sequence[Card], color: str) -> list[Card]:
    return [card for card in cards if COLORS[color_of(card)] == color]


def tags_by_card(tags: Tags) -> list[Tag]:
    """Returns the tag of each of the 52 cards."""
    values = (0, *tags.values())
    return [values[owner] for owner in _owners(tuple(tags))]


def tags_for(values: Sequence[Tag], shoe: Composition) -> dict[str, Tag]:
    """Returns a short set of keys that gives each card in the shoe its value, undoing `tags_by_card`."""
    present = [card for card in DECK if shoe[card]]
    splits_a_rank = len({(rank_of(card), values[card]) for card in present}) > len(set(map(rank_of, present)))
    for names in (COLORS, SUITS) if splits_a_rank else ():
        groups = {name: {values[card] for card in parse_tag_key(name).cards if shoe[card]} for name in names}
        if all(len(group) <= 1 for group in groups.values()):
            return {name: group.pop() for name, group in groups.items() if group}

    tags: dict[str, Tag] = {}
    for rank, name in enumerate(RANKS, start=1):
        cards = [card for card in present if card in cards_of_rank(rank)]
        if not cards:
            continue
        usual = mode(values[card] for card in cards)
        if rank <= 10 or usual != tags.get("T") or "T red" in tags or "T black" in tags:
            tags[name] = usual
        odd = [card for card in cards if values[card] != usual]
        color = COLORS[color_of(odd[0])] if odd else ""
        if len(odd) == 2 and odd == _of_color(cards, color) and values[odd[0]] == values[odd[1]]:
            tags[f"{name} {color}"] = values[odd[0]]
        else:
            tags.update({card_name(card): values[card] for card in odd})
    return tags


@lru_cache(maxsize=256)
def _owners(keys: tuple[str, ...]) -> tuple[int, ...]:
    """Returns the number of the key that each card falls under, from 1, or 0 if there is none."""
    owners = [0] * 52
    for number, key in sorted(
        enumerate(map(parse_tag_key, keys), start=1), key=lambda pair: pair[1].narrowness
    ):
        for card in key.cards:
            owners[card] = number
    return tuple(owners)


def cards_by_key(keys: Collection[str]) -> list[list[Card]]:
    """Returns the cards that each key stands for, once narrower keys have taken theirs."""
    owners = _owners(tuple(keys))
    return [[card for card in DECK if owners[card] == number] for number in range(1, len(keys) + 1)]


def partition_of_keys(keys: Collection[str]) -> Partition:
    return partition_by(_owners(tuple(keys)))
