"""The front page's list of bets. A row has the figures of the bet's own page."""

from collections.abc import Sequence
from statistics import mode
from typing import NamedTuple

from betverdict.model.bet import STANDARD
from betverdict.site.entry import Entry
from betverdict.site.results import depth_setting
from betverdict.text.sentences import shoe_in_short

BEST_FEW = 4


class UsualTable(NamedTuple):
    """This is what most bets of one game assume."""

    game: str
    name: str
    settings: dict[str, float]  # by the name under which a reader's own is kept


def ranked(entries: Sequence[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: (*entry.headline.answer.rank, entry.bet.slug))


def best_few(entries: Sequence[Entry]) -> list[Entry]:
    """Returns, of those that a count beats, the first of each family."""
    firsts: dict[str, Entry] = {}
    for entry in (each for each in entries if each.headline.answer.wins):
        firsts.setdefault(entry.bet.family or entry.page, entry)
    return [*firsts.values()][:BEST_FEW]


def extra_round(entry: Entry) -> str:
    """Returns a remark on the extra round where that is not usual for its game."""
    return "plus a round" * (entry.bet.table.shoe.extra_round and entry.bet.table.game != "baccarat")


def usual_tables(entries: Sequence[Entry]) -> list[UsualTable]:
    def usual(game: str) -> UsualTable:
        bets = [entry.bet for entry in entries if entry.bet.table.game == game]
        shoes, depth = [bet.table.shoe for bet in bets], depth_setting(game)
        shoes = [shoe for shoe in shoes if not shoe.rounds] or shoes
        settings = {
            "stake": mode(bet.scenario.stake for bet in bets),
            "main": mode(bet.scenario.main_bet for bet in bets),
            depth: mode(
                each.cards_behind_cut if depth == "cut" else round(100 * each.share_dealt) for each in shoes
            ),
            "pace": mode(bet.scenario.rounds_per_hour for bet in bets),
        }
        return UsualTable(game, "Other games" if game == "draw" else game.capitalize(), settings)

    return [usual(game) for game in sorted({entry.bet.table.game for entry in entries})]


def search_words(entry: Entry) -> str:
    bet, tables = entry.bet, [each.bet for each in entry.verdicts]
    pay_tables = (each.variant.pay_table for each in tables if each.variant.pay_table != STANDARD)
    shoes = (shoe_in_short(each.table.shoe) for each in tables)
    words = bet.name, *bet.other_names, bet.table.game, bet.summary, bet.family or "", *pay_tables, *shoes
    return " ".join(dict.fromkeys(words))
