import logging
import re
from itertools import pairwise

import numpy as np
import pikepdf
import pypdfium2
import pytest

from atlas.diagnostics import Report
from atlas.draw.book_cover import cover_art
from atlas.draw.style import colours, make_style
from atlas.jobs.cache import Cache
from atlas.jobs.runner import Runner
from atlas.pdf import resources
from atlas.pdf.merge import Merger, PlacedPage, part_pages
from atlas.theme.lookup import load_theme
from atlas.views.book import parts
from atlas.views.book.gazetteer import build_gazetteers
from atlas.views.book.layout import compose
from atlas.views.book.outline import Outline
from atlas.views.pages import Pages
from tests.support import load_atlas, png, write_files
from tests.views.book.reading import SYSTEMS, Pdf, campaign, gazetteer

POLITY = '[polities.Ke]\nname = "Kestrel League"\ncapital = "0101"\nradius = 2\ncolour = "#a020c0"\n'
PARAGRAPH = "The tide comes in twice a day, and each time it takes a little more of the town. " * 6
NOTES = {
    "index.md": "Welcome to the Reach. Begin at [[Yonder]], or [elsewhere](https://example.org/reach).",
    "systems/0101.md": "".join(f"## Part {n}\n\n{PARAGRAPH}\n\n{PARAGRAPH}\n\n" for n in range(24))
    + "![A harbour](harbour.png)\n\n::: referee\nThe mayor is a MARKERWORD.\n:::\n",
    "systems/harbour.png": png("red", (4000, 3000)),
    "subsectors/A.md": "Pirates use [[Brack]].[^1]\n\n[^1]: So it is said.",
    "pages/history.md": "# A short history\n\nIt began at [[Wair]].",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return campaign(tmp_path_factory.mktemp("varn"), 'language = "en-GB"', SYSTEMS + POLITY, NOTES)


@pytest.fixture(scope="module")
def runner(tmp_path_factory):
    return Runner(cache=Cache(tmp_path_factory.mktemp("parts")))


@pytest.fixture(scope="module")
def book(folder, runner):
    return gazetteer(folder, runner=runner)


def test_the_parts_come_in_order_with_no_chapter_for_an_empty_subsector(book):
    assert list(book.bookmarks) == [
        *("Contents", "Introduction", "How to read this book", "The maps", "The codes", "The sector"),
        *("Polities", *[title for title in book.bookmarks if title in ("Kestrel League", "Non-aligned")]),
        *("A · Tessaly", "Wair", "Tolliver", "Brack", "B · Outmarch", "Yonder"),
        *("A short history", "People", "Factions", "Places", "Index", "Credits"),
    ]


def test_the_contents_print_the_pages_that_they_lead_to(book):
    lines = book.links(book.bookmarks["Contents"])
    assert len(lines) == 12
    for text, page in lines:
        assert text.endswith(f" {page}")
        title = re.sub(r" (one|three) system.*|[ .]+\d+$", "", text)
        assert book.bookmarks[re.sub("^([AB]) (?=[A-Z])", r"\1 · ", title)] == page


def test_a_short_introduction_shares_its_page_with_the_guide(book):
    assert book.bookmarks["Introduction"] == book.bookmarks["How to read this book"]


def test_a_link_in_a_note_is_followed_by_its_page_number(book):
    page = book.bookmarks["Yonder"]
    assert book.links(book.bookmarks["Introduction"]) == [("Yonder", page), (str(page), page)]


def test_a_link_to_the_web_stays_one(book):
    links = book.objects.pages[book.bookmarks["Introduction"] - 1].Annots
    assert [link.A.URI for link in links if "/A" in link] == ["https://example.org/reach"]


def test_a_world_on_a_map_leads_to_its_entry(book):
    links = {page: text for text, page in book.links(book.bookmarks["A · Tessaly"])}
    assert len(links) == 3
    assert all(name in links[book.bookmarks[name]] for name in ("Wair", "Tolliver", "Brack"))


def test_pages_of_notes_run_on_and_strand_no_heading(book):
    pages = range(book.bookmarks["Wair"], book.bookmarks["Tolliver"])
    assert len(pages) >= 5
    assert sum(len(re.findall(r"Part \d+ The tide", book.texts[page])) for page in pages) == 24


def test_the_wider_margin_is_at_the_spine(book):
    for page in (book.bookmarks["Tolliver"], book.bookmarks["Brack"]):
        left, right = book.margins_mm(page)
        assert (left, right) == pytest.approx((20, 14) if page % 2 else (14, 20), abs=1)


def test_running_heads_name_the_sector_on_the_left_and_the_chapter_on_the_right(book):
    page = book.bookmarks["A · Tessaly"]
    assert book.texts[page].startswith("VARN REACH")
    assert book.texts[page + 1].startswith("TESSALY")


def test_a_rasterised_map_shows_zones_borders_and_centred_names(book):
    page = book.bookmarks["A · Tessaly"]
    pixels = np.asarray(book.picture(page, scale=3)).astype(int)
    height = pixels.shape[0]
    left, bottom, right, top = (float(n) * 3 for n in book.objects.pages[page - 1].Annots[0].Rect)
    wair = pixels[round(height - top) : round(height - bottom), round(left) : round(right)]

    def where(colour, area):
        return np.argwhere(abs(area - list(bytes.fromhex(colour[1:]))).sum(axis=2) < 24)

    palette = colours(load_theme(), "light")
    assert len(where(palette["amber-zone"], wair)) > 200
    assert len(where(palette["red-zone"], pixels)) > 200
    assert len(where("#a020c0", pixels)) > 1000
    name = where(palette["capital"], wair[len(wair) * 68 // 100 : len(wair) * 90 // 100])[:, 1]
    assert len(name) > 100
    assert (name.min() + name.max()) / 2 == pytest.approx(wair.shape[1] / 2, abs=4)


def test_maps_are_vectors_and_a_huge_photo_is_scaled_down(book):
    images = [each for each in book.objects.objects if isinstance(each, pikepdf.Stream) and each.get("/Width")]
    assert sorted(int(image.Width) for image in images) == [512, 512, 512, 512, 1600]


def test_the_document_has_a_title_a_language_and_all_its_fonts(book):
    assert dict(book.objects.docinfo) == {"/Title": "Varn Reach gazetteer", "/Creator": "Sector Atlas"}
    assert book.objects.Root.Lang == "en-GB"
    fonts = [each for each in book.objects.objects if isinstance(each, pikepdf.Dictionary) and "/FontName" in each]
    assert fonts
    assert all("/FontFile2" in font and "Source" in str(font.FontName) for font in fonts)
    assert book.objects.check_pdf_syntax() == []


def test_only_the_referees_edition_has_secrets_and_jobs_and_it_is_marked_throughout(book, folder):
    referees = gazetteer(folder, referee=True)
    for secret in ("MARKERWORD", "Jobs and rumours", "not for players"):
        assert secret in referees.text
        assert secret not in book.text
    assert all("not for players" in text.lower() for text in referees.texts.values())
    assert "quince" not in book.text + referees.text


def test_an_edit_lays_out_only_its_own_parts_and_gives_the_same_bytes_as_a_fresh_build(
    book, runner, tmp_path, monkeypatch
):
    edited = campaign(tmp_path, 'language = "en-GB"', SYSTEMS + POLITY, {"systems/0903.md": "Quiet."})
    gazetteer(edited, runner=runner)
    write_files(edited, {"systems/0903.md": f"{PARAGRAPH}\n\n" * 12})

    done, render = [], compose.render_part
    monkeypatch.setattr(compose, "render_part", lambda part: done.append(type(part.content).__name__) or render(part))
    cached = gazetteer(edited, runner=runner)
    assert done == ["Entries", "Contents"]
    monkeypatch.undo()
    with Runner(jobs=2) as fresh:
        assert gazetteer(edited, runner=fresh).data == cached.data


def test_a_compact_monochrome_book_of_one_subsector_on_a5(tmp_path, caplog):
    settings = 'paper = "A5"\n[book]\nmonochrome = true\ncompact = true\nsubsectors = ["A"]'
    resources.parse_stylesheet.cache_clear()
    with caplog.at_level(logging.WARNING, "weasyprint"):
        book = gazetteer(campaign(tmp_path, settings, files=NOTES | {"systems/0101.md": "![A harbour](harbour.png)"}))
    assert caplog.messages == [], "WeasyPrint should understand every rule of the stylesheet"
    assert book.size_mm() == (148, 210)
    assert book.bookmarks["Wair"] == book.bookmarks["The worlds in brief"]
    assert "Yonder" not in book.bookmarks
    assert book.links(book.bookmarks["Introduction"]) == []
    for page in range(1, len(book) + 1):
        assert np.ptp(np.asarray(book.picture(page, scale=0.5)), axis=2).max() <= 2


def test_each_sector_has_a_volume_even_an_empty_one(tmp_path):
    campaign(tmp_path / "varn", systems='[systems.3201]\nname = "Edge"')
    write_files(tmp_path, {"void/sector.toml": 'name = "Void"\ndensity = 0\nposition = [1, 0]'})
    made = build_gazetteers(load_atlas(tmp_path, lore=False), load_theme(), Runner(), Report())
    assert sorted(made) == ["gazetteer-varn-reach.pdf", "gazetteer-void.pdf"]
    assert "Edge" in Pdf(made["gazetteer-varn-reach.pdf"]).bookmarks
    assert "Index" not in Pdf(made["gazetteer-void.pdf"]).bookmarks


def test_a_subsector_with_every_hex_filled_repeats_its_table_heading(tmp_path):
    folder = campaign(tmp_path, "[book]\ncompact = true\n[subsectors.A]\nname = 'Tessaly'\ndensity = 1", systems="")
    book = gazetteer(folder, lore=False)
    table = book.bookmarks["A · Tessaly"] + 1
    assert "Hex Name UWP" in book.texts[table + 1]
    assert len(book.links(table)) + len(book.links(table + 1)) == len(book.links(book.bookmarks["Index"])) == 80


def test_systems_with_half_a_profile_share_a_page(tmp_path):
    rows = "Hex\tName\tUWP\tStars\n0101\tOne\tX7?????-?\tG2 V\n0102\tTwo\tX3?????-?\tM2 V\n"
    book = gazetteer(campaign(tmp_path, 'import = "a.tab"\nunknown = "keep"', "", {"a.tab": rows}))
    assert book.bookmarks["One"] == book.bookmarks["Two"]


def test_charted_systems_share_a_page_and_give_nothing_away(tmp_path):
    charted = SYSTEMS.replace("zone =", 'stars = "G2 V"\nvisibility = "charted"\nzone =')
    book = gazetteer(campaign(tmp_path, systems=charted.replace("0202", "0302")))
    assert book.bookmarks["System 0101"] == book.bookmarks["System 0302"] == book.bookmarks["Brack"] - 1
    assert "Wair" not in book.text


@pytest.mark.parametrize("sentences", [0, 150, 240])
def test_no_page_of_the_opening_pages_is_half_empty_whatever_the_introductions_length(tmp_path, sentences):
    files = {"sector.toml": f'name = "Varn"\ndensity = 0\nbook.compact = true\n{SYSTEMS}'}
    book = gazetteer(
        write_files(tmp_path, files | {"index.md": "The border is a long way off. " * sentences}), lore=False
    )
    for number in range(3, book.bookmarks["Polities"] + 1):
        page = pypdfium2.PdfDocument(book.data)[number - 1]
        assert page.get_textpage().get_text_bounded(bottom=page.get_height() * 0.1, top=page.get_height() * 0.47)


def test_no_entry_spills_a_few_lines_whatever_the_length_of_its_notes(tmp_path):
    hexes = [f"010{row}" for row in range(1, 9)]
    systems = "".join(f'systems.{code} = {{name = "World {code}", uwp = "X400000-0"}}\n' for code in hexes)
    files = {f"systems/{code}.md": "A line of notes.\n\n" * (50 + 5 * n) for n, code in enumerate(hexes)}
    book = gazetteer(write_files(tmp_path, files | {"sector.toml": f'name = "Varn"\ndensity = 0\n{systems}'}))
    starts = [book.bookmarks[f"World {code}"] for code in hexes]
    assert len({end - start for start, end in pairwise(starts)}) > 1
    for end in starts[1:]:
        page = pypdfium2.PdfDocument(book.data)[end - 2]
        assert page.get_textpage().get_text_bounded(bottom=page.get_height() * 0.1, top=page.get_height() * 0.8)


@pytest.mark.parametrize(("lines", "pages"), [(41, 1), (60, 2)])
def test_long_contents_close_up_or_spread_out_rather_than_spill(folder, lines, pages):
    contents = parts.Contents((parts.ListEntry("index", "Index", 9),) * lines)
    printed = compose.render_part(parts.Part(Pages(load_atlas(folder, lore=False), load_theme()).frame, contents))
    assert len(printed.page_links) == pages
    assert len(printed.page_links[-1].links) > lines / 3


def test_the_cover_is_given_all_that_its_picture_shows(folder):
    pages, style = Pages(load_atlas(folder, lore=False), load_theme()), make_style(load_theme(), "dark")
    outline = Outline(pages, pages.sectors()[0])
    [cover] = outline.sections()[0].contents
    assert cover_art(cover.sector, cover.starmap, style, 1) == cover_art(cover.sector, outline.sector.starmap, style, 1)


def test_pages_are_numbered_and_linked_alike_in_whatever_order_they_are_merged(folder):
    frame = Pages(load_atlas(folder, lore=False), load_theme()).frame
    contents = parts.Contents((parts.ListEntry("credits", "Credits", 3),))
    printed = [compose.render_part(parts.Part(frame, each)) for each in (contents, contents, parts.Credits("Varn"))]
    merger = Merger()
    for number in (2, 1, 3):
        merger.add([PlacedPage(*part_pages(printed[number - 1]))], number)
    book = Pdf(merger.save("Varn", "en"))
    assert [[page for _, page in book.links(number)] for number in (1, 2, 3)] == [[3], [3], []]
    assert book.bookmarks["Credits"] == 3
