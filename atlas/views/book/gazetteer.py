"""Builds the gazetteer: lays out each volume's parts, numbers its pages, and merges them."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec.structs import replace

from atlas.diagnostics import Report
from atlas.jobs.runner import Runner
from atlas.model.atlas import Atlas
from atlas.pdf.merge import Merger, PartPage, PlacedPage, page_numbers, part_pages
from atlas.pdf.paper import PAPERS, POINTS_PER_MM
from atlas.pdf.rendered import RenderedPdf
from atlas.theme.lookup import Theme
from atlas.views.book import parts
from atlas.views.book.outline import BookSection, Outline
from atlas.views.book.part_jobs import preload_weasyprint, render_parts, warn_of_missing_fonts
from atlas.views.pages import Pages
from atlas.views.urls import gazetteer_path

_PageList = parts.Contents | parts.Index | parts.LoreIndex


def build_gazetteers(atlas: Atlas, theme: Theme, runner: Runner, report: Report) -> dict[str, bytes]:
    """Returns a volume for each sector, by its path in the output."""
    pages = Pages(atlas, theme.limited_to("book"))
    preload_weasyprint(runner, runner.jobs, pages.frame)
    volumes, unprintable = {}, set[str]()
    for sector in pages.sectors():
        outline = Outline(pages, sector)
        placed, merger = _lay_out(outline, runner)
        unprintable.update(*(each.side.printed.unprintable for each in placed))
        path = gazetteer_path(sector.title.slug, len(atlas.edition.sectors))
        volumes[path] = merger.save(outline.title, pages.frame.settings.language, spreads=True)
    warn_of_missing_fonts(unprintable, report)
    return volumes


def _lay_out(outline: Outline, runner: Runner) -> tuple[list[PlacedPage], Merger]:
    """Returns a volume's pages, and a merger that has them all."""

    def as_parts(contents: Iterable[parts.AnyContent]) -> list[parts.Part]:
        return [parts.Part(outline.frame, content, outline.volume) for content in contents]

    sections = outline.sections()
    heads = tuple(section.head for section in sections if section.head)
    contents = [content for section in sections for content in section.contents]
    drafts = [parts.Masters(outline.sector.name, heads), *map(_draft, contents)]
    masters, *printed = render_parts(as_parts(drafts), runner, "Gazetteer")
    gutter = PAPERS[outline.frame.settings.paper].gutter * POINTS_PER_MM
    placed = _place_pages(sections, printed, masters, gutter)
    # The pages between the contents and the first index are merged while those are laid out with their numbers.
    drafted_lists = [each for each, content in zip(printed, contents, strict=True) if isinstance(content, _PageList)]
    start, end = _body(placed, drafted_lists)
    body, merger = placed[start:end], Merger()
    meanwhile: Callable[[], object] | None = partial(merger.add, body, start + 1)
    # The lists' own lengths move the numbers. Two rounds nearly always do.
    settled: dict[int, parts.AnyContent] = {}
    while True:
        numbers = page_numbers(placed)
        lists = {n: _numbered(each, numbers) for n, each in enumerate(contents) if isinstance(each, _PageList)}
        if not (changed := {n: each for n, each in lists.items() if each != settled.get(n)}):
            break
        for n, each in zip(changed, render_parts(as_parts(changed.values()), runner, "", meanwhile), strict=True):
            printed[n] = each
        settled |= changed
        placed, meanwhile = _place_pages(sections, printed, masters, gutter), None
    if placed[start:end] != body:  # the contents have changed their length
        start, end, merger = 0, 0, Merger()
    merger.add(placed[:start], 1)
    merger.add(placed[end:], end + 1)
    return placed, merger


def _body(placed: list[PlacedPage], lists: list[RenderedPdf]) -> tuple[int, int]:
    """Returns where the pages between the first list and the second start and end."""
    starts = [
        n for n, page in enumerate(placed) if not page.side.number and any(page.side.printed is each for each in lists)
    ]
    return starts[0] + len(lists[0].page_links), [*starts, len(placed)][1]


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
    ruled, *others = part_pages(masters)
    # Counted from the end, since a theme's margins or type can push the last rules on to a page of their own.
    master_pages = others[-2 * sum(bool(section.head) for section in sections) :]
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
