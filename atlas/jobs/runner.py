"""Runs a pure function over many inputs: from the cache where possible, else on every core.

A step is a module-level function of one argument, and msgspec must be able to encode its annotated argument and
result. It may depend on nothing but that argument, since the argument is the cache key. Only bytes pass to the
workers and the cache, so a step gets the same input, and gives the same result, wherever it runs.
"""

import hashlib
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar, get_type_hints

from msgspec import msgpack

from atlas.diagnostics import AtlasError, Problem
from atlas.jobs.cache import Cache
from atlas.jobs.gc_tuning import reduce_gc
from atlas.jobs.signals import ignore_signals

if TYPE_CHECKING:
    from concurrent.futures import ProcessPoolExecutor

A = TypeVar("A")
R = TypeVar("R")
Job = Callable[[Any], Any]
Batch = list[tuple[bytes, bytes]]  # a key and an input, for each
Outcome = tuple[dict[bytes, bytes], list[Problem]]  # the results by key, and the failures
Progress = Callable[[str, int, int], None]
"""Told the label of a step, how many of its inputs are done, and how many there are."""

_WORTH_WORKERS_MS = 120
_BATCH_MS = 60


class Runner:
    def __init__(self, jobs: int = 1, cache: Cache | None = None, progress: Progress | None = None) -> None:
        self.jobs = jobs
        self.cache = cache
        self.progress = progress
        self._pool: ProcessPoolExecutor | None = None
        self._earlier: dict[bytes, Any] = {}
        self._recent: dict[bytes, Any] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None
        if self.cache:
            self.cache.close()

    def warm_up(self, *modules: str) -> None:
        """Starts the workers now, to import what later steps will need while this process is reading."""
        if self.jobs > 1 and not self._pool:
            self._start_workers(modules)

    def preload(self, load: Callable[[], object], workers: int) -> None:
        """Has so many idle workers load something that only some steps need. Nothing waits for them."""
        self.warm_up()
        if self._pool:
            for _ in range(workers):
                self._pool.submit(load)

    def remember_from_now(self) -> None:
        """Keeps results in memory, for a process that builds often. Those not used since the last call are let go."""
        self._earlier, self._recent = self._recent or {}, {}

    def one(self, step: Callable[[A], R], given: A) -> R:
        return self.map(step, [given], each_ms=0)[0]

    def map(self, step: Callable[[A], R], inputs: Iterable[A], *, each_ms: float, label: str = "") -> list[R]:
        return self.start(step, inputs, each_ms=each_ms, label=label)()

    def start(
        self, step: Callable[[A], R], inputs: Iterable[A], *, each_ms: float, label: str = ""
    ) -> Callable[[], list[R]]:
        """Sets the workers going, and returns the function that waits for the results.

        `each_ms` is a rough cost, used to size batches and to start no workers for a small job. The function raises
        one AtlasError for all the inputs that failed.
        """
        encoded = [msgpack.encode(given) for given in inputs]
        name = f"{_program_version()}/{step.__module__}.{step.__qualname__}/".encode()
        keys = [hashlib.sha256(name + given).digest() for given in encoded]
        done = {key: self._earlier[key] for key in keys if key in self._earlier}
        wanted = {key: given for key, given in zip(keys, encoded, strict=True) if key not in done}
        cached = self.cache.fetch(list(wanted)) if self.cache and wanted else {}
        missing = [(key, given) for key, given in wanted.items() if key not in cached]
        waits, total = deque(self._dispatch(step, missing, each_ms)), len(missing)

        def finish() -> list[R]:
            decode = _decoders(step)[1]
            # Bytes are let go as soon as they are decoded, or a large atlas would be in memory twice.
            done.update({key: decode(cached.pop(key)) for key in list(cached)})
            problems: list[Problem] = []
            fresh = 0
            while waits:
                if self.progress and label:
                    self.progress(label, fresh, total)
                results, failures = waits.popleft()()
                if self.cache:
                    self.cache.keep(results)
                done.update({key: decode(result) for key, result in results.items()})
                fresh += len(results)
                problems += failures
            if problems:
                raise AtlasError(*dict.fromkeys(problems))
            if self._recent is not None:
                self._recent |= done
            return [done[key] for key in keys]

        return finish

    def _dispatch(self, step: Job, missing: Batch, each_ms: float) -> list[Callable[[], Outcome]]:
        """Splits the inputs into batches, and returns a function that gives the outcome of each."""
        size = max(1, min(int(_BATCH_MS / max(each_ms, 0.1)), len(missing) // self.jobs))
        batches = [missing[start : start + size] for start in range(0, len(missing), size)]
        if not self._pool and (self.jobs == 1 or len(missing) * each_ms < _WORTH_WORKERS_MS):
            return [partial(_run, step, batch) for batch in batches]
        pool = self._pool or self._start_workers()
        return [pool.submit(_run, step, batch).result for batch in batches]

    def _start_workers(self, modules: tuple[str, ...] = ()) -> "ProcessPoolExecutor":
        from concurrent.futures import ProcessPoolExecutor

        self._pool = ProcessPoolExecutor(self.jobs, initializer=_init_worker, initargs=(modules,))
        with ignore_signals(signal.SIGINT):  # which they inherit, so that Ctrl-C cannot catch one half started
            for _ in range(self.jobs):
                self._pool.submit(int)
        return self._pool


def _run(step: Job, batch: Batch) -> Outcome:
    decode = _decoders(step)[0]
    results, problems = {}, list[Problem]()
    for key, given in batch:
        try:
            results[key] = msgpack.encode(step(decode(given)))
        except AtlasError as error:
            problems += error.problems
    return results, problems


@cache
def _decoders(step: Job) -> tuple[Callable[[bytes], Any], Callable[[bytes], Any]]:
    argument, result = get_type_hints(step).values()
    return msgpack.Decoder(argument).decode, msgpack.Decoder(result).decode


def _init_worker(modules: tuple[str, ...]) -> None:
    """Makes a worker leave Ctrl-C to the parent, and stop when the parent does, even if it is killed."""
    import multiprocessing
    import threading

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()
    reduce_gc()
    for module in modules:
        import_module(module)


@cache
def _program_version() -> str:
    """Changes with our source and with any installed package, since either can change a result."""
    digest = hashlib.sha256(sys.version.encode())
    for folder, subfolders, names in os.walk(Path(__file__).parents[1]):
        # Data files beside the code count too. A theme has a digest of its own.
        subfolders[:] = sorted(set(subfolders) - {"__pycache__", "_themes"})
        for name in sorted(names):
            digest.update(Path(folder, name).read_bytes())
    packages = Path(msgpack.__file__).parents[1]
    digest.update(" ".join(sorted(path.name for path in packages.glob("*.dist-info"))).encode())
    return digest.hexdigest()
