"""`price`: the exact EV and return table."""

import json
from collections.abc import Sequence
from typing import Annotated

import typer
from rich.table import Table

from betverdict.betfile.load import load_bet
from betverdict.commands.console import plain_console, table
from betverdict.commands.options import AsJson, BetPath, Overrides
from betverdict.commands.progress import TerminalReporter
from betverdict.errors import InputError
from betverdict.model.bet import Bet, Wager
from betverdict.model.blackjack import Action, WagerPrice
from betverdict.model.price import Price
from betverdict.text import figures
from betverdict.text.sentences import impossible_outcomes, return_rows


def price(
    file: BetPath,
    seen: Annotated[
        list[str] | None, typer.Option(metavar="CARDS", help='Cards that have gone: "7h 7h K 10".')
    ] = None,
    overrides: Overrides = None,
    hand: Annotated[
        str | None, typer.Option(metavar="CARDS", help="With --up: price each play of this hand.")
    ] = None,
    up: Annotated[str | None, typer.Option(metavar="CARD", help="The dealer's up card.")] = None,
    as_json: AsJson = False,
) -> None:
    """Price a bet exactly, for the fresh shoe or with some cards gone."""
    from betverdict.study.pricing import price_bets, price_wager, quote

    bet_file, gone = load_bet(file, overrides or ()), " ".join(seen or ())
    if isinstance(bet_file, Wager):
        result, plays = price_wager(file, bet_file, gone, hand, up)
        print_wager_price(bet_file, result, plays, as_json)
    elif hand is not None or up is not None:
        raise InputError('--hand and --up need a file with wager = "main"')
    else:
        prices = price_bets(file, bet_file.bets, gone)
        for bet, fresh in () if gone else prices:
            for warning in impossible_outcomes(bet, fresh):
                TerminalReporter().warn(f"{file.with_stem(bet.slug)}: {warning}")
        if as_json:
            print(quote(prices).model_dump_json(ensure_ascii=True))
        else:
            print_prices(prices)


def return_table(bet: Bet, price: Price) -> Table:
    rows = (
        (
            row.name,
            figures.odds(row.pays),
            figures.fixed(row.probability, 6),
            figures.signed(row.share_of_ev, 6),
        )
        for row in return_rows(bet, price)
    )
    return table(("Outcome", "Pays", "Probability", "Return"), rows)


def price_line(price: Price) -> str:
    side = "Player edge" if price.ev > 0 else "House edge"
    exact = f" ({figures.fraction(price.ev)})" if figures.is_short(price.ev) else ""
    return (
        f"EV {figures.signed(price.ev, 6)}{exact}. {side} {figures.percent(abs(price.ev), 4)}. "
        f"Standard deviation {figures.fixed(price.deviation, 3)}."
    )


def print_prices(prices: Sequence[tuple[Bet, Price]]) -> None:
    console = plain_console()
    for bet, price in prices:
        console.print(
            f"{bet.name}, with {price.cards_left} of {bet.table.shoe.size} cards left", style="bold"
        )
        console.print(return_table(bet, price), price_line(price), end="\n\n" if len(prices) > 1 else "\n")


def wager_price_line(price: WagerPrice) -> str:
    best, basic = figures.signed(price.ev, 6), figures.signed(price.basic_ev, 6)
    return f"EV {best} with the best play for these cards, and {basic} with the fresh shoe’s basic strategy."


def print_wager_price(wager: Wager, price: WagerPrice, plays: dict[Action, float], as_json: bool) -> None:
    if as_json:
        print(json.dumps({**dict(price), "outcomes": [], "plays": plays}))
        return
    console = plain_console()
    console.print(
        f"{wager.name}, with {price.cards_left} of {wager.table.shoe.size} cards left", style="bold"
    )
    console.print(wager_price_line(price))
    if plays:
        best_first = sorted(plays, key=lambda action: -plays[action])
        console.print(
            table(("This hand", "EV"), ((action, figures.signed(plays[action], 6)) for action in best_first))
        )
