"""What the PDF renderer will read, and how it fails."""

import ctypes
import sys

import pytest
from pikepdf import Dictionary

from atlas.diagnostics import AtlasError, Report
from atlas.fonts import FACES
from atlas.pdf import pango
from atlas.pdf.text.fallback import printable
from atlas.views.book import part_jobs
from tests.support import png
from tests.views.book.reading import campaign, handout

UNASSIGNED = "\U0003fff0"  # in no font anywhere
SHEET = '{%% extends "book/handouts/sheet.html" %%}{%% block sheet %%}%s{%% endblock %%}'


def themed(folder, files):
    return campaign(folder, 'theme = "look"', files={f"look/book/{name}": data for name, data in files.items()})


def named(folder, name):
    return campaign(folder, systems=f"[systems.0101]\nname = '''{name}'''\nuwp = 'A867785-C'\n[systems.0102]\n")


@pytest.mark.parametrize("name", ['<b>"Ox" & {{ 7*7 }}', "Ζεύς Новгород"])
def test_a_name_prints_as_typed_and_can_be_searched_for(tmp_path, name):
    report = Report()
    assert handout(named(tmp_path, name), "system", "0101", report=report).text.count(name) >= 2
    assert report.problems == []


@pytest.mark.parametrize("kind", ["system", "jump"])
def test_the_longest_name_stays_inside_the_margins(tmp_path, kind):
    sheet = handout(named(tmp_path, "W" * 200), kind, "0101")
    text = sheet.document[0].get_textpage()
    assert len(sheet) == 1
    assert max(text.get_charbox(n)[2] for n in range(text.count_chars())) < sheet.document[0].get_width() - 30


def test_a_character_in_no_font_is_a_warning_that_names_a_font(tmp_path):
    report = Report()
    handout(named(tmp_path, f"Wair{UNASSIGNED}"), "system", "0101", report=report)
    part_jobs.warn_of_missing_fonts({"東", "ก"}, report)
    assert {problem.severity for problem in report.problems} == {"warning"}
    assert "U+3FFF0" in report.problems[0].cause
    assert [problem.remedy.split(",")[0] for problem in report.problems[1:]] == [
        "Install the font Noto Sans Thai",
        "Install the font Noto Sans CJK",
    ]


def test_a_png_warns_of_a_missing_font_too_and_of_no_other(tmp_path):
    report = Report()
    handout(named(tmp_path, f"Ζεύς {UNASSIGNED}"), "jump", "0101", format="png", report=report)
    assert [problem.cause.split(",")[0] for problem in report.problems] == ["no font on this machine has U+3FFF0"]


def test_the_machine_is_asked_which_characters_it_can_print():
    assert printable({"a", UNASSIGNED}) == {"a"}


def test_a_theme_can_add_its_own_words_styles_and_pictures(tmp_path):
    files = {
        "words.toml": '[heading]\narrival = "Landfall"',
        "extra.css": 'header::after { content: url("theme:book/logo.png") }',
        "logo.png": png("#00ff00", (40, 40)),
        "base.html": "<body>{% block head %}{% endblock %}{% block body %}{% endblock %}",
    }
    sheet = handout(themed(tmp_path, files), "system", "Wair")
    assert "Landfall" in sheet.text
    assert (0, 255, 0) in {colour for _, colour in sheet.picture(1).getcolors(10**6)}


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("handouts/key.html", SHEET % '<img src="OUTSIDE">'),
        ("handouts/key.html", SHEET % '<img src="theme:../outside.png">'),
        ("handouts/key.html", SHEET % '<svg width="9" height="9"><image href="OUTSIDE" width="9" height="9"/></svg>'),
        ("extra.css", 'h1 { background: url("OUTSIDE") }'),
        ("extra.css", '@font-face { font-family: Mine; src: url("OUTSIDE") }'),
    ],
)
def test_a_file_outside_the_theme_is_refused(tmp_path, file, text):
    (outside := tmp_path / "outside.png").write_bytes(png())
    with pytest.raises(AtlasError, match=r"outside\.png is not a file of the theme"):
        handout(themed(tmp_path, {file: text.replace("OUTSIDE", outside.as_uri())}), "key")


@pytest.mark.parametrize(
    "data",
    [b"not a picture", b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><path d="M0 0A1 1 x"/></svg>'],
)
def test_a_picture_that_cannot_be_drawn_stops_the_build(tmp_path, data):
    files = {"handouts/key.html": SHEET % '<img src="theme:book/logo.svg">', "logo.svg": data}
    with pytest.raises(AtlasError, match=r"cannot be printed.*logo\.svg"):
        handout(themed(tmp_path, files), "key")


def test_a_phrase_with_a_wrong_blank_names_its_file(tmp_path):
    with pytest.raises(AtlasError, match=r"words\.toml:2: the phrase(.|\n)*\{name\}"):
        handout(themed(tmp_path, {"words.toml": '[handout]\nsystem = "{nmae}"'}), "system", "Wair")


@pytest.mark.parametrize(("platform", "command"), [("linux", "sudo "), ("darwin", "brew "), ("win32", "pacman ")])
def test_without_pango_the_remedy_is_this_platforms_command(monkeypatch, platform, command):
    def absent(*_):
        raise OSError

    assert pango.missing_pango() is None
    monkeypatch.setattr(ctypes, "CDLL", absent)
    monkeypatch.setattr(pango, "import_module", absent)
    monkeypatch.setattr(pango.shutil, "which", lambda name: name == "dnf")
    monkeypatch.setattr(sys, "platform", platform)
    assert command in pango.missing_pango().remedy


def test_a_rare_character_that_shares_a_glyph_does_not_spoil_searching_for_the_common_one(tmp_path):
    folder = campaign(
        tmp_path, files={"systems/0101.md": "A non\u2011stop cafe\u0301.\n\n- A\u00a0cafe\u0301\u2011bar"}
    )
    sheet = handout(folder, "system", "Wair")
    assert "0101 A867785-C" in sheet.text
    assert "Nearest systems" in sheet.text
    fonts = [each.FontName for each in sheet.objects.objects if isinstance(each, Dictionary) and "/FontName" in each]
    assert len(fonts) == len({str(name).partition("+")[2].replace("-", "") for name in fonts}) <= len(FACES)
