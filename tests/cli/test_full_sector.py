"""The largest book that one sector can have."""

import subprocess
import sys

import pytest

from tests.support import write_files
from tests.views.book.reading import Pdf

# A process starts with its parent's peak, so a small one stands between the tests and the build.
MEASURE = """
import resource, subprocess, sys
subprocess.run([sys.executable, "-m", "atlas", "build", "--only", "pdf", "--no-cache", "--jobs", "2"], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // (2**20 if sys.platform == "darwin" else 2**10))
"""


@pytest.mark.slow
def test_a_book_with_every_hex_filled_indexes_every_world_in_under_400_megabytes(tmp_path):
    write_files(tmp_path, {"content/sector.toml": 'name = "Throng"\ndensity = 1\n[book]\ncompact = true'})
    megabytes = int(subprocess.check_output([sys.executable, "-c", MEASURE], cwd=tmp_path))
    book = Pdf((tmp_path / "output/gazetteer.pdf").read_bytes())
    index = range(book.bookmarks["Index"], book.bookmarks["Credits"])
    assert len({text.split()[-2] for page in index for text, _ in book.links(page)}) == 1280
    assert megabytes < 400
