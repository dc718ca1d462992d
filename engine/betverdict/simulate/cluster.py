"""Runs batches on a Dask cluster. Batches are pure, so Dask may run one again when its worker dies."""

import pickle
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, wait
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from typing import Any

from betverdict.errors import InputError
from betverdict.runtime.sources import library_versions, source_hash
from betverdict.simulate.workers import Workers, one_blas_thread

_SECONDS_TO_CONNECT = 10
_SECONDS_WITH_NO_WORKER = 20  # time for one to be restarted
_KEPT = "what was finished is in the cache"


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
        cluster = _Cluster(client, address)
        yield replace(workers, cluster=cluster, size=sum(client.nthreads().values()))


class _Cluster(Executor):
    def __init__(self, client: Any, address: str) -> None:
        self.client, self.address, self.executor = client, address, client.get_executor(pure=False)

    def submit(self, work: Callable[..., Any], /, *task: Any, **_: Any) -> Future[Any]:
        from cloudpickle import dumps  # which comes with Dask

        # As bytes, which a worker opens only after its check: another Python's code would crash it.
        # Nor does Dask then search tuples and records for tasks of its own.
        with self.telling_of_a_loss():
            return _Watched(
                self.executor.submit(_on_a_worker, " ".join(engine_versions()), dumps((work, task))), self
            )

    @contextmanager
    def telling_of_a_loss(self) -> Iterator[None]:
        try:
            yield
        except Exception:
            if self.client.status != "running":
                raise ConnectionError(
                    f"--scheduler: lost the connection to {self.address}; {_KEPT}"
                ) from None
            raise


class _Watched(Future[Any]):
    """Dask would wait for ever for a worker to come."""

    def __init__(self, future: Future[Any], cluster: _Cluster) -> None:
        super().__init__()
        self.future, self.cluster = future, cluster

    def result(self, timeout: float | None = None) -> Any:
        seconds_alone = 0
        with self.cluster.telling_of_a_loss():
            while not wait([self.future], timeout=1).done:
                seconds_alone = 0 if self.cluster.client.nthreads() else seconds_alone + 1
                if seconds_alone > _SECONDS_WITH_NO_WORKER:
                    raise ConnectionError(
                        f"--scheduler: {self.cluster.address} has lost its last worker; {_KEPT}"
                    )
            return self.future.result()


def engine_versions() -> tuple[str, ...]:
    return (
        "Python {}.{}".format(*sys.version_info),
        source_hash("betverdict.study.engine"),  # which imports every stage
        *library_versions(),
    )


def _on_a_worker(versions: str, pickled: bytes) -> Any:
    _get_ready(versions)
    work, task = pickle.loads(pickled)
    return work(*task)


@cache
def _get_ready(versions: str) -> None:
    if versions != " ".join(engine_versions()):
        raise InputError(
            "--scheduler: a worker has another Python, betverdict, numpy or numba; install the same on each"
        )
    one_blas_thread()
