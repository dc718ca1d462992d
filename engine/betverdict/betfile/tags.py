"""A count's tags as people write them: a list from ace to ten, or a table whose keys may be ranges."""

import re
from collections.abc import Sequence

from betverdict.betfile.values import parse_number, plain_number
from betverdict.errors import InputError, located, suggestion
from betverdict.model.cards import RANKS, parse_card
from betverdict.model.systems import SYSTEMS
from betverdict.model.tags import Tag, parse_tag_key

_ACE_TO_TEN = RANKS[:10]
_ACE_LOW_AND_HIGH = RANKS + "A"
_RANGE = re.compile(r"(10|[a2-9tjqk]) ?(?:[-–−]| to ) ?(10|[a2-9tjqk])")
_ONE_CARD = re.compile(r"(?:10|[a2-9tjqk])[cdhs♣♦♥♠]")
_OTHER_NAMES = {
    "High-Low": "Hi-Lo", "Knock-Out": "KO", "Red Seven": "Red 7", "Zen Count": "Zen", "Wong Halves": "Halves",
    "Omega 2": "Omega II", "Hi-Opt 1": "Hi-Opt I", "Hi-Opt 2": "Hi-Opt II",
}  # fmt: skip


def parse_system(written: object) -> str:
    """Returns the system by its usual name. Case, spaces and hyphens do not matter."""

    def letters(name: str) -> str:
        return re.sub(r"[\W_]", "", name.lower())

    known = {letters(name): _OTHER_NAMES.get(name, name) for name in (*SYSTEMS, *_OTHER_NAMES)}
    if not isinstance(written, str) or letters(written) not in known:
        raise InputError(f"{written!r} is not a system that we know; {suggestion(str(written), SYSTEMS)}")
    return known[letters(written)]


def refuse_plural_ranks(cards: Sequence[str]) -> None:
    """Where no other suit is named, "10s" could be the tens or the ten of spades."""
    if cards and all(re.fullmatch(r"(?:10|[a2-9tjqk])s", card.strip().lower()) for card in cards):
        rank = cards[0].strip()[:-1]
        raise InputError(
            f"the s in {cards[0]!r} could be a plural or stand for spades; "
            f'write "{rank}" for all four suits, or "{rank}♠" for the spade alone'
        )


def parse_tags(written: object) -> dict[str, Tag]:
    """Ranges are spelled out, so every key of the result is one that `parse_tag_key` reads."""
    if isinstance(written, list):
        if len(written) != len(_ACE_TO_TEN):
            raise InputError(
                f"lists {len(written)} tags; a list has 10, from ace to ten, and the last covers the faces"
            )
        written = dict(zip(_ACE_TO_TEN, written, strict=True))
    if not isinstance(written, dict):
        raise InputError("must be a table, such as { 4 = -1, 8 = 2 }, or a list of 10 tags from ace to ten")
    # Beside a key for its whole rank, "10s" can only be the spade.
    cards = (key for key in written if _ONE_CARD.fullmatch(key.strip().lower()))
    refuse_plural_ranks([key for key in cards if key.strip()[:-1] not in written])
    in_ranges: dict[str, Tag] = {}
    alone: dict[str, Tag] = {}
    for key, tag in written.items():
        ranks = _ranks_in_range(key)
        tags = in_ranges if ranks else alone
        for name in ranks or [parse_tag_key(key).name]:
            if name in tags:
                raise InputError(f"{name} is given twice")
            with located(key):
                tags[name] = plain_number(parse_number(tag))
    if not any((tags := in_ranges | alone).values()):
        raise InputError("needs a tag that is not 0")
    return tags


def _ranks_in_range(key: str) -> list[str]:
    """Empty unless the key is a range. An ace is low at its start and high at its end."""
    ends = _RANGE.fullmatch(" ".join(key.lower().split()))
    if not ends:
        return []
    low, high = (str(parse_card(end)) for end in ends.groups())
    if low == "A" and high in "TJQKA":
        raise InputError(
            f"{key!r} could run up from a low ace or down from a high one; give A a key of its own"
        )
    ranks = _ACE_LOW_AND_HIGH[_ACE_LOW_AND_HIGH.index(low) : _ACE_LOW_AND_HIGH.rindex(high) + 1]
    if not ranks:
        raise InputError(f"{key!r} runs downwards; write '{high}-{low}'")
    if "T" in ranks and high in "JQ":
        raise InputError(
            f"{key!r} stops among the faces, but T covers them all; end it at T, and give K its own tag"
        )
    return [rank for rank in ranks if not ("T" in ranks and rank in "JQK")]
