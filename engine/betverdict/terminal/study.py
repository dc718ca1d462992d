"""The output of `analyze`: the steps of a bet's page, in short."""

from betverdict.model.bet import Bet, BetFile
from betverdict.model.findings import Play
from betverdict.model.record import Estimate
from betverdict.model.study import BetStudy, Study, WagerStudy
from betverdict.site import card_text, figures, ladder_text, sentences
from betverdict.terminal.console import plain_console, table
from betverdict.terminal.price import price_line, return_table, wager_price_line


def print_study(bet: BetFile, study: Study) -> None:
    console = plain_console()

    def heading(text: str) -> None:
        console.print(f"\n{text}", style="bold")

    console.print(f"{bet.name}: {study.verdict.label}", style="bold")
    console.print(sentences.reason(study))

    heading("Rules and price")
    console.print(sentences.shoe_in_words(bet.table))
    if isinstance(bet, Bet) and isinstance(study, BetStudy):
        console.print(return_table(bet, study.price), price_line(study.price))
    elif isinstance(study, WagerStudy):
        console.print(wager_price_line(study.price))
    else:
        console.print(f"EV {figures.signed(study.ev, 6)}, for one unit on each bet.")
    checks = [
        (sentences.what_is_checked(check), *sentences.published_and_ours(check), check.status)
        for check in study.checks
    ]
    console.print(
        table(("Figure", "Published", "Ours", ""), checks) if checks else "No published figure to check."
    )

    heading("Effects of removal, in millionths")
    console.print(
        "  ".join(f"{rank}: {figures.signed(1e6 * ev, 0)}" for rank, ev in study.removal_effects.items())
    )

    heading(f"Replay on {sentences.replayed_on(study)}")
    plays = [_play_row("Perfect play", study.oracle, None)]
    plays += [
        _play_row(count.name, count, count.capture)
        for count in ladder_text.counts_worth_showing(study, bet.table.game)
    ]
    console.print(table(("Strategy", "Rounds bet", "Units per 100", "Capture"), plays))
    if best := study.count_named(study.best_count):
        for each, card in zip(bet.bets, best.cards, strict=True):
            heading(f"{each.name}: {best.name}")
            console.print(card_text.in_full(card, bet.table.shoe) if card else "Never bet.")

    heading("Dollars")
    console.print(sentences.scenario_in_words(study.dollars))
    players = [("Perfect play", study.dollars.oracle), *([(best.name, study.dollars.count)] if best else [])]
    rows = [
        (
            name,
            figures.dollars(result.gross_per_hour),
            figures.dollars(result.net_per_hour),
            figures.estimate(result.long_run.n0 if result.long_run else None),
        )
        for name, result in players
    ]
    console.print(table(("Strategy", "Gross an hour", "Net an hour", "N0, rounds"), rows))
    console.print(*sentences.caveats(study))


def _play_row(name: str, play: Play, capture: Estimate | None) -> tuple[str, ...]:
    return (
        name,
        figures.share(play.bet_frequency),
        figures.estimate(play.units_per_100),
        figures.share(capture),
    )
