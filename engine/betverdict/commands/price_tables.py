"""A bet's price in the terminal: its return table, and what its limits make of its edge."""

from rich.console import Console
from rich.table import Table

from betverdict.commands.console import table
from betverdict.model.bet import Bet
from betverdict.model.price import Price
from betverdict.text import figures, limits_tables, limits_text, offer_text, returns

_ROOM_FOR_NAMES = 12  # in characters


def print_price(console: Console, bet: Bet, price: Price, is_given_shown: bool = False) -> None:
    lines = returns.return_table(bet, price)
    console.print(_return_table(lines, console.width))
    console.print(_price_line(price))
    words = [lines.counted, offer_text.when_it_is_made(bet)]
    if bet.shown.cards:
        words.append(offer_text.chance_of_an_offer(price, "this deal" * is_given_shown, bet.table.last_round))
    if words := [each for each in (*words, *limits_text.limits_in_words(bet)) if each]:
        console.print(*words)
    if by_meter := limits_tables.edge_by_meter(bet, price):
        print_listing(console, by_meter)
        console.print(limits_text.break_even(bet, price))
    if by_stake := limits_tables.edge_by_stake(bet, price):
        print_listing(console, by_stake)


def print_listing(console: Console, listing: limits_tables.Listing) -> None:
    console.print(f"\n{listing.caption}")
    rows = ((row.heading + f" ({row.note})" * bool(row.note), *row.cells) for row in listing.rows)
    console.print(table(listing.headings, rows))


def _return_table(lines: returns.ReturnTable, width: int) -> Table:
    """Combinations go under the outcomes' names where a column of them would crowd the names out."""
    rows = [*lines.outcomes, lines.hits, lines.total]
    columns = {
        "Outcome": [row.name for row in rows],
        "Pays": [f"{row.pays}\n{row.cut}".strip() for row in rows],
        "Combinations": [row.combinations for row in rows],
        "Probability": [row.probability for row in rows],
        "1 in": [row.one_in for row in rows],
        "Return": [row.share_of_ev for row in rows],
    }
    widths = {
        heading: max(map(len, "\n".join([heading, *cells]).splitlines()))
        for heading, cells in columns.items()
    }
    needed = sum(widths.values()) - max(0, widths["Outcome"] - _ROOM_FOR_NAMES) + 2 * len(columns)
    if not lines.counted:
        del columns["Combinations"]
    elif needed > width:
        del columns["Combinations"], columns["Outcome"]
        columns = {"Outcome, and combinations": [f"{row.name}\n{row.combinations}" for row in rows]} | columns
    result = table(list(columns), zip(*columns.values(), strict=True))
    for column in result.columns[1:]:
        column.no_wrap = True
    return result


def _price_line(price: Price) -> str:
    side = "Player edge" if price.ev > 0 else "House edge"
    exact = f" ({figures.fraction(price.ev)})" if figures.is_short(price.ev) else ""
    return (
        f"EV {figures.signed(price.ev, 6)}{exact}. {side} {figures.percent(abs(price.ev), 4)}. "
        f"Standard deviation {figures.fixed(price.deviation, 3)}."
    )
