"""Studies every verdict of a site."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from betverdict.commands.studying import BetReport, Reporter, Summary, place_of
from betverdict.errors import all_or_faults, located, or_fault
from betverdict.model.bet import Bet, BetFile, Wager
from betverdict.model.findings import Request
from betverdict.runtime.sources import source_hash
from betverdict.site.entry import Entry, with_others
from betverdict.study.engine import Engine
from betverdict.verdict.protection import DEFAULT_TARGET

# How long each kind of study takes, beside a side bet's.
_WORK_OF_A_WAGER, _WORK_IF_BRIEF = 6, 0.4


def entries_of(
    files: Mapping[Path, Sequence[BetFile]],
    usual: Callable[[BetFile], Request],
    engine: Engine,
    reporter: Reporter,
    quiet: Collection[Path] = (),
) -> list[Entry]:
    """Returns the entries, one for each file, which holds its other verdicts.

    A `quiet` file is told of only if it changes.
    """
    verdicts = [(path, bet, bet.request(usual(bet))) for path, bets in files.items() for bet in bets]
    to_do = [(bet, request) for _, bet, request in verdicts if not engine.has_replayed(bet, request)]
    engine.expect(len(to_do))
    reporter.expect({bet.key: _work(bet, request) for bet, request in to_do})

    def study(verdict: tuple[Path, BetFile, Request]) -> Entry:
        path, bet, request = verdict
        report, cache = BetReport(path, bet, reporter), engine.cache
        with located(place_of(path, bet)):
            packed = engine.packed_study(bet, request, report.progress)
        entry = Entry(bet, packed, engine.packed_oracles(bet.question), cache, usual(bet))
        if (
            isinstance(bet, Bet)
            and bet.scenario.main_bet
            and bet.table.shoe.decks
            and bet.table.game != "draw"
        ):
            entry = replace(entry, main_edges=engine.main_edges(bet.table))
        key = entry.digest, source_hash(Summary.__module__)
        stored = cache.fetch("summaries", key, lambda: Summary.of(bet, entry.study).model_dump_json())
        summary = Summary.model_validate_json(stored)
        if summary.has_a_winning_count and not bet.variant.address:

            def defences() -> str:
                from betverdict.house.protect import protect

                return protect(bet, entry.study, DEFAULT_TARGET, engine, report.progress).model_dump_json()

            key = entry.digest, source_hash("betverdict.house.protect")
            entry = replace(entry, defences_json=cache.fetch("defences", key, defences))
        entry.forget_study()
        if path not in quiet or report.is_computed:
            report.finish(summary)
        return entry

    # Bets at one table share their shoes, which are held only for a short while.
    tables = [_dealt_as(bet) for _, bet, _ in verdicts]
    verdicts.sort(key=lambda verdict: tables.index(_dealt_as(verdict[1])))
    by_key = {entry.bet.key: entry for entry in all_or_faults(engine.each(or_fault(study), verdicts))}
    return [with_others(*(by_key[bet.key] for bet in bets)) for bets in files.values()]


def _dealt_as(bet: BetFile) -> object:
    return bet.table.shoe.cards, bet.table.rules


def _work(bet: BetFile, request: Request) -> float:
    return (_WORK_OF_A_WAGER if isinstance(bet, Wager) else 1) * (_WORK_IF_BRIEF if request.brief else 1)
