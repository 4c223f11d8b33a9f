import pytest

from atlas.diagnostics import AtlasError
from atlas.theme.lookup import load_theme
from atlas.theme.words import load_words
from atlas.views.templates.render import render
from atlas.views.terminal_columns import columns
from tests.support import write_files
from tests.views.worlds import THEME, WORDS, system


def theme_with(folder, files):
    return load_theme([str(write_files(folder, files))])


def only_problem(action):
    with pytest.raises(AtlasError) as caught:
        action()
    (problem,) = caught.value.problems
    return problem


@pytest.mark.parametrize(
    ("unit", "value", "text"),
    [
        ("number", 0, "0"),
        ("number", 0.000012345, "0.0000123"),
        ("number", 999.6, "1,000"),
        ("number", -12756, "−12,800"),
        ("km", 1_275_600, "1.28 million km"),
        ("km", 999_999, "1 million km"),
        ("celsius", 273, "0 °C"),
        ("celsius", 210, "−63 °C"),
        ("hours", 0.001, "1 minute"),
        ("hours", 0.999, "1 hour"),
        ("hours", 23.93, "23.9 hours"),
        ("days", 365.25, "365 days"),
        ("days", 4333, "11.9 years"),
        ("people", 7 * 10**9, "7 billion"),
        ("people", 40_000, "40,000"),
        ("people", 0, "None"),
        ("people", None, "Unknown"),
    ],
)
def test_numbers_are_written_for_people(unit, value, text):
    assert getattr(WORDS, unit)(value).replace("\u00a0", " ") == text


def test_counts_agree_with_their_nouns():
    assert [WORDS.unit("days", n) for n in (1, 2)] == ["1\u00a0day", "2\u00a0days"]
    assert [WORDS.count(n, "world") for n in (0, 1, 2, 1200)] == [
        "no worlds",
        "one world",
        "two worlds",
        "1,200 worlds",
    ]


def test_a_referee_changes_one_phrase_and_keeps_the_rest(tmp_path):
    words = load_words(theme_with(tmp_path, {"words/codes.toml": '[port]\nA = "Splendid"'}))
    assert (words["port.A"], words["port.B"]) == ("Splendid", WORDS["port.B"])


@pytest.mark.parametrize("phrase", ["{hexx}", "{hex", "{0}", "{hex.nothing}"])
def test_a_blank_that_cannot_be_filled_names_its_line(tmp_path, phrase):
    words = load_words(theme_with(tmp_path, {"words/labels.toml": f'[name]\nunnamed = "{phrase}"'}))
    problem = only_problem(lambda: words.system_name(system(name="")))
    assert (problem.place.file, problem.place.line) == (str(tmp_path / "words/labels.toml"), 2)
    assert "{hex}" in problem.remedy


@pytest.mark.parametrize("text", ["[port]\nA = 3", '\nport = "A"', '[port]\nA = { x = "y" }'])
def test_wording_of_the_wrong_shape_is_refused(tmp_path, text):
    theme = theme_with(tmp_path, {"words/codes.toml": text})
    assert only_problem(lambda: load_words(theme)).place.line == 2


def test_a_value_is_escaped_and_never_run(tmp_path):
    theme = theme_with(tmp_path, {"page.html": "{{ name }}"})
    assert render(theme, "page.html", name="<b>{{ 6*7 }}&") == "&lt;b&gt;{{ 6*7 }}&amp;"


@pytest.mark.parametrize(
    "line",
    [
        "{% if %}",
        "{{ nothing }}",
        "{{ 1|nothing }}",
        "{{ 1 / 0 }}",
        '{% include "gone.html" %}',
        '{% import "shared/macros.html" as shared %}{{ shared.profile(3) }}',
        "{{ words.__class__ }}",
        "{{ words.theme.files() }}",
    ],
)
def test_a_fault_in_an_overriding_template_names_its_line(tmp_path, line):
    theme = theme_with(tmp_path, {"page.html": f"fine\n{line}\n"})
    problem = only_problem(lambda: render(theme, "page.html"))
    assert (problem.place.file, problem.place.line) == (str(tmp_path / "page.html"), 2)


def test_a_file_of_macros_needs_only_those_that_it_changes(tmp_path):
    page = '{% import "shared/macros.html" as shared %}{{ shared.notice(0) }}|{{ shared.head(["hex"]) }}'
    theme = theme_with(tmp_path, {"shared/macros.html": "{% macro notice(_) %}Mine{% endmacro %}", "page.html": page})
    assert render(theme, "page.html").startswith('Mine|<thead><tr><th scope="col" class="hex">Hex</th>')


def test_columns_line_up_wide_letters_and_wrap_the_last():
    lines = columns([("東京", "", "a"), ("Io", "", "word " * 8)], width=34).splitlines()
    assert lines == ["  東京  a", "  Io    word word word word word", "        word word word"]


def test_our_own_missing_template_is_not_blamed_on_the_referee():
    with pytest.raises(LookupError):
        render(THEME, "nothing.html")


def test_a_theme_copied_from_the_first_release_keeps_its_escaped_filter(tmp_path):
    theme = theme_with(tmp_path, {"page.html": '{% autoescape false %}{{ "<b>"|escaped }}{% endautoescape %}'})
    assert render(theme, "page.html") == "&lt;b&gt;"
