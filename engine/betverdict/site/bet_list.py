"""The front page's list of bets. All are ranked at the usual cut of their game."""

from collections.abc import Sequence
from statistics import mode

from betverdict.model.table import usual_cut
from betverdict.site.entry import Entry
from betverdict.text import figures
from betverdict.text.sentences import shoe_in_short
from betverdict.verdict.labels import LABELS, Label

BEST_FEW = 4


def ranked(entries: Sequence[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: (*entry.headline.common.rank, entry.bet.slug))


def labels(*entries: Entry) -> list[Label]:
    """Of all their verdicts and of their rows, from the best for a counter to the worst."""
    found = {each.headline.own.label for entry in entries for each in entry.verdicts}
    return sorted(found | {entry.headline.common.label for entry in entries}, key=LABELS.index)


def range_of_verdicts(entry: Entry) -> str:
    best, *rest = sorted({each.headline.own.label for each in entry.verdicts}, key=LABELS.index)
    tables = figures.counted(len(entry.verdicts), "table")
    return f"{tables}, {best} to {rest[-1]}" if rest else f"{tables}, all {best}"


def common_share_dealt(entry: Entry) -> float:
    shoe = entry.bet.table.shoe
    return 1 - usual_cut(entry.bet.table.game, shoe.size) / shoe.size if shoe.decks else shoe.share_dealt


def at_its_own_cut(entry: Entry) -> str:
    """Empty where its page is at the common cut."""
    own, shoe = entry.headline.own, entry.bet.table.shoe
    if own.cards_behind_cut == entry.headline.common.cards_behind_cut:
        return ""
    return f"its page deals {figures.percent(shoe.share_dealt, 0)}{extra_round(entry)}"


def extra_round(entry: Entry) -> str:
    """Where that is not usual for its game."""
    return " plus a round" * (entry.bet.table.shoe.extra_round and entry.bet.table.game != "baccarat")


def usual_tables(entries: Sequence[Entry]) -> str:
    """What most rows of each game go by."""

    def usual(game: str) -> str:
        bets = [entry for entry in entries if entry.bet.table.game == game]
        dealt = mode(figures.percent(common_share_dealt(entry), 0) for entry in bets)
        pace, main_bet = mode(
            (each.bet.scenario.rounds_per_hour, each.bet.scenario.main_bet) for each in bets
        )
        beside = f"a {figures.money(main_bet)} main bet" if main_bet else "no main bet"
        name = "other games" if game == "draw" else game
        which = f"for {name}, " if len(games) > 1 else ""
        return f"{which}{dealt} dealt, {figures.plain(pace)} rounds an hour and {beside}"

    games = sorted({entry.bet.table.game for entry in entries})
    return f"the stake in each row and, unless a bet’s page says otherwise: {'; '.join(map(usual, games))}."


def deck_counts(entry: Entry) -> str:
    """Of all its tables, for the search."""
    return " ".join(dict.fromkeys(shoe_in_short(each.bet.table.shoe) for each in entry.verdicts))
