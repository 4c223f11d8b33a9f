"""Times the scripts of a built site, in a browser slowed to the speed of a phone."""

from pathlib import Path

from atlas.jobs.graph import run_jobs
from atlas.jobs.runner import Runner
from atlas.theme.lookup import load_theme
from atlas.views.site.jobs_by_path import SiteRoutes
from tests.browsing import Host, launched_browser
from tests.support import load_atlas

THROTTLE = 4
QUERIES = ["a", "re", "an", "1910", "A?????*", "port:AB tl:12+", "Ag Ri law<5", "no such world"]

# Each time runs from the event to the finished layout, and the slowest counts.
SEARCH = """(queries) => Math.max(...queries.map((query) => {
    const input = document.querySelector("dialog.search input");
    const start = performance.now();
    input.value = query;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    input.getBoundingClientRect();
    return performance.now() - start;
}))"""
FORM = """async ([selector, ends, jump]) => {
    const form = document.querySelector(selector);
    const inputs = [...form.querySelectorAll("input[list]")];
    inputs.forEach((input, n) => (input.value = ends[n] ? Atlas.lookup.label(Atlas.data.worlds.at(ends[n])) : ""));
    form.elements.jump.value = jump;
    const start = performance.now();
    (form.elements.jump[0] ?? form.elements.jump).dispatchEvent(new Event("change", { bubbles: true }));
    for (let turn = 0; turn < 5; turn++) await null;
    form.getBoundingClientRect();
    return performance.now() - start;
}"""
SHOW = """(parsecs) => {
    const { viewport } = Atlas.map;
    const { x, y, width, height } = viewport.box;
    viewport.show({ x: x + width / 2, y: y + height / 2 }, viewport.frame.clientWidth / parsecs / 100);
}"""
COUNT_FRAMES = """() => {
    window.frameTimes = [];
    const tick = (time) => frameTimes.push(time) && (window.nextFrame = requestAnimationFrame(tick));
    requestAnimationFrame(tick);
}"""


def scripts(site: Path) -> str:
    """Returns the slowest search, route, trip and search for round trips on a site."""
    with launched_browser() as browser:
        page = _slowed(browser, (site / "index.html").as_uri() + "#planner=open")
        page.wait_for_selector(".outcome .hint")
        page.wait_for_function("Atlas.map.isSettled()")
        route = _slowest(page, ".planner form", [1, -1], range(1, 7))
        page.click(".open-search")
        page.wait_for_selector("dialog.search option[value=A]", state="attached")
        page.wait_for_timeout(500)
        search = page.evaluate(SEARCH, QUERIES)
        page.goto((site / "trade.html").as_uri())
        page.wait_for_selector(".results .hint")
        page.evaluate("document.querySelector('[name=cargo_tons]').value = 40")  # room for the largest tank
        middle = page.evaluate("Atlas.data.worlds.findIndex((w, n, all) => n > all.length / 2 && w.uwp[0] === 'A')")
        trip = _slowest(page, ".calculator form", [middle, middle + 1], (2, 6))
        circuits = [_slowest(page, ".calculator form", [middle, 0], [jump]) for jump in (2, 4, 6)]
    rounds = ", ".join(f"{ms:.0f}" for ms in circuits)
    return (
        f"search {search:.0f} ms, route {route:.0f} ms, trip {trip:.0f} ms, round trips at jump-2, 4 and 6 {rounds} ms"
    )


def large_map(source: Path) -> str:
    """Returns the weight of an atlas's front page, and the frame rates of its map. Only the map's files are made."""
    routes = SiteRoutes(load_atlas(source, lore=False), load_theme(), ()).table()
    routes = {
        path: job for path, job in routes.items() if path.startswith("assets/") or path in ("index.html", "404.html")
    }
    with Runner(jobs=2) as runner:
        files = dict(zip(routes, run_jobs(routes.values(), runner), strict=True))
    with Host(files) as host, launched_browser() as browser:
        page = _slowed(browser, host.url)
        page.wait_for_function("Atlas.map.isSettled()")
        page.wait_for_timeout(2000)
        kilobytes = sum(len(files.get(path, b"")) for path in host.asked_for) / 1000
        spans = (150, 60, 20, 10)  # parsecs across: one for each level of detail
        panning, zooming = ([f"{_frame_rate(page, span, move):.0f}" for span in spans] for move in (_pan, _zoom))
    return f"front page {kilobytes:.0f} KB; frames a second: panning {', '.join(panning)}; zooming {', '.join(zooming)}"


def _slowed(browser, address):
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.goto(address)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})
    return page


def _slowest(page, form, ends, jumps):
    return max(page.wait_for_timeout(700) or page.evaluate(FORM, [form, ends, jump]) for jump in jumps)


def _pan(page):
    page.mouse.down()
    for x, y in ((700, 200), (1100, 700)):
        page.mouse.move(x, y, steps=40)
    page.mouse.up()


def _zoom(page):
    for turn in [-15] * 25 + [15] * 25:
        page.mouse.wheel(0, turn)


def _frame_rate(page, span_parsecs, move):
    """Returns the mean rate during a movement."""
    page.evaluate(SHOW, span_parsecs)
    page.wait_for_timeout(3000)
    page.mouse.move(1100, 700)
    page.evaluate(COUNT_FRAMES)
    move(page)
    times = page.evaluate("() => cancelAnimationFrame(nextFrame) ?? frameTimes")
    return 1000 * (len(times) - 1) / (times[-1] - times[0])
