"""Renders the lines of one note as HTML, leaving a gap for each link, picture and embed."""

import re
from collections.abc import Iterator
from html import escape
from itertools import groupby
from textwrap import dedent
from urllib.parse import unquote

from markdown_it.token import Token

from atlas.edition.markdown.doubtful_secret_marks import TABLE_RULE
from atlas.edition.markdown.parsed_note import (
    GAP,
    OWN_ID,
    NoteLine,
    NoteSource,
    ParsedNote,
    Reference,
    anchor_of,
    link_words,
)
from atlas.edition.markdown.syntax import markdown
from atlas.model.notes import PICTURE_SUFFIXES

_NOT_IN_A_TITLE = {"name_link", "embed", "link_open", "image", "footnote_ref"}
_ELSEWHERE = ("http://", "https://", "mailto:")
_CAN_BE_MARKED = ("container_referee", "tr", "list_item", "blockquote")
_LIST_ITEM = re.compile(r"\s*(?:[-*+]|\d+[.)])\s")
_EMPTY_PARAGRAPH = re.compile(
    r'<aside class="referee">\n</aside>\n|' r"<p>(?:\s|<br>)*</p>\n?|<br>\n(?=</p>)|(?<=<p>)<br>\n"
)
_FOOTNOTE_ITEM = re.compile(r'(?<=<li id="fn-\x01-)(\d+)" class="footnote-item')


def render(lines: list[NoteLine], source: NoteSource) -> ParsedNote:
    parser, environment = markdown(in_vault=source.in_vault), {"docId": OWN_ID}
    if source.part:
        lines = _part(lines, parser.parse("\n".join(line.text for line in lines)), source.part)
    lines = _with_secret_blocks(lines)
    tokens = parser.parse("\n".join(line.text for line in lines), environment)
    title = ""
    if tokens and tokens[0].tag == "h1" and _NOT_IN_A_TITLE.isdisjoint(each.type for each in tokens[1].children or ()):
        title, tokens = _plain_text(tokens[1]).strip(), tokens[3:]
    anchors = tuple(_place_anchors(tokens))
    _nest_headings(tokens)
    secret_footnotes = _mark_secrets(tokens, lines)
    texts = [
        (token.meta["secret"], _plain_text(token))
        for token in tokens
        if token.type in ("inline", "fence", "code_block")
    ]
    references = tuple(_take_references(tokens, lines))
    html = _EMPTY_PARAGRAPH.sub("", parser.renderer.render(tokens, parser.options, environment))
    return ParsedNote(
        title=title,
        html=_FOOTNOTE_ITEM.sub(lambda item: item[0] + " secret" * (int(item[1]) - 1 in secret_footnotes), html),
        text=" ".join(text for secret, text in texts if text and not secret),
        secret_text=" ".join(text for secret, text in texts if text and secret),
        anchors=anchors,
        references=references,
    )


def _part(lines: list[NoteLine], tokens: list[Token], anchor: str) -> list[NoteLine]:
    """Returns the lines of one section or block, and the footnotes that it may use. None if there is no such part."""
    list(_place_anchors(tokens))
    found = next((token for token in tokens if token.meta.get("anchor") == anchor), None)
    if not found or not found.map:
        return []
    start, end = found.map
    if found.type == "heading_open":
        ends = (each.map[0] for each in tokens if each.type == found.type and each.tag <= found.tag and each.map)
        end = next((line for line in ends if line > start), len(lines))
    footnotes = [line for line in lines[:start] + lines[end:] if re.match(r"\[\^\S+\]:", line.text)]
    return [*_dedented(lines[start:end]), lines[start]._replace(text=""), *footnotes]


def _dedented(lines: list[NoteLine]) -> list[NoteLine]:
    texts = dedent("\n".join(line.text for line in lines)).split("\n")
    return [line._replace(text=text) for line, text in zip(lines, texts, strict=True)]


def _with_secret_blocks(lines: list[NoteLine]) -> list[NoteLine]:
    """Returns the lines with each secret in a block of its own, unless that would break a table, list or quote."""
    made: list[NoteLine] = []
    in_table = False
    for secret, group in groupby(lines, key=lambda line: line.secret):
        run = list(group)
        written = [line for line in run if line.text.strip()]
        if not secret:
            for line in run:
                in_table = bool(line.text.strip()) and (in_table or bool(TABLE_RULE.fullmatch(line.text)))
            made += run
        elif written and made and _carries_on(written, made[-1].text, in_table=in_table):
            made += written
        elif written:
            marks = [run[0]._replace(text=text) for text in ("", "::: referee", ":::", "")]
            made += [*marks[:2], *_dedented(run), *marks[2:]]
    return made


def _carries_on(secret: list[NoteLine], before: str, *, in_table: bool) -> bool:
    if in_table:
        return all("|" in line.text for line in secret)
    if before.lstrip().startswith(">"):
        return all(line.text.replace(" ", "").startswith(">>") for line in secret)
    in_list = _LIST_ITEM.match(before) or (before[:1].isspace() and before.strip())
    items = all(_LIST_ITEM.match(line.text) or line.text[0].isspace() for line in secret)
    return bool(in_list and items and _LIST_ITEM.match(secret[0].text))


def _place_anchors(tokens: list[Token]) -> Iterator[str]:
    for number, token in enumerate(tokens):
        if token.type == "heading_open":
            token.meta["anchor"] = anchor_of(_plain_text(tokens[number + 1]).lstrip("^"))
        if anchor := token.meta.get("anchor"):
            token.attrs["id"] = f"anchor:{anchor}"
            yield anchor


def _nest_headings(tokens: list[Token]) -> None:
    """Renumbers a note's headings.

    A note sits under its page's own title, so its headings start at h2 and skip no level.
    """
    above: list[str] = []
    for token in tokens:
        if token.type == "heading_open":
            above = [tag for tag in above if tag < token.tag] + [token.tag]
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(len(above) + 1, 6)}"


def _mark_secrets(tokens: list[Token], lines: list[NoteLine]) -> set[int]:
    """Notes on each token whether it is secret, marks those outside a block, and returns the secret footnotes."""
    secret, marked_level, footnote = False, None, None
    cited_in_public, secret_footnotes = set[int](), set[int]()
    for token in tokens:
        if token.map:
            secret = lines[min(token.map[0], len(lines) - 1)].secret
        if token.type == "footnote_open":
            footnote, secret = token.meta["id"], False
        if footnote is not None and (secret or footnote not in cited_in_public) and token.type == "inline":
            secret = True
            secret_footnotes.add(footnote)
        token.meta["secret"] = secret
        if not secret:
            cited_in_public.update(each.meta["id"] for each in token.children or () if each.type == "footnote_ref")
        if marked_level is not None:
            marked_level = None if token.nesting < 0 and token.level <= marked_level else marked_level
        elif secret and footnote is None and token.nesting > 0 and token.type.removesuffix("_open") in _CAN_BE_MARKED:
            marked_level = token.level
            token.attrJoin("class", "secret")
    return secret_footnotes


def _take_references(tokens: list[Token], lines: list[NoteLine]) -> Iterator[Reference]:
    """Leaves a gap for each link, picture and embed, in the order in which they will be rendered."""
    start = 0
    for opening, token in zip([Token("", "", 0), *tokens], tokens, strict=False):
        start = token.map[0] if token.map else start
        down, secret = 0, token.meta["secret"]
        for child in token.children or ():
            line = lines[min(start + down, len(lines) - 1)].number
            down += child.meta.get("line_ends", child.type.endswith("break"))
            gap = GAP
            if child.type == "link_open" and not str(child.attrs["href"]).lower().startswith(_ELSEWHERE):
                yield Reference("file", unquote(str(child.attrs["href"])), "", line, secret)
                child.attrs["href"] = GAP
                continue
            if child.type == "image":
                target, label = unquote(str(child.attrs["src"])), _plain_text(child)
            elif child.type in ("name_link", "embed"):
                target, label = child.content, child.info
            else:
                continue
            is_file = target.partition("#")[0].lower().endswith(PICTURE_SUFFIXES if child.type == "embed" else ".md")
            if (child.type == "embed" and is_file) or (child.type == "image" and not is_file):
                yield Reference("picture", target, label, line, secret)
                title = child.attrs.get("title")
                gap = f'<span title="{escape(str(title))}">{GAP}</span>' if title else GAP
            elif child.type == "name_link" or child.level or opening.type == "heading_open":
                yield Reference("name", target, label, line, secret)
            else:
                yield Reference("embed", target, label, line, secret)
                # A note's paragraphs cannot stand inside another paragraph.
                gap = f"</p>\n{GAP}<p>" if opening.type == "paragraph_open" and not opening.hidden else GAP
            child.type, child.content = "html_inline", gap


def _plain_text(token: Token) -> str:
    if token.type == "name_link":
        return link_words(token.content, token.info)
    if token.type == "embed":
        return ""
    if token.children is not None:
        return "".join(map(_plain_text, token.children))
    return " " if token.type.endswith("break") else token.content
