"""A player's own indices, checked against the chart that they change."""

from collections.abc import Sequence

from betverdict.blackjack.analyser.basic_strategy import BasicStrategy
from betverdict.blackjack.model.plan import Index
from betverdict.blackjack.model.plays import SURRENDER, action_of
from betverdict.errors import InputError

_COSTLY = 0.02  # of the bet. Close plays, such as hitting and standing on 12 against 4, differ by less
_COSTLY_A_STEP_AWAY = 0.08  # a six-deck index, such as 11 v A double >= 1, is this far out in one deck


def is_costly(index: Index, cost: float, neutral: int, basic: BasicStrategy) -> bool:
    """An index one step from a neutral count says what happens there, unless the chart surrenders."""
    surrenders = index.cell and basic.flags_at(index.cell) & SURRENDER and index.play != "surrender"
    is_a_step_away = not index.is_met(neutral) and abs(index.count - neutral) <= 1 and not surrenders
    return cost > (_COSTLY_A_STEP_AWAY if is_a_step_away else _COSTLY)


def as_played(written: Sequence[Index], basic: BasicStrategy) -> dict[Index, Index]:
    """Returns each index to play, with the written one that it comes from."""
    played: dict[Index, Index] = {}
    for index in written:
        for part in _parts(index, basic):
            if rival := next((played[each] for each in played if each.choice == part.choice), None):
                raise InputError(f"'{index}' settles the same choice as '{rival}'; keep one")
            played[part] = index
    return played


def _parts(index: Index, basic: BasicStrategy) -> list[Index]:
    """Surrender is settled first, so an index between it and another play settles two choices."""
    if not index.cell or index.instead in (None, "decline") or "surrender" not in (index.play, index.instead):
        return [index]
    parts = index.model_copy(update={"instead": None}), index.where_not_met(index.instead)
    return [each for each in parts if each.play != action_of(basic.flags_at(index.cell) & ~SURRENDER)]


def too_costly(index: Index, play: str, cost: float, count: int, basic: BasicStrategy) -> str:
    """Returns the message for an index that makes this play in a neutral shoe, and has no `else`."""
    fault = f"'{index}' would {play} at a count of {count}, which costs {cost:.1%} of the bet each time. "
    sign = "Check its count and its sign"
    if index.cell is None:
        return f"{fault}{sign}. If you mean it, write '{index} else decline'"
    flags = basic.flags_at(index.cell)
    if flags & SURRENDER and index.play != "surrender":
        sign = f"To surrender whenever it is not met, write '{index} else surrender'"
    instead = play if play != index.play else action_of(flags & ~SURRENDER)
    return f"{fault}{sign}. If you do mean to {play} there, write '{index} else {instead}'"
