"""The files of the games that a reader may build a plan for. They are the same for every site."""

import json
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from betverdict.betfile.blackjack_rules import BlackjackSection
from betverdict.blackjack.model.common_games import DECKS, WorkedOut, rule_sets
from betverdict.runtime.cache import Cache
from betverdict.runtime.packing import packed_to_publish
from betverdict.runtime.sources import versions_of
from betverdict.site.own_plan import games_data

Map = Callable[[Callable[[dict[str, Any]], bytes], Sequence[dict[str, Any]]], Iterable[bytes]]


def common_games(cache: Cache, each: Map) -> dict[str, bytes]:
    """Returns a file for each set of rules, by its name."""

    def compute() -> str:
        sets = rule_sets()
        files = zip(sets, each(games_file, [*sets.values()]), strict=True)
        return json.dumps({name: b64encode(file).decode() for name, file in files})

    stored = cache.fetch("strategy", ("common games", versions_of(__name__)), compute)
    return {name: b64decode(file) for name, file in json.loads(stored).items()}


def games_file(keys: dict[str, Any]) -> bytes:
    from betverdict.blackjack.analyser.basic_strategy import basic_strategy

    rules = BlackjackSection.model_validate(keys).rules
    strategies = {decks: basic_strategy(rules, (4 * decks,) * 9 + (16 * decks,)) for decks in DECKS}
    games = {
        decks: WorkedOut(chart=each.chart(), flags=each.flags.tolist()) for decks, each in strategies.items()
    }
    return packed_to_publish(games_data(rules, games))
