import os
import sqlite3
from contextlib import closing

import pytest

from atlas.diagnostics import AtlasError, user_error
from atlas.jobs.cache import Cache
from atlas.jobs.runner import Runner

calls = []


def square(number: int) -> int:
    calls.append(number)
    if number < 0:
        raise user_error(f"{number} is negative.")
    return number * number


def process_id(_number: int) -> int:
    return os.getpid()


@pytest.fixture
def runner(tmp_path):
    calls.clear()
    with Runner(cache=Cache(tmp_path)) as runner:
        yield runner


def test_only_new_inputs_are_worked_out(runner):
    assert runner.map(square, [2, 3, 2], each_ms=1) == [4, 9, 4]
    assert runner.map(square, [3, 4], each_ms=1) == [9, 16]
    assert calls == [2, 3, 4]


def test_every_failure_is_reported_at_once(runner):
    with pytest.raises(AtlasError, match=r"-1 is negative.\n-2 is negative."):
        runner.map(square, [-1, 5, -2], each_ms=1)


def test_heavy_work_goes_to_workers_and_light_work_does_not():
    with Runner(jobs=2) as runner:
        assert set(runner.map(process_id, range(4), each_ms=1)) == {os.getpid()}
        assert os.getpid() not in runner.map(process_id, range(4), each_ms=500)


def test_a_changed_result_in_the_cache_is_not_believed(runner):
    runner.one(square, 7)
    with closing(sqlite3.connect(runner.cache.path)) as store, store:
        store.execute("UPDATE results SET value = x'05'")
    assert runner.one(square, 7) == 49


@pytest.mark.parametrize("damage", [lambda data: b"nonsense" * 999, lambda data: data[: len(data) // 2], lambda _: b""])
def test_a_damaged_cache_is_replaced(runner, damage):
    runner.one(square, 7)
    runner.cache.close()
    runner.cache.path.write_bytes(damage(runner.cache.path.read_bytes()))
    assert [runner.one(square, 7), runner.one(square, 7)] == [49, 49]
    assert calls == [7, 7]


def test_a_cache_that_cannot_be_written_does_no_harm(tmp_path):
    (tmp_path / "file").touch()
    assert Runner(cache=Cache(tmp_path / "file" / "cache")).one(square, 3) == 9


def test_the_cache_stays_under_its_limit(tmp_path):
    cache = Cache(tmp_path, limit_bytes=500_000)
    for number in range(60):
        cache.keep({bytes([number]): bytes(50_000)})
    assert 5 <= len(cache.fetch([bytes([number]) for number in range(60)])) <= 10
    assert cache.path.stat().st_size < 800_000


def test_a_runner_that_remembers_keeps_only_what_the_last_build_used():
    runner = Runner()

    def build(*numbers):
        runner.remember_from_now()
        return runner.map(listed, numbers, each_ms=1)

    first, second, third = build(1, 2), build(1), build(1, 2)
    assert first == third == [[1], [2]]
    assert (third[0] is second[0] is first[0], third[1] is first[1]) == (True, False)


def listed(number: int) -> list[int]:
    return [number]
