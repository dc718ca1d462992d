"""A title for each count, which says what it is: "Nines count", where its name is "Level 6 true count"."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count as counting_from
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
_SHARE_THAT_IS_THE_REST = 0.7  # of the other ranks, which then only balance a lone key rank
_LONGEST_IN_WORDS = 42  # characters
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
    """For one of several bets, whose counts go by one name together."""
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
    by_rank = {
        rank: mode(tags[each] for each in present if rank_of(each) == rank) for rank in map(rank_of, present)
    }
    apart = [each for each in present if tags[each] != by_rank[rank_of(each)]]
    if len(set(by_rank.values())) == 1:
        return f"{_of_single_cards(apart)} count" if apart else "count of the cards dealt"
    return _of_ranks(_with_faces_as_tens(by_rank), f" with {_of_single_cards(apart)}" if apart else "")


def _of_suits(tags: Mapping[str, Tag]) -> str:
    rising, falling = ([suit for suit, tag in tags.items() if sign * tag > 0] for sign in (1, -1))
    if len(rising) == len(falling):
        return f"{figures.listed(rising)} against {figures.listed(falling)}"
    return f"{figures.listed(min(filter(None, (rising, falling)), key=len))} count"


def _of_single_cards(cards: Sequence[Card]) -> str:
    return one_card(cards[0]) if len(cards) == 1 else "suits"


def _with_faces_as_tens(tags: dict[int, Tag]) -> dict[int, Tag]:
    """Where they all have one tag."""
    tens = [tag for rank, tag in tags.items() if rank >= _TEN]
    if len(tens) < 2 or len(set(tens)) > 1:
        return tags
    return {min(rank, _TEN): tag for rank, tag in tags.items()}


def _of_ranks(tags: Mapping[int, Tag], extra: str) -> str:
    rising, falling = ({rank: abs(tag) for rank, tag in tags.items() if sign * tag > 0} for sign in (1, -1))
    few, many = sorted((falling, rising), key=len)
    if not few:
        usual = mode(tags.values())
        apart = {rank for rank, tag in tags.items() if tag != usual}
        key = apart if len(apart) <= _MOST_KEY_RANKS else _heaviest(many)
        return f"{ranks_in_words(key)} count{extra}"
    others = len(tags) - len(few)
    the_rest = others if len(few) > 1 else _SHARE_THAT_IS_THE_REST * others
    if len(_heaviest(few)) == len(few) <= _MOST_KEY_RANKS < others and len(_heaviest(many)) >= the_rest:
        return f"{ranks_in_words(few)} count{extra}"
    sides = _heaviest(rising), _heaviest(falling)
    in_words = " against ".join(map(ranks_in_words, sides)) + extra
    return (
        in_words
        if len(in_words) <= _LONGEST_IN_WORDS
        else " against ".join(map(ranks_in_short, sides)) + extra
    )


def _heaviest(sizes: Mapping[int, Tag]) -> set[int]:
    """The ranks whose tags are at least half the largest on their side."""
    return {rank for rank, size in sizes.items() if 2 * size >= max(sizes.values())}
