"""The book of two subsectors of a real sector, built once and read back."""

import re

import pytest

from atlas.diagnostics import Report
from atlas.jobs.runner import Runner
from atlas.theme.lookup import load_theme
from atlas.views.book.gazetteer import build_gazetteers
from tests.support import load_atlas, real_sector, write_files
from tests.views.book.reading import Pdf

pytestmark = pytest.mark.xdist_group("marches-book")


@pytest.fixture(scope="module")
def atlas(tmp_path_factory):
    rows = real_sector("Spinward Marches.tab").read_text("utf-8").splitlines(keepends=True)
    text = "".join(row for row in rows if re.match(r"Sector\t|Spin\t[AB]\t", row))
    return load_atlas(write_files(tmp_path_factory.mktemp("marches"), {"marches.tab": text}) / "marches.tab")


@pytest.fixture(scope="module")
def book(atlas):
    with Runner(jobs=2) as runner:
        return Pdf(build_gazetteers(atlas, load_theme(), runner, Report())["gazetteer.pdf"])


@pytest.fixture(scope="module")
def index(book):
    """Each line's name and printed page, by its hex."""
    pages = range(book.bookmarks["Index"], book.bookmarks["Credits"])
    lines = [(re.fullmatch(r"(.+) (\d{4}) (\d+)", text), page) for n in pages for text, page in book.links(n)]
    assert all(int(line[3]) == page for line, page in lines)
    return {line[2]: (line[1], int(line[3])) for line, _ in lines}


def test_every_system_is_in_the_index_and_on_the_page_that_it_gives(atlas, book, index):
    systems = atlas.edition.sectors[0].systems
    assert len(index) == len(systems) > 40
    starts = {page for _, page in index.values()}
    for system in systems:
        name, page = index[system.hex]
        assert name == system.name
        assert f"{system.name} {system.hex} {system.uwp}" in book.texts[page][:80]
        assert "The system" in book.texts[page] + book.texts[page + 1]
        assert {page + 1, page + 2} & starts or "The system" not in book.texts[page + 2], f"{name} runs over two pages"


def test_every_page_between_the_covers_prints_its_own_number(book):
    assert [book.folio(n) for n in range(2, len(book))] == [str(n) for n in range(2, len(book))]


def test_every_link_resolves_and_every_cross_reference_prints_the_right_page(book, index):
    references = 0
    for number in range(min(page for _, page in index.values()), book.bookmarks["People"]):
        for text, page in book.links(number):
            if row := re.fullmatch(r"(?:\d pc )?(\d{4}) .*-\w .* (\d+)", text if number % 2 or " pc " in text else ""):
                assert int(row[2]) == page == index[row[1]][1]
                references += 1
    assert references > len(index) * 4


def test_each_map_faces_its_table(book):
    chapters = [page for title, page in book.bookmarks.items() if re.match("[A-P] · ", title)]
    assert len(chapters) == 2
    assert all(page % 2 == 0 and "Hex Name UWP" in book.texts[page + 1] for page in chapters)


def test_the_book_of_a_whole_sector_would_be_under_25_megabytes(book, index):
    assert len(book.data) / len(index) * 439 < 25_000_000


def test_no_page_of_an_entry_is_left_a_third_empty(book, index):
    for _, first in index.values():
        for number in range(first, first + 1 + ("The system" not in book.texts[first])):
            width, height = book.document[number - 1].get_size()
            assert book.text_in(number, (40, height * 0.07, width - 40, height * 0.33)), f"page {number}"
