"""Finds what looks like the mark of a secret, but is not one whose end we can be sure of. Each stops the build."""

import re
from collections.abc import Iterator, Sequence

from atlas.diagnostics import Problem, SourceLocation
from atlas.edition.markdown.parsed_note import NoteLine
from atlas.model.names.privacy import as_it_looks, is_abbreviation, is_mark, names_referee, setting_privacy, tag_privacy

HOW_TO_MARK = "Put ::: referee on a line of its own before a secret, and ::: on a line of its own after it."
THREE_COLONS = re.compile(r": ?: ?:")
TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[\s>|:-]++")

_EITHER_WAY = f"{HOW_TO_MARK} If players may read it, reword it, or put a \\ before its punctuation."
_FENCE = re.compile(r"[\s>]*+(`{3,}|~{3,})([^`]*)")
_CODE_SPAN = re.compile(r"`[^`]{1,400}`")
# These hide text in some other program, whatever their words.
_HIDING = re.compile(
    r"""^[\s>]*+[:;]\ ?[:;]\s*+[:;]?\s*+[a-z]*+\s*$           # a misspelt :::
      | (?<!\\)(?: <\s?/?\s?(?:details|summary)\b             # HTML
      | <\w[^<>]{0,300}?(?:display\s*:\s*none|visibility\s*:\s*hidden)
      | >!(?!\[)(?=.{1,2000}!<) | ^[\s>]*>!(?!\[)             # Reddit and Stack Exchange
      | \{\{\s*(?:cloze|c\d::)                                # Logseq and Anki
      | ^\s*+(?://\s|/\*\s) )                                 # a programmer's comment
    """,
    re.IGNORECASE | re.VERBOSE,
)
# These do if one of the words that they capture is a mark.
_WITH_A_WORD = re.compile(
    r"""(?<![\\(])<\s?/?\s?([a-z][\w-]*+(?:\s[^<>]{0,300})?)/?>    # <secret>, and Foundry's <section class="secret">
      | (?<!\\)\[!([^\]]{1,60})\]                                  # a callout where none can start
      | (?<!\\)\{[{%<:][\s<]*+/?([\w,.#-]{1,80})                   # Homebrewery, Hugo and Jekyll
      | (?<!\\)\{\s?([.#][^{}]{1,80})\}                            # a class, as in {.secret}
      | ^[\s>]*+(?:`{3,}|~{3,}|!!!|\?\?\?\+?|\#\+begin_)\s*+(\S+)  # a code fence, MkDocs and Logseq
      | (?<!\w)[:;]{2}[\s{.]*+([\w-]+)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_LABEL = r"([^\W\d_][\w'’ -]{1,50}?)"
# These do if all that they capture is a mark.
_BRACKETED = re.compile(rf"(?<![\\\[\]!])[\[{{]\s?/?{_LABEL}(?:=[^\]]{{0,80}})?\s?[\]}}](?![(\[\]])")
_IN_PARENTHESES = re.compile(rf"(?<![\\\]])\(\s?{_LABEL}\s?[!.]?\)")
_LEAD_IN = re.compile(
    rf"(?:^|(?<=[.!?]\s)|(?<=[(\[{{|*_=]))(?=[^\w\\]{{0,12}}(?:\d+[.)]\s)?{_LABEL}[*_\s]*(?::|\s[-–]\s|—))"
)
_ALONE = re.compile(rf"[^\w\\]*+_*+{_LABEL}[^\w\\]*+")
_SETTING = re.compile(r"""[\s>*-]*+["']?([\w -]{1,40}?)["']?\s*(?:::?|=)\s*["'\[]*([\w#/, -]{1,80}?)["'\]]*\s*""")
_TAG = re.compile(r"(?<![^\s(])#(?:\[\[)?([\w/-]+)")


def code_lines(lines: Sequence[NoteLine]) -> set[int]:
    """Returns the numbers of the lines inside fenced code. A fence that is never closed holds none."""
    found: set[int] = set()
    fence, inside = "", list[int]()
    for line in lines:
        mark = _FENCE.fullmatch(line.text)
        if not fence:
            fence, inside = mark[1] if mark else "", []
        elif mark and mark[1].startswith(fence) and not mark[2].strip():
            fence = ""
            found.update(inside)
        else:
            inside.append(line.number)
    return found


def find_other_marks(public: Sequence[NoteLine], file: str) -> Iterator[Problem]:
    code, texts = code_lines(public), [as_it_looks(line.text) for line in public]
    bars: list[NoteLine] = []
    columns = None  # of the table that we are in
    for line, before, text, after in zip(public, ["", *texts], texts, [*texts[1:], ""], strict=False):
        heads_table = bool(TABLE_RULE.fullmatch(after))
        columns = len(_cells(after)) if heads_table else columns if text.strip() else None
        cells = _cells(text) if columns else []
        prose = "" if line.number in code else _CODE_SPAN.sub("", text)
        if len(cells) != columns:  # else they are empty cells
            bars += [line] * min(2, len(re.findall(r"(?<!\\)\|\|", prose)))
        labels = cells if heads_table else cells[:1]
        if _hides(text, prose) or _is_labelled(text, before) or any(map(_is_label, labels)):
            yield _problem(file, line)
    if len(bars) > 1:  # Discord's ||spoiler||
        yield _problem(file, bars[0])


def _problem(file: str, line: NoteLine) -> Problem:
    cause = f"{as_it_looks(line.text).strip()[:48]!r} looks like the mark of a secret, but does not open or close one."
    return Problem(SourceLocation(file, line.number), cause, _EITHER_WAY)


def _cells(row: str) -> list[str]:
    return re.split(r"(?<!\\)\|", row.strip(" \t>").removeprefix("|").removesuffix("|"))


def _hides(text: str, prose: str) -> bool:
    """Returns whether the line has another program's markup for hidden text."""
    words = (
        word for found in _WITH_A_WORD.finditer(text) for word in re.split(r"[^\w-]+|^ad-", found[found.lastindex or 0])
    )
    setting = _SETTING.fullmatch(prose) if len(prose) < 200 else None
    return bool(
        _HIDING.search(prose)
        or any(is_mark(word) and word.casefold() != "ref" for word in words)
        or any(_is_label(label) for label in _BRACKETED.findall(text))
        or any(tag_privacy(tag) == "secret" for tag in _TAG.findall(prose))
        or (setting and _is_stray_setting(setting[1], setting[2], logseq="::" in prose))
    )


def _is_stray_setting(key: str, value: str, *, logseq: bool) -> bool:
    """Returns whether it is misplaced front matter or a Logseq property. "Access: private" is only prose."""
    is_setting = logseq or value.casefold() in ("true", "false") or key.strip().casefold() in ("tags", "publish")
    return is_setting and setting_privacy(key, [value]) == "secret"


def _is_labelled(text: str, before: str) -> bool:
    """Returns whether a mark stands alone or leads into a sentence, as in **GM notes** or "Secret: he lies"."""
    alone = _ALONE.fullmatch(text) if len(text) < 200 else None
    labels = _LEAD_IN.findall(text)
    if alone and not re.match(r"\s*(?:[-*+]\s+[^*_]|\[|[\"“‘'])", text):  # a list's item, a link or speech
        labels.append(alone[1])
    # A line of a wrapped paragraph may start with any word.
    runs_on = bool(re.search(r"[\w,]$", before)) and text[:1].islower() and before[:1] != "#"
    return any(
        _is_label(label) and not (runs_on and text.startswith(label) and not re.match(r"(?i)gm|ref.*:", text))
        for label in labels
    ) or any(is_mark(label, strong=True) and _is_label(label) for label in _IN_PARENTHESES.findall(text))


def _is_label(text: str) -> bool:
    """Returns whether it is a mark that has no ordinary meaning in a sentence or a table."""
    is_person = len(words := text.casefold().split()) == 2 and words[0] == "the" and names_referee(text)
    return "\\" not in text and "[" not in text and is_mark(text) and not is_abbreviation(text) and not is_person
