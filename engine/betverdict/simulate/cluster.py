"""Runs batches on a Dask cluster. Batches are pure, so Dask may run one again when its worker dies."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from typing import Any

from betverdict.errors import InputError
from betverdict.runtime.sources import library_versions, source_hash
from betverdict.simulate.workers import Workers, one_blas_thread

_SECONDS_TO_CONNECT = 10


@contextmanager
def with_cluster(workers: Workers, address: str) -> Iterator[Workers]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError('--scheduler: needs Dask; install "betverdict[cluster]"') from None
    if not address.strip():
        raise InputError("--scheduler: is empty; give an address, such as tcp://10.0.0.1:8786")
    try:
        client: Any = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(f"--scheduler: cannot reach {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_SECONDS_TO_CONNECT)
        except TimeoutError:
            raise InputError(f"--scheduler: {address} has no workers") from None
        cluster = _Cluster(client.get_executor(pure=False))
        yield replace(workers, cluster=cluster, size=sum(client.nthreads().values()))


class _Cluster(Executor):
    def __init__(self, executor: Executor) -> None:
        self.executor = executor

    def submit(self, work: Callable[..., Any], /, *task: Any, **_: Any) -> Future[Any]:
        # In a closure, so that Dask does not search tuples and records for tasks of its own.
        versions = engine_versions()
        return self.executor.submit(lambda: _on_a_worker(versions, work, *task))


def engine_versions() -> tuple[str, ...]:
    return source_hash("betverdict.study.replay"), *library_versions()


def _on_a_worker(versions: tuple[str, ...], work: Callable[..., Any], *task: Any) -> Any:
    _get_ready(versions)
    return work(*task)


@cache
def _get_ready(versions: tuple[str, ...]) -> None:
    if versions != engine_versions():
        raise InputError(
            "--scheduler: a worker has another betverdict, numpy or numba; install the same on each"
        )
    one_blas_thread()
