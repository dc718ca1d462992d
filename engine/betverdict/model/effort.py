"""The effort of keeping a count, the counts' names, and the rules that choose among them."""

from collections.abc import Sequence
from typing import NamedTuple

from betverdict.model.count_cards import (
    AlwaysCard,
    CountCard,
    PairsCard,
    Scorecard,
    SuitsCard,
    SuitSpreadCard,
    TagCard,
    is_unbalanced_true_count,
    keeper,
    level_of,
)
from betverdict.model.table import GameName
from betverdict.model.tags import tags_by_card

LEVELS = range(1, 11)
PROVED_LEVELS = (1, 2)  # at these, every balanced true count is tried

# The recommended count is the simplest whose capture is within this of the best.
CAPTURE_MARGIN = 0.03
# And whose least N0 is within this share of the least that any of those can reach.
N0_MARGIN = 0.15

# The simplest count worth keeping wins this share of what the recommended one does.
SHARE_WORTH_KEEPING = 0.75

# The strongest count is the simplest whose capture is within this of the best.
NEAR_TIE = 0.002

# More effort buys something when it adds this much capture.
WORTHWHILE_CAPTURE = 0.01

# A second-order count is fitted only where its statistic explains this much of the EV's variance.
SHARE_WORTH_A_COUNT = 0.05

# The most situations that a card lists, for a bet that is made after cards are shown.
MOST_SITUATIONS = 40
MOST_SITUATIONS_WITH_NO_COUNT = 300  # about the size of a basic strategy chart
# Where no count captures this much of such a bet, up to so many situations get tags of their own.
ENOUGH_FOR_ONE_COUNT = 0.85
MOST_IN_A_TEAM = 13

LARGE_START = 200

KINDS = ("linear", "always", "running-count", "true-count", "scorecard", "suits", "pairs")

_IN_WORDS = ("no", "one", "two", "three", "four", "five")


class Points(NamedTuple):
    """This is what each chore adds to a count's effort."""

    different_tag: float = 1
    every_card_tagged: float = 2  # and in proportion, for fewer
    division: float = 1
    exact_depth: float = 2
    large_start: float = 2
    table_row: float = 0.2
    tally: float = 2
    squares: float = 3


EFFORT = Points()


def name_for(card: CountCard) -> str:
    if isinstance(card, SuitsCard):
        tallied = "Four suits" if len(card.tallies) == 4 else "Two colours"
        return f"{tallied} and a rank count" if card.tags else tallied
    if isinstance(card, SuitSpreadCard):
        return "Colour spread" if "red" in card.tallies else f"Spread of {_IN_WORDS[len(card.tallies)]} suits"
    if card.kind == "always" and card.situations:
        return "By the cards shown"
    names = {"linear": "Least-squares tags", "always": "Bet every round", "pairs": "Pair tally"}
    return names.get(card.kind) or f"Level {level_of(card)} {_kind_in_words(card)}"


def name_by_tags(card: TagCard | Scorecard, family: str = "") -> str:
    """Names a count that was not searched for by level, such as "Two-tag true count"."""
    family = family or f"{_IN_WORDS[different_tags(card)]}-tag"
    return f"{family.capitalize()} {_kind_in_words(card)}"


def _kind_in_words(card: CountCard) -> str:
    return ("unbalanced " if is_unbalanced_true_count(card) else "") + card.kind.replace("-", " ")


def different_tags(card: TagCard | Scorecard | SuitsCard) -> int:
    return len(set(card.tags.values()) - {0})


def effort(card: CountCard) -> float:
    """Returns the effort in points. The size of a tag plays no part: adding 12 is no harder than adding 2."""
    if isinstance(card, AlwaysCard):
        return 0
    points = 0.0
    if isinstance(card, TagCard | Scorecard | SuitsCard):
        tagged = sum(map(bool, tags_by_card(card.tags))) / 52
        points += EFFORT.different_tag * different_tags(card) + EFFORT.every_card_tagged * tagged
    if isinstance(card, TagCard) and abs(card.start) >= LARGE_START:
        points += EFFORT.large_start
    if isinstance(card, Scorecard | SuitsCard):
        points += EFFORT.exact_depth + EFFORT.table_row * len(card.depths)
    elif card.kind != "running-count":
        points += EFFORT.division + EFFORT.exact_depth * is_unbalanced_true_count(card)
    if isinstance(card, SuitsCard | SuitSpreadCard | PairsCard):
        points += EFFORT.tally * len(card.tallies) + EFFORT.squares * (not isinstance(card, SuitSpreadCard))
    return round(points, 6)


def is_playable(card: CountCard, game: GameName) -> bool:
    """Returns whether the count can be kept by one person.

    Baccarat is the one game where a player may keep a paper record.
    """
    return card.kind != "linear" and (game == "baccarat" or keeper(card) == "head")


def simplest_reaching(cards: Sequence[CountCard], captures: Sequence[float], enough: float) -> int | None:
    """Returns its index. Of counts that take the same effort, it is the one that wins most."""
    reaching = (index for index, capture in enumerate(captures) if capture >= enough)
    return min(
        reaching,
        key=lambda index: (effort(cards[index]), -round(captures[index], 9), level_of(cards[index]) or 0),
        default=None,
    )


def near(best: float, margin: float = CAPTURE_MARGIN) -> float:
    """The margin shrinks to a tenth of the best capture, so that a weak count is not traded for none."""
    return best - min(margin, best / 10)
