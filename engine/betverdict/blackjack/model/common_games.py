"""The ordinary games that a reader may choose from. A build works out the chart of each ahead of time."""

from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from betverdict.blackjack.model.chart import Chart
from betverdict.model.record import Record


class Choice(NamedTuple):
    words: str
    keys: dict[str, Any]  # of `[rules]`, as a bet file has them


DECKS = (1, 2, 4, 6, 8)
PAYS = {"3 to 2": Fraction(3, 2), "7 to 5": Fraction(7, 5), "6 to 5": Fraction(6, 5), "1 to 1": Fraction(1)}
# Links and saved plans hold these names, so they last.
MENUS = {
    "soft17": (
        "Dealer on soft 17",
        {"stands": Choice("stands", {"hit_soft_17": False}), "hits": Choice("hits", {"hit_soft_17": True})},
    ),
    "double": (
        "Double on",
        {
            "any": Choice("any two", {"double_on": "any"}),
            "9-11": Choice("9 to 11", {"double_on": "9-11"}),
            "10-11": Choice("10 or 11", {"double_on": "10-11"}),
        },
    ),
    "das": (
        "Double after a split",
        {
            "yes": Choice("yes", {"double_after_split": True}),
            "no": Choice("no", {"double_after_split": False}),
        },
    ),
    "rsa": (
        "Resplit aces",
        {"no": Choice("no", {"resplit_aces": False}), "yes": Choice("yes", {"resplit_aces": True})},
    ),
    "surrender": (
        "Hole card and surrender",
        {
            "none": Choice("A peek, no surrender", {"peek": True}),
            "late": Choice("A peek, late surrender", {"peek": True, "late_surrender": True}),
            "european": Choice("No hole card, no surrender", {"peek": False}),
            "early": Choice(
                "No hole card, early surrender but not v A", {"peek": False, "early_surrender": "ten"}
            ),
        },
    ),
}

# Don Schlesinger's "Illustrious 18" for Hi-Lo, through Michael Shackleford's Wizard of Odds.
EIGHTEEN = (
    "insurance >= 3",
    *(f"{cell} stand >= {count}" for cell, count in {"16 v T": 0, "15 v T": 4, "16 v 9": 5}.items()),
    *(f"13 v {up} stand >= {count}" for up, count in {2: -1, 3: -2}.items()),
    *(f"12 v {up} stand >= {count}" for up, count in {2: 3, 3: 2, 4: 0, 5: -2, 6: -1}.items()),
    *("11 v A double >= 1", "10 v T double >= 4", "10 v A double >= 4"),
    *("9 v 2 double >= 1", "9 v 7 double >= 3", "T,T v 5 split >= 5", "T,T v 6 split >= 4"),
)


class WorkedOut(Record):
    """This is a game's basic strategy, with what it takes to put indices into it."""

    chart: Chart
    flags: list[list[int]]  # by the row of the rule tables, and by column


def rule_sets() -> dict[str, dict[str, Any]]:
    """Returns the keys of every set of choices, by their names."""
    every = product(*(choices.items() for _, choices in MENUS.values()))
    return {
        "_".join(name for name, _ in chosen): {
            key: value for _, each in chosen for key, value in each.keys.items()
        }
        for chosen in every
    }
