"""Every kind of page, for every kind of reader."""

import pypdfium2
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browsing import chromium_only, scrolls_sideways
from tests.support import write_files
from tests.views.site.campaigns import site_of

KINDS = [
    "index.html",
    "varn/index.html",
    "varn/A.html",
    "varn/0107.html",
    "varn/2525.html",
    "polities.html",
    "POLITY",
    "pages/tariffs.html",
    "worlds.html",
    "trade.html#from=varn/0107",
    "library.html",
    "legend.html",
    "404.html",
]


@pytest.fixture(scope="module")
def kinds(site):
    league = next(path for path in site if path.startswith("polities/orle"))
    return [league if path == "POLITY" else path for path in KINDS]


def violations(page):
    found = Axe().run(page).response["violations"]
    return [
        (page.url, each["id"], each["nodes"][0]["html"][:200], each["nodes"][0]["failureSummary"]) for each in found
    ]


@pytest.mark.parametrize(("scheme", "width"), [("dark", 375), pytest.param("light", 1440, marks=pytest.mark.slow)])
def test_axe_finds_nothing_on_any_kind_of_page(visit, host, hosting, kinds, referee_site, wide_site, scheme, width):
    page, found = visit(host.url, width=width, color_scheme=scheme), []
    for path in kinds:
        page.goto(host.url + path)
        found += violations(page)
    page.goto(f"{host.url}index.html#system=varn/0107&route=varn/0101,varn/0107&layers=fuel")
    expect(page.locator(".itinerary")).to_be_visible()
    found += violations(page)
    page.get_by_role("button", name="Search").click()
    page.get_by_role("textbox", name="Search").fill("the")
    expect(page.locator(".excerpt").first).to_be_visible()
    found += violations(page)
    for files, path in ((referee_site, "varn/0107.html"), (wide_site, "index.html")):
        found += violations(visit(hosting(files).url, path, width, color_scheme=scheme))
    assert found == []


def test_no_page_scrolls_sideways(visit, on_disk, kinds):
    page, too_wide = visit(on_disk), []
    for path in [*kinds, "varn/1620.html", "varn/3035.html", "varn/P.html"]:
        page.goto(on_disk + path)
        for width in (320, 375, 860, 1000, 1440):
            page.set_viewport_size({"width": width, "height": 400})
            too_wide += [(path, width)] * scrolls_sideways(page)
    assert too_wide == []


def test_the_theme_follows_the_device_and_print_is_black_on_white(visit, on_disk):
    page = visit(on_disk, "varn/0107.html")
    papers = []
    for scheme, media in (("dark", "screen"), ("light", "screen"), ("dark", "print")):
        page.emulate_media(color_scheme=scheme, media=media)
        papers.append(page.evaluate("getComputedStyle(document.body).getPropertyValue('--paper')"))
    assert papers[0] < "#3" and papers[1] > "#e" and papers[2] == "#ffffff"


@chromium_only
@pytest.mark.slow
def test_every_page_prints_in_one_ink_without_its_controls(visit, on_disk, kinds):
    page = visit(on_disk, color_scheme="dark")
    for path in kinds[:-1]:
        page.goto(on_disk + path)
        sheets = pypdfium2.PdfDocument(page.pdf(format="A4"))
        text = "".join(sheet.get_textpage().get_text_range() for sheet in sheets)
        assert page.locator("h1").inner_text() in text
        assert "Search" not in text and "Plan a route" not in text
        _, saturation, brightness = sheets[0].render(scale=0.3).to_pil().convert("HSV").split()
        assert saturation.getextrema()[1] < 20, path
        assert sum(brightness.histogram()[200:]) > 0.75 * brightness.width * brightness.height, path


def test_without_scripts_pages_read_and_maps_link(visit, on_disk):
    page = visit(on_disk, width=375, java_script_enabled=False)
    expect(page.get_by_role("button")).to_have_count(0)
    page.click('.map a[data-hex="0101"]')
    page.locator("summary", has_text="Lantern").click()
    expect(page.locator("details", has=page.locator("summary", has_text="Lantern")).locator("dl")).to_be_visible()
    page.click('.jump-map a[data-hex="0103"]')
    expect(page.locator("h1")).to_have_text("Émber Rest")


def test_a_body_on_the_orbit_chart_leads_to_its_details(visit, on_disk):
    page = visit(on_disk, "varn/0101.html")
    page.locator(".orbit-chart").get_by_role("link", name="Bulwark").first.dispatch_event("click")
    expect(page.locator("details[open]:target summary")).to_contain_text("Bulwark")


def test_a_code_leads_to_its_meaning(visit, on_disk):
    page = visit(on_disk, "varn/0107.html")
    page.locator("ul.remarks").get_by_role("link", name="Ag").click()
    expect(page.locator(":target")).to_contain_text("Agricultural")
    expect(page.locator(".glossary")).to_contain_text("light years")


@chromium_only
@pytest.mark.slow
def test_a_printed_table_has_its_headings_on_every_sheet_and_the_small_print_is_never_alone(visit, hosting, tmp_path):
    page = visit(
        hosting(site_of(write_files(tmp_path, {"sector.toml": 'name = "Varn"\nextent = "A B C"'}))).url, "worlds.html"
    )
    for height_mm in range(280, 292, 3):  # so that the table ends at many places on its last sheet
        sheets = pypdfium2.PdfDocument(page.pdf(width="210mm", height=f"{height_mm}mm"))
        texts = [sheet.get_textpage().get_text_range() for sheet in sheets]
        assert len(texts) > 1
        assert all("ALLEGIANCE" in text.upper().replace(" ", "") for text in texts), height_mm
