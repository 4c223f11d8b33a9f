import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from atlas.edition.markdown.parsed_note import NoteSource
from atlas.edition.markdown.parsing import parse_note


def players(text):
    return parse_note(NoteSource(text, "note.md", referee=False))


def referees(text):
    return parse_note(NoteSource(text, "note.md", referee=True))


@pytest.mark.parametrize(
    "text",
    [
        "Open.\n\n::: referee\nXYZZY\n:::\n\nShut.",
        "Open.\n::: referee\nXYZZY\n:::\nShut.",
        "Open.\n:::Referee\nXYZZY\n::: \nShut.",
        "Open.\n::::: REFEREE\nXYZZY\n:::\nShut.",
        "Open.\n::: referee XYZZY\nmore\n:::\nShut.",
        "Open.\n::: {.referee}\nXYZZY\n:::\nShut.",
        "Open.\n      ::: referee\n      XYZZY\n      :::\nShut.",
        "Open.\r::: referee\rXYZZY\r:::\rShut.",
        "Open.\n:::\xa0refe\u200bree\nXYZZY\n：：：\nShut.",
    ],
)
def test_a_secret_is_kept_however_it_is_typed(text):
    assert players(text).html == players("Open.\n\nShut." if "\n\n" in text else "Open.\nShut.").html
    assert players(text).text == "Open. Shut."
    inside = referees(text).html.partition('<aside class="referee">')[2].partition("</aside>")[0]
    assert "XYZZY" in inside
    assert "Shut" not in inside


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("a\n::: referee\nXYZZY", 2),
        ("a\n::: refere\nXYZZY\n:::", 2),
        ("a\n::: gm\nXYZZY\n:::", 2),
        ("a\n:::\nXYZZY\n:::", 2),
        ("a\n:: referee\nXYZZY\n::", 2),
        ("a\n: referee\nXYZZY\n:", 2),
        ("a\n;;; referee\nXYZZY\n;;;", 2),
        ("a\n: : : referee\nXYZZY\n: : :", 2),
        ("a\n!!! referee\n    XYZZY", 2),
        ("a\n```referee\nXYZZY\n```", 2),
        ("a\n- > [!secret]\n  > XYZZY", 2),
        ("a\n> ::: referee\n> XYZZY\n> :::", 2),
        ("a\n- ::: referee\n  XYZZY\n  :::", 2),
        ("a ::: referee XYZZY :::", 1),
        ("::: referee XYZZY :::\nb", 1),
        ("::: referee\n::: referee\nb\n:::\nXYZZY\n:::", 2),
        ("::: referee\n::: note\nb\n:::\nXYZZY\n:::", 2),
        ("::: referee\nb\n:::\nXYZZY\n:::", 5),
        ("<!--\n::: referee\n-->\nXYZZY\n<!-- ::: -->", 1),
        ("a\n<!-- referee -->\nXYZZY\n<!-- /referee -->", 2),
        ("a <secret>XYZZY</secret>", 1),
        ("a [referee]XYZZY[/referee]", 1),
        ("a\n{% referee %}XYZZY{% endreferee %}", 2),
        ('a\n!!! secret "Hush"\n    XYZZY', 2),
        ("a\n::gm\nXYZZY\n::", 2),
        ("a\n;;; gm XYZZY\nb", 2),
        ("a\n\u2236\u2236\u2236 gm\nXYZZY", 2),
        ("a\n\n---\nsecret: true\n---\nXYZZY", 4),
        ("a\n\n**Referee**\n\nXYZZY", 3),
        ("a %%b\nc%% d\n\n%% XYZZY", 4),
        ("a\n\n## Secret base\n\nXYZZY", 3),
    ],
)
def test_a_doubtful_marker_stops_the_build(text, line):
    written = players(text)
    assert (written.html, written.text, written.problems[0].place.line) == ("", "", line)


@pytest.mark.parametrize("before", ["```\n", "~~~\n", "| a |\n|---|\n", "> quote\n", "- item\n", "[^1]: note\n", "`"])
def test_no_markdown_can_swallow_a_marker(before):
    written = players(f"{before}\n::: referee\nXYZZY\n:::\n")
    assert "XYZZY" not in written.html + written.text


@pytest.mark.parametrize(
    "text",
    [
        *(
            "| a | b |\n|:-:|:--|\n| 1 | 2 |",
            "| a |\n|::|",
            "The referee: a note; and more",
        ),
        *("10:30:15", "Fine :-) ;) :: yes", "`std::ref(ship)` and Ship::refuel()", "```\n::new(p);\nfor (;;) ;\n```"),
        *(
            "## Secret of the Ancients",
            "## Hidden Valley",
            "## Private enterprise",
            "## Trade DMs",
            "## The Secret Garden",
        ),
        *(
            "## The secret police",
            "## Piloting (DM +1)",
            "## Refuelling",
            "DM: +1 for a scout base",
            "| Roll | DM |\n|-|-|",
        ),
        *(
            "It is no secret that the referee keeps a private yacht, hidden (or so).",
            "The duke has a\nsecret.",
            "We are #1.",
        ),
        *(
            "| a | b | c | d | e |\n|-|-|-|-|-|\n| 1 || 3 || 5 |",
            "`a || b || c`",
            "Access: private",
            "- hidden\n- open",
        ),
        *(
            "Referee\\: Alice",
            "See [[Secret of the Ancients]].",
            "![x](<my secret door.png>)",
            "Berths (private) cost more.",
        ),
        *("Write to <referee@example.org>.", "Ask the [referee](https://example.org).", ";; a comment in Lisp"),
    ],
)
def test_ordinary_text_is_not_taken_for_a_marker(text):
    assert players(text).problems == ()
    assert players(text).html == referees(text).html


@pytest.mark.parametrize("around", [("| a |\n|---|\n| 1 |", "| 3 |"), ("- one", "- three"), ("1. one", "1. three")])
def test_a_secret_row_or_item_leaves_no_gap(around):
    assert players("\n::: referee\nXYZZY\n:::\n".join(around)).html == players("\n".join(around)).html


def test_what_is_secret_already_may_hold_the_markers_of_other_tools():
    assert players("::: referee\n> [!secret]\n> XYZZY\n:::").problems == ()
    written = parse_note(NoteSource("<details>\n> [!gm] Hush", "note.md", True, secret=True))
    assert "Hush" in written.text


def test_a_title_may_have_emphasis():
    assert players("# The *Kestrel* affair").title == "The Kestrel affair"


@given(st.lists(st.sampled_from(["```", "# T", "[^1]: x", "[a]: http://x", "[[0101]]", "![](p.png)", "", "-", "word"])))
def test_what_a_secret_says_changes_nothing(lines):
    def note(secret):
        written = players(f"- one[^1] [a]\n::: referee\n{secret}\n:::\n- two\n")
        return written.title, written.html, written.text, written.references

    assert note("\n".join(lines)) == note("nothing")


def test_raw_html_stays_text_and_comments_are_not_printed():
    written = players("<script>alert(1)</script> <!-- XYZZY --> [x](javascript:alert(1)) {{ 7 * 7 }}")
    assert written.html == "<p>&lt;script&gt;alert(1)&lt;/script&gt;  [x](javascript:alert(1)) {{ 7 * 7 }}</p>\n"


def test_headings_start_at_the_second_level_and_skip_none():
    written = players("# Title\n### a\n##### b\n### c\n# d")
    assert (written.title, re.findall(r"<h(\d)", written.html)) == ("Title", ["2", "3", "2", "2"])


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        (
            "| a |\n|---|\n| 1 |\n::: referee\n| XYZZY |\n:::\n| 3 |",
            '<tr class="secret">\n<td>XYZZY</td>\n</tr>\n<tr>\n<td>3',
        ),
        ("1. a\n::: referee\n1. XYZZY\n:::\n1. c", '<li class="secret">XYZZY</li>\n<li>c</li>'),
        ("a[^b]\n\n::: referee\n[^b]: XYZZY\n:::", 'class="footnote-item secret"><p>XYZZY'),
        ("a\n\n::: referee\nb[^b]\n:::\n\n[^b]: XYZZY", 'class="footnote-item secret"><p>XYZZY'),
        ("a\n\n::: referee\nb^[XYZZY]\n:::", 'class="footnote-item secret"><p>XYZZY'),
        (
            "> [!info]\n> a\n> > [!gm]\n> > XYZZY\n>\n> b",
            'class="callout callout-gm secret">\n<p>XYZZY</p>\n</div>\n<p>b',
        ),
        ("## GM notes\nXYZZY\n### More\n## Trade", '<p>XYZZY</p>\n<h3 id="anchor:more">More</h3>\n</aside>\n<h2'),
    ],
)
def test_the_referee_sees_each_secret_marked_where_it_stands(text, marked):
    seen, whole = players(text), referees(text)
    assert marked in whole.html
    assert ("XYZZY" in whole.secret_text, "XYZZY" in whole.text) == (True, False)
    assert (seen.problems, re.search(r"XYZZY|\[\^|secret", seen.html)) == ((), None)


def test_a_footnote_written_in_a_secret_leaves_players_no_bare_mark():
    assert players("a[^b]\n\n::: referee\n[^b]: XYZZY\n:::").html.strip() == "<p>a</p>"


def test_a_public_footnote_is_not_marked():
    assert "secret" not in referees("a[^a] b^[c]\n\n[^a]: d\n\n::: referee\ne\n:::").html


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("a %%b%% c", "<p>a  c</p>"),
        ("a\n%%\nb\n\nc\n%%\nd", "<p>a\nd</p>"),
        ("`%%` a %%b%% `%%`", "<p><code>%%</code> a  <code>%%</code></p>"),
        ("a {++b++} {--c--}{~~d~>e~~} {==f==}{>>g<<}", "<p>a b e <mark>f</mark></p>"),
        ("==a *b*== ~~c~~ #d/e #1", '<p><mark>a <em>b</em></mark> <s>c</s> <span class="tag">#d/e</span> #1</p>'),
        ("- [ ] a\n- [?] b", '<ul>\n<li class="task">a</li>\n<li class="task done">b</li>\n</ul>'),
        ("> [!TIP]-\n> a", '<div class="callout callout-tip">\n<p class="callout-title">Tip</p>\n<p>a</p>\n</div>'),
        ("> [!faq] *Why*", '<div class="callout callout-faq">\n<p class="callout-title"><em>Why</em></p>\n</div>'),
        ("a ^b-1", '<p id="anchor:block-b-1">a</p>'),
        ("```dataview\nLIST\n```\na`= this.b`<% tp.c %>", "<p>a</p>"),
    ],
)
def test_other_editors_syntax_is_drawn_or_left_out(text, html):
    assert players(text).html.strip() == html
