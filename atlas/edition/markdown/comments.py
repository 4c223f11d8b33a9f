"""Takes out what no reader is meant to see: the comments of each editor, and a template's commands."""

import re

from atlas.diagnostics import Problem, SourceLocation
from atlas.edition.markdown.doubtful_secret_marks import HOW_TO_MARK, THREE_COLONS
from atlas.edition.markdown.parsed_note import NoteLine
from atlas.model.names.privacy import as_it_looks, is_mark, names_referee

# How each kind opens and closes.
_KINDS = (
    ("<!--", "-->"),
    (r"<! ?[-‐–—−]+", r"(?:--|[–—−]-?) ?>"),  # with its dashes autocorrected
    ("%%", "%%"),  # Obsidian
    ("<%", "%>"),  # Templater
    (r"\{>>", r"<<\}"),  # CriticMarkup: a remark,
    (r"\{--", r"--\}"),  # a deletion,
    (r"\{~~", "~>"),  # and what a substitution replaces
    (r"#\+BEGIN_COMMENT", r"#\+END_COMMENT"),  # Logseq and Org
    (r"\{%-? ?comment ?-?%\}", r"\{%-? ?endcomment ?-?%\}"),  # Jekyll
    (r"\{::comment\}", r"\{:/(?:comment)?\}"),  # kramdown
    (r"\{#\s", r"#\}"),  # Jinja
    (r"\{/\*", r"\*/\}"),  # MDX
    (
        r"^[ \t>]*+\[(?!\^)[^\]\n]{0,400}\]:[ \t]*(?:#|<>)[ \t]*\(",
        r"\)[ \t]*$",
    ),  # a link that nothing uses: [//]: # (…)
    (r"^[ \t>]*+\[(?!\^)[^\]\n]{0,400}\]:[ \t]*(?:#(?!\w)|<>)", "$"),
)
_COMMENT = re.compile(
    "|".join(rf"{opens}(.*?)(?:({closes})|\Z)" for opens, closes in _KINDS), re.DOTALL | re.IGNORECASE | re.MULTILINE
)
_CRITICS_ADDITION = re.compile(r"\{\+\+|\+\+\}|~~\}|\{(?===)|(?<===)\}")
_CODE = re.compile(
    r"^[ \t>]*+(`{3,}+|~{3,}+)[^\n`]*+\n.*?(?:^[ \t>]*+\1|\Z)|`[^`\n]{1,400}+`", re.DOTALL | re.MULTILINE
)
_LINE_END = re.compile(r"\r\n?|[\u2028\u2029\x0b\x0c\x85]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")
_FENCE_WORD = re.compile(r"^\W*/|\b(?:begin|start|end|below|only)\b", re.IGNORECASE)
_LITERAL, _CUT, _CUT_LINE = "\2", "\3", "\4"


def without_comments(text: str, file: str, first_line: int) -> tuple[list[NoteLine], list[Problem]]:
    """Returns the note's lines, each with the number that it has in the file. One that was all comment is gone."""
    text = _CONTROL.sub("", _LINE_END.sub("\n", text))
    problems = []

    def cut(comment: re.Match[str]) -> str:
        inside, closing = [*(group for group in comment.groups() if group is not None), None][:2]
        words = as_it_looks(inside or "")
        if closing is None or THREE_COLONS.search(words) or _is_fence(words, closing):
            place = SourceLocation(file, comment.string.count("\n", 0, comment.start()) + first_line)
            if closing is None:
                remedy = "End it, as in <!-- this --> or %%this%%. Or look above for one that was left open."
                problems.append(Problem(place, "this comment is never closed.", remedy))
            else:
                problems.append(Problem(place, "a comment cannot mark the text after it as secret.", HOW_TO_MARK))
        return _CUT + _CUT_LINE * comment[0].count("\n")

    text = _COMMENT.sub(cut, _CODE.sub(_keep_lone_percents, text) if "%%" in text else text)
    lines, number = [], first_line
    for line in _CRITICS_ADDITION.sub("", text).replace(_LITERAL, "%%").split("\n"):
        kept = line.replace(_CUT, "").replace(_CUT_LINE, "")
        if kept == line or kept.strip(" \t>"):
            lines.append(NoteLine(number, kept))
        number += 1 + line.count(_CUT_LINE)
    return lines, problems


def _keep_lone_percents(code: re.Match[str]) -> str:
    """Protects a %% in code that has no partner.

    In code, a %% with no partner opens no comment. If it did, the next real one would be turned inside out.
    """
    return _LITERAL.join(code[0].rsplit("%%", 1)) if code[0].count("%%") % 2 else code[0]


def _is_fence(words: str, closing: str) -> bool:
    """Returns whether a comment only says that what follows is secret, as in <!-- spoiler -->."""
    if not is_mark(words) or re.search(r"\d", words):
        return False
    return closing != "%%" or names_referee(words) or bool(_FENCE_WORD.search(words))
