"""Whatever is done to a file, reading it gives records or located problems, and never a traceback."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from atlas.hexes import is_code
from atlas.read.fields import uwp_shape
from tests.read.samples import COLUMN, CSV, LEGACY, TAB, XML, read

PIECES = [*"\t\n\r ,;\"'#-?X09{}()[]<>&=\\\x00\x1b\x85\u2028ß٣²ı", "1e999", "-1", "9" * 30, "&#0;", "Hex", "UWP", ""]
EDITS = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 6), st.sampled_from(PIECES)), min_size=1, max_size=6)


def damaged(text, edits):
    for share, length, piece in edits:
        start = int(share * len(text))
        text = text[:start] + piece + text[start + length :]
    return text


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz")


@settings(max_examples=400)
@given(st.sampled_from([TAB, CSV, COLUMN, LEGACY]), EDITS)
def test_a_damaged_data_file_gives_sound_rows_or_clean_errors(folder, text, edits):
    found, problems = read(folder, damaged(text, edits), name="data.txt")
    assert found or problems
    assert all(problem.place.file and problem.remedy for problem in problems)
    for row in (row for imported in found for row in imported.rows):
        assert is_code(row.hex)
        assert len(uwp_shape(row.uwp)) == len(row.uwp)
        assert "".join([row.name or "", row.allegiance or "", row.stellar or "", *(row.remarks or ())]).isprintable()


@settings(max_examples=200)
@given(EDITS)
def test_damaged_metadata_gives_a_sector_or_clean_errors(folder, edits):
    found, problems = read(folder, LEGACY, {"varn.xml": damaged(XML, edits)})
    assert found or problems
    assert all(problem.place.file and problem.remedy for problem in problems)


@given(st.binary(max_size=200))
def test_noise_is_an_error(folder, noise):
    found, problems = read(folder, noise, name="noise.sec")
    assert not any(imported.rows for imported in found)
    assert "error" in [problem.severity for problem in problems]
