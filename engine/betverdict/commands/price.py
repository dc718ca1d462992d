"""`price`: the exact EV and return table."""

import json
from collections.abc import Sequence
from typing import Annotated

import typer

from betverdict.betfile.load import load_bet
from betverdict.blackjack.model.findings import HandPrice, WagerPrice
from betverdict.commands.console import plain_console, table
from betverdict.commands.options import AsJson, BetPath, DeckCount, Overrides, PayTableName
from betverdict.commands.price_tables import print_price
from betverdict.commands.progress import TerminalReporter
from betverdict.errors import InputError
from betverdict.model.bet import Bet, Wager
from betverdict.model.price import Price
from betverdict.text import figures, hand_text
from betverdict.text.sentences import impossible_outcomes


def price(
    file: BetPath,
    seen: Annotated[
        list[str] | None, typer.Option(metavar="CARDS", help='Cards that have gone: "7h 7h K 10".')
    ] = None,
    shown: Annotated[
        str,
        typer.Option(
            metavar="CARDS",
            help='Cards on the table, in the order of shown: "5 K A". Write - for one not drawn.',
            show_default=False,
        ),
    ] = "",
    pay_table: PayTableName = None,
    decks: DeckCount = None,
    overrides: Overrides = None,
    hand: Annotated[
        str | None, typer.Option(metavar="CARDS", help="With --up: price each play of this hand.")
    ] = None,
    up: Annotated[
        str | None, typer.Option(metavar="CARDS", help="The dealer's up card, or both where both are shown.")
    ] = None,
    doubled: Annotated[
        int,
        typer.Option(
            metavar="N",
            min=0,
            max=3,
            help="The last N cards of --hand came from doubles.",
            show_default=False,
        ),
    ] = 0,
    as_json: AsJson = False,
) -> None:
    """Price a bet exactly, for the fresh shoe or with some cards gone."""
    from betverdict.study.pricing import price_bets, price_wager, quote

    bet_file, gone = load_bet(file, overrides or (), pay_table, decks), " ".join(seen or ())
    shown, reporter = " ".join(shown.split()), TerminalReporter()
    if isinstance(bet_file, Wager):
        result, of_hand = price_wager(file, bet_file, gone, shown, hand, up, doubled)
        print_wager_price(bet_file, result, of_hand, as_json)
    elif hand is not None or up is not None or doubled:
        raise InputError('--hand and --up need a file with wager = "main"')
    else:
        prices = price_bets(file, bet_file.bets, gone, shown)
        for bet, fresh in () if gone or shown else prices:
            for warning in impossible_outcomes(bet, fresh):
                reporter.warn(f"{file.with_stem(bet.slug)}: {warning}")
        if as_json:
            print(quote(prices).model_dump_json(ensure_ascii=True))
        else:
            print_prices(prices, shown)


def print_prices(prices: Sequence[tuple[Bet, Price]], shown: str) -> None:
    console = plain_console()
    for number, (bet, price) in enumerate(prices):
        cards = f"{price.cards_left} of {bet.table.shoe.size} cards left"
        given = f" on {shown}" if shown else ""
        console.print("\n" * bool(number) + f"{bet.name}{given}, with {cards}", style="bold")
        print_price(console, bet, price, is_given_shown=bool(shown))


def wager_price_line(price: WagerPrice) -> str:
    best, basic = figures.signed(price.ev, 6), figures.signed(price.basic_ev, 6)
    return f"EV {best} with the best play for these cards, and {basic} with the fresh shoe’s basic strategy."


def print_wager_price(wager: Wager, price: WagerPrice, hand: HandPrice | None, as_json: bool) -> None:
    if as_json:
        of_outcomes = dict.fromkeys(("offered", "hit_frequency", "break_even_meter"))
        of_hand = {"plays": hand.plays, "split_once": hand.split_once} if hand else {"plays": {}}
        print(json.dumps({**dict(price), "outcomes": [], **of_outcomes, **of_hand}))
        return
    console = plain_console()
    console.print(
        f"{wager.name}, with {price.cards_left} of {wager.table.shoe.size} cards left", style="bold"
    )
    console.print(wager_price_line(price))
    if hand:
        console.print(table(("This hand", "EV"), hand_text.plays_best_first(hand)))
        for note in hand_text.notes(hand):
            console.print(note)
