"""The output of `price`."""

import json
from collections.abc import Sequence

from rich.table import Table

from betverdict.model.bet import Bet, Wager
from betverdict.model.blackjack import Action, WagerPrice
from betverdict.model.price import Price
from betverdict.site import figures
from betverdict.site.sentences import return_rows
from betverdict.terminal.console import plain_console, table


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
