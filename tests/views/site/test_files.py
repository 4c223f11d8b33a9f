import posixpath
import re
import subprocess
import sys
from html.parser import HTMLParser
from io import BytesIO
from urllib.parse import parse_qs, unquote, urlsplit
from xml.etree import ElementTree

import pytest
from PIL import Image

from atlas.diagnostics import AtlasError
from atlas.jobs.cache import Cache
from atlas.jobs.runner import Runner
from atlas.theme.lookup import load_theme
from atlas.views.site import hosting
from atlas.views.site.build import build_site
from tests.support import ROOT, load_atlas, marches, write_files
from tests.views.site.campaigns import ODD_NAME, ONE_SECTOR, picture, site_of


class Page(HTMLParser):
    """The ids, links and text of a page, and the files that it loads."""

    def __init__(self, files, path):
        super().__init__()
        self.path, self.ids, self.links, self.loads, self.text = path, [], set(), set(), ""
        self.feed(files[path].decode())

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        if "id" in attributes:
            self.ids.append(attributes["id"])
        if (address := attributes.get("href") or attributes.get("src")) and address != "data:,":
            parts = urlsplit(address)
            assert not (parts.scheme or parts.netloc or parts.path.startswith("/")), f"{address} is not relative"
            target = posixpath.join(posixpath.dirname(self.path), unquote(parts.path)) if parts.path else self.path
            self.links.add((posixpath.normpath(target), parts.fragment))
            if tag != "a":
                self.loads.add(posixpath.normpath(target))

    def handle_data(self, data):
        self.text += data

    def links_to(self, path):
        return any(target == path for target, _ in self.links)


def checked_pages(files):
    """Every page, once it is known that no link or anchor is broken and that each page is linked to."""
    pages = {path: Page(files, path) for path in files if path.endswith(".html")}
    for path, page in pages.items():
        assert len(page.ids) == len(set(page.ids)), f"{path} repeats an id"
        for target, anchor in page.links:
            assert target in files, f"{path} links to {target}"
            for system in parse_qs(anchor).get("from", ()):  # the calculator's state names a system
                assert f"{system}.html" in pages, f"{path} links to {target}#{anchor}"
            assert not anchor or anchor.startswith(("from=", "near=")) or anchor in pages[target].ids, (
                f"{path} links to #{anchor}"
            )
    linked = {target for page in pages.values() for target, _ in page.links if target != page.path}
    assert set(pages) - linked == {"404.html", "unsaved.html"}
    return pages


@pytest.mark.slow
def test_the_marches_have_every_system_no_broken_link_and_a_modest_size():
    files = build_site(marches(), load_theme(), Runner(), ())
    systems = [page for path, page in checked_pages(files).items() if re.search(r"/\d{4}\.html$", path)]
    assert len(systems) == 439
    assert max(sum(len(files[path]) for path in {page.path, *page.loads}) for page in systems) < 150_000
    assert sum(map(len, files.values())) < 40_000_000


@pytest.mark.parametrize("which", ["site", "referee_site", "wide_site"])
def test_no_link_is_broken(which, request):
    assert "varn/0101.html" in checked_pages(request.getfixturevalue(which))


def test_an_atlas_with_no_systems_still_has_its_pages(tmp_path):
    assert "void/P.html" in checked_pages(site_of(write_files(tmp_path, {"sector.toml": 'name = "Void"\ndensity = 0'})))


def test_the_stylesheet_loads_only_fonts_that_ship_with_their_licence(site):
    fonts = re.findall(r'url\("(?!data:)([^"]+)"\)', site["assets/site.css"].decode())
    assert len(fonts) == 12  # six faces, whole and in Latin
    assert all(f"assets/{font}" in site for font in fonts)
    assert b"Open Font License" in site["assets/fonts/SourceSansPro-LICENSE.txt"]


def test_a_name_full_of_markup_stays_text(site):
    for path in ("varn/1620.html", "varn/1621.html", "varn/F.html", "worlds.html"):
        assert ODD_NAME in Page(site, path).text
    assert [path for path in site if path.endswith(".html") and b"<i>" in site[path]] == []


def test_notes_appear_with_their_pictures_and_mentions(site):
    thistle = Page(site, "varn/0107.html")
    assert "The cider of Thistle" in thistle.text
    assert any(path.startswith("pictures/") for path in thistle.loads)
    assert "Mentioned in Varn, Orlith League, Thistle" in Page(site, "varn/0101.html").text


def test_only_the_referees_edition_has_secrets_and_each_page_of_it_says_so(site, referee_site):
    assert [path for path, data in site.items() if b"XYZZY" in data or b"Skulk" in data or b"Yonder" in data] == []
    assert "XYZZY" in Page(referee_site, "varn/0107.html").text
    assert "jobs" in Page(referee_site, "varn/0107.html").ids
    assert "jobs" not in Page(site, "varn/0107.html").ids
    for files, marked in ((site, False), (referee_site, True)):
        pages = [data.decode() for path, data in files.items() if path.endswith(".html")]
        assert {"Referee’s edition" in page for page in pages} == {marked}


def test_only_what_was_printed_is_offered(site, referee_site):
    assert Page(site, "index.html").links_to("gazetteer.pdf")
    assert Page(site, "library.html").links_to("handouts/a.pdf")
    assert Page(site, "varn/A.html").links_to("handouts/a.pdf")
    assert not Page(site, "varn/B.html").links_to("handouts/a.pdf")
    assert not any(b".pdf" in data for path, data in referee_site.items() if path.endswith(".html"))


def test_pages_link_across_the_edge_of_a_sector(wide_site):
    assert Page(wide_site, "varn/3220.html").links_to("eastmark/0220.html")
    assert Page(wide_site, "varn/H.html").links_to("eastmark/E.html")
    assert Page(wide_site, "index.html").links_to("eastmark/index.html")


def test_a_jump_map_and_its_table_hold_the_same_systems(site):
    page = site["varn/0107.html"].decode()
    table, figure = page.partition('class="neighbours"')[2], page.partition('class="jump-map"')[2]
    in_table = sorted(set(re.findall(r'href="(\d+)\.html"', table.partition("</table>")[0])))
    assert re.findall(r'href="(\d+)\.html"', figure.partition("</svg>")[0]) == in_table
    assert "0204" in in_table  # three parsecs away


def test_a_site_address_brings_a_sitemap_and_link_previews(site, tmp_path):
    assert ".nojekyll" in site
    assert "sitemap.xml" not in site
    assert b"og:" not in site["varn/0101.html"]
    definition = 'site_url = "https://example.org/a&b/"' + ONE_SECTOR["sector.toml"]
    hosted = site_of(write_files(tmp_path, ONE_SECTOR | {"sector.toml": definition}))
    listed = {entry[0].text for entry in ElementTree.fromstring(hosted["sitemap.xml"])}
    pages = {path for path in hosted if path.endswith(".html")} - {"404.html", "unsaved.html"}
    assert listed == {f"https://example.org/a&b/{path}" for path in pages}
    assert b'"og:image" content="https://example.org/a&amp;b/varn/0101.jpg"' in hosted["varn/0101.html"]
    assert b'href="https://example.org/a&amp;b/index.html"' in hosted["404.html"]


def test_a_vast_sitemap_is_split(monkeypatch):
    monkeypatch.setattr(hosting, "_SITEMAP_LIMIT", 2)
    maps = hosting._sitemaps("https://example.org/", dict.fromkeys(["a.html", "b.html", "c.html"], b""))
    entries = {name: len(ElementTree.fromstring(data)) for name, data in maps.items()}
    assert entries == {"sitemap.xml": 2, "sitemap-1.xml": 2, "sitemap-2.xml": 1}


def test_a_referee_overrides_a_template_a_style_a_word_a_colour_and_the_logo(tmp_path):
    manual = (ROOT / "docs/themes.md").read_text(encoding="utf-8")
    own = {
        "sector.toml": ONE_SECTOR["sector.toml"] + '[colours]\naccent = "#123456"',
        "theme/site/footer.html": re.search(r"```html\n(.*?)```", manual, re.DOTALL)[1],
        "theme/assets/styles/mine.css": "h1 { color: teal }",
        "theme/assets/logo.png": picture(),
        "theme/words/site.toml": '[nav]\nworlds = "Ports of call"',
    }
    files = site_of(write_files(tmp_path, ONE_SECTOR | own))
    page = Page(files, "varn/0101.html")
    assert "Issued to the crew" in page.text
    assert "Ports of call" in page.text
    assert "assets/logo.png" in page.loads
    assert Image.open(BytesIO(files["assets/icon.png"])).getpixel((256, 256)) == (0, 128, 128)
    assert b"--accent:#123456" in files["assets/site.css"]
    assert files["assets/site.css"].endswith(b"h1 { color: teal }")


def test_a_broken_template_is_reported_with_its_line(tmp_path):
    write_files(tmp_path, ONE_SECTOR | {"theme/site/footer.html": "\n{{ no_such_thing }}"})
    with pytest.raises(AtlasError, match=r"footer\.html:2"):
        site_of(tmp_path)


def test_editing_a_note_changes_only_its_page_and_what_lists_it(source, tmp_path):
    before = site_of(source)
    after = site_of(write_files(tmp_path, ONE_SECTOR | {"subsectors/A.md": "Tessel has changed."}))
    assert {path for path in after if after[path] != before[path]} == {"varn/A.html", "assets/data/texts.js", "sw.js"}


def test_a_cached_build_is_the_same_and_loads_no_heavy_library(source, tmp_path):
    runner = Runner(cache=Cache(tmp_path))
    with runner:
        assert site_of(source, runner=runner) == site_of(source, runner=runner)
    script = f"""
import sys
from pathlib import Path
from atlas.pipeline import stages
from atlas.diagnostics import Report
from atlas.views.site.build import build_site
from atlas.theme.lookup import load_theme
from atlas.jobs.cache import Cache
from atlas.jobs.runner import Runner
runner, report = Runner(cache=Cache(Path({str(tmp_path)!r}))), Report()
atlas = stages.atlas(stages.read(Path({str(source)!r}), report), runner, report, referee=False)
build_site(atlas, load_theme(), runner, ())
print(sorted({{"jinja2", "numpy", "svgwrite", "fontTools"}} & set(sys.modules)))
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "[]\n"


def test_a_site_made_in_rounds_and_kept_on_disk_is_the_same(monkeypatch, tmp_path):
    atlas = load_atlas(write_files(tmp_path, {"sector.toml": 'name = "Varn"\nextent = ["A"]\ndensity = 0.1'}))
    whole = dict(build_site(atlas, load_theme(), Runner(), ()))
    monkeypatch.setattr("atlas.views.site.build._FILES_A_ROUND", 7)
    monkeypatch.setattr("atlas.jobs.spool._MEMORY_BYTES", 1000)
    assert dict(build_site(atlas, load_theme(), Runner(), ())) == whole
