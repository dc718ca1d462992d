"""The edge by meter and by stake, and the counter's win by stake, for the page and the terminal."""

from typing import NamedTuple

from betverdict.model.bet import Bet
from betverdict.model.price import Price
from betverdict.text import figures
from betverdict.verdict.jackpot import break_even_meter, evs_by_meter
from betverdict.verdict.stakes import evs_by_stake
from betverdict.verdict.study import BetStudy


class Row(NamedTuple):
    heading: str
    cells: list[str]
    note: str = ""  # why the row stands out


class Listing(NamedTuple):
    caption: str
    headings: list[str]
    rows: list[Row]


def edge_by_meter(bet: Bet, price: Price) -> Listing | None:
    notes = {break_even_meter(bet, price): "breaks even", bet.jackpot and bet.jackpot.meter: "this table"}
    rows = [
        Row(figures.money(meter), [figures.house_edge(ev, 4)], notes.get(meter, ""))
        for meter, ev in evs_by_meter(bet, price).items()
    ]
    caption = "The edge by meter. Below zero, it is the player’s."
    return Listing(caption, ["Meter", "House edge"], rows) if rows else None


def edge_by_stake(bet: Bet, price: Price) -> Listing | None:
    rows = [
        Row(figures.money(stake), [figures.house_edge(ev, 4)], "this table" * (stake == bet.scenario.stake))
        for stake, ev in evs_by_stake(bet, price).items()
    ]
    return Listing("The edge by stake, under the cap", ["Stake", "House edge"], rows) if rows else None


def win_by_stake(study: BetStudy) -> Listing | None:
    has_triggers = any(each.threshold is not None for each in study.by_stake)
    rows = []
    for each in study.by_stake:
        trigger = figures.NO_FIGURE if each.threshold is None else figures.plain(each.threshold, plus=True)
        cells = [
            figures.estimate(each.units_per_100),
            figures.dollars(study.dollars.net_per_hour(each.units_per_100, each.stake)),
        ]
        is_best = each.stake == study.best_stake and each.units_per_100.value > 0
        rows.append(Row(figures.money(each.stake), [trigger] * has_triggers + cells, "the best" * is_best))
    best = study.count_named(study.best_count)
    who = f"“{best.title or best.name}”, set for the most money at each" if best else "perfect play"
    headings = ["Stake", *["Trigger"] * has_triggers, "Units per 100, gross", "Net an hour"]
    return Listing(f"The win by stake: {who}", headings, rows) if rows else None
