"""The exact price of a bet for one shoe."""

from fractions import Fraction
from math import sqrt

from betverdict.model.record import Record


class Price(Record):
    cards_left: int
    pays: tuple[Fraction, ...]
    probabilities: tuple[Fraction, ...]  # that each outcome is the one paid, once the bet is offered
    offered: Fraction = Fraction(1)  # the chance of that
    cards_read: int = 0  # the most that any outcome depends on

    @property
    def hit_frequency(self) -> Fraction:
        """Returns the chance of a net win."""
        return sum(
            (chance for chance, pays in zip(self.probabilities, self.pays, strict=True) if pays > 0),
            Fraction(),
        )

    @property
    def losing_probability(self) -> Fraction:
        return 1 - sum(self.probabilities, Fraction())

    def moment(self, power: int) -> Fraction:
        paid = sum(chance * pays**power for chance, pays in zip(self.probabilities, self.pays, strict=True))
        return paid + self.losing_probability * Fraction(-1) ** power

    @property
    def ev(self) -> Fraction:
        return self.moment(1)

    def ev_with(self, pays: tuple[Fraction, ...]) -> Fraction:
        return self.model_copy(update={"pays": pays}).ev

    @property
    def deviation(self) -> float:
        return sqrt(self.moment(2) - self.ev**2)


class QuotedOutcome(Record):
    bet: str
    name: str
    pays: float
    probability: float
    exact: Fraction


class Quote(Record):
    """This is a price as `price` reports it."""

    ev: float
    exact: Fraction | None  # None for a wager
    deviation: float | None  # and for a combination
    cards_left: int
    outcomes: tuple[QuotedOutcome, ...]
    offered: float | None = None  # None for a wager
    hit_frequency: float | None = None  # and for a combination
    break_even_meter: float | None = None
