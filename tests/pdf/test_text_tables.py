import pytest
from hypothesis import given
from hypothesis import strategies as st

from atlas.draw.svg.text_fitting import Font
from atlas.pdf.text.tables import set_rows

measure = Font(1).width
cells = st.text("Wil ", max_size=40).map(lambda text: " ".join(text.split()))


def test_columns_line_up_on_their_left_or_right_edges():
    lines = set_rows([["Wair", "mild", "7"], ["Illimitable", "warm and wet", "1,250"]], "lwr", 30, measure)
    starts = [measure(line[: line.index(text)]) for line, text in zip(lines, ("mild", "warm"), strict=True)]
    assert starts[0] == pytest.approx(starts[1], abs=0.03)
    assert [measure(line) for line in lines] == pytest.approx([30, 30], abs=0.03)


def test_a_long_cell_wraps_between_words_and_short_ones_do_not():
    [row] = set_rows([["Law", "bans all firearms but shotguns"]], "lw", 10, measure)
    assert [line.split() for line in row.split("\n")] == [["Law", "bans", "all", "firearms"], ["but", "shotguns"]]


@given(st.lists(st.tuples(cells, cells, cells), min_size=1, max_size=4), st.integers(8, 60))
def test_no_line_is_too_wide_and_no_letter_is_lost(rows, width):
    for row, text in zip(rows, set_rows(rows, "lwr", width, measure), strict=True):
        assert sorted("".join(text.split())) == sorted("".join(row).replace(" ", ""))
        assert max(map(measure, text.split("\n"))) <= width + 0.05


def test_a_right_to_left_name_does_not_draw_the_next_columns_into_it():
    assert "שלום\u200f\u200e" in set_rows([["שלום", "0101", "12"]], "wlr", 20, measure)[0]


def test_a_long_cell_is_measured_only_a_few_times_for_each_line():
    measured = []
    [row] = set_rows([["word " * 999 + "end"]], "w", 40, lambda text: measured.append(text) or len(text) / 2)
    assert len(measured) < 15 * len(row.split("\n"))
