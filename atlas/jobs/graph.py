"""Runs a set of jobs, each after those whose results it needs."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Self

from atlas.jobs.runner import Runner


@dataclass(frozen=True, eq=False, slots=True)
class Job:
    """Describes one result: `function(argument(*results of needs))`, through the cache and the workers.

    With no function, the argument is itself the result: that suits what is quicker to make than to look up.
    """

    function: Callable[[Any], Any] | None
    argument: Callable[..., Any]
    each_ms: float = 1
    label: str = ""  # for the progress bar
    needs: tuple["Job", ...] = ()

    @classmethod
    def of(cls, function: Callable[[Any], Any] | None, argument: Any, each_ms: float = 1, label: str = "") -> Self:
        """Returns a job whose argument is at hand already."""
        return cls(function, lambda: argument, each_ms, label)


def run_jobs(jobs: Iterable[Job], runner: Runner) -> list[Any]:
    """Returns each job's result. Every job that can start does so before any is awaited, to keep the cores busy."""
    wanted = list(jobs)
    results: dict[Job, Any] = {}
    running: dict[Job, tuple[list[Job], Callable[[], list[Any]]]] = {}

    def result(job: Job) -> Any:
        if job not in results:
            batch, wait = running[job]
            results.update(zip(batch, wait(), strict=True))
        return results[job]

    for stage in _by_depth(wanted):
        batches: dict[Callable[[Any], Any] | None, list[Job]] = defaultdict(list)
        for job in stage:
            batches[job.function].append(job)
        for function, batch in batches.items():
            arguments = (job.argument(*map(result, job.needs)) for job in batch)
            if function:
                wait = runner.start(function, arguments, each_ms=batch[0].each_ms, label=batch[0].label)
                running |= dict.fromkeys(batch, (batch, wait))
            else:
                results.update(zip(batch, arguments, strict=True))
    return list(map(result, wanted))


def _by_depth(jobs: list[Job]) -> list[list[Job]]:
    """Sorts jobs and all that they need into stages. A job needs only those of earlier stages."""
    depths: dict[Job, int] = {}

    def depth(job: Job) -> int:
        if job not in depths:
            depths[job] = 1 + max(map(depth, job.needs), default=-1)
        return depths[job]

    stages: list[list[Job]] = [[] for _ in range(1 + max(map(depth, jobs), default=-1))]
    for job, number in depths.items():
        stages[number].append(job)
    return stages
