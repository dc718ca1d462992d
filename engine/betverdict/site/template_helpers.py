"""The names that change with the packaged templates and pages. `template_names.py` has the lasting ones."""

from collections.abc import Callable
from typing import Any

from betverdict.betfile.fields import MOST_DECKS
from betverdict.model import blackjack, cards, effort, findings
from betverdict.site import (
    bet_list,
    charts,
    estimate_data,
    example,
    games,
    grid,
    my_table,
    tables,
    tool_data,
    tool_forms,
)
from betverdict.site.steps import dollars, fit, replay, reproduce
from betverdict.text import (
    card_terms,
    card_text,
    count_text,
    count_titles,
    figures,
    formula,
    house_text,
    kept_text,
    limits_tables,
    limits_text,
    offer_text,
    plan_text,
    returns,
    seated_text,
    step_text,
    strategy_text,
    trigger_text,
)
from betverdict.verdict import checks, grounds, labels, money, protection, stakes

FILTERS: dict[str, Callable[..., Any]] = {
    "counted": figures.counted,
    "decimal_or_fraction": figures.decimal_or_fraction,
    "fraction": figures.fraction,
    "house_edge": figures.house_edge,
    "listed": figures.listed,
    "points": figures.points,
    "roughly": figures.roughly,
    "share": figures.share,
    "signed": figures.signed,
    "span": figures.span,
}

TESTS: dict[str, Callable[..., bool]] = {"short": figures.is_short}

HELPERS: dict[str, object] = {
    "card_text": card_text,
    "charts": charts,
    "count_text": count_text,
    "figures": figures,
    "tool_data": tool_data,
    "toys": example,
    "winnings": money.winnings,
    "write_formula": formula.write_formula,
}

# These serve the packaged templates alone, and may change with them.
INTERNAL: dict[str, object] = {
    "MOST_DECKS": MOST_DECKS,
    "bet_list": bet_list,
    "card_terms": card_terms,
    "dollars_step": dollars,
    "estimate_data": estimate_data,
    "my_table": my_table,
    "fit_step": fit,
    "grid": grid,
    "house_text": house_text,
    "plan_text": plan_text,
    "rule_picker_questions": games.questions,
    "seated_text": seated_text,
    "kept_text": kept_text,
    "limits_tables": limits_tables,
    "limits_text": limits_text,
    "offer_text": offer_text,
    "replay_step": replay,
    "reproduce_step": reproduce,
    "returns": returns,
    "stakes": stakes,
    "step_text": step_text,
    "strategy_text": strategy_text,
    "tables": tables,
    "title_of_card": count_titles.title_of_card,
    "tool_forms": tool_forms,
    "trigger_text": trigger_text,
}

CONSTANTS: dict[str, object] = {
    "HI_LO": blackjack.HI_LO,
    "RANKS": cards.RANKS,
    "SUITS": cards.SUITS,
    "LONGER_LOOK": checks.LONGER_LOOK,
    "SIMULATED_ERRORS": checks.SIMULATED_ERRORS,
    "SIMULATED_TOLERANCE": checks.SIMULATED_TOLERANCE,
    "CAPTURE_MARGIN": effort.CAPTURE_MARGIN,
    "ENOUGH_FOR_ONE_COUNT": effort.ENOUGH_FOR_ONE_COUNT,
    "MOST_LEFT_OUT": findings.MOST_LEFT_OUT,
    "LEVELS": effort.LEVELS,
    "EFFORT": effort.EFFORT,
    "LARGE_START": effort.LARGE_START,
    "NEAR_TIE": effort.NEAR_TIE,
    "PROVED_LEVELS": effort.PROVED_LEVELS,
    "SHARE_WORTH_KEEPING": effort.SHARE_WORTH_KEEPING,
    "SHARE_WORTH_A_COUNT": effort.SHARE_WORTH_A_COUNT,
    "MOST_SITUATIONS": effort.MOST_SITUATIONS,
    "MOST_SITUATIONS_WITH_NO_COUNT": effort.MOST_SITUATIONS_WITH_NO_COUNT,
    "WORTHWHILE_CAPTURE": effort.WORTHWHILE_CAPTURE,
    "BRIEF_PRECISION": findings.BRIEF_PRECISION,
    "DEFAULT_PRECISION": findings.DEFAULT_PRECISION,
    "MISSED_SHARE": findings.MISSED_SHARE,
    "MOST_ERRORS_IN_A_GAP": findings.MOST_ERRORS_IN_A_GAP,
    "SMALLEST_MEASURED_WIN": findings.SMALLEST_MEASURED_WIN,
    "USUAL_MOST_SHOES": findings.USUAL_MOST_SHOES,
    "DEFAULT_TARGET": protection.DEFAULT_TARGET,
    "ERRORS_TO_SPARE": protection.ERRORS_TO_SPARE,
    "CLOSE_CALL_ERRORS": labels.CLOSE_CALL_ERRORS,
    "ERRORS_FOR_95_PERCENT": grounds.ERRORS_FOR_95_PERCENT,
    "LABELS": labels.LABELS,
    "LEAST_WIN_PER_100": grounds.LEAST_WIN_PER_100,
    "LONGEST_N0": labels.LONGEST_N0,
    "RISK_OF_RUIN": money.RISK_OF_RUIN,
}
