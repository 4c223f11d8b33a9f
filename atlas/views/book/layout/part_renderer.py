"""Renders the book's templates as PDF pages."""

from functools import lru_cache, partial
from typing import Any

from atlas.draw.bar_chart import bar_chart
from atlas.draw.style import Palette, colours, make_style
from atlas.draw.svg.figure import Figure
from atlas.fonts import FACES, SANS, SERIF
from atlas.model.settings import Paper
from atlas.pdf.paper import PAPERS
from atlas.pdf.rendered import RenderedPdf
from atlas.pdf.renderer import PdfRenderer
from atlas.theme.lookup import Theme
from atlas.views.book.layout.template_helpers import TemplateHelpers
from atlas.views.book.parts import Volume
from atlas.views.book.wording import palette, say
from atlas.views.page_records import SiteContext
from atlas.views.region_summary import RegionView
from atlas.views.templates.render import render
from atlas.views.urls import BookUrls

_ZOOM_STEP, _LEAST_ZOOM = 0.93, 0.3


class PartRenderer(PdfRenderer):
    """Renders one part of a book, or one handout."""

    def __init__(self, frame: SiteContext, volume: Volume | None = None) -> None:
        theme, settings = frame.theme, frame.settings
        super().__init__(theme, _stylesheet(theme, settings.paper, palette(settings)))
        self.frame = frame
        self.paper = PAPERS[settings.paper]
        self.style = make_style(theme, palette(settings))
        self.kit = TemplateHelpers(self, settings, volume)

    def html(self, template: str, **context: Any) -> str:
        theme = self.frame.theme
        shared = {"kit": self.kit, "frame": self.frame, "paper": self.paper, "urls": BookUrls()}
        return render(theme, f"book/{template}.html", say=partial(say, theme), **shared | context)

    def lay_out_template(self, template: str, **context: Any) -> Any:
        return self.lay_out(self.html(template, **context))

    def bar_charts(self, view: RegionView) -> list[tuple[str, Figure]]:
        return [
            (title, bar_chart(title, [(label, n, str(n)) for label, n in bars], self.style))
            for title, bars in view.charts
        ]

    def write_one_page(self, template: str, *, zoom: float = 1, landscape: bool = False, **context: Any) -> RenderedPdf:
        """Renders a loose sheet, reduced until it fits one page."""
        while True:
            document = self.lay_out_template(template, paper=self.paper.sheet(zoom, landscape=landscape), **context)
            if len(document.pages) == 1 or zoom < _LEAST_ZOOM:
                return self.write(document, zoom)
            zoom *= _ZOOM_STEP


@lru_cache(maxsize=4)
def _stylesheet(theme: Theme, paper: Paper, palette: Palette) -> str:
    return render(
        theme,
        "book/book.css",
        paper=PAPERS[paper],
        monochrome=palette == "mono",
        secret=say(theme, "heading.secret"),
        colours=colours(theme, palette),
        night=colours(theme, "mono" if palette == "mono" else "dark"),
        faces=[face._asdict() for face in FACES],
        sans=SANS,
        serif=SERIF,
    )
