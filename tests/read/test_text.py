import pytest

from atlas.read.text import read_text


@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig", "utf-16"])
def test_an_empty_file_is_no_cause_for_a_warning(tmp_path, caplog, encoding):
    (tmp_path / "note.md").write_bytes("".encode(encoding))
    assert (read_text(tmp_path / "note.md"), caplog.messages) == ("", [])
