"""Entries with text that is very long or in another script, and themes that change how they are set."""

import pytest

from atlas.diagnostics import AtlasError
from atlas.pdf.merge import PlacedPage, merge_pages, part_pages
from atlas.theme.lookup import load_theme
from atlas.views.book import parts
from atlas.views.book.gazetteer import _place_pages
from atlas.views.book.layout.compose import render_part
from atlas.views.book.outline import BookSection, entry
from atlas.views.pages import Pages
from tests.support import load_atlas
from tests.views.book.reading import POINTS_PER_MM, Pdf, campaign, theme_of

WAIR = '[systems.0101]\nname = "Wair"\nuwp = "A867785-C"\n'
LONG = "It goes on and on for ever. " * 170
THEME = """
html { font-size: 14px } body { font-family: monospace; letter-spacing: 0.05em } p { font-size: 1.1em }
.entry header { display: none } a.page { color: lab(50% 40 30) } @page { margin-top: 40mm }
"""


def entry_pdf(pages):
    page = entry(pages, pages.atlas.starmap.listings[0].at)
    printed = render_part(parts.Part(pages.frame, parts.Entries((page,)), parts.Volume(page.address.sector, "A", ())))
    return Pdf(merge_pages([PlacedPage(side) for side in part_pages(printed)], "", "en"))


def assert_inside_the_margins(pdf):
    for page in pdf.document:
        text = page.get_textpage()
        boxes = [text.get_rect(n) for n in range(text.count_rects())]
        assert min(box[1] for box in boxes) > 15 * POINTS_PER_MM
        assert max(box[2] for box in boxes) < page.get_width() - 15 * POINTS_PER_MM


def themed(folder, css):
    folder = campaign(folder, systems=f"{WAIR}[systems.0102]\n", files={"theme/book/extra.css": css})
    return Pages(load_atlas(folder, lore=False), theme_of(folder))


def test_the_longest_lore_follows_its_heading_and_none_runs_off_a_page(tmp_path):
    lore = f'lore = {{summary = "{LONG}", customs = "{LONG}"}}\n'
    lore += f'people = [{{name = "Ida", role = "pilot", want = "{LONG}"}}]'
    pdf = entry_pdf(Pages(load_atlas(campaign(tmp_path, systems=WAIR + lore), referee=True), load_theme()))
    assert "It goes on" in pdf.texts[1]
    assert pdf.text.count("ever.") == 3 * 170
    assert_inside_the_margins(pdf)


def test_a_theme_can_change_the_type_and_hide_the_heading_and_tables_keep_their_shape(tmp_path):
    pages = themed(tmp_path, THEME)
    pdf = entry_pdf(pages)
    assert "Non-aligned" not in pdf.text
    assert_inside_the_margins(pdf)
    text = pdf.document[0].get_textpage()
    left, right = (text.get_charbox(text.search(each).get_next()[0]) for each in ("Profile", "On arrival"))
    assert left[1] == pytest.approx(right[1], abs=1)

    heads = [parts.RunningHead("One"), parts.RunningHead("Two")]
    masters = render_part(parts.Part(pages.frame, parts.Masters("Varn", tuple(heads))))
    assert len(masters.page_links) > 5, "the ruled page should have run over"
    sheet = render_part(parts.Part(pages.frame, parts.Credits("Varn")))
    placed = _place_pages([BookSection(head, [parts.Credits("Varn")]) for head in heads], [sheet] * 2, masters, 0)
    assert Pdf(merge_pages(placed, "", "en")).texts[1].startswith("ONE")


def test_a_theme_that_hides_whole_entries_is_told_so(tmp_path):
    with pytest.raises(AtlasError, match="leaves a system's entry out"):
        entry_pdf(themed(tmp_path, ".entry { display: none }"))
