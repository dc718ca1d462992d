"""A verdict's `study.json`: the Study without what the files beside it hold, or digits that mean nothing."""

import json
from math import floor, log10
from typing import Any

from betverdict.verdict.study import Study

_WORKING_OF_A_COUNT = {
    *("against_divided", "against_given", "against_fitted", "correlation", "fitting_capture"),
    *("bets_per_shoe", "mean_edge", "second_moment"),
}
_ELSEWHERE: dict[str, Any] = {
    **dict.fromkeys(("later_triggers", "table", "chart", "by_hi_lo"), True),
    "penetration": {"__all__": {"oracle", "count", "rounds_per_shoe"}},
    "counts": {"__all__": _WORKING_OF_A_COUNT},
    "plans": {"__all__": {"by_cut", "changes"}},
}


def study_file(study: Study, with_cuts: bool) -> str:
    left_out = _ELSEWHERE if with_cuts else _ELSEWHERE | {"penetration": True}
    document = study.as_published().model_dump(mode="json", exclude=left_out)
    for cut in document.get("penetration", ()):
        _round(cut["oracle_units_per_shoe"])
        _round(cut["count_units_per_shoe"])
    return json.dumps(document, separators=(",", ":"), ensure_ascii=False)


def _round(estimate: dict[str, float]) -> None:
    """Rounds it to the second digit of its error."""
    if error := estimate["error"]:
        places = 1 - floor(log10(error))
        estimate.update(value=round(estimate["value"], places), error=round(error, places))
