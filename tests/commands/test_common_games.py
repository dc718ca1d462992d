"""The games of Your plan take half a minute to work out, so a full cache must keep them."""

import pytest

from betverdict.commands.common_games import common_games
from betverdict.runtime.cache import Cache

SURVEY_BYTES = 500_000


@pytest.mark.slow
def test_they_outlast_surveys_in_a_full_cache(tmp_path):
    cache, asked = Cache(tmp_path, most_bytes=20 * SURVEY_BYTES), []

    def each(work, names):
        asked.append(names)
        return map(work, names)

    games = common_games(cache, each)
    for number in range(30):
        cache.put_bytes("survey", number, bytes(SURVEY_BYTES))
    assert sum(map(len, games.values())) > SURVEY_BYTES
    assert (common_games(cache, each), asked) == (games, [[*games]])
