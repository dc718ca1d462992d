"""The counts on a page: which to show, and why the recommended one is enough."""

from betverdict.model.count_cards import keeper
from betverdict.model.effort import KINDS, SHARE_WORTH_A_COUNT, WORTHWHILE_CAPTURE, is_playable
from betverdict.model.findings import CountResult
from betverdict.model.record import Estimate
from betverdict.model.table import GameName
from betverdict.text import figures
from betverdict.verdict.study import BetStudy, Study, WagerStudy

_ERRORS_IN_A_CEILING = 4


def _capture(count: CountResult) -> float:
    """On the fitting shoes, as a count chosen on the replay's would be flattered by their luck."""
    return count.fitting_capture or 0


def has_ceiling(study: Study) -> bool:
    """Whether perfect play's win is known well enough for a share of it to mean anything."""
    units = study.oracle.units_per_shoe
    return units.value > _ERRORS_IN_A_CEILING * units.error


def _is_allowed(count: CountResult, game: GameName) -> bool:
    return all(is_playable(card, game) for card in count.cards if card)


def counts_worth_showing(study: Study, game: GameName) -> list[CountResult]:
    """A level is shown only where it beats every simpler count that is shown. The Study keeps them all."""
    given = [count for count in study.counts if count.origin == "given"]
    if study.verdict.label == "unbeatable":
        return [
            count for count in study.counts if count.name == study.best_count and has_ceiling(study)
        ] + given
    shown: list[CountResult] = []
    for count in (count for count in study.counts if count.origin == "fitted"):
        if count.level and not _is_allowed(count, game):
            continue
        if count.level is None or count.name == study.best_count:
            shown.append(count)
            continue
        simpler = [each for each in shown if each.level and each.kind in KINDS[: KINDS.index(count.kind) + 1]]
        if _capture(count) >= max(map(_capture, simpler), default=0) + WORTHWHILE_CAPTURE:
            shown.append(count)
    return shown + given


def uses_paper(count: CountResult) -> bool:
    return any(card and keeper(card) == "paper" for card in count.cards)


def growth(study: BetStudy | WagerStudy, game: GameName) -> list[str]:
    """Which kinds of count were fitted and why, then why the recommended one is enough."""
    explained = study.explained
    if explained is None or not has_ceiling(study):
        return (
            ["With next to no round worth a bet, there is nothing for a count to win."] if explained else []
        )
    if not any(study.card_effects.values()):
        words = ["No card matters on its own, so there are no tags to fit."]
    elif explained.ranks.value + explained.suits.value < SHARE_WORTH_A_COUNT:
        words = [
            f"Single cards explain under {figures.percent(SHARE_WORTH_A_COUNT, 0)} of the variance, "
            "though we searched for tags at each level."
        ]
    else:
        words = ["Single cards move the EV, so we searched for tags at each level."]
    second_order = {
        "suit": ("Suit imbalance", explained.suit_imbalance),
        "pair": ("The pair statistic", explained.pairs),
    }
    worthwhile = {noun: part for noun, part in second_order.items() if part[1].value >= SHARE_WORTH_A_COUNT}
    for noun, (statistic, share) in worthwhile.items():
        words.append(
            f"{statistic} explains {figures.share(share)} of the variance, so we tried a {noun} tally."
        )
    if not worthwhile:
        words.append(
            f"Neither suit imbalance nor pairs explain {figures.percent(SHARE_WORTH_A_COUNT, 0)} of the "
            "variance, so we tried no tally."
        )
    return words + _why_it_is_enough(study, game)


def _why_it_is_enough(study: Study, game: GameName) -> list[str]:
    fitted = [count for count in study.counts if count.origin == "fitted" and count.kind != "linear"]
    allowed = [count for count in fitted if _is_allowed(count, game)]
    chosen, words = study.count_named(study.best_count), []
    if chosen is None:
        words.append("No count that is allowed at this table wins anything.")
    elif (top := max(allowed, key=_capture)) is chosen or _capture(top) - _capture(chosen) < 1e-9:
        words.append(f"We recommend {_named(chosen)}: no other count that is allowed here does better.")
    else:
        words.append(f"We recommend {_named(chosen)}. More effort buys little: the best is {_named(top)}.")
    on_paper = max((count for count in fitted if count not in allowed), key=_capture, default=None)
    if on_paper and _capture(on_paper) > max(map(_capture, allowed), default=0) + WORTHWHILE_CAPTURE:
        words.append(f"With paper, which only baccarat allows, the best is {_named(on_paper)}.")
    return words


def _named(count: CountResult) -> str:
    return f"“{count.name}”, which captures {figures.share(count.capture)}"


def variance(units_per_100: Estimate, second_moment: float) -> float:
    return second_moment - (units_per_100.value / 100) ** 2
