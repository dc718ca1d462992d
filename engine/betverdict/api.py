"""For notebooks and scripts. `docs/python.md` lists the attributes that later releases keep."""

from collections.abc import Sequence
from functools import partial
from numbers import Integral
from os import PathLike
from pathlib import Path

from betverdict.betfile import load
from betverdict.betfile.counts import with_counts
from betverdict.betfile.document import validate
from betverdict.betfile.site_file import SiteFile
from betverdict.betfile.values import parse_dollars
from betverdict.betfile.variants import parse_deck_counts
from betverdict.errors import InputError, located
from betverdict.model.bet import BetFile, Wager
from betverdict.model.design import Design
from betverdict.model.findings import Request
from betverdict.model.par import ParSheet
from betverdict.model.price import Quote
from betverdict.runtime.cache import Cache
from betverdict.runtime.locations import user_cache_folder
from betverdict.study.engine import Engine
from betverdict.verdict.protection import DEFAULT_TARGET, Protection
from betverdict.verdict.study import Study


def load_bet(
    path: str | PathLike[str],
    *,
    changes: Sequence[str] = (),
    pay_table: str | None = None,
    decks: int | None = None,
) -> BetFile:
    """Reads a bet file. Each change is written as for `--set`: "shoe.decks=2".

    `pay_table` and `decks` pick another of its verdicts, as `--pay-table` and `--decks` do.
    """
    (its_decks,) = [None] if decks is None else _deck_counts([decks])
    return load.load_bet(Path(path), _listed(changes), pay_table, its_decks)


def price(bet: BetFile, *, seen: str | Sequence[str] = "", shown: str | Sequence[str] = "") -> Quote:
    """Returns the exact price, for the fresh shoe or with the cards `seen` gone: "7h 7h K 10".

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
        bet = with_counts(bet, _listed(counts))
    request = _request(precision=precision, shoes=shoes, seed=seed)
    with _engine(jobs) as engine:
        return engine.study(bet, request).as_published()


def par(
    bet: BetFile | str | PathLike[str],
    *,
    decks: Sequence[int] = (),
    verdicts: bool = False,
    seed: int = 0,
    jobs: int | None = None,
) -> ParSheet:
    """Prices every pay table of a bet or a file, at the file's deck counts or at `decks`."""
    from betverdict.house.par import par_sheet

    variants = load.variants_of(_loaded(bet), _deck_counts(decks))
    request = _request(seed=seed).briefly()
    with _engine(jobs) as engine:
        return par_sheet(variants, partial(engine.studies, request=request) if verdicts else None)


def design(
    bet: BetFile | str | PathLike[str],
    *,
    edge: str,
    vary: Sequence[str] = (),
    keep: Sequence[int] = (),
    decks: Sequence[int] = (),
    pay_table: str | None = None,
    distinct: bool = False,
    seed: int = 0,
    jobs: int | None = None,
) -> Design:
    """Returns the pay tables that resist counting best.

    `edge` is such as "5%..8%", and a `vary` "1=25..200".
    """
    from betverdict.house.design import Wishes
    from betverdict.house.design import design as search

    kept = [str(keep)] if isinstance(keep, Integral) else list(map(str, keep))
    wishes, loaded = Wishes(str(edge), _listed(vary), kept, _deck_counts(decks), distinct), _loaded(bet)
    if pay_table is not None:
        loaded = load.parse_bet(loaded.text, loaded.slug, loaded.changes, pay_table, folder=loaded.folder)
    with _engine(jobs) as engine:
        return search(loaded, wishes, _request(seed=seed), engine)[0]


def protect(
    bet: BetFile | str | PathLike[str],
    *,
    target: float = DEFAULT_TARGET,
    seed: int = 0,
    jobs: int | None = None,
) -> Protection:
    """Returns, for each lever, the mildest setting that holds a counter to `target` dollars an hour."""
    from betverdict.house.protect import protect as find_defences

    bet, request, dollars = _loaded(bet), _request(seed=seed), _dollars(target)
    with _engine(jobs) as engine:
        return find_defences(bet, engine.study(bet, request), dollars, engine).found


def report(
    bet: BetFile | str | PathLike[str],
    *,
    out: str | PathLike[str] = "report.html",
    target: float = DEFAULT_TARGET,
    seed: int = 0,
    jobs: int | None = None,
) -> Protection:
    """Writes the page to `out`, and gives the defences that are in it."""
    from betverdict.house.report import require_a_place, write_report

    require_a_place(Path(out))
    with _engine(jobs) as engine:
        return write_report(_loaded(bet), Path(out), _dollars(target), _request(seed=seed), engine)


def _loaded(bet: BetFile | str | PathLike[str]) -> BetFile:
    bet = load_bet(bet) if isinstance(bet, str | PathLike) else bet
    _require_a_bet(bet)
    return bet


def _dollars(target: object) -> float:
    with located("target"):
        return float(parse_dollars(str(target)))


def _listed(texts: str | Sequence[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else list(map(str, texts))


def _deck_counts(decks: Sequence[object]) -> list[int]:
    decks = [decks] if isinstance(decks, Integral | str) else decks
    with located("decks"):
        return parse_deck_counts(",".join(map(str, decks))) if len(decks) else []


def _request(**given: object) -> Request:
    settings = {key: int(value) if isinstance(value, Integral) else value for key, value in given.items()}
    return validate(SiteFile, {key: value for key, value in settings.items() if value is not None}).request()


def _engine(jobs: int | None) -> Engine:
    if jobs is not None and not (isinstance(jobs, Integral) and jobs >= 1):
        raise InputError("jobs: must be a whole number, 1 or more")
    return Engine(Cache(user_cache_folder()), jobs)


def _require_a_bet(bet: object) -> None:
    if not isinstance(bet, BetFile):
        raise InputError("bet: must be what load_bet gives")
