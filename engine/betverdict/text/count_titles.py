"""A title for each count, which says what it is: "Nines against the rest", for "Level 6 true count"."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count as counting_from
from itertools import groupby
from statistics import mode

from betverdict.model.cards import COLORS, DECK, SUITS, Card, rank_of
from betverdict.model.count_cards import CountCard, Scorecard, TagCard, is_unbalanced_true_count
from betverdict.model.effort import different_tags, name_for
from betverdict.model.findings import CountResult
from betverdict.model.table import Shoe
from betverdict.model.tags import Tag, tags_by_card, tags_for
from betverdict.text import figures
from betverdict.text.card_phrases import one_card, ranks_in_short, ranks_in_words

_MOST_KEY_RANKS = 2
_LONGEST_IN_WORDS = 56  # characters
_TEN = 10


def titles(counts: Sequence[CountResult], shoe: Shoe, offered: Sequence[str | None] = ()) -> list[str]:
    """No two are alike. The shortest goes to the first count that `offered` names, or else the strongest."""
    chosen = {index: count.name for index, count in enumerate(counts) if _goes_by_its_name(count)}

    def precedence(index: int) -> tuple[int, float]:
        name = counts[index].name
        return [*offered, name].index(name), -(counts[index].fitting_capture or 0)

    for index in sorted(set(range(len(counts))) - set(chosen), key=precedence):
        chosen[index] = next(
            each for each in _ever_longer(counts[index], shoe) if each not in chosen.values()
        )
    return [chosen[index] for index in range(len(counts))]


def title_of_card(card: CountCard, shoe: Shoe) -> str:
    """Returns the title for one of several bets, whose counts go by one name together."""
    tagged = _tagged([card])
    return _capitalized(_subject(tagged[0], shoe)) + _manner(tagged[0]) if tagged else name_for(card)


def _capitalized(words: str) -> str:
    return words[0].upper() + words[1:]


def _goes_by_its_name(count: CountResult) -> bool:
    """Someone's own count does, and so does one of ours whose name already says what it is."""
    cards = [card for card in count.cards if card]
    if count.origin == "given" or count.system or count.in_team or len(_tagged(cards)) < len(cards):
        return True
    return len(count.cards) > 1 and not any(count.name.startswith(name_for(card)) for card in cards)


def _tagged(cards: Sequence[CountCard | None]) -> list[TagCard | Scorecard]:
    return [card for card in cards if isinstance(card, TagCard | Scorecard) and card.kind != "linear"]


def _ever_longer(count: CountResult, shoe: Shoe) -> Iterator[str]:
    cards = _tagged(count.cards)
    subject = "A count for each bet" if len(count.cards) > 1 else _subject(cards[0], shoe)
    title = _capitalized(subject) + _manner(cards[0])
    largest = figures.plain(max(abs(tag) for card in cards for tag in card.tags.values()))
    different = figures.counted(max(map(different_tags, cards)), "tag")
    if len(count.cards) == 1:
        yield title
        yield f"{title}, {different}"
    yield f"{title}, tags up to {largest}"
    yield f"{title}, {different} up to {largest}"
    yield from (f"{title}, tags up to {largest} ({number})" for number in counting_from(2))


def _manner(card: TagCard | Scorecard) -> str:
    if is_unbalanced_true_count(card):
        return ", by exact depth"
    return {"running-count": ", no division", "scorecard": ", on a scorecard"}.get(card.kind, "")


def _subject(card: TagCard | Scorecard, shoe: Shoe) -> str:
    tags = tags_by_card(card.tags)
    by_key = tags_for(tags, shoe.cards)
    if by_key.keys() <= {*SUITS, *COLORS}:
        return _of_suits(by_key)
    present = [each for each in DECK if shoe.cards[each]]
    by_rank = {rank: mode(tags[each] for each in cards) for rank, cards in groupby(present, rank_of)}
    apart = [each for each in present if tags[each] != by_rank[rank_of(each)]]
    if len(set(by_rank.values())) == 1:
        rest = "against the rest" if any(by_rank.values()) else "count"
        return f"{_of_single_cards(apart)} {rest}" if apart else "count of the cards dealt"
    return _of_ranks(_with_faces_as_tens(by_rank), f" with {_of_single_cards(apart)}" if apart else "")


def _of_suits(tags: Mapping[str, Tag]) -> str:
    rising, falling = ([suit for suit, tag in tags.items() if sign * tag > 0] for sign in (1, -1))
    if not (rising and falling):
        return f"{figures.listed(rising or falling)} count"
    few, many = sorted((rising, falling), key=len)
    return f"{figures.listed(few)} against {'the rest' if len(many) == 3 else figures.listed(many)}"


def _of_single_cards(cards: Sequence[Card]) -> str:
    return one_card(cards[0]) if len(cards) == 1 else "suits"


def _with_faces_as_tens(tags: dict[int, Tag]) -> dict[int, Tag]:
    """Writes faces as tens where they all have one tag."""
    tens = [tag for rank, tag in tags.items() if rank >= _TEN]
    if len(tens) < 2 or len(set(tens)) > 1:
        return tags
    return {min(rank, _TEN): tag for rank, tag in tags.items()}


def _of_ranks(tags: Mapping[int, Tag], extra: str) -> str:
    """It accounts for every rank that has a tag."""
    rising, falling = ({rank for rank, tag in tags.items() if sign * tag > 0} for sign in (1, -1))
    few, many = sorted((falling, rising), key=len)
    usual = mode(tags.values())
    apart = few or {rank for rank, tag in tags.items() if tag != usual}
    is_all_the_rest = len(few | many) == len(tags) and len({tags[rank] for rank in many - apart}) == 1
    if is_all_the_rest and len(apart) <= _MOST_KEY_RANKS < len(tags) - len(apart):
        return f"{ranks_in_words(apart)} against the rest{extra}"
    sides = [side for side in (rising, falling) if side]
    in_words, in_short = (" against ".join(map(name, sides)) for name in (ranks_in_words, ranks_in_short))
    subject = in_words if len(in_words + extra) <= _LONGEST_IN_WORDS else in_short
    return subject + " count" * (not few) + extra
