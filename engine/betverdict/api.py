"""For notebooks and scripts. `docs/python.md` lists the attributes that later releases keep."""

import warnings
from collections.abc import Sequence
from numbers import Integral
from os import PathLike
from pathlib import Path

from betverdict.betfile import load
from betverdict.betfile.counts import with_counts
from betverdict.betfile.document import validate
from betverdict.betfile.site_file import SiteFile
from betverdict.errors import InputError, located
from betverdict.model.bet import BetFile, Wager
from betverdict.model.price import Quote
from betverdict.runtime.cache import Cache
from betverdict.runtime.locations import user_cache_folder
from betverdict.study.engine import Engine
from betverdict.text.sentences import file_warnings
from betverdict.verdict.study import Study


def load_bet(path: str | PathLike[str], *, changes: Sequence[str] = ()) -> BetFile:
    """Reads a bet file. Each change is written as for `--set`: "shoe.decks=2"."""
    bet = load.load_bet(Path(path), [changes] if isinstance(changes, str) else changes)
    for warning in file_warnings(Path(path), bet):
        warnings.warn(warning, stacklevel=2)
    return bet


def price(bet: BetFile, *, seen: str | Sequence[str] = "", shown: str | Sequence[str] = "") -> Quote:
    """The exact price, for the fresh shoe or with the cards `seen` gone: "7h 7h K 10".

    `shown` gives the cards on the table when the bet is made, in the order that its file names them.
    """
    from betverdict.study.pricing import price_bets, price_wager, quote

    _require_a_bet(bet)
    seen, shown = (cards if isinstance(cards, str) else " ".join(map(str, cards)) for cards in (seen, shown))
    if isinstance(bet, Wager):
        result, _ = price_wager(bet.slug, bet, seen, shown, None, None)
        return Quote(ev=result.ev, exact=None, deviation=None, cards_left=result.cards_left, outcomes=())
    return quote(price_bets(bet.slug, bet.bets, seen, shown))


def analyze(
    bet: BetFile,
    *,
    precision: str | None = None,
    shoes: int | None = None,
    seed: int = 0,
    jobs: int | None = None,
    counts: Sequence[str] = (),
) -> Study:
    """Runs the eight steps. `precision` is such as "2%"; `shoes` fixes their number instead.

    Each of `counts` is written as for `--count`: "hi-lo".
    """
    _require_a_bet(bet)
    with located("counts"):
        bet = with_counts(bet, [counts] if isinstance(counts, str) else list(map(str, counts)))
    given = {"precision": precision, "shoes": shoes, "seed": seed}
    settings = validate(
        SiteFile,
        {
            key: int(value) if isinstance(value, Integral) else value
            for key, value in given.items()
            if value is not None
        },
    )
    if jobs is not None and not (isinstance(jobs, Integral) and jobs >= 1):
        raise InputError("jobs: must be a whole number, 1 or more")
    with Engine(Cache(user_cache_folder()), jobs) as engine:
        return engine.study(bet, settings.request())


def _require_a_bet(bet: object) -> None:
    if not isinstance(bet, BetFile):
        raise InputError("bet: must be what load_bet gives")
