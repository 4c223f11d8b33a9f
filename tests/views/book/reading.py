"""Reads PDFs back as a viewer would, and builds the small campaigns that the book's tests share."""

import re
from functools import cached_property
from io import BytesIO

import pikepdf
import pypdfium2

from atlas.diagnostics import Report
from atlas.jobs.runner import Runner
from atlas.model.settings import Handout
from atlas.pipeline import stages
from atlas.views.book.gazetteer import build_gazetteers
from atlas.views.handouts.build import make_handout
from tests.support import load_atlas, write_files

POINTS_PER_MM = 72 / 25.4
SYSTEMS = """
[subsectors.A]
name = "Tessaly"
[subsectors.B]
name = "Outmarch"
[systems.0101]
name = "Wair"
uwp = "A867785-C"
zone = "amber"
[systems.0202]
name = "Tolliver"
uwp = "C540556-8"
zone = "red"
[systems.0403]
name = "Brack"
uwp = "B000534-B"
[systems.0903]
name = "Yonder"
uwp = "D553343-6"
"""


def campaign(folder, settings="", systems=SYSTEMS, files=None):
    definition = f'name = "Varn Reach"\nseed = "quince"\ndensity = 0\n{settings}\n{systems}'
    return write_files(folder, {"sector.toml": definition, **(files or {})})


def theme_of(folder):
    return stages.theme(stages.read(folder, Report()), Report())


def gazetteer(folder, *, referee=False, lore=True, runner=None, report=None):
    atlas = load_atlas(folder, referee, lore=lore)
    made = build_gazetteers(atlas, theme_of(folder), runner or Runner(), report or Report())
    return Pdf(made["gazetteer.pdf"])


def handout(folder, kind, *targets, referee=False, report=None, **options):
    wanted = Handout(kind=kind, targets=targets, **options)
    made = make_handout(load_atlas(folder, referee), wanted, theme_of(folder), Runner(), report or Report())
    return Pdf(made) if wanted.format == "pdf" else made


class Pdf:
    """Pages count from 1, as they are printed."""

    def __init__(self, data):
        self.data = data
        self.document = pypdfium2.PdfDocument(data)
        self.objects = pikepdf.open(BytesIO(data))
        self._numbers = {page.obj.objgen: number for number, page in enumerate(self.objects.pages, 1)}

    def __len__(self):
        return len(self.document)

    @cached_property
    def texts(self):
        return {n: " ".join(page.get_textpage().get_text_range().split()) for n, page in enumerate(self.document, 1)}

    @property
    def text(self):
        return " ".join(self.texts.values())

    @cached_property
    def bookmarks(self):
        return {mark.get_title(): mark.get_dest().get_index() + 1 for mark in self.document.get_toc()}

    def text_in(self, number, box):
        return " ".join(self.document[number - 1].get_textpage().get_text_bounded(*box).split())

    def folio(self, number):
        width, _ = self.document[number - 1].get_size()
        return re.search(r"\d+", self.text_in(number, (0, 0, width, 12 * POINTS_PER_MM)))[0]

    def links(self, number):
        """The text under each link within the book, and the page that it leads to."""
        text = self.document[number - 1].get_textpage()
        return [
            (" ".join(text.get_text_bounded(*_inset(link.Rect)).split()), self._numbers[link.Dest[0].objgen])
            for link in self.objects.pages[number - 1].get("/Annots", ())
            if "/A" not in link
        ]

    def margins_mm(self, number):
        """From the left and right edges to the text, leaving out the thumb tab."""
        page = self.document[number - 1]
        text, (width, _) = page.get_textpage(), page.get_size()
        boxes = [text.get_charbox(n) for n in range(text.count_chars()) if text.get_text_range(n, 1).strip()]
        boxes = [box for box in boxes if 9 * POINTS_PER_MM < box[0] < width - 9 * POINTS_PER_MM]
        return min(box[0] for box in boxes) / POINTS_PER_MM, (width - max(box[2] for box in boxes)) / POINTS_PER_MM

    def size_mm(self, number=1):
        return tuple(round(length / POINTS_PER_MM) for length in self.document[number - 1].get_size())

    def picture(self, number, scale=2):
        return self.document[number - 1].render(scale=scale).to_pil().convert("RGB")


def _inset(rectangle):
    left, bottom, right, top = map(float, rectangle)
    return left, bottom + 1, right, top - 1
