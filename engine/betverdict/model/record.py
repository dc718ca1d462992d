"""The base of everything that is written as JSON."""

from fractions import Fraction
from typing import Any

from pydantic import BaseModel, ConfigDict, Field


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


def optional() -> Any:
    """Returns a field that is left out of the JSON while it is None."""
    return Field(default=None, exclude_if=lambda value: value is None)


def to_digits(figure: float, digits: int) -> float:
    """Rounds to so many significant digits.

    >>> to_digits(1234.5, 2), to_digits(-0.012345, 3)
    (1200.0, -0.0123)
    """
    return float(f"{figure:.{digits}g}")


class Estimate(Record):
    """This is a figure and one standard error. A figure that was enumerated also has its exact fraction."""

    value: float
    error: float
    exact: Fraction | None = optional()

    @classmethod
    def exactly(cls, value: Fraction) -> "Estimate":
        return cls(value=float(value), error=0, exact=value)

    def short_of(self, whole: float) -> "Estimate":
        return Estimate(value=whole - self.value, error=self.error)

    def times(self, factor: float | Fraction) -> "Estimate":
        if self.exact is not None and not isinstance(factor, float):
            return Estimate.exactly(self.exact * factor)
        return Estimate(value=self.value * factor, error=self.error * abs(float(factor)))
