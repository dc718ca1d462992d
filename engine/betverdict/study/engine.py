"""The engine behind a cache. Its kernels are imported only on a miss, so a warm build loads no numba."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from threading import Lock
from typing import TYPE_CHECKING, Self, TypeVar

from pydantic import TypeAdapter

from betverdict.model.bet import BetFile, Question
from betverdict.model.blackjack import Chart
from betverdict.model.findings import MOST_SHOES, Request
from betverdict.runtime.cache import Cache
from betverdict.runtime.sources import engine_versions
from betverdict.verdict.checks import SECOND_LOOK
from betverdict.verdict.study import Study, conclude, findings_type

if TYPE_CHECKING:
    from betverdict.simulate.workers import Workers

Item = TypeVar("Item")
Result = TypeVar("Result")
Progress = Callable[[str, int, int], None]  # a stage, the tasks done, and all its tasks

_CHARTS = TypeAdapter(dict[str, Chart])
_MOST_BETS_AT_ONCE = 4  # each holds its fitting shoes in memory


class Engine:
    def __init__(self, cache: Cache, jobs: int | None = None, scheduler: str | None = None) -> None:
        self.cache, self.jobs, self.scheduler = cache, jobs or os.cpu_count() or 1, scheduler
        self._opened, self._lock, self._is_closed = ExitStack(), Lock(), False
        self._workers: Workers | None = None
        self._bets = ThreadPoolExecutor(min(self.jobs, _MOST_BETS_AT_ONCE))

    def __enter__(self) -> Self:
        if self.scheduler is not None:
            self._open()  # so that a cluster out of reach is one fault, not one for each bet
        return self

    def __exit__(self, *exception: object) -> None:
        # Bets that are under way stop when they next ask the closed workers for anything.
        self._bets.shutdown(wait=False, cancel_futures=True)
        with self._lock:
            self._is_closed = True
            self._opened.close()
        self._bets.shutdown()

    def each(self, work: Callable[[Item], Result], bets: Sequence[Item]) -> Iterator[Result]:
        """A few bets at a time, so that one's batches fill the gaps in another's."""
        return self._bets.map(work, bets) if self.jobs > 1 else map(work, bets)

    def study(self, bet: BetFile, request: Request, progress: Progress = lambda *step: None) -> Study:
        """A simulated figure that differs from print gets a longer look, since luck alone can do that."""
        study = self._study(bet, request, progress)
        doubts = [check for check in study.checks if check.status == "differs" and check.ours.error]
        if request.shoes or not doubts:
            return study
        shoes = min(MOST_SHOES, SECOND_LOOK * study.settings.shoes)
        return self._study(bet, Request(seed=request.seed, shoes=shoes), progress)

    def _study(self, bet: BetFile, request: Request, progress: Progress) -> Study:
        def compute() -> str:
            from betverdict.study.steps import investigate

            progress("compiling", 0, 1)
            return investigate(
                bet.question, request, replace(self._open(), report=progress)
            ).model_dump_json()

        stored = self.cache.fetch("findings", (bet.question, request, engine_versions()), compute)
        return conclude(bet, findings_type(bet).model_validate_json(stored))

    def study_json(self, bet: BetFile, request: Request, progress: Progress = lambda *step: None) -> str:
        key = (bet, request, engine_versions())
        return self.cache.fetch("studies", key, lambda: self.study(bet, request, progress).model_dump_json())

    def oracles_json(self, question: Question) -> str:
        def compute() -> str:
            from betverdict.oracle.export import oracles_as_json

            return oracles_as_json(question)

        key = (question.table, question.pay_tables, question.wager, engine_versions())
        return self.cache.fetch("oracles", key, compute)

    def strategy_charts(self) -> dict[str, Chart]:
        def compute() -> str:
            from betverdict.blackjack.analyser.basic_strategy import common_charts

            return _CHARTS.dump_json(common_charts()).decode()

        return _CHARTS.validate_json(self.cache.fetch("strategy", engine_versions(), compute))

    def _open(self) -> "Workers":
        from betverdict.simulate.workers import open_workers

        with self._lock:
            if self._is_closed:
                raise CancelledError
            if self._workers is None:
                self._workers = self._opened.enter_context(open_workers(self.jobs, self.scheduler))
            return self._workers
