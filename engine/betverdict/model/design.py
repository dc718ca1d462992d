"""Pay tables that resist counting."""

from betverdict.model.record import Estimate, Record


class AtDecks(Record):
    decks: int | None  # None for a shoe that is a list of cards
    ev: float
    ceiling_per_100: Estimate
    count_per_hour: Estimate | None
    label: str


class DesignedTable(Record):
    """Wins are gross units per 100 rounds, on other shoes than the search's.

    The label and the count's hour are the worst for the house at any deck count. The rest is at the first.
    """

    pays: tuple[float, ...]  # the net win on one unit, before any cap
    ev: float
    hit_frequency: float
    deviation: float
    top_pay: float
    ceiling_per_100: Estimate
    count_per_hour: Estimate | None  # net dollars, where a count wins
    label: str
    by_decks: tuple[AtDecks, ...]


class ExposedLine(Record):
    outcome: int  # from 1
    name: str
    share: float  # of how far the return has risen, on the rounds that are worth a bet


class Design(Record):
    name: str
    lowest_edge: float
    highest_edge: float
    fitting: int  # how many tables have an edge in that range
    trials: int  # how many of them were priced on the fitting shoes, to prove the first the best
    tables: tuple[DesignedTable, ...]  # the best first
    closest: DesignedTable | None  # where none fits
    is_safe: bool | None  # no count beats the first table; None where that is not known
    own: DesignedTable
    exposure: tuple[ExposedLine, ...]  # of the file's own table, the largest first
