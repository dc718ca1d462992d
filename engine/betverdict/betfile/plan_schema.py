"""The keys of a `[[plan]]`."""

import re
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, PlainValidator, WithJsonSchema, model_validator

from betverdict.betfile.fields import Dollars, Name, lower_case
from betverdict.betfile.section import Section
from betverdict.betfile.values import parse_number, plain_number
from betverdict.errors import InputError, located
from betverdict.model.plan import LARGEST_COUNT, DepthRule, Ramp, Rounding

MOST_PLANS = 8
MOST_INDICES = 200
MOST_STEPS = 24
MOST_UNITS = 1000
MOST_SIDE_BETS = 4


def _ramp(written: object) -> Ramp:
    if not isinstance(written, dict):
        raise InputError("must be a table of counts and units, such as { 1 = 2, 2 = 4, 3 = 8 }")
    if len(written) > MOST_STEPS:
        raise InputError(f"has {len(written)} steps; the most is {MOST_STEPS}")
    ramp: dict[int, float] = {}
    for key, units in written.items():
        if isinstance(units, dict):  # TOML reads the key 1.5 as a table 1 that holds 5
            key = f"{key}.{next(iter(units), '')}"
        whole = re.fullmatch(r"([+-]?[0-9]{1,3})\+?", key.strip().replace("−", "-"))
        if not whole or abs(count := int(whole[1])) > LARGEST_COUNT:
            raise InputError(f"{key!r} is not a whole count within {LARGEST_COUNT} of zero")
        if count in ramp:
            raise InputError(f"the count {count} is given twice")
        with located(key):
            ramp[count] = plain_number(parse_number(units))
            if not 0 <= ramp[count] <= MOST_UNITS:
                raise InputError(f"must be from 0 to {MOST_UNITS:,} units")
    return tuple(sorted(ramp.items()))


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
    ramp: Annotated[Ramp, PlainValidator(_ramp), WithJsonSchema({"type": "object"})] | None = None
    """Units from each count up, and one unit below: { 1 = 2, 2 = 4 }."""
    spread: Annotated[int, Field(ge=1, le=MOST_UNITS), BeforeValidator(_spread)] | None = None
    """In place of ramp: the top bet in units, for which the best ramp is fitted."""
    indices: Annotated[
        int | list[object], PlainValidator(_indices), WithJsonSchema({"type": ["integer", "array"]})
    ] = 0
    """A list, such as ["16 v T stand >= 0"], or how many of the most valuable to derive."""
    sit_out_below: _Count | None = None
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
        return self
