"""The plays, by name and as flags.

A strategy gives each hand a set of flags. The hand makes the highest play that is set and is open to it, and
with none it stands.
"""

from typing import Literal

Action = Literal["stand", "hit", "double", "split", "surrender"]

HIT, DOUBLE, SPLIT, LATE_SURRENDER, EARLY_SURRENDER = EACH_FLAG = [1 << bit for bit in range(5)]
SURRENDER = LATE_SURRENDER | EARLY_SURRENDER
DRAWS = HIT | DOUBLE  # the plays that take a card

FLAGS: dict[Action, int] = {"stand": 0, "hit": HIT, "double": DOUBLE, "split": SPLIT, "surrender": SURRENDER}


def action_of(flags: int) -> Action:
    """Returns the highest play that is set.

    >>> action_of(HIT | DOUBLE), action_of(0)
    ('double', 'stand')
    """
    return next((action for action in reversed(FLAGS) if flags & FLAGS[action]), "stand")
