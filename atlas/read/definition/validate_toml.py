"""Checks a TOML file against its schema, with a line number for every complaint."""

import re
import tomllib
from collections import Counter
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from atlas.diagnostics import AtlasError, Problem, Report, SourceLocation
from atlas.read.definition.error_messages import Keys, follows_open_list, syntax_message, validation_message
from atlas.read.text import MEGABYTE, read_text

M = TypeVar("M", bound=BaseModel)

_KEY = re.compile(r"""[\w-]+|"[^"]*"|'[^']*'""")
_KEYS = rf"(?:{_KEY.pattern})(?:[ \t]*\.[ \t]*(?:{_KEY.pattern}))*"
_LINE = re.compile(rf"\s*(?:(\[\[?)\s*({_KEYS})\s*\]\]?\s*(?:#|$)|({_KEYS})\s*=)")
# A key whose value does not run on, as a long text or a list may.
_ONE_LINE_SETTING = re.compile(r"""\s*+[\w-]++\s*+[=:](?!.*(?:\"\"\"|'''|[\[{,]\s*(?:#|$)))""")
_MOST_REREAD = 2 * MEGABYTE  # each fault costs another reading of the file


class TomlDocument:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.lines = read_text(path).split("\n")
        self.unreadable: list[Problem] = []
        self.data = self._parse()
        self.sound = not self.unreadable

    def place(self, *keys: str | int) -> SourceLocation:
        """Returns where a key is written, or failing that, the nearest table around it."""
        known = (self._numbers.get(keys[:length]) for length in range(len(keys), 0, -1))
        return SourceLocation(str(self.path), next(filter(None, known), 0))

    def validate(self, model: type[M], report: Report) -> M | None:
        """Returns the file without its faulty values, so that later checks can still run.

        `sound` says if it had none.
        """
        report.problems += self.unreadable
        first = True
        while True:
            try:
                return model.model_validate(self.data)
            except ValidationError as failure:
                # A value that may be of two types fails once for each.
                errors = {self._keys(error): error for error in failure.errors()}
            self.sound = False
            for keys, error in sorted(errors.items(), key=lambda item: self.place(*item[0])) if first else ():
                if not (self.unreadable and error["type"] == "missing"):  # it may be on a line that we set aside
                    report.error(self.place(*keys), *validation_message(error, keys, model))
            first = False
            if not (faulty := list(filter(None, map(self._holder, errors)))):
                return None
            for table, key in faulty:
                table.pop(key, None)

    def _parse(self) -> dict[str, Any]:
        """Parses the text, reporting every fault of syntax.

        tomllib stops at the first fault. To find the others, a setting that it stops at is set aside.
        """
        while True:
            text = "\n".join(self.lines)
            try:
                return tomllib.loads(text)
            except (ValueError, RecursionError) as error:
                at = re.search(r"\(at line (\d+),", str(error))
                number = int(at[1]) if at else text.rstrip("\n").count("\n") + 1
                line = self.lines[number - 1]
                self.unreadable.append(
                    Problem(SourceLocation(str(self.path), number), *syntax_message(line, str(error)))
                )
                stands_alone = at and _ONE_LINE_SETTING.match(line) and not follows_open_list(line, str(error))
            if not stands_alone or len(self.unreadable) * len(text) > _MOST_REREAD:
                raise AtlasError(*self.unreadable)
            self.lines[number - 1] = ""

    def _holder(self, keys: Keys) -> tuple[dict[str, Any], str] | None:
        """Returns the table and key of the value at these keys, or of the nearest one around it that has a key."""
        found, table = None, self.data
        for key in keys:
            if not _holds(table, key):
                break
            found = (table, key) if isinstance(key, str) else found
            table = table[key]  # type: ignore[index]
        return found

    def _keys(self, error: ErrorDetails) -> Keys:
        """Returns the error's location, without the steps that pydantic adds of its own."""
        keys, table = list[str | int](), self.data
        for key in error["loc"]:
            if not _holds(table, key):
                return (*keys, key) if error["type"] == "missing" or isinstance(key, int) else tuple(keys)
            keys.append(key)
            table = table[key]  # type: ignore[index]
        return tuple(keys)

    @cached_property
    def _numbers(self) -> dict[Keys, int]:
        """Returns the line number of each key.

        tomllib keeps no positions. The text is valid by now, so its headings and keys are easy to find.
        """
        lines: dict[Keys, int] = {}
        table: Keys = ()
        counts = Counter[Keys]()
        for number, line in enumerate(self.lines, 1):
            if not (match := _LINE.match(line)):
                continue
            brackets = match[1]
            keys: Keys = () if brackets else table
            names = [name.strip("\"'") for name in _KEY.findall(match[2] or match[3])]
            for depth, name in enumerate(names, 1):
                keys += (name,)
                lines.setdefault(keys, number)
                if brackets == "[[" and depth == len(names):
                    counts[keys] += 1
                if keys in counts:
                    keys += (counts[keys] - 1,)
                    lines.setdefault(keys, number)
            table = keys if brackets else table
        return lines


def _holds(table: object, key: str | int) -> bool:
    return key in table if isinstance(table, dict) else isinstance(table, list) and key in range(len(table))
