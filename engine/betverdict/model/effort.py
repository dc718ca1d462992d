"""The order of the counts by effort, their names, and the rule that recommends one."""

from collections.abc import Sequence

from betverdict.model.count_cards import CountCard, SuitsCard, is_unbalanced_true_count, level_of, needs_paper
from betverdict.model.table import GameName

LEVELS = range(1, 11)

# The recommended count is the simplest whose capture is within this of the best.
CAPTURE_MARGIN = 0.03

# More effort buys something when it adds this much capture.
WORTHWHILE_CAPTURE = 0.01

# A second-order count is fitted only where its statistic explains this much of the EV's variance.
SHARE_WORTH_A_COUNT = 0.05

# The most situations that a card lists, for a bet that is made after cards are shown.
MOST_SITUATIONS = 40
MOST_SITUATIONS_WITH_NO_COUNT = 300  # about the size of a basic strategy chart

KINDS = ("linear", "always", "running-count", "true-count", "scorecard", "suits", "pairs")


def name_for(card: CountCard) -> str:
    if isinstance(card, SuitsCard):
        tallied = "Four suits" if len(card.tallies) == 4 else "Two colours"
        return f"{tallied} and a rank count" if card.tags else tallied
    if card.kind == "always" and card.situations:
        return "By the cards shown"
    names = {"linear": "Least-squares tags", "always": "Bet every round", "pairs": "Pair tally"}
    kind = ("unbalanced " if is_unbalanced_true_count(card) else "") + card.kind.replace("-", " ")
    return names.get(card.kind) or f"Level {level_of(card)} {kind}"


def effort(card: CountCard) -> tuple[bool, bool, int, int, bool]:
    """One running number before several; a rough depth before an exact one; smaller tags; no division."""
    level = 0 if card.kind == "always" else level_of(card)
    has_rank_count = isinstance(card, SuitsCard) and bool(card.tags)
    return level is None, is_unbalanced_true_count(card), level or 0, KINDS.index(card.kind), has_rank_count


def is_playable(card: CountCard, game: GameName) -> bool:
    """Baccarat is the one game where a player may keep a paper record."""
    return card.kind != "linear" and (game == "baccarat" or not needs_paper(card))


def simplest_near_best(cards: Sequence[CountCard], captures: Sequence[float]) -> CountCard | None:
    """The margin shrinks to a tenth of the best capture, so that a weak count is not traded for none."""
    best = max(captures, default=0)
    enough = best - min(CAPTURE_MARGIN, best / 10)
    return min(
        (card for card, capture in zip(cards, captures, strict=True) if capture >= enough),
        key=effort,
        default=None,
    )
