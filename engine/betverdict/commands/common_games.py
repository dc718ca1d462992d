"""The files of the games that a reader may build a plan for. They are the same for every site."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from betverdict.betfile.blackjack_rules import BlackjackSection
from betverdict.blackjack.model.common_games import DECKS, WorkedOut, rule_sets
from betverdict.runtime.cache import Cache
from betverdict.runtime.packing import packed_to_publish
from betverdict.runtime.sources import versions_of
from betverdict.site.own_plan import games_data

Map = Callable[[Callable[[str], bytes], Sequence[str]], Iterable[bytes]]

_KIND = "common games"


def common_games(cache: Cache, each: Map) -> dict[str, bytes]:
    """Returns a file for each set of rules, by its name.

    Each is an entry of its own, since a full cache drops its largest entries first.
    """
    sets, source = rule_sets(), versions_of(__name__)

    def file_of(name: str) -> bytes:
        return cache.fetch_bytes(_KIND, (name, source), partial(games_file, sets[name]))

    is_kept = all(cache.has(_KIND, (name, source)) for name in sets)
    return dict(zip(sets, (map if is_kept else each)(file_of, [*sets]), strict=True))


def games_file(keys: dict[str, Any]) -> bytes:
    from betverdict.blackjack.analyser.basic_strategy import basic_strategy

    rules = BlackjackSection.model_validate(keys).rules
    strategies = {decks: basic_strategy(rules, (4 * decks,) * 9 + (16 * decks,)) for decks in DECKS}
    games = {
        decks: WorkedOut(chart=each.chart(), flags=each.flags.tolist()) for decks, each in strategies.items()
    }
    return packed_to_publish(games_data(rules, games))
