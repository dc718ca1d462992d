"""What `analyze` prints of the counts: their wins, the best one's card, and the triggers that we fitted."""

from collections.abc import Sequence

from rich.console import Console

from betverdict.commands.console import print_heading, table
from betverdict.model.bet import Bet, BetFile, Wager
from betverdict.model.findings import CountResult, Play, SingleFindings
from betverdict.model.record import Estimate
from betverdict.text import card_text, count_text, figures, kept_text
from betverdict.verdict.study import Study


def print_counts(console: Console, file: BetFile, study: Study) -> None:
    rows = [_row("Perfect play", study.oracle, None)]
    rows += [_count_row(count, study) for count in count_text.in_view(study)]
    console.print(table(("Strategy", "Rounds bet", "Units per 100", "Capture"), rows))
    if count_text.offered(study):
        others = len(count_text.folded(study))
        more = [f"--json has {figures.counted(others, 'other count')}."] if others else []
        console.print(count_text.who_keeps_it(file.table.game), *count_text.proof(study), *more)
    if best := study.count_named(study.best_count):
        _print_cards(console, file, study, best)
    _print_kept_counts(console, file, study)


def _print_cards(console: Console, file: BetFile, study: Study, count: CountResult) -> None:
    bets: Sequence[Bet | Wager] = file.bets
    war = count_text.war_of(study)
    for bet, card, steady in zip(bets, count.cards, count_text.steady_cards(count, study), strict=True):
        cited = f" (cited as “{count.name}”)" if count.name != count.title else ""
        print_heading(console, f"{bet.name}: {count.title}{cited}")
        console.print(
            card_text.in_full(card, file.table.shoe, file, steady, war, bet) if card else "Never bet."
        )


def _print_kept_counts(console: Console, file: BetFile, study: Study) -> None:
    if kept := kept_text.with_fitted_triggers(study):
        print_heading(console, "Counts that you may already keep")
    for count in kept:
        console.print(f"{count.title}: {kept_text.best_trigger(count, study, file)}")
    for count in filter(count_text.has_a_card, kept):
        if any(card and card.situations for card in count.cards):
            _print_cards(console, file, study, count)
    if isinstance(study, SingleFindings) and study.by_hi_lo:
        print_heading(console, kept_text.HI_LO_CAPTION)
        console.print(table(kept_text.HI_LO_HEADINGS, map(kept_text.hi_lo_cells, study.by_hi_lo)))
        console.print(kept_text.how_hi_lo_was_measured(study))


def _count_row(count: CountResult, study: Study) -> tuple[str, ...]:
    marks = ", ".join(count_text.marks(count, study))
    name = f"{count.title} ({marks})" if marks else count.title
    if count_text.has_no_winning_trigger(count):
        return name, *[figures.NO_FIGURE] * 3
    return _row(name, count, count.capture)


def _row(name: str, play: Play, capture: Estimate | None) -> tuple[str, ...]:
    return (
        name,
        figures.share(play.bet_frequency),
        figures.estimate(play.units_per_100),
        figures.share(capture),
    )
