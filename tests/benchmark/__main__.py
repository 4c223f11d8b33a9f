"""`make bench`: times each command as a whole process, beside its yardstick. ROWS="site show" picks rows by name.

It needs the yardsticks and the real sectors in ../shared. BENCH_SECTOR names another sector file to time.
"""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from functools import cache
from itertools import count
from pathlib import Path
from statistics import median
from urllib.request import urlopen

from tests.support import REAL_SECTORS, write_files

BASELINES = REAL_SECTORS.parent / "bench" / "baselines.py"
SECTOR = Path(os.environ.get("BENCH_SECTOR") or REAL_SECTORS / "Spinward Marches.tab").resolve()
ATLAS = str(Path(sys.executable).with_name("atlas"))
RUNS = 5
numbers = count()


@cache
def yardstick(letter):
    peer, runs = {"M": ("mkdocs", 3), "W": ("weasyprint", 1)}[letter]
    times = [float(subprocess.check_output([sys.executable, BASELINES, peer]).split()[-1]) for _ in range(runs)]
    print(f"{letter} = {median(times):.2f} s", flush=True)
    return median(times)


def timed(*arguments):
    """Wall seconds, and the megabytes of the largest process."""
    started = time.perf_counter()
    with tempfile.TemporaryFile() as said:
        process = subprocess.Popen([ATLAS, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=said)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = status
        if status:
            said.seek(0)
            sys.exit(said.read().decode())
    return time.perf_counter() - started, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def forget():
    shutil.rmtree("cache", ignore_errors=True)
    shutil.rmtree("output", ignore_errors=True)


@cache
def hexes():
    """A system in the middle of the sector, and the two ends of a long route."""
    systems = json.loads(subprocess.check_output([ATLAS, "export", SECTOR], stderr=subprocess.DEVNULL))
    codes = [system["hex"] for system in systems["sectors"][0]["systems"]]
    return codes[len(codes) // 2], codes[0], codes[-1]


def edit_system():
    number = next(numbers)
    edit = f'[systems.{hexes()[0]}]\nname = "Edit {number}"\nuwp = "B5{5 + number % 4}{number % 10}8{number % 7}5-B"'
    write_files(Path("content"), {"sector.toml": f'name = "Bench"\nimport = {json.dumps(str(SECTOR))}\n{edit}'})


def edit_note():
    write_files(Path("content"), {f"systems/{hexes()[0]}.md": f"Edit {next(numbers)}, near [[{hexes()[1]}]]."})


def repeated(prepare, *arguments, runs=RUNS):
    results = []
    for _ in range(runs):
        prepare()
        results.append(timed(*arguments))
    return median(seconds for seconds, _ in results), max(megabytes for _, megabytes in results)


def after(edit, *arguments, runs=RUNS):
    forget()
    edit_system()
    edit_note()
    timed(*arguments)
    return repeated(edit, *arguments, runs=runs)


def reloading(edit):
    after(edit, "build", "--only", "site", runs=1)
    with subprocess.Popen([ATLAS, "serve", "--port", "0"], stderr=subprocess.PIPE, text=True) as server:
        address = next(match[0] for line in server.stderr if (match := re.search(r"http://\S+", line)))
        times, event = [], json.load(urlopen(f"{address}-/news"))["event"]
        for _ in range(RUNS + 2):
            time.sleep(0.5)
            edit()
            started = time.perf_counter()
            event = json.load(urlopen(f"{address}-/news?{event}"))["event"]
            times.append(time.perf_counter() - started)
        server.send_signal(signal.SIGINT)
    return median(times), 0


def ten_sectors():
    for n in range(10):
        definition = f'name = "Bench {n}"\nimport = {json.dumps(str(SECTOR))}\nposition = [{n % 5}, {n // 5}]'
        write_files(Path("ten"), {f"{n}/sector.toml": definition})
    return repeated(forget, "build", "ten", "--only", "site", "--no-cache", runs=1)


@cache
def site():
    return repeated(forget, "build", SECTOR, "--only", "site", "--no-cache")


def rolled(definition, *options):
    write_files(Path("rolled"), {"sector.toml": f'name = "Bench"\n{definition}'})
    return repeated(forget, "build", "rolled", "--no-cache", *options, runs=3 if options else 1)


# Every row but those "after" an edit starts with an empty cache.
ROWS = {
    "site from nothing": (site, 0.9, "M"),
    "site after editing a system": (lambda: after(edit_system, "build", "--only", "site"), 0.3, "M"),
    "site after editing a note": (lambda: after(edit_note, "build", "--only", "site"), 0.3, "M"),
    "serve, after editing a system": (lambda: reloading(edit_system), 0.1, "M"),
    "serve, after editing a note": (lambda: reloading(edit_note), 0.1, "M"),
    "export": (lambda: repeated(forget, "export", SECTOR), 0.35, "M"),
    "check": (lambda: repeated(forget, "check", SECTOR), 0.35, "M"),
    "show": (lambda: repeated(forget, "show", hexes()[0], SECTOR), 0.2, "M"),
    "route": (lambda: repeated(forget, "route", *hexes()[1:], SECTOR, "--jump", 6), 0.2, "M"),
    "roll": (lambda: repeated(forget, "roll"), 0.2, "M"),
    "help": (lambda: repeated(forget, "--help"), 0.05, "M"),
    "handout": (lambda: repeated(forget, "handout", "system", hexes()[0], SECTOR), 0.6, "M"),
    "gazetteer from nothing": (lambda: repeated(forget, "build", SECTOR, "--only", "pdf", runs=1), 0.5, "W"),
    "gazetteer after editing a system": (lambda: after(edit_system, "build", "--only", "pdf", runs=3), 0.12, "W"),
    "ten sectors' site": (ten_sectors, 11, "sites"),
    "size: three worlds' site": (
        lambda: rolled("density = 0\nsystems = {0101 = {}, 0102 = {}, 0203 = {}}", "--only", "site"),
        None,
        "M",
    ),
    "size: a subsector's site": (
        lambda: rolled("density = 0\nsubsectors.A.density = 0.5", "--only", "site"),
        None,
        "M",
    ),
    "size: 1,280 systems' site": (lambda: rolled("density = 1", "--only", "site"), None, "M"),
    "size: 1,280 systems, everything": (lambda: rolled("density = 1"), None, "W"),
}


def main(words):
    if not BASELINES.is_file() or not SECTOR.is_file():
        sys.exit(f"The benchmark needs {BASELINES} and {SECTOR}.")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["ATLAS_CACHE"] = str(Path("cache").resolve())
        for name, (measure, target, unit) in ROWS.items():
            if not words or name.startswith(tuple(words)):
                base = site()[0] if unit == "sites" else yardstick(unit)
                seconds, megabytes = measure()
                verdict = (
                    "" if target is None else f"target {target}: {'met' if seconds / base <= target else 'MISSED'}"
                )
                memory = f"{megabytes:4.0f} MB" if megabytes else ""
                print(f"{name:34} {seconds:6.2f} s {memory:>7} {seconds / base:6.3f} {unit:5} {verdict}", flush=True)
        if not words or "browser" in words:
            from tests.benchmark.browser import measure

            forget()
            timed("build", SECTOR, "--only", "site")
            print("In the browser:", measure(Path("output").resolve()))


if __name__ == "__main__":
    main(sys.argv[1:])
