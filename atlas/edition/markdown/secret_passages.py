"""Splits a note into public and secret lines, before any Markdown is parsed.

No Markdown construct, such as an unclosed code fence, can therefore swallow a mark. A secret is a ::: referee block, a
callout of a private type, or a section under a private heading.
"""

import re
from collections.abc import Iterator

from atlas.diagnostics import Problem, SourceLocation
from atlas.edition.markdown.comments import without_comments
from atlas.edition.markdown.doubtful_secret_marks import HOW_TO_MARK, THREE_COLONS, code_lines, find_other_marks
from atlas.edition.markdown.parsed_note import NoteLine, NoteSource
from atlas.model.names.privacy import Privacy, as_it_looks, most_private, tag_privacy, title_privacy

_OPENS = re.compile(r"\s*+:{3,}\s*+\{?\.?referee\b\}?:?(?!.*:::)(.*)", re.IGNORECASE)
_CLOSES = re.compile(r"\s*+:{3,}\s*")
_CALLOUT = re.compile(r"((?:\s*+>)++)\s*+\[\s?!([^\]]{1,80})\][+-]?(.*)")
_QUOTES = re.compile(r"[\s>]*")
_HEADING = re.compile(r"([\s>]*+(?:[-*+]\s+)?)(#{1,6}+)(?:\s|(?<=##))(.*)")
_UNDERLINE = re.compile(r" {0,3}(?:(=+)|-{2,})\s*")
_SETTLE = (
    'To keep it from players, call it "Referee only", or put it between ::: referee and :::. '
    "If they may read it, write publish: true in the note's front matter."
)


def visible_lines(source: NoteSource) -> tuple[list[NoteLine], list[Problem]]:
    """Returns the lines that this audience may read, or none if a mark is in doubt."""
    lines, problems = without_comments(source.text, source.file, source.first_line)
    if source.secret:  # nothing in it can be given away
        problems = [each for each in problems if each.remedy != HOW_TO_MARK and not source.in_vault]
        return list(_without_block_marks(lines)), problems
    lines = list(_mark_blocks(lines, source.file, problems))
    for find in (_callouts, _sections):
        secret = set(find([line for line in lines if not line.secret], source, problems))
        lines = [line._replace(secret=True) if line.number in secret else line for line in lines]
    public = [line for line in lines if not line.secret]
    problems += find_other_marks(public, source.file)
    problems.sort(key=lambda problem: problem.place)
    return ([] if problems else lines if source.referee else public), problems


def _without_block_marks(lines: list[NoteLine]) -> Iterator[NoteLine]:
    for line in lines:
        if opening := _OPENS.fullmatch(line.text):
            yield from (line._replace(text=words) for words in [opening[1].strip()] if words)
        elif not _CLOSES.fullmatch(line.text):
            yield line


def _mark_blocks(lines: list[NoteLine], file: str, problems: list[Problem]) -> Iterator[NoteLine]:
    """Yields the lines without ::: referee and :::, and with those between them marked."""
    opened = 0
    for number, text, _ in lines:
        plain, place = as_it_looks(text), SourceLocation(file, number)
        if opening := _OPENS.fullmatch(plain):
            if opened:
                cause = f"a secret starts here, but the one from line {opened} is still open."
                problems.append(Problem(place, cause, "Close that one first with :::."))
            opened = number
            if words := opening[1].strip():
                yield from (NoteLine(number, part, True) for part in (words, ""))
        elif opened and _CLOSES.fullmatch(plain):
            opened = 0
        elif THREE_COLONS.search(plain):
            cause = f"{plain.strip()[:24]!r} looks like the mark of a secret, but does not open or close one."
            problems.append(Problem(place, cause, HOW_TO_MARK))
        else:
            yield NoteLine(number, text, bool(opened))
    if opened and not problems:
        problems.append(Problem(SourceLocation(file, opened), "this secret is never closed.", HOW_TO_MARK))


def _callouts(lines: list[NoteLine], source: NoteSource, problems: list[Problem]) -> Iterator[int]:
    """Yields the numbers of the lines in secret callouts.

    A line that lacks its > belongs to the one that it runs on from.
    """
    depth = 0
    for number, text, _ in lines:
        plain = as_it_looks(text)
        quotes = _QUOTES.match(plain)[0]  # type: ignore[index]
        if quotes.count(">") < depth and (quotes == plain or re.match(r"#{1,6}\s", plain)):
            depth = 0
        if not depth and (callout := _CALLOUT.fullmatch(plain)):
            kinds = map(tag_privacy, callout[2].split("|"))
            privacy = most_private([*kinds, title_privacy(callout[3])])
            if _is_secret(privacy, f"the callout {plain.lstrip('> ')[:60]}", number, source, problems):
                depth = callout[1].count(">")
        if depth:
            yield number


def _sections(lines: list[NoteLine], source: NoteSource, problems: list[Problem]) -> Iterator[int]:
    """Yields the numbers of the lines under secret headings, down to the next heading that is no lower."""
    code, texts = code_lines(lines), [as_it_looks(line.text) for line in lines]
    secret_level = 0
    for (number, _, _), before, text, after in zip(lines, ["", *texts], texts, [*texts[1:], ""], strict=False):
        level, title, can_end = 0, "", False
        if heading := _HEADING.fullmatch(text):
            level, title, can_end = len(heading[2]), heading[3], bool(re.match(r"#+\s", text))
        elif text.strip() and ":" not in text and (underline := _UNDERLINE.fullmatch(after)):
            # A sentence with a rule right under it is a heading to Markdown, but not to its writer.
            level, title = 1 if underline[1] else 2, text
            can_end = not before.strip() and abs(len(after.strip()) - len(text.strip())) < 2 and text[-1] not in ".!?"
        if can_end and level <= secret_level and number not in code:
            secret_level = 0
        if level and not secret_level:
            privacy = title_privacy(re.sub(r"\]\([^)]*\)", "", title)) if heading or len(title) < 60 else "public"
            if _is_secret(privacy, f'the heading "{title.strip()[:60]}"', number, source, problems):
                secret_level = level
        if secret_level:
            yield number


def _is_secret(privacy: Privacy, what: str, line: int, source: NoteSource, problems: list[Problem]) -> bool:
    """Returns whether to keep it from players. A doubt that the note does not settle is added to the problems."""
    if privacy == "doubtful" and not source.published:
        problems.append(Problem(SourceLocation(source.file, line), f"{what} may mark a secret.", _SETTLE))
    return privacy == "secret" or (privacy == "doubtful" and not source.published)
