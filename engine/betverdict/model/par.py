"""A par sheet: every pay table of a bet, at every deck count."""

from betverdict.model.price import QuotedOutcome
from betverdict.model.record import Estimate, Record


class ParRow(Record):
    pay_table: str
    decks: int | None  # None for a shoe that is a list of cards
    ev: float
    hit_frequency: float
    deviation: float
    outcomes: tuple[QuotedOutcome, ...]


class JudgedRow(ParRow):
    """Wins are gross units per 100 rounds."""

    cards_behind_cut: int
    ceiling_per_100: Estimate
    count_per_100: Estimate | None  # of the recommended count, at the trigger that wins most
    label: str


class ParSheet(Record):
    name: str
    rows: tuple[JudgedRow | ParRow, ...]
