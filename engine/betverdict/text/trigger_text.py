"""The count's two triggers in words: its own, set for the most money, and the steadiest."""

from collections.abc import Sequence
from typing import NamedTuple

from betverdict.model.count_cards import CountCard, TagCard, TriggeredCard
from betverdict.text import figures
from betverdict.verdict.answer import later_triggers
from betverdict.verdict.money import Winnings
from betverdict.verdict.study import Study

_COMPARISONS = {">=": "{} or more", ">": "above {}", "<=": "{} or less", "<": "below {}"}


class Triggers(NamedTuple):
    most_money: str
    least_risk: str


class Column(NamedTuple):
    name: str
    threshold: str  # empty unless it tells two triggers apart
    winnings: Winnings


def _thresholds(study: Study) -> Triggers | None:
    """Returns a phrase such as "+4 or more", where one figure tells the two cards apart."""
    best = study.count_named(study.best_count)
    if not (best and study.steadier):
        return None
    own, later = _threshold(best.cards), _threshold(study.steadier.cards)
    return Triggers(own, later) if own and later and own != later else None


def _threshold(cards: Sequence[CountCard | None]) -> str | None:
    card = cards[0]
    if cards[1:] or not isinstance(card, TriggeredCard) or any(card.situations.values()):
        return None
    figure = figures.plain(card.trigger.threshold, plus=isinstance(card, TagCard))
    return _COMPARISONS[card.trigger.comparison].format(figure)


def thresholds_of(study: Study) -> list[str]:
    """Returns the thresholds of the best count at each of `triggers_of`.

    One is empty where its card has a table of them.
    """
    best = study.count_named(study.best_count)
    cards = [best.cards, *(each.cards for each in later_triggers(study))] if best else []
    return [_threshold(each) or "" for each in cards] or [""]


def at_triggers(study: Study) -> Triggers:
    """Returns a phrase to follow a count or its figure in a sentence.

    Each is empty or starts with a space.
    """
    if not study.steadier:
        return Triggers("", "")
    phrases = Triggers(" at the most-money trigger", " at the least-risk trigger")
    if thresholds := _thresholds(study):
        return Triggers(*(f"{phrase} ({each})" for phrase, each in zip(phrases, thresholds, strict=True)))
    return phrases


def columns(study: Study) -> list[Column]:
    """Returns the best count at each of its triggers, if there is one, and then perfect play."""
    best, dollars = study.count_named(study.best_count), study.dollars
    perfect = Column("Perfect play", "", dollars.oracle)
    if study.steadier:
        own, later = _thresholds(study) or ("", "")
        return [
            Column("Most money", own, dollars.count),
            Column("Least risk", later, dollars.headline),
            perfect,
        ]
    return [Column(best.title or best.name, "", dollars.count), perfect] if best else [perfect]


def two_triggers(study: Study) -> str:
    """Returns what the columns mean. Empty when the count's own trigger is the steadiest."""
    best = study.count_named(study.best_count)
    if not (best and study.steadier):
        return ""
    return (
        f"“{best.title or best.name}” has two triggers. One is set for the most money, as perfect play is. "
        "The other waits for a larger edge, and had the least N0 on the fitting shoes. "
        "The verdict goes by that one."
    )
