"""The counts that blackjack players already keep."""

from typing import Literal, NamedTuple

from betverdict.model.count_cards import TagCard, Trigger
from betverdict.model.table import Shoe
from betverdict.model.tags import Tag, tags_by_card

TagKind = Literal["true-count", "running-count"]

# Harvey Dubner's count, against which true counts and strategy indexes are stated in the literature.
HI_LO = {"2": 1, "3": 1, "4": 1, "5": 1, "6": 1, "T": -1, "A": -1}


class System(NamedTuple):
    tags: dict[str, Tag]
    pivot: int | None = None  # of an unbalanced count: where it stands after the whole shoe

    @property
    def kind(self) -> TagKind:
        return "true-count" if self.pivot is None else "running-count"

    def start(self, shoe: Shoe) -> Tag:
        """A balanced count starts at 0, unless the shoe lacks some cards."""
        start = (self.pivot or 0) - sum_over(shoe, self.tags)
        return int(start) if start == int(start) else start

    def card(self, shoe: Shoe) -> TagCard:
        return TagCard(kind=self.kind, tags=self.tags, start=self.start(shoe), trigger=Trigger(threshold=0))


def sum_over(shoe: Shoe, tags: dict[str, Tag]) -> Tag:
    return round(sum(tag * cards for tag, cards in zip(tags_by_card(tags), shoe.cards, strict=True)), 9)


def _ace_to_ten(*tags: Tag) -> dict[str, Tag]:
    return {rank: tag for rank, tag in zip("A23456789T", tags, strict=True) if tag}


# docs/counts.md credits each.
SYSTEMS = {
    "Hi-Lo": System(dict(HI_LO)),
    "KO": System({**HI_LO, "7": 1}, pivot=4),
    "Red 7": System({**HI_LO, "7 red": 1}, pivot=0),
    "Zen": System(_ace_to_ten(-1, 1, 1, 2, 2, 2, 1, 0, 0, -2)),
    "Halves": System(_ace_to_ten(-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1)),
    "Omega II": System(_ace_to_ten(0, 1, 1, 2, 2, 2, 1, 0, -1, -2)),
    "Hi-Opt I": System(_ace_to_ten(0, 0, 1, 1, 1, 1, 0, 0, 0, -1)),
    "Hi-Opt II": System(_ace_to_ten(0, 1, 1, 2, 2, 1, 1, 0, 0, -2)),
    "Ten Count": System(_ace_to_ten(0, 1, 1, 1, 1, 1, 1, 1, 1, -2)),
}

USUAL_SYSTEMS = ("Hi-Lo", "KO")  # tried on every blackjack side bet
