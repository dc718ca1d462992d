"""A count is its card: all that a person needs at the table. Pages print it and the replay plays it."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from betverdict.model.record import Record
from betverdict.model.tags import Tag

Comparison = Literal[">=", ">", "<=", "<"]

# What it takes to keep a count: one person, a team to share the tallies, or paper.
Keeper = Literal["head", "team", "paper"]

MOST_NUMBERS_IN_THE_HEAD = 2  # a count and a side count
MOST_CARDS_REMEMBERED = 13  # of a shoe this small, a person knows every card that is left


class Trigger(Record):
    comparison: Comparison = ">="
    threshold: Tag


class Depth(Record):
    """This is a row of a threshold table. It holds from this many cards left up to the row above."""

    cards_left: int
    threshold: int | None  # None: never bet here
    weight: int = 0  # of the rank count, on a suits card that has one


class _Card(Record):
    # For a bet that is made after cards are shown: the only situations in which to bet, such as "up card 6",
    # each with what it adds to the trigger. With none, the card bets in any.
    situations: dict[str, Tag] = Field(default_factory=dict, exclude_if=lambda situations: not situations)


class AlwaysCard(_Card):
    """This stands for no count at all, for a bet that favours the player anyway."""

    kind: Literal["always"] = "always"


class TagCard(_Card):
    """The player adds each card's tag to `start`.

    A running count meets the trigger as it is, others per deck left.
    """

    kind: Literal["linear", "true-count", "running-count"]
    tags: dict[str, Tag]
    start: Tag = 0
    trigger: Trigger


class Scorecard(_Card):
    """The player adds each card's tag from 0, and bets at the threshold for the number of cards left."""

    kind: Literal["scorecard"] = "scorecard"
    tags: dict[str, Tag]
    depths: tuple[Depth, ...]


class SuitsCard(_Card):
    """The player tallies the four suits, and sums their squared distances from the average suit.

    Add the rank count times the row's weight, if there are tags, and compare with the row's threshold.
    A bet that sees only colours has two tallies.
    """

    kind: Literal["suits"] = "suits"
    rule: Literal["squares"] = "squares"
    tallies: dict[str, int]
    tags: dict[str, Tag] = Field(default_factory=dict)
    comparison: Literal[">=", "<"] = ">="
    depths: tuple[Depth, ...]


class SuitSpreadCard(_Card):
    """The player tallies the suits, or the colours.

    The richest minus the poorest, per deck left, meets the trigger.
    """

    kind: Literal["suits"] = "suits"
    rule: Literal["spread"] = "spread"
    tallies: dict[str, int]
    trigger: Trigger


class PairsCard(_Card):
    """The player tallies the ranks left.

    Two cards pair once in N(N-1) / sum of n(n-1) tries, which meets the trigger.
    """

    kind: Literal["pairs"] = "pairs"
    tallies: dict[str, int]
    trigger: Trigger


CountCard = Annotated[
    AlwaysCard
    | TagCard
    | Scorecard
    | Annotated[SuitsCard | SuitSpreadCard, Field(discriminator="rule")]
    | PairsCard,
    Field(discriminator="kind"),
]


TriggeredCard = TagCard | SuitSpreadCard | PairsCard  # those with one trigger at every depth


class Untriggered(NamedTuple):
    """This is someone's count, whose trigger is left for us to fit. The card's own stands for nothing."""

    card: TagCard | SuitSpreadCard


GivenCard = CountCard | Untriggered


def level_of(card: CountCard) -> int | None:
    """Returns the largest tag, for a count that is whole-number tags and nothing else."""
    if not isinstance(card, TagCard | Scorecard) or card.kind == "linear":
        return None
    if any(tag != int(tag) for tag in card.tags.values()):
        return None
    return max(abs(int(tag)) for tag in card.tags.values())


def is_unbalanced_true_count(card: CountCard) -> bool:
    """Its imbalance cancels only against the exact number of cards left, which takes paper to know."""
    return card.kind == "true-count" and card.start != 0


def keeper(card: CountCard) -> Keeper:
    """A table of thresholds, an exact depth and a sum of squares each take paper."""
    if isinstance(card, AlwaysCard | TagCard):
        return "paper" if is_unbalanced_true_count(card) else "head"
    if isinstance(card, Scorecard | SuitsCard):
        return "paper"
    if sum(card.tallies.values()) <= MOST_CARDS_REMEMBERED:
        return "head"
    if isinstance(card, PairsCard):
        return "paper"
    return "head" if len(card.tallies) <= MOST_NUMBERS_IN_THE_HEAD else "team"
