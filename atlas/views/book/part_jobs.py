"""Lays out parts through the cache and the workers. WeasyPrint is not loaded until a part needs it."""

import gc
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from atlas.diagnostics import NO_LOCATION, AtlasError, Report
from atlas.jobs.runner import Runner
from atlas.pdf.pango import missing_pango
from atlas.pdf.rendered import RenderedPdf
from atlas.views.book.parts import Part
from atlas.views.page_records import SiteContext

_PART_MS = 300
_SHOWN_CHARACTERS = 8
_FONTS = dict.fromkeys(("Han", "Hiragana", "Katakana", "Hangul", "Bopomofo"), "Noto Sans CJK") | dict.fromkeys(
    ("Common", "Inherited", "Unknown"), "Noto Sans Symbols 2 or Noto Emoji"
)


def preload_weasyprint(runner: Runner, workers: int, frame: SiteContext | None = None) -> None:
    """Has so many workers load WeasyPrint, and a campaign's stylesheet if it is known, and leaves the rest free."""
    if not missing_pango():
        runner.preload(partial(_load_weasyprint, frame), workers)


def _load_weasyprint(frame: SiteContext | None) -> None:
    with _without_gc():
        from atlas.views.book.layout.compose import load_stylesheet

        if frame:
            load_stylesheet(frame)


def render_parts(
    parts: Sequence[Part], runner: Runner, label: str = "", meanwhile: Callable[[], object] | None = None
) -> list[RenderedPdf]:
    """Returns each part's pages. This process calls `meanwhile` while the workers lay them out."""
    if parts and (problem := missing_pango()):
        raise AtlasError(problem)
    wait = runner.start(render_part_job, parts, each_ms=_PART_MS, label=label)
    if meanwhile:
        meanwhile()
    printed = wait()
    # The cache knows nothing of the machine's fonts, and one that a part lacked may have been installed since.
    if lacked := "".join(each.unprintable for each in printed):
        from atlas.pdf.text.fallback import printable

        found = printable(set(lacked))
        for n, part in enumerate(parts):
            if found.intersection(printed[n].unprintable):
                printed[n] = render_part_job(part)
    return printed


def render_part_job(part: Part) -> RenderedPdf:
    with _without_gc():
        from atlas.views.book.layout.compose import render_part

        return render_part(part)


@contextmanager
def _without_gc() -> Iterator[None]:
    """Holds off the collector. Nearly all that a layout allocates lives until its end, so it only wastes time."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.collect(0)
        if collecting:
            gc.enable()


def warn_of_missing_fonts(characters: set[str], report: Report) -> None:
    """Warns once for each font that would supply some of the characters."""
    by_font: dict[str, list[str]] = defaultdict(list)
    for character in sorted(characters):
        by_font[_font_for(character)].append(character)
    for font, lacked in by_font.items():
        shown = " ".join(each if each.isprintable() else f"U+{ord(each):04X}" for each in lacked[:_SHOWN_CHARACTERS])
        remedy = f"Install the font {font}, and build again."
        if not any(problem.remedy == remedy for problem in report.problems):
            report.warn(NO_LOCATION, f"no font on this machine has {shown}, so empty boxes are printed there.", remedy)


def _font_for(character: str) -> str:
    from fontTools.unicodedata import script, script_name

    name = script_name(script(character))
    return _FONTS.get(name, f"Noto Sans {name}")
