"""A verdict's `study.json`: the Study without what the files beside it hold, or digits that mean nothing."""

import json
from math import floor, log10
from typing import Any

from betverdict.verdict.study import Study

_DIGITS_OF_AN_ERROR = 4  # two more than any page prints
_DIGITS_AT_A_CUT = 2

_WORKING_OF_A_COUNT = {
    *("against_divided", "against_given", "against_fitted", "correlation", "fitting_capture"),
    *("bets_per_shoe", "mean_edge", "second_moment"),
}
_ELSEWHERE: dict[str, Any] = {
    **dict.fromkeys(("later_triggers", "table", "chart", "by_hi_lo"), True),
    "penetration": {"__all__": {"oracle", "count", "rounds_per_shoe"}},
    "counts": {"__all__": _WORKING_OF_A_COUNT},
    "plans": {"__all__": {"by_cut"}},
}


def study_file(study: Study, with_cuts: bool) -> str:
    left_out = _ELSEWHERE if with_cuts else _ELSEWHERE | {"penetration": True}
    document = study.as_published().model_dump(mode="json", exclude=left_out)
    for key, part in document.items():
        _round_estimates(part, _DIGITS_AT_A_CUT if key == "penetration" else _DIGITS_OF_AN_ERROR)
    return json.dumps(document, separators=(",", ":"), ensure_ascii=False)


def _round_estimates(part: object, digits: int) -> None:
    """Each figure ends where its error does."""
    if isinstance(part, dict) and part.keys() == {"value", "error"}:
        if part["error"]:
            places = digits - 1 - floor(log10(part["error"]))
            part.update(value=round(part["value"], places), error=round(part["error"], places))
    elif isinstance(part, dict | list):
        for each in part.values() if isinstance(part, dict) else part:
            _round_estimates(each, digits)
