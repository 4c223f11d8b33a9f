"""Our typesetter must print what WeasyPrint would, and leave to WeasyPrint whatever it cannot."""

import os
from functools import cache, partial

import numpy as np
import pytest

from atlas.pdf.merge import PlacedPage, merge_pages, part_pages
from atlas.pdf.renderer import PdfRenderer
from atlas.pdf.text.tables import set_rows
from atlas.pdf.typeset.pages import Block, spread
from atlas.theme.lookup import load_theme
from atlas.views import blocks
from atlas.views.blocks import Card, Section
from atlas.views.book.layout.part_renderer import PartRenderer
from atlas.views.book.layout.system_entries import make_entry
from atlas.views.book.outline import entry
from atlas.views.pages import Pages
from tests.support import load_atlas, real_sector
from tests.views.book.reading import Pdf, campaign

CSS = """
@font-face { font-family: "Source Sans Pro"; src: url("font:SourceSansPro-Regular") }
@font-face { font-family: "Source Sans Pro"; font-weight: 600; src: url("font:SourceSansPro-Semibold") }
@page { size: 260px 200px; margin: 10px }
body { margin: 0; font: 11px / 1.3 "Source Sans Pro" }
b { font-weight: 600 }
p, div { break-inside: avoid }
"""
TEXT = "The tide comes in twice a day, and the half-drowned office of <b>Ζεύς</b> goes out with it."


def printed(renderer, html):
    """Returns the PDF, and how many boxes of text WeasyPrint had to set for it."""
    document = renderer.lay_out(html)
    texts = sum(hasattr(box, "text") for page in document.pages for box in page._page_box.children[0].descendants())
    return Pdf(merge_pages([PlacedPage(side) for side in part_pages(renderer.write(document))], "", "en")), texts


def letters(pdf):
    """Returns each letter with its page, and the corner of its ink, in the order that they are read aloud."""
    found = []
    for number, page in enumerate(pdf.document):
        text = page.get_textpage()
        found += [(text.get_text_range(n, 1), number, *text.get_charbox(n)[:2]) for n in range(text.count_chars())]
    return [each for each in found if each[0].isalnum()]


def assert_same_look(ours, theirs):
    assert len(ours) == len(theirs)
    for number in range(1, len(ours) + 1):
        # Blurred, since two renderings never agree on a letter's last fraction of a pixel.
        a, b = (np.asarray(pdf.picture(number).reduce(8)).astype(int) for pdf in (ours, theirs))
        assert abs(a - b).max() < 48


@cache
def both_ways(body):
    with PdfRenderer(load_theme(), CSS) as renderer:
        ours, left = printed(renderer, f"<body data-typeset>{body}")
        return ours, printed(renderer, f"<body>{body}")[0], left


@pytest.mark.parametrize(
    "body",
    [
        f"<p>{TEXT}</p><p style='margin: -4px 10% 0 2em; text-align: right; color: #c00'>{TEXT}</p>",
        f"<div style='margin: 5px; background: #0a05'><p style='margin: 9px; padding: 3px; border: 2px solid'>{TEXT}",
        "<p style='white-space: pre-line; text-align: center'>One \n two\n\n<b style='font-size: 2em'>three</b></p>",
        f"<div>{f'<p style=display:inline-block;vertical-align:top;width:45%>{TEXT}</p> ' * 2}</div><p>After",
        "<p>A <span style='white-space: nowrap; padding: 0 4px; margin-left: 9px; background: red'>red zone</span>.",
        f"<p>{TEXT}</p>" * 7,
        "<!-- a --><p>One <!-- b --><!-- c -->two <b>three</b><!-- d --> four</p><!-- e --><p>After</p>",
        f"<style>body > * {{ width: 70% }}</style><p>{TEXT}</p>",
    ],
    ids=["margins", "borders", "line breaks", "row", "badge", "pages", "comments", "any child"],
)
def test_plain_blocks_are_set_where_weasyprint_would_set_them(body):
    ours, theirs, left_to_weasyprint = both_ways(body)
    assert left_to_weasyprint == 0
    assert ours.text == theirs.text
    assert [each[1:] for each in letters(ours)] == [pytest.approx(each[1:], abs=0.3) for each in letters(theirs)]
    assert_same_look(ours, theirs)


@pytest.mark.parametrize(
    "block",
    [
        "<p style='text-transform: uppercase'>Wair</p>",
        "<div style='letter-spacing: 2px'><p>Wair</p></div>",
        "<p style='font-family: monospace'>Wair</p>",
        "<p style='width: 50vw'>Wair</p>",
        "<div style='font-size: 4vw'><p>Wair</p></div>",
        "<style>div { opacity: 0.2 }</style><div>Wair</div>",
        "<p><u>Wair</u></p>",
        "<p><a href='https://example.org/'>Wair</a></p>",
        "<style>.new::before { content: 'New ' }</style><p class=new>Wair</p>",
        "<p>שלום</p>",
        f"<p style='overflow-wrap: break-word'>{'W' * 40}</p>",
    ],
)
def test_anything_else_is_left_to_weasyprint_and_keeps_its_place(block):
    ours, theirs, left_to_weasyprint = both_ways(f"<p>Before</p>{block}<p>After</p>")
    assert 0 < left_to_weasyprint <= 2
    assert ours.text == theirs.text
    assert_same_look(ours, theirs)


def test_a_selector_still_finds_a_neighbour_that_we_set():
    css = "<style>.head + ul { margin-left: 40px } ul:has(+ .foot) { color: red }</style>"
    assert_same_look(*both_ways(f"{css}<p class=head>Before</p><ul><li>Wair</ul><p class=foot>After</p>")[:2])


def test_brackets_in_hebrew_do_not_change_how_the_others_are_copied():
    assert both_ways("<p>שלום (עולם) שלום [א] ב</p><p>Wair (0101) [x]</p>")[0].text.endswith("Wair (0101) [x]")


def test_a_cell_in_another_script_leaves_the_next_column_in_line():
    with PdfRenderer(load_theme(), CSS) as renderer:
        measure = partial(renderer.text_width_ems, family="Source Sans Pro")
        rows = set_rows([[name, "Q"] for name in ("Wair", "東京", "שלום")], "wl", 18, measure)
        pdf, _ = printed(renderer, "".join(f"<p style='white-space: pre'>{row}</p>" for row in rows))
    first, *others = (x for letter, _, x, _ in letters(pdf) if letter == "Q")
    assert others == pytest.approx([first] * 2, abs=1)


def test_the_page_number_of_a_row_that_wraps_is_on_its_first_line():
    row = "<a id=top class=page href='xref:top' style='display: block; white-space: pre'>A\nB</a>"
    for pdf in both_ways(row)[:2]:
        heights = {letter: y for letter, _, _, y in letters(pdf)}
        assert heights["1"] == pytest.approx(heights["A"], abs=0.5)


def test_blocks_that_fill_pages_leave_room_for_their_parents_padding():
    pdf = both_ways(f"<section data-typeset=pages style='padding-top: 40px'>{'<p>Wair</p>' * 24}</section>")[0]
    assert pdf.text.count("Wair") == 24
    assert min(y for _, _, _, y in letters(pdf)) > 7.5


def test_entries_need_no_text_from_weasyprint_and_are_as_long_as_it_would_make_them(tmp_path):
    many = int(os.environ.get("ATLAS_SYSTEMS", 0)) // 200
    atlas = load_atlas(real_sector("Spinward Marches.tab") if many else campaign(tmp_path), referee=True)
    pages = Pages(atlas, load_theme())
    for listing in atlas.starmap.listings[: many or 1]:
        with PartRenderer(pages.frame) as renderer:
            html = renderer.html("entries", runs=[[make_entry(renderer, entry(pages, listing.at))]])
            html += "<style>@page { size: 210mm 900mm }</style>"
            ours, left_to_weasyprint = printed(renderer, html)
            theirs, _ = printed(renderer, html.replace("data-typeset", "data-plain"))
        assert left_to_weasyprint == 0
        assert ours.bookmarks == theirs.bookmarks == {listing.system.name: 1}
        a, b = letters(ours), letters(theirs)
        assert sorted(each[0] for each in a) == sorted(each[0] for each in b)
        # A word that only just fits may go on the next line instead.
        assert min(each[3] for each in a) == pytest.approx(min(each[3] for each in b), abs=25)


def test_a_card_with_no_neighbour_takes_its_whole_row(tmp_path):
    pages = Pages(load_atlas(campaign(tmp_path), lore=False), load_theme())
    section = Section("features", "Features", [blocks.Block(cards=[Card(name="Tides", text="Zigzag " * 60)])])
    with PartRenderer(pages.frame) as renderer:
        alone = make_entry(renderer, entry(pages, pages.atlas.starmap.listings[0].at))._replace(sections=[section])
        sheet, _ = printed(renderer, renderer.html("entries", runs=[[alone]]))
    assert max(x for letter, _, x, _ in letters(sheet) if letter == "Z") > sheet.document[0].get_width() * 0.8


def test_blocks_are_shared_evenly_between_pages_and_a_page_ends_with_a_section():
    run = [Block(16, 2, starts_section=number in (0, 3)) for number in range(7)]
    first, second = spread(run, page_height=100)
    assert (len(first), len(second)) == (3, 4)
    assert first[0] == second[0] == 0
    assert all(2 < gap <= 4.5 for gap in first[1:] + second[1:])


def test_gaps_never_push_a_block_off_its_page():
    [gaps] = spread([Block(30, 4, starts_section=True)] * 3, page_height=100)
    assert sum(gaps) == pytest.approx(10)
