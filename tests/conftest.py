import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from atlas.jobs.gc_tuning import reduce_gc
from tests.browsing import browser  # noqa: F401

# As the command line does. NumPy's own threads would spin on the cores that other tests are using.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
reduce_gc()

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# A run in the background inherits "ignore Ctrl-C", and would pass it on to the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ATLAS_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield
