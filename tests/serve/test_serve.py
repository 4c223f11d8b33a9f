import http.client
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from atlas.diagnostics import Report
from atlas.jobs.graph import run_jobs
from atlas.jobs.runner import Runner
from atlas.pipeline import stages
from atlas.serve.rebuild_loop import _map_routes
from atlas.views.site.jobs_by_path import SiteRoutes
from tests.support import ROOT, read_files, run, write_files

CAMPAIGN = {
    "content/sector.toml": 'name = "Varn"\nimport = "../data/varn.tab"',
    "content/index.md": "First words.\n\n::: referee\nXYZZY\n:::",
    "data/varn.tab": "Hex\tName\tUWP\n0101\tOrlith\tB574633-9\n",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_files(tmp_path_factory.mktemp("served"), CAMPAIGN)


@pytest.fixture(scope="module")
def address(folder):
    with serving(folder) as address:
        yield address


@contextmanager
def serving(folder):
    command = [sys.executable, "-m", "atlas", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield next(match[0] for line in server.stderr if (match := re.search(r"http://\S+", line)))
        finally:
            server.send_signal(signal.SIGINT)
        assert "Traceback" not in server.stderr.read()


def get(address, path, **headers):
    connection = http.client.HTTPConnection(urlsplit(address).netloc)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    return response.status, response.read().decode()


def test_it_serves_the_site_on_loopback_and_nothing_else(address):
    assert address.startswith("http://127.0.0.1:")
    status, page = get(address, "/")
    assert (status, "XYZZY" in page) == (200, False)
    for path in ("/sector.toml", "/../content/index.md", "/%2e%2e/content/index.md", "/content/index.md", "/sw.js"):
        assert get(address, path)[0] == 404
    assert get(address, "/", Host="elsewhere.example")[0] == 403


def test_saving_reloads_the_page_and_an_error_shows_over_the_last_good_one(address, folder, browser):
    page = browser.new_page()
    page.goto(address)
    body, patiently = page.locator("body"), {"timeout": 30_000}
    write_files(folder, {"content/index.md": "Second words."})
    expect(body).to_contain_text("Second words.", **patiently)

    write_files(folder, {"content/index.md": "Third words.\n\n[[Nowhere]]"})
    expect(page.locator("#atlas-errors")).to_contain_text("index.md:3", **patiently)
    expect(body).to_contain_text("Second words.")

    write_files(folder, {"content/index.md": "Off to [[0101]]."})
    expect(body).to_contain_text("Off to Orlith.", **patiently)
    expect(page.locator("#atlas-errors")).to_have_count(0)

    write_files(folder, {"data/varn.tab": CAMPAIGN["data/varn.tab"].replace("Orlith", "Brellin")})
    expect(body).to_contain_text("Off to Brellin.", **patiently)
    page.close()


def test_an_import_from_another_folder_is_watched_even_if_it_starts_with_an_error(tmp_path, browser):
    write_files(tmp_path, CAMPAIGN | {"data/varn.tab": CAMPAIGN["data/varn.tab"].replace("0101", "9999")})
    with serving(tmp_path) as address, browser.new_page() as page:
        page.goto(address)
        expect(page.locator("#atlas-errors")).to_contain_text("varn.tab:2", timeout=30_000)
        write_files(tmp_path, {"data/varn.tab": CAMPAIGN["data/varn.tab"]})
        expect(page.locator("body")).to_contain_text("First words.", timeout=30_000)


def test_a_fault_in_a_template_shows_when_its_page_is_asked_for_and_every_other_page_is_as_built(tmp_path):
    write_files(tmp_path, CAMPAIGN)
    assert run("build", tmp_path / "content", "--only", "site", "-o", tmp_path / "built").exit_code == 0
    built = read_files(tmp_path / "built")
    write_files(tmp_path, {"content/theme/site/legend.html": "\n{{ nothing }}"})
    with serving(tmp_path) as address:
        for name in (name for name in built if name.endswith((".html", ".css", "texts.js")) and name != "legend.html"):
            assert re.sub(r'<script src="/-/.*?</script>', "", get(address, f"/{name}")[1]) == built[name].decode()
        assert "legend.html:2" not in get(address, "/-/news")[1]
        get(address, "/legend.html")
        assert "legend.html:2" in get(address, "/-/news")[1]


def test_warnings_show_and_the_vault_and_a_restored_backup_are_watched(tmp_path, browser):
    definition = CAMPAIGN["content/sector.toml"] + '\n[notes]\nvault = "../vault"\npublic = ["/"]'
    files = {"content/sector.toml": definition, "content/stray.md": "Lost.", "vault/Orlith.md": "One."}
    write_files(tmp_path, CAMPAIGN | files)
    with serving(tmp_path) as address, browser.new_page() as page:
        page.goto(f"{address}varn/0101.html")
        body, patiently = page.locator("body"), {"timeout": 30_000}
        expect(page.locator("#atlas-warnings")).to_contain_text("stray.md: warning", **patiently)
        write_files(tmp_path, {"vault/Orlith.md": "Two."})
        expect(body).to_contain_text("Two.", **patiently)

        write_files(tmp_path / "backup", {"sector.toml": definition, "systems/0101.md": "Three."})
        shutil.rmtree(tmp_path / "content")
        (tmp_path / "backup").rename(tmp_path / "content")
        expect(body).to_contain_text("Three.", **patiently)
        write_files(tmp_path, {"content/systems/0101.md": "Four."})
        expect(body).to_contain_text("Four.", **patiently)
        expect(page.locator("#atlas-warnings")).to_have_count(0)


def test_the_map_that_is_served_before_there_is_lore_is_the_one_that_is_built():
    source, runner, report = ROOT / "content", Runner(), Report()
    campaign = stages.read(source, report)
    theme = stages.theme(campaign, report)
    first = _map_routes(campaign, theme, runner, referee=True)
    whole = SiteRoutes(stages.atlas(campaign, runner, report, referee=True), theme, ()).table()
    assert {"index.html", "assets/site.css"} < first.keys() < whole.keys()
    assert run_jobs(first.values(), runner) == run_jobs(map(whole.get, first), runner)
