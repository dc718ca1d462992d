"""A file's own counts, and those that a command adds to them."""

import re
from collections.abc import Sequence
from dataclasses import replace

from betverdict.betfile.schema import MOST_COUNTS, CountSection
from betverdict.betfile.tags import parse_system, parse_tags
from betverdict.betfile.values import plain_number
from betverdict.errors import InputError
from betverdict.model.bet import BetFile, GivenCount
from betverdict.model.cards import BY_RANK, SUITS, refine
from betverdict.model.count_cards import GivenCard, SuitSpreadCard, TagCard, Trigger, Untriggered
from betverdict.model.systems import SYSTEMS, TagKind, sum_over
from betverdict.model.table import Shoe
from betverdict.model.tags import tags_by_card

_A_LIST_OF_TAGS = re.compile(r"[^a-z]*\d[^a-z]*", re.IGNORECASE)
_TO_BE_FITTED = Trigger(threshold=0)


def given_count(count: CountSection, shoe: Shoe) -> GivenCount:
    return GivenCount(count.name, (_card(count, shoe),))


def with_counts(file: BetFile, typed: Sequence[str]) -> BetFile:
    """Adds systems, or lists of ten tags, each with a trigger to be fitted."""
    counts = {count.name: count for count in file.counts}
    for section in dict.fromkeys(map(str.strip, typed)):
        count = _section(section)
        cards, name = (_card(count, file.table.shoe),) * len(file.bets), count.name
        while name in counts and counts[name].cards != cards:
            name = f"{name} (fitted)"
        counts[name] = GivenCount(name, cards)
    if len(counts) > MOST_COUNTS:
        raise InputError(f"makes {len(counts)} counts with the file's own; the most is {MOST_COUNTS}")
    return replace(file, counts=tuple(counts.values()))


def _section(typed: str) -> CountSection:
    if not _A_LIST_OF_TAGS.fullmatch(typed):
        system = parse_system(typed)
        return CountSection(name=system, system=system)
    tags = re.split(r"\s*,\s*|\s+", typed.strip("[]() "))
    return CountSection.model_construct(name=", ".join(tags), tags=parse_tags(tags))


def _card(count: CountSection, shoe: Shoe) -> GivenCard:
    written = count.true_count or count.running_count
    trigger = written if isinstance(written, Trigger) else _TO_BE_FITTED
    card = _suit_spread(trigger, shoe) if count.suits else _tag_card(count, trigger, shoe)
    if not shoe.suited and (
        isinstance(card, SuitSpreadCard) or refine(BY_RANK, tags_by_card(card.tags)) != BY_RANK
    ):
        raise InputError(f"shoe.cards: the count {count.name!r} reads suits, so give each card one, as in 7h")
    return card if trigger is written else Untriggered(card)


def _suit_spread(trigger: Trigger, shoe: Shoe) -> SuitSpreadCard:
    tallies = {name: sum(shoe.cards[suit::4]) for suit, name in enumerate(SUITS)}
    return SuitSpreadCard(tallies=tallies, trigger=trigger)


def _tag_card(count: CountSection, trigger: Trigger, shoe: Shoe) -> TagCard:
    """Unless the file says which, balanced tags make a true count, and others a running count."""
    if count.system:
        usual = SYSTEMS[count.system].card(shoe)
    else:
        tags = count.tags or {}
        usual = TagCard(
            kind="running-count" if sum_over(shoe, tags) else "true-count", tags=tags, trigger=trigger
        )
    asked: TagKind | None = (
        "true-count" if count.true_count else "running-count" if count.running_count else None
    )
    start = usual.start if count.start is None else plain_number(count.start)
    return TagCard(kind=asked or usual.kind, tags=usual.tags, start=start, trigger=trigger)
