"""Gives each kind of bet its oracle and its details. No stage asks which kind it has."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial
from typing import NamedTuple, Protocol

from betverdict.counts.sample import Sample
from betverdict.model.bet import Offer, PayTable
from betverdict.model.findings import SingleFindings
from betverdict.model.strategy import Count, Strategy
from betverdict.model.table import Table
from betverdict.oracle.fixed import FixedOracle
from betverdict.oracle.protocol import Oracle
from betverdict.runtime.arrays import Floats, Mask
from betverdict.simulate.replaying import Replayed
from betverdict.simulate.staking import Legs
from betverdict.simulate.surveyed import Survey
from betverdict.study.compile import compile_pay_table, compile_wager
from betverdict.study.fixed_details import FixedDetails
from betverdict.study.stages import Key, Stages


class Details(Protocol):
    """This is what is found out about one kind of bet alone."""

    findings_type: type[SingleFindings]
    strategies: Mapping[str, Strategy]  # to replay beside the counts
    legs: tuple[Legs, ...]

    @property
    def ev(self) -> float | Fraction:
        """Returns the EV of the fresh shoe."""

    @property
    def second_moments(self) -> Floats:
        """Returns the second moments of one unit, in each state of the survey.

        They need only be near enough to shortlist triggers.
        """

    def endings(self, count: Count | None, made: Mask) -> tuple[Floats, Floats]:
        """Returns what one unit can win where the count bets (`made`, in the survey), and each chance."""

    def described(self, replayed: Replayed, deck_counts: tuple[int, ...]) -> dict[str, object]:
        """Returns the fields of `findings_type` that are its own."""


class Prepared(NamedTuple):
    key: Key  # of the compile stage
    oracle: Oracle
    details: Callable[[Survey, Sample], Details]


def fixed_oracle(table: Table, pay_table: PayTable) -> FixedOracle:
    """Returns an oracle for a price alone."""
    return compile_pay_table(table, pay_table, None)[1]


def prepare(table: Table, offer: Offer, stages: Stages) -> Prepared:
    if isinstance(offer, PayTable):
        key, oracle = compile_pay_table(table, offer, stages)
        return Prepared(key, oracle, partial(FixedDetails, table, oracle, stages))

    # Here, as the analyser takes a while to load.
    from betverdict.blackjack.wagers.estimates import WAGERS
    from betverdict.blackjack.wagers.main_details import MainWagerDetails
    from betverdict.blackjack.wagers.war_details import WarWagerDetails

    wager = WAGERS[offer](table)
    key, estimates = compile_wager(wager, stages)
    details: Callable[..., Details] = {"main": MainWagerDetails, "war": WarWagerDetails}[offer]
    return Prepared(key, estimates.oracle(wager), partial(details, wager))
