import pytest
from playwright.sync_api import expect

from tests.browsing import chromium_only
from tests.support import write_files
from tests.views.site.campaigns import ONE_SECTOR, site_of

PATIENTLY = {"timeout": 30_000}

pytestmark = chromium_only  # in the others, it cannot make a service worker trust our certificate


@pytest.fixture
def host(hosting, site):
    return hosting(site, https=True)


@pytest.fixture(scope="module")
def later_site(tmp_path_factory):
    definition = ONE_SECTOR["sector.toml"] + '[systems.3220]\nvisibility = "hidden"'
    changes = {"sector.toml": definition, "subsectors/A.md": "War!"}
    return site_of(write_files(tmp_path_factory.mktemp("later"), ONE_SECTOR | changes))


def save(page):
    page.get_by_role("button", name="Save for offline").click()
    expect(page.get_by_text("Saved on this device")).to_be_visible(**PATIENTLY)


def test_a_visit_downloads_nothing_that_it_does_not_show(visit, host):
    page = visit(host.url, "varn/0101.html")
    expect(page.get_by_role("button", name="Save for offline")).to_be_visible()
    assert [path for path in host.asked_for if not path.startswith(("assets/", "varn/0101.", "manifest."))] == []
    assert [path for path in host.asked_for if path.startswith("assets/data/")] == []


def test_a_saved_atlas_works_with_no_network(visit, host):
    page = visit(host.url, "legend.html", 375, misses_expected=True)
    save(page)
    host.reachable = False
    page.goto(f"{host.url}#route=varn/0101,varn/0107")
    expect(page.locator(".outcome")).to_contain_text("3 jumps")
    page.get_by_role("button", name="Search").click()
    page.get_by_role("textbox", name="Search").fill("cider")
    page.locator(".hits a").click()
    page.wait_for_url("**/0107.html")
    assert page.get_by_alt_text("An orchard").evaluate("(image) => image.naturalWidth") == 900


def test_a_saved_atlas_takes_a_new_publish_and_drops_what_was_hidden(visit, host, later_site):
    page = visit(host.url, "varn/A.html", misses_expected=True)
    save(page)
    host.files = later_site
    host.asked_for.clear()
    page.reload()
    page.get_by_role("button", name="Reload").click()
    expect(page.locator(".prose")).to_have_text("War!")
    assert "varn/0105.jpg" not in host.asked_for, "what has not changed is not fetched again"

    host.reachable = False
    held = "async () => (await (await caches.open(Atlas.url(''))).keys()).map((request) => request.url)"
    assert [url for url in page.evaluate(held) if "3220" in url] == []
    page.goto(f"{host.url}varn/3220.html")
    expect(page.locator("h1")).to_have_text("Misjump")


def test_the_saved_copy_can_be_removed_and_saved_again(visit, host):
    page = visit(host.url, "legend.html", misses_expected=True)
    save(page)
    page.get_by_role("button", name="Remove the saved copy").click()
    expect(page.get_by_role("button", name="Save for offline")).to_be_visible()
    assert page.evaluate("caches.keys()") == []
    save(page)
    host.reachable = False
    page.goto(f"{host.url}varn/0107.html")
    expect(page.locator("h1")).to_contain_text("Thistle")
    expect(page.get_by_text("Saved on this device")).to_be_visible()
    page.goto(f"{host.url}gazetteer.pdf")
    expect(page.get_by_text("not part of the saved atlas")).to_be_visible()


def test_an_update_that_fails_says_so_and_keeps_no_old_page(visit, host, site, later_site):
    page = visit(host.url, "varn/A.html", misses_expected=True)
    save(page)
    half_uploaded = later_site | {"varn/A.html": site["varn/A.html"]}
    for host.files, host.refusals in ((site, {"sw.js": 429}), (later_site, {"varn/A.html": 429}), (half_uploaded, {})):
        page.reload()
        expect(page.locator(".offline span:visible")).to_contain_text("could not be updated", **PATIENTLY)
    host.files = later_site
    save(page)
    page.reload()
    expect(page.locator(".prose")).to_have_text("War!")


def test_a_host_without_the_worker_only_gets_a_polite_word(visit, host):
    del host.files["sw.js"]
    page = visit(host.url, "legend.html", misses_expected=True)
    page.get_by_role("button", name="Save for offline").click()
    expect(page.get_by_text("could not be saved")).to_be_visible()


def test_the_404_page_finds_its_way_home_from_any_depth(visit, host):
    page = visit(host.url, "varn/lost/deeper/9999.html", misses_expected=True)
    expect(page.get_by_role("link")).to_have_attribute("href", f"{host.url}index.html")
