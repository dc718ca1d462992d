"""The plays, by name and as flags.

A strategy gives each hand a set of flags. The hand makes the highest play that is set and is open to it, and
with none it stands.
"""

from typing import Literal

Action = Literal["stand", "hit", "rescue", "double", "triple", "quadruple", "split", "surrender"]

EACH_FLAG = [1 << bit for bit in range(8)]
HIT, RESCUE, DOUBLE, TRIPLE, QUADRUPLE, SPLIT, LATE_SURRENDER, EARLY_SURRENDER = EACH_FLAG
SURRENDER = LATE_SURRENDER | EARLY_SURRENDER
MULTIPLES = {DOUBLE: 2, TRIPLE: 3, QUADRUPLE: 4}  # of the stake
RAISES = sum(MULTIPLES)
DRAWS = HIT | RAISES  # the plays that take a card

FLAGS: dict[Action, int] = {
    **{"stand": 0, "hit": HIT, "rescue": RESCUE, "double": DOUBLE, "triple": TRIPLE, "quadruple": QUADRUPLE},
    **{"split": SPLIT, "surrender": SURRENDER},
}


def action_of(flags: int) -> Action:
    """Returns the highest play that is set.

    >>> action_of(HIT | DOUBLE), action_of(0)
    ('double', 'stand')
    """
    return next((action for action in reversed(FLAGS) if flags & FLAGS[action]), "stand")


def fallback_of(flags: int) -> Action:
    """Returns the play of a hand that may not make the highest.

    One that may not double may not triple either.

    >>> fallback_of(HIT | DOUBLE | TRIPLE), fallback_of(SPLIT | SURRENDER)
    ('hit', 'split')
    """
    highest = FLAGS[action_of(flags)]
    return action_of(flags & ~(RAISES if highest & RAISES else highest))
