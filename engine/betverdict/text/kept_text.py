"""Counts whose tags a player already keeps, and whose triggers we fitted."""

from betverdict.model.bet import BetFile
from betverdict.model.count_cards import CountCard, SuitSpreadCard, TagCard
from betverdict.model.findings import CountResult, HiLoRow, SingleFindings
from betverdict.text import figures
from betverdict.text.card_text import trigger_in_words
from betverdict.text.count_text import has_ceiling, has_no_winning_trigger
from betverdict.verdict.study import Study, WagerStudy

HI_LO_CAPTION = "The edge by the Hi-Lo true count, rounded down"
HI_LO_HEADINGS = ("True count", "Share of offers", "Player’s edge")


def with_fitted_triggers(study: Study) -> list[CountResult]:
    return [
        count
        for count in study.counts
        if count.system or (count.origin == "given" and count.fitting_capture is not None)
    ]


def best_trigger(count: CountResult, study: Study, file: BetFile) -> str:
    """Returns what follows the count's title."""
    if has_no_winning_trigger(count):
        is_undivided = count.kind == "running-count" and count.origin == "given"
        hint = ' as a running count. For one per deck, give it true_count = "best" in the bet file'
        return f"no trigger wins{hint * is_undivided}."
    rules = [
        f"bet {f'{bet.name} ' * (len(file.bets) > 1)}{when_to_bet(card)}"
        for bet, card in zip(file.bets, count.cards, strict=True)
        if card
    ]
    capture = f", a capture of {figures.share(count.capture)}" if count.capture and has_ceiling(study) else ""
    result = "wins" if count.units_per_100.value >= 0 else "won on the fitting shoes, but on fresh ones makes"
    units = figures.estimate(count.units_per_100)
    return f"{'; '.join(rules)}. That {result} {units} units per 100 rounds{capture}."


def when_to_bet(card: CountCard) -> str:
    if card.situations or not isinstance(card, TagCard | SuitSpreadCard):
        return "at the trigger that its card lists for the cards shown"
    is_spread = isinstance(card, SuitSpreadCard)
    statistic = "spread per deck" if is_spread else card.kind.replace("-", " ")
    start = (
        f", starting from {figures.plain(card.start, True)}"
        if isinstance(card, TagCard) and card.start
        else ""
    )
    return f"when the {statistic} is {trigger_in_words(card)}{start}"


def hi_lo_rows(study: Study) -> tuple[HiLoRow, ...]:
    """Several bets together have none: each has its own, on its own page."""
    return study.by_hi_lo if isinstance(study, SingleFindings) else ()


def hi_lo_cells(row: HiLoRow) -> tuple[str, str, str]:
    edge = " ".join(figures.share_in_parts(row.ev, plus=True)).rstrip()
    return figures.span(row, plus=True), figures.share(row.share), edge


def how_hi_lo_was_measured(study: SingleFindings) -> str:
    ev = "basic strategy’s EV to second order" if isinstance(study, WagerStudy) else "the exact EV"
    if study.fitting_shoes is None:
        return f"Each edge is the mean of {ev}, over every state of the shoe."
    shoes = figures.counted(study.fitting_shoes, "fitting shoe")
    return (
        f"Each edge is the mean of {ev}, over {shoes}. A true count that is too rare to measure is left out."
    )
