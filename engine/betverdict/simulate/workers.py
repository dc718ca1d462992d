"""Where batches run: in this thread, in a pool of threads, or on a cluster."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy  # noqa: F401  (BLAS can be limited only once it is loaded)
from threadpoolctl import threadpool_limits

Task = TypeVar("Task")
Result = TypeVar("Result")

_TASKS_AHEAD = 3  # for each worker; more would only hold results in memory


@dataclass(frozen=True)
class Workers:
    threads: Executor | None = None  # None: the caller's own thread
    cluster: Executor | None = None
    size: int = 1
    report: Callable[[str, int, int], None] = lambda stage, done, total: None

    def map(self, stage: str, work: Callable[[Task], Result], tasks: Sequence[Task]) -> Iterator[Result]:
        """Results come in the order of the tasks, so totals do not depend on the number of workers."""
        self.report(stage, 0, len(tasks))
        for done, result in enumerate(self._results(work, tasks), start=1):
            self.report(stage, done, len(tasks))
            yield result

    def meanwhile(self, work: Callable[[], Result]) -> Callable[[], Result]:
        """Starts work that may itself want the workers, and gives the way to wait for it."""
        if self.threads is None:
            return work
        beside = ThreadPoolExecutor(1)
        future = beside.submit(work)
        beside.shutdown(wait=False)
        return future.result

    def each(self, stage: str) -> Callable[[Callable[[Task], Result], Sequence[Task]], Iterator[Result]]:
        """This is `map`, for code that knows nothing of stages.

        Results are small, so all tasks may start at once.
        """
        return lambda work, tasks: replace(self, size=len(tasks)).map(stage, work, tasks)

    @property
    def nearby(self) -> "Workers":
        """This is for work whose data would take longer to send than to use."""
        return replace(self, cluster=None)

    def _results(self, work: Callable[[Task], Result], tasks: Sequence[Task]) -> Iterator[Result]:
        executor = self.cluster or self.threads
        if executor is None:
            yield from map(work, tasks)
            return
        waiting: deque[Future[Result]] = deque()
        for task in tasks:
            waiting.append(executor.submit(work, task))
            if len(waiting) > _TASKS_AHEAD * self.size:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def one_blas_thread() -> AbstractContextManager[object]:
    """More would fight the workers, and could change the order of sums."""
    limits: AbstractContextManager[object] = threadpool_limits(1, "blas")
    return limits


@contextmanager
def open_workers(jobs: int) -> Iterator[Workers]:
    with ExitStack() as stack:
        stack.enter_context(one_blas_thread())
        threads = ThreadPoolExecutor(jobs) if jobs > 1 else None
        if threads:
            stack.callback(threads.shutdown, cancel_futures=True)
        yield Workers(threads, None, jobs)
