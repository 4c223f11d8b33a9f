"""Builds the gazetteer: lays out each volume's parts, numbers its pages, and merges them."""

from collections.abc import Sequence

from msgspec.structs import replace

from atlas.diagnostics import Report
from atlas.jobs.runner import Runner
from atlas.model.atlas import Atlas
from atlas.pdf.merge import PartPage, PlacedPage, merge_pages, page_numbers, part_pages
from atlas.pdf.paper import PAPERS, POINTS_PER_MM
from atlas.pdf.rendered import RenderedPdf
from atlas.theme.lookup import Theme
from atlas.views.book import parts
from atlas.views.book.outline import BookSection, Outline
from atlas.views.book.part_jobs import load_in_idle_workers, render_parts, warn_of_missing_fonts
from atlas.views.pages import Pages
from atlas.views.urls import gazetteer_path

_PageList = parts.Contents | parts.Index | parts.LoreIndex


def build_gazetteers(atlas: Atlas, theme: Theme, runner: Runner, report: Report) -> dict[str, bytes]:
    """Returns a volume for each sector, by its path in the output."""
    pages = Pages(atlas, theme.limited_to("book"))
    load_in_idle_workers(runner, runner.jobs, pages.frame)
    volumes, unprintable = {}, set[str]()
    for sector in pages.sectors():
        outline = Outline(pages, sector)
        placed = _lay_out(outline, runner)
        unprintable.update(*(each.side.printed.unprintable for each in placed))
        language = pages.frame.settings.language
        volumes[gazetteer_path(sector.title.slug, len(atlas.edition.sectors))] = merge_pages(
            placed, outline.title, language, spreads=True
        )
    warn_of_missing_fonts(unprintable, report)
    return volumes


def _lay_out(outline: Outline, runner: Runner) -> list[PlacedPage]:
    def run(contents: Sequence[parts.AnyContent], label: str = "") -> list[RenderedPdf]:
        return render_parts([parts.Part(outline.frame, content, outline.volume) for content in contents], runner, label)

    sections = outline.sections()
    heads = tuple(section.head for section in sections if section.head)
    contents = [content for section in sections for content in section.contents]
    masters, *printed = run([parts.Masters(outline.sector.name, heads), *map(_draft, contents)], "Gazetteer")
    gutter = PAPERS[outline.frame.settings.paper].gutter * POINTS_PER_MM
    # The contents and the index print page numbers, and their own lengths move them. Two rounds nearly always do.
    settled: dict[int, parts.AnyContent] = {}
    while True:
        placed = _place_pages(sections, printed, masters, gutter)
        numbers = page_numbers(placed)
        lists = {n: _numbered(each, numbers) for n, each in enumerate(contents) if isinstance(each, _PageList)}
        if not (changed := {n: each for n, each in lists.items() if each != settled.get(n)}):
            return placed
        for n, each in zip(changed, run(list(changed.values())), strict=True):
            printed[n] = each
        settled |= changed


def _numbered(content: _PageList, numbers: dict[str, int]) -> _PageList:
    return replace(content, lines=tuple(replace(line, page=numbers.get(line.anchor, 0)) for line in content.lines))


def _draft(content: parts.AnyContent) -> parts.AnyContent:
    """Returns a part as it is laid out in the first pass.

    The first pass needs the length of the contents, but not of the indexes.
    """
    return replace(content, lines=()) if isinstance(content, parts.Index | parts.LoreIndex) else content


def _place_pages(
    sections: list[BookSection], printed: list[RenderedPdf], masters: RenderedPdf, gutter: float
) -> list[PlacedPage]:
    """Gives each page its side of the book, and the master page for that side. The cover is a right-hand page."""
    ruled, *master_pages = part_pages(masters)
    pairs, remaining = zip(master_pages[::2], master_pages[1::2], strict=True), iter(printed)
    placed: list[PlacedPage] = []
    pair: tuple[PartPage, PartPage] | None = None

    def place(side: PartPage) -> None:
        right_hand = len(placed) % 2 == 0
        placed.append(
            PlacedPage(side, pair[right_hand], gutter if right_hand else -gutter) if pair else PlacedPage(side)
        )

    for section in sections:
        if section.left_hand and len(placed) % 2 == 0:
            place(ruled)
        pair = next(pairs) if section.head else None
        for _ in section.contents:
            for side in part_pages(next(remaining)):
                place(side)
    return placed
