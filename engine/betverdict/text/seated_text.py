"""A blackjack side bet, for a counter who is at the table anyway and has paid for the main bet."""

from betverdict.model.bet import Bet, BetFile
from betverdict.model.count_cards import TagCard
from betverdict.model.findings import CountResult
from betverdict.model.systems import HI_LO
from betverdict.model.tags import tags_by_card
from betverdict.text import figures
from betverdict.text.kept_text import when_to_bet, with_fitted_triggers
from betverdict.verdict.grounds import is_a_win
from betverdict.verdict.study import Study


def applies(file: BetFile, study: Study) -> bool:
    return isinstance(file, Bet) and file.table.game == "blackjack" and study.dollars.main_bet_cost > 0


def with_hi_lo(file: BetFile, study: Study) -> str:
    """The result is empty unless Hi-Lo wins."""
    count = next(filter(_is_hi_lo, with_fitted_triggers(study)), None)
    if not (applies(file, study) and count and (card := count.cards[0]) and is_a_win(count.units_per_100)):
        return ""
    return (
        "A Hi-Lo counter who is at the table anyway pays nothing more for the main bet, and adds "
        f"{_hourly(count, study)} by betting {figures.money(study.dollars.stake)} {when_to_bet(card)}."
    )


def in_full(file: BetFile, study: Study) -> list[str]:
    words = [
        with_hi_lo(file, study)
        or "Hi-Lo does not follow this bet well enough to add anything to a counter’s win."
    ]
    if (best := study.count_named(study.best_count)) and is_a_win(best.units_per_100):
        words.append(f"“{best.title}” would add {_hourly(best, study)}, but is a second count to keep.")
    return words


def _is_hi_lo(count: CountResult) -> bool:
    return all(
        isinstance(card, TagCard) and tags_by_card(card.tags) == tags_by_card(HI_LO) for card in count.cards
    )


def _hourly(count: CountResult, study: Study) -> str:
    dollars = study.dollars
    return (
        f"{figures.dollars(count.units_per_100.times(dollars.stake * dollars.rounds_per_hour / 100))} an hour"
    )
