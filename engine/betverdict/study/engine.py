"""The engine behind a cache. Its kernels are imported only on a miss, so a warm build loads no numba."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import ExitStack, nullcontext
from dataclasses import replace
from functools import partial
from threading import Lock
from typing import TYPE_CHECKING, Self, TypeVar

from pydantic import TypeAdapter

from betverdict.betfile.common import require_a_main_edge
from betverdict.betfile.load import as_its_sources_had_it
from betverdict.blackjack.model.chart import Chart
from betverdict.blackjack.model.plan import PlanFindings
from betverdict.errors import located
from betverdict.model.bet import Bet, BetFile, NamedPlan, PlanQuestion, Question
from betverdict.model.findings import MOST_SHOES, Findings, Request
from betverdict.model.table import Table
from betverdict.runtime.cache import Cache
from betverdict.runtime.packing import packed, packed_to_publish, unpacked
from betverdict.runtime.sources import versions_of
from betverdict.study.conclude import checks_of, conclude
from betverdict.study.defending import Defending
from betverdict.verdict.checks import LONGER_LOOK, Check
from betverdict.verdict.study import Study, findings_type, study_type

if TYPE_CHECKING:
    from betverdict.simulate.workers import Workers
    from betverdict.study.stages import Stages

Item = TypeVar("Item")
Result = TypeVar("Result")
Progress = Callable[[str, int, int], None]  # a stage, the tasks done, and all its tasks

_CHARTS = TypeAdapter(dict[str, Chart])
_EDGES = TypeAdapter(dict[int, float])
_MOST_BETS_AT_ONCE = 4  # each holds its fitting shoes in memory
_MANY_FOR_A_CORE = 16


class Engine:
    def __init__(self, cache: Cache, jobs: int | None = None, scheduler: str | None = None) -> None:
        self.cache, self.jobs, self.scheduler = cache, jobs or os.cpu_count() or 1, scheduler
        self._opened, self._lock, self._is_closed = ExitStack(), Lock(), False
        self._shares_out_batches = self.jobs > 1
        self._workers: Workers | None = None
        self._bets = ThreadPoolExecutor(min(self.jobs, _MOST_BETS_AT_ONCE))

    def __enter__(self) -> Self:
        if self.scheduler is not None:
            self._open()  # so that a cluster out of reach is one fault, not one for each bet
        return self

    def __exit__(self, *exception: object) -> None:
        # Bets that are under way stop when they next report, or ask for the workers.
        self._bets.shutdown(wait=False, cancel_futures=True)
        with self._lock:
            self._is_closed = True
            self._opened.close()
        self._bets.shutdown()

    def each(self, work: Callable[[Item], Result], bets: Sequence[Item]) -> Iterator[Result]:
        """Works on a few bets at a time, so that one's batches fill the gaps in another's."""
        return self._bets.map(work, bets) if self.jobs > 1 else map(work, bets)

    def expect(self, studies: int) -> None:
        """With many to do, each core gets whole bets. That is as quick, and fewer threads hold memory."""
        has_a_bet_for_each_core = self.jobs <= _MOST_BETS_AT_ONCE and studies >= _MANY_FOR_A_CORE * self.jobs
        if has_a_bet_for_each_core and self.scheduler is None:
            self._shares_out_batches = False

    def study(self, bet: BetFile, request: Request, progress: Progress = lambda *step: None) -> Study:
        return study_type(bet).model_validate_json(unpacked(self.packed_study(bet, request, progress)))

    def studies(self, bets: Sequence[BetFile], request: Request) -> list[Study]:
        return list(self.each(lambda bet: self.study(bet, request), bets))

    def packed_study(self, bet: BetFile, request: Request, progress: Progress = lambda *step: None) -> bytes:
        def compute() -> bytes:
            self.require_as_meant(bet, progress)
            findings = self._findings(bet, request, progress)
            checks = self._checks(bet, findings, request.seed, progress)
            for changes, changed in as_its_sources_had_it(bet).items():
                asked = request.in_full() if changed.has_a_simulation_to_match else request.briefly()
                found = self._checks(changed, self._findings(changed, asked, progress), asked.seed, progress)
                checks += [each.model_copy(update={"set": changes}) for each in found]
            return packed(conclude(bet, findings, checks).model_dump_json())

        return self.cache.fetch_bytes("conclude", (bet, request, versions_of(__name__)), compute)

    def _checks(self, bet: BetFile, findings: Findings, seed: int, progress: Progress) -> list[Check]:
        shoes = min(MOST_SHOES, LONGER_LOOK * findings.settings.shoes)
        longer = Request(seed=seed, shoes=shoes, purpose="longer look")
        return checks_of(bet, findings, lambda: self._findings(bet, longer, progress))

    def require_as_meant(self, file: BetFile, progress: Progress = lambda *step: None) -> None:
        """Refuses a file whose verdict would rest on a misreading, before any shoe is dealt."""

        def check(bet: Bet) -> str:
            progress("compiling", 0, 1)
            from betverdict.study.compile import compile_pay_table
            from betverdict.study.misreadings import require_as_meant

            oracle = compile_pay_table(bet.table, bet.pay_table, self.stages())[1]
            require_as_meant(bet, oracle.price_of(bet.table.shoe.cards))
            return ""

        require_a_main_edge(file)
        for bet in (each for each in (*file.bets, *file.side_bets) if isinstance(each, Bet)):
            turned = [outcome.turned for outcome in bet.outcomes]
            key = bet.table, bet.pay_table, turned, versions_of("betverdict.study.misreadings")
            with nullcontext() if bet is file else located(bet.slug):
                self.cache.fetch("readings", key, partial(check, bet))

    def _findings(self, bet: BetFile, request: Request, progress: Progress) -> Findings:
        def compute() -> str:
            progress("compiling", 0, 1)
            from betverdict.study.replay import replay

            return replay(bet.question, request, self.stages(progress)).model_dump_json()

        def plan(named: NamedPlan) -> PlanFindings:
            with located(f"plan {named.name!r}"):
                return self._plan(
                    named.question(bet.table), request.briefly() if named.is_brief else request, progress
                )

        # Plans go on meanwhile, since each has stretches that keep one core busy.
        with ThreadPoolExecutor(1) as beside:
            plans = (beside.map if self._shares_out_batches else map)(plan, bet.plans)
            stored = self.cache.fetch("replay", _replay_key(bet, request), compute)
            findings = findings_type(bet).model_validate_json(stored)
            return findings.model_copy(update={"plans": tuple(plans)})

    def _plan(self, question: PlanQuestion, request: Request, progress: Progress) -> PlanFindings:
        def compute() -> str:
            from betverdict.study.plan_replay import replay_plan

            return replay_plan(question, request, self.stages(progress)).model_dump_json()

        key = question, request, versions_of("betverdict.study.plan_replay")
        return PlanFindings.model_validate_json(self.cache.fetch("plan", key, compute))

    def has_replayed(self, bet: BetFile, request: Request) -> bool:
        return self.cache.has("replay", _replay_key(bet, request))

    def defending(self, bet: BetFile, seed: int, progress: Progress = lambda *step: None) -> Defending:
        question = replace(bet.question, given=(), deck_counts=())
        return Defending(question, seed, self.cache, partial(self.stages, progress))

    def packed_oracles(self, question: Question) -> bytes:
        def compute() -> bytes:
            from betverdict.study.offers import prepare

            oracles = (prepare(question.table, offer, self.stages()).oracle for offer in question.offers)
            return packed_to_publish([oracle.exported() for oracle in oracles])

        key = (question.table, question.offers, versions_of("betverdict.study.offers"))
        return self.cache.fetch_bytes("oracles", key, compute)

    def main_edges(self, table: Table) -> dict[int, float]:
        """Returns the main bet's house edge, by the number of decks."""

        def compute() -> str:
            from betverdict.study.main_game import edges_by_decks

            return _EDGES.dump_json(edges_by_decks(table, self.stages())).decode()

        key = table.rules, table.shoe.removed, versions_of("betverdict.study.main_game")
        return _EDGES.validate_json(self.cache.fetch("main edges", key, compute))

    def strategy_charts(self) -> dict[str, Chart]:
        def compute() -> str:
            from betverdict.blackjack.analyser.basic_strategy import common_charts

            self._open()  # for its one BLAS thread
            return _CHARTS.dump_json(common_charts()).decode()

        key = versions_of("betverdict.blackjack.analyser.basic_strategy")
        return _CHARTS.validate_json(self.cache.fetch("strategy", key, compute))

    def stages(self, progress: Progress = lambda *step: None) -> "Stages":
        from betverdict.study.stages import Stages

        def report(stage: str, done: int, total: int) -> None:
            if self._is_closed:
                raise CancelledError
            progress(stage, done, total)

        workers = replace(self._open(), report=report)
        return Stages(self.cache, workers if self._shares_out_batches else replace(workers, threads=None))

    def _open(self) -> "Workers":
        from betverdict.simulate.workers import open_workers

        with self._lock:
            if self._is_closed:
                raise CancelledError
            if self._workers is None:
                workers = self._opened.enter_context(open_workers(self.jobs))
                if self.scheduler is not None:
                    from betverdict.simulate.cluster import with_cluster

                    workers = self._opened.enter_context(with_cluster(workers, self.scheduler))
                self._workers = workers
            return self._workers


def _replay_key(bet: BetFile, request: Request) -> object:
    return bet.question, request, versions_of("betverdict.study.replay")
