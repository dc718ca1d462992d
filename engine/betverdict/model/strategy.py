"""The one form of a count, which the replay, the printed card and the browser all read, and of a strategy."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from betverdict.model.cards import Card, Partition, refine
from betverdict.model.count_cards import (
    AlwaysCard,
    Comparison,
    CountCard,
    Depth,
    PairsCard,
    Scorecard,
    SuitsCard,
    SuitSpreadCard,
    TagCard,
    Trigger,
)
from betverdict.model.tags import Tag, cards_by_key, tags_by_card

# running: the start plus the tags of the cards seen. per-deck: that, over the decks unseen.
# spread: the highest tally less the lowest, over the decks unseen.
# pairs: the tries in which two cards pair once.
# squares: the tallies' squared distances from their mean, plus the running count times the row's weight.
Statistic = Literal["always", "running", "per-deck", "spread", "pairs", "squares"]
PERFECT_PLAY, TEAM = "perfect play", "the team"  # their names in a replay
Plays = Literal["basic", "best"]
Flaw = Literal["half_decks", "missed_cards"]


class Threshold(NamedTuple):
    """It holds from this many cards left up to the row above."""

    cards_left: int
    threshold: Tag | None  # None: never bet here
    weight: int = 0


def moved_by(row: Threshold, shift: Tag) -> Threshold:
    if row.threshold is None:
        return row
    moved = round(row.threshold + shift, 9)
    return row._replace(threshold=int(moved) if moved == int(moved) else moved)


@dataclass(frozen=True)
class Count:
    """This is a statistic of the cards seen, and the thresholds that it must meet."""

    statistic: Statistic
    comparison: Comparison = ">="
    thresholds: tuple[Threshold, ...] = (Threshold(0, 0),)  # from the top of the shoe down
    tags: tuple[Tag, ...] = (0,) * 52
    start: Tag = 0
    tallies: tuple[tuple[Card, ...], ...] = ()
    situations: tuple[tuple[str, Tag], ...] = ()  # as on a card

    @property
    def classes(self) -> Partition:
        """Returns the cards that it tells apart."""
        return refine(self.tags, *([card in tally for card in range(52)] for tally in self.tallies))


ALWAYS = Count("always")


def count_of(card: CountCard) -> Count:
    return replace(_in_any_situation(card), situations=tuple(card.situations.items()))


def _in_any_situation(card: CountCard) -> Count:
    match card:
        case AlwaysCard():
            return ALWAYS
        case TagCard():
            count = _triggered("running" if card.kind == "running-count" else "per-deck", card.trigger)
            return replace(count, tags=tuple(tags_by_card(card.tags)), start=card.start)
        case Scorecard():
            return Count("running", ">=", _rows(card.depths), tuple(tags_by_card(card.tags)))
    tallies = tuple(map(tuple, cards_by_key(card.tallies)))
    match card:
        case SuitsCard():
            return Count(
                "squares", card.comparison, _rows(card.depths), tuple(tags_by_card(card.tags)), 0, tallies
            )
        case SuitSpreadCard():
            return replace(_triggered("spread", card.trigger), tallies=tallies)
        case PairsCard():
            return replace(_triggered("pairs", card.trigger), tallies=tallies)


def true_count_from(card: TagCard, least: Tag) -> Count:
    return count_of(card.model_copy(update={"trigger": Trigger(threshold=least)}))


def _triggered(statistic: Statistic, trigger: Trigger) -> Count:
    return Count(statistic, trigger.comparison, (Threshold(0, trigger.threshold),))


def _rows(depths: Sequence[Depth]) -> tuple[Threshold, ...]:
    return tuple(Threshold(row.cards_left, row.threshold, row.weight) for row in depths)


@dataclass(frozen=True)
class Favourable:
    """This stands in place of a count: the oracle's word that the EV is above zero."""

    earning: str  # a way to play, or a leg


class Step(NamedTuple):
    when: Count | Favourable
    stake: float = 1


Ramp = tuple[Step, ...]  # the stake is that of the last step that holds, or nothing


@dataclass(frozen=True)
class Strategy:
    ramps: tuple[Ramp, ...]  # one for each bet on offer
    plays: Plays = "basic"
    flaw: Flaw | None = None
    leg: str | None = None  # it is paid this in place of the EV: a part of it, or the EV at other pays

    @classmethod
    def flat(cls, cards: Sequence[CountCard | None], flaw: Flaw | None = None) -> "Strategy":
        """Returns one unit on each bet that has a card, whenever the card says so."""
        return cls(tuple((Step(count_of(card)),) if card else () for card in cards), flaw=flaw)

    @classmethod
    def of_team(cls, cards: Sequence[CountCard]) -> "Strategy":
        """Returns one unit on a lone bet, whenever any of the cards says so."""
        return cls((tuple(Step(count_of(card)) for card in cards),))

    @classmethod
    def perfect(cls, bets: int, plays: Plays = "best") -> "Strategy":
        return cls(((Step(Favourable(plays)),),) * bets, plays)

    @property
    def counts(self) -> list[Count]:
        return [step.when for ramp in self.ramps for step in ramp if isinstance(step.when, Count)]
