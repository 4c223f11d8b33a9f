"""Whatever a referee could mean as private is absent from the players' edition, or stops the build."""

import os
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from atlas.diagnostics import AtlasError, Report
from atlas.edition.drop_secrets import make_edition
from atlas.jobs.runner import Runner
from atlas.pipeline import stages
from tests.support import write_files

SECTOR = 'name = "Varn"\nseed = "not to be guessed"\ndensity = 0\nsystems.0116.name = "Wair"\n'
EXAMPLES = int(os.environ.get("ATLAS_EXAMPLES", "250"))

# In each of these, § is a private word, and ~ is where spaces may stand.
COMMENTS = [
    *("%%~XYZZY~%%", "%%\nXYZZY\n\nXYZZY\n%%", "<!--~XYZZY~-->", "<!—~XYZZY~—>", "<!–\nXYZZY\n–>", "<!— XYZZY -->"),
    *("{>>~XYZZY~<<}", "{--XYZZY--}", "<% XYZZY %>", "{# XYZZY #}", "{% comment %}XYZZY{% endcomment %}"),
]
IN_A_LINE = [
    *("||~XYZZY~||", ">!XYZZY!<", "<details>XYZZY</details>", "<§>XYZZY</§>", "[§]XYZZY[/§]", "{{§ XYZZY}}"),
    *('<section class="§" id="a">XYZZY</section>', '<span style="display:~none">XYZZY</span>', "[XYZZY]{.§}"),
    *("<!--~§~-->XYZZY<!--~/§~-->", "(§: XYZZY)", "**§:** XYZZY", "XYZZY #§", "[§:: XYZZY]"),
]
ON_THEIR_OWN_LINES = [
    *(":::~referee\nXYZZY\n:::", "::: §\nXYZZY\n:::", ">~[!§]~\n> XYZZY\nXYZZY", "> [!§]- Title\n>\n> XYZZY"),
    *("> [!note] §\n> XYZZY", "## ~§~\nXYZZY\n\n### Below\n\nXYZZY", "### § notes:\n\nXYZZY", "## **§ only**\nXYZZY"),
    *("§\n---\nXYZZY", "## The duke (§)\nXYZZY", "## §\n```\n# code\n```\nXYZZY", "**§ notes**\n\nXYZZY", "§:~XYZZY"),
    *("[//]: #~(XYZZY)", '[comment]: <> "XYZZY"', "[//]: # (a\nXYZZY)", "#+BEGIN_COMMENT\nXYZZY\n#+END_COMMENT"),
    *("#+BEGIN_§\nXYZZY\n#+END_§", "- XYZZY\n  §:: true", "- XYZZY\n  public:: false", "```§\nXYZZY\n```"),
    *("{{§\nXYZZY\n}}", "!!! §\n    XYZZY", "%% § start %%\nXYZZY\n%% § end %%", "| Name | § |\n|-|-|\n| a | XYZZY |"),
]
SETTINGS = [
    *("§: ~true", "§_only: yes", "is-§: 'true'", "tags: [a, §]", "tags:\n  - '#§'", "tags: a, plot/§", "visibility: §"),
    *(
        "share: ~false",
        "dg-publish: false",
        "publish: no",
        "draft: true",
        "published: false",
        "§:true",
        "cssclasses: §",
    ),
    *("flags:\n  §: true", "publish: true\npublish: false", "secret: ture", "players: false"),
]
FRONT_MATTER = [
    *("---\n{}\n---", "\n\n---\n{}\n---", "---\n\n{}\n...", "---\ndate created: 1\n{}\n---", "---\n# Mine\n{}\n---"),
    *("\ufeff--- \r\n{}\r\n---", "---\ntitle: a: b\n{}\n---", "---\n{}"),
]
PATHS = [
    *("pages/§.md", "pages/§Notes.md", "pages/§s-notes.md", "pages/§2.md", "systems/0116-§.md", "systems/0116 (§).md"),
    *("systems/0116-wair_§.md", "pages/§/plot.md", "§/systems/0116.md", "pages/§ only.md", "pages/duke.§.md"),
]
WORDS = ["referee", "gm", "secret", "private", "hidden", "spoiler", "gamemaster"]


@st.composite
def typed(draw, templates):
    """A mark in any letter case and spacing."""
    text = draw(st.sampled_from(templates)).replace("§", draw(st.sampled_from(WORDS)))
    text = text.replace("~", draw(st.sampled_from(["", " ", "  "])))
    flips = draw(st.lists(st.booleans(), min_size=1, max_size=5))
    return "".join(c.upper() if flips[n % len(flips)] else c for n, c in enumerate(text))


@st.composite
def notes(draw):
    """The path and the text of a note whose marker word is behind a private mark."""
    kind = draw(st.sampled_from(["line", "lines", "lines", "settings", "path"]))
    if kind == "path":
        return draw(typed(PATHS)), "XYZZY"
    if kind == "settings":
        return "systems/0116.md", draw(st.sampled_from(FRONT_MATTER)).format(draw(typed(SETTINGS))) + "\nXYZZY"
    if kind == "line":
        before = draw(st.sampled_from(["", "Open. ", "- ", "> ", "# Title\n\nOpen.\n", "1. a\n   ", "| a |\n|-|\n| "]))
        mark = draw(typed(COMMENTS + IN_A_LINE))
    else:
        before = draw(st.sampled_from(["", "Open.\n", "Open.\n\n", "# Title\n", "- a\n\n", "```\na\n```\n"]))
        mark = draw(typed(ON_THEIR_OWN_LINES))
    settled = draw(st.sampled_from(["", "---\npublish: true\n---\n"])) if "(" not in mark else ""
    return "pages/port.md", settled + before + mark + draw(st.sampled_from(["", "\n", "\n\n# Next\nOpen."]))


@pytest.fixture(scope="module")
def players(tmp_path_factory):
    """Returns the players' articles for some files, or the message that stops the build."""
    folder, runner = write_files(tmp_path_factory.mktemp("marks"), {"sector.toml": SECTOR}), Runner()
    survey = stages.timeline(stages.read(folder, Report()), runner, Report())

    def read(files):
        for inner in filter(lambda path: path.is_dir(), folder.iterdir()):
            shutil.rmtree(inner)
        report = Report()
        try:
            edition = make_edition(
                stages.read(write_files(folder, files), report), survey, runner, report, referee=False
            )
            report.stop_on_errors()
        except AtlasError as error:
            return str(error).replace(f"{folder}/", "")
        return edition.articles

    return read


@settings(max_examples=EXAMPLES)
@given(notes())
def test_the_marker_word_never_reaches_players(players, note):
    seen = players(dict([note]))
    assert seen.startswith(note[0]) if isinstance(seen, str) else "xyzzy" not in repr(seen).casefold()


LEAKED_PASSAGES = [
    *("A %%XYZZY%% b", "%%\nXYZZY\n\nXYZZY\n%%", "A ||XYZZY|| b", "<details>\nXYZZY\n</details>", "<!— XYZZY —>"),
    *("<!-- spoiler -->\nXYZZY\n<!-- /spoiler -->", "## GM Notes\nXYZZY", "## Referee only\nXYZZY", "A {>>XYZZY<<}"),
    *("- XYZZY\n  private:: true", "{{secret XYZZY}}", "[//]: # (a (b) XYZZY)"),
]
LEAKED_SETTINGS = [
    *(f"---\n{line}\n---" for line in ("share: false", "dg-publish: false", "dm_only: true", "tags: [secret]")),
    *("---\ndate created: 1\nsecret: true\n---", "---\n# Mine\nsecret: true\n---", "\n---\nsecret: true\n---"),
    *("---\n\nsecret: true\n---", "---\nsecret: true\n..."),
]
LEAKED_NAMES = [
    "pages/RefereeNotes",
    "pages/referees-notes",
    "pages/referee2",
    "systems/0116-gm",
    "systems/0116-secret",
]


@pytest.mark.parametrize(
    ("path", "text"),
    [("systems/0116.md", text) for text in LEAKED_PASSAGES]
    + [("systems/0116.md", f"{settings}\nXYZZY") for settings in LEAKED_SETTINGS]
    + [(f"{name}.md", "XYZZY") for name in LEAKED_NAMES],
)
def test_each_mark_that_once_leaked_is_absent_or_stops_the_build(players, path, text):
    seen = players({path: text})
    assert seen.startswith(path) if isinstance(seen, str) else "XYZZY" not in repr(seen)


@pytest.mark.parametrize(
    "name",
    [
        "Secret of the Ancients",
        "secret-of-the-ancients",
        "The Hidden Fleet",
        "privateers",
        "Private Ryan",
        "refuelling",
    ],
)
def test_a_page_with_an_ordinary_name_is_public(players, name):
    assert [article.text for article in players({f"pages/{name}.md": "XYZZY"})] == ["XYZZY"]


@pytest.mark.parametrize(
    ("path", "text", "line"),
    [
        ("pages/secret-base.md", "XYZZY", ""),
        ("pages/port.md", "## What the referee knows\nXYZZY", ":4"),
        ("pages/port.md", "## Secret weapons\nXYZZY", ":4"),
    ],
)
def test_a_doubt_stops_the_build_until_it_is_settled_either_way(players, path, text, line):
    said = players({path: f"---\na: b\n---\n{text}"})
    assert said.startswith(f"{path}{line}: ")
    assert "publish: true" in said
    assert "XYZZY" in players({path: f"---\npublish: true\n---\n{text}"})[0].text
    assert players({path: f"---\npublish: false\n---\n{text}"}) == ()


def test_publish_true_opens_no_clear_secret(players):
    files = {
        "pages/a.md": "---\npublish: true\n---\nOpen.\n\n## GM notes\nXYZZY",
        "pages/b.md": "---\npublish: true\nsecret: true\n---\nXYZZY",
        "referee/c.md": "---\npublish: true\n---\nXYZZY",
    }
    assert [article.text for article in players(files)] == ["Open."]


def test_front_matter_that_does_not_parse_stops_at_its_line(players):
    assert players({"pages/a.md": "---\na: b\nc: [d\n---\nText."}).startswith("pages/a.md:3: the front matter cannot")


@pytest.mark.parametrize(
    "text",
    [
        "---\nsecret: false\ntags: [port, secret-societies]\nshare: true\ngm: Alice\nplayers: 4\n---\nOpen.",
        "---\ngm_notes: He is the traitor.\npublish:\n---\nOpen.",
        '+++\ntitle = "A"\ndraft = false\n+++\nOpen.',
        "---\n\nOpen.\n\n---",
    ],
)
def test_harmless_front_matter_is_not_printed_and_hides_nothing(players, text):
    assert [article.text for article in players({"pages/a.md": text})] == ["Open."]
