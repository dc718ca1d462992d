"""The keys of a `[[plan]]`."""

import re
from decimal import Decimal
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, PlainValidator, WithJsonSchema, model_validator

from betverdict.betfile.fields import Dollars, Name, Number, Percent, lower_case
from betverdict.betfile.ramps import TypedRamp, parse_ramp
from betverdict.betfile.section import Section
from betverdict.blackjack.model.plan import LARGEST_COUNT, MOST_UNITS, USUAL_ROUNDS_LOST, DepthRule, Rounding
from betverdict.blackjack.model.rules import MOST_HANDS
from betverdict.errors import InputError

MOST_PLANS = 8
MOST_INDICES = 200
MOST_SIDE_BETS = 4


def _spread(written: object) -> object:
    """Players also write 1-12."""
    from_one = isinstance(written, str) and re.fullmatch(r"\s*1\s*(?:[-–:]|to)\s*([0-9]{1,9})\s*", written)
    return int(from_one[1]) if from_one else written


def _indices(written: object) -> int | list[object]:
    """A list is read later, against the rules."""
    number = len(written) if isinstance(written, list) else written
    if type(number) is not int or number < 0:
        raise InputError('must be a number of indices to derive, or a list such as ["insurance >= 3"]')
    if number > MOST_INDICES:
        raise InputError(f"asks for {number:,} indices; the most is {MOST_INDICES}")
    return written if isinstance(written, list) else number


class SideBetSection(Section):
    bet: Name
    """The slug of a bet file beside this one."""
    stake: Dollars | None = None
    pay_table: Name | None = None


def _side_bet(written: object) -> object:
    return {"bet": written} if isinstance(written, str) else written


_Count = Annotated[int, Field(ge=-LARGEST_COUNT, le=LARGEST_COUNT)]
_SideBet = Annotated[SideBetSection, BeforeValidator(_side_bet, json_schema_input_type=str | SideBetSection)]


class PlanSection(Section):
    name: Name
    count: Name = "Hi-Lo"
    """A system, or one of this file's counts."""
    ramp: Annotated[TypedRamp, PlainValidator(parse_ramp), WithJsonSchema({"type": "object"})] | None = None
    """The bet from each count up, in units or dollars: { 1 = 2, 2 = "2x3" } or { 1 = "$25", 2 = "$100" }."""
    spread: Annotated[int, Field(ge=1, le=MOST_UNITS), BeforeValidator(_spread)] | None = None
    """In place of ramp: the top bet in units, for which the best ramp is fitted."""
    ruin: Percent | None = None
    """In place of ramp: the ramp that wins the most within this risk to scenario.bankroll is fitted."""
    min_bet: Dollars | None = None
    """The table's minimum, in dollars. It is the unit."""
    spots: Annotated[int, Field(ge=1, le=MOST_HANDS)] | None = None
    """A fitted ramp may use up to this many."""
    indices: Annotated[
        int | list[object], PlainValidator(_indices), WithJsonSchema({"type": ["integer", "array"]})
    ] = 0
    """A list, such as ["16 v T stand >= 0"], or how many of the most valuable to derive."""
    sit_out_below: _Count | None = None
    leave_below: _Count | None = None
    """Before a round, below this count, the player leaves for a fresh shoe."""
    rounds_lost: Annotated[Number, Field(ge=0, le=1000)] = Decimal(USUAL_ROUNDS_LOST)
    """The time that each such move takes, in rounds."""
    side_count: Annotated[Literal["aces"], BeforeValidator(lower_case)] | None = None
    """It is for betting only."""
    depth: Annotated[DepthRule, BeforeValidator(lower_case)] = "exact"
    rounding: Annotated[Rounding, BeforeValidator(lower_case)] = "floor"
    unit: Dollars | None = None
    """The dollars in one unit. By default, a tenth of the scenario's stake."""
    side_bets: Annotated[list[_SideBet], Field(max_length=MOST_SIDE_BETS)] = Field(default_factory=list)
    """Made on the same count, each with a fitted trigger."""

    @model_validator(mode="after")
    def _has_one_way_to_bet(self) -> Self:
        if self.ramp is not None and self.spread is not None:
            self.require_one_of("ramp", "spread")
        if self.ramp and self.ramp.unit and self.unit not in (None, self.ramp.unit):
            raise InputError("unit: the smallest bet of a ramp in dollars is its unit, so leave unit out")
        if self.ruin is not None:
            self.require_one_of("ramp", "ruin")
            if not 0 < self.ruin < 100:
                raise InputError("ruin: must be more than 0% and less than 100%")
            if self.min_bet is None:
                raise InputError("ruin: needs min_bet, the table's minimum in dollars")
            if self.unit not in (None, self.min_bet):
                raise InputError("unit: with ruin, min_bet is the unit, so leave unit out")
        if (self.spots or 1) > 1 and self.spread is None and self.ruin is None:
            raise InputError(
                'spots: is for a ramp that is fitted, with spread or ruin; in a ramp, write "2x3"'
            )
        return self
