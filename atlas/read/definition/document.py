"""A TOML file checked against its schema, with a line number for every complaint."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from atlas.diagnostics import Place, Report, did_you_mean, refusal
from atlas.read.fields import FieldError, quoted
from atlas.read.text import read_text

Keys = tuple[str | int, ...]
M = TypeVar("M", bound=BaseModel)

_KEY = re.compile(r"""[\w-]+|"[^"]*"|'[^']*'""")
_KEYS = rf"(?:{_KEY.pattern})(?:[ \t]*\.[ \t]*(?:{_KEY.pattern}))*"
_LINE = re.compile(rf"\s*(?:(\[\[?)\s*({_KEYS})\s*\]\]?\s*(?:#|$)|({_KEYS})\s*=)")
_EXPECTED = {
    "string": "text in quotes",
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "bool": "true or false",
    "list": "a list in [square brackets], or tables headed with [[double brackets]]",
    "tuple": "two numbers in square brackets",
    "dict": "a table with a heading in [single brackets]",
    "model": "a table with a heading in square brackets",
}


class Document:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = read_text(path)
        try:
            self.data = tomllib.loads(self.text)
        except (ValueError, RecursionError) as error:
            raise self._syntax_error(str(error)) from None

    def place(self, *keys: str | int) -> Place:
        """Where a key is written, or failing that, the nearest table around it."""
        known = (self._lines.get(keys[:length]) for length in range(len(keys), 0, -1))
        return Place(str(self.path), next(filter(None, known), 0))

    def validate(self, model: type[M], report: Report) -> M | None:
        try:
            return model.model_validate(self.data)
        except ValidationError as failure:
            # A value that may be of two types fails once for each.
            errors = {self._keys(error): error for error in reversed(failure.errors())}
            for keys, error in sorted(errors.items(), key=lambda item: self.place(*item[0])):
                report.error(self.place(*keys), *_complaint(error, keys, model))
            return None

    def _keys(self, error: ErrorDetails) -> Keys:
        """The error's location, without the steps that pydantic adds of its own."""
        keys, table = list[str | int](), self.data
        for key in error["loc"]:
            if not (key in table if isinstance(table, dict) else isinstance(table, list) and key in range(len(table))):
                return (*keys, key) if error["type"] == "missing" or isinstance(key, int) else tuple(keys)
            keys.append(key)
            table = table[key]  # type: ignore[index]
        return tuple(keys)

    @cached_property
    def _lines(self) -> dict[Keys, int]:
        """tomllib keeps no positions. The text is valid by now, so its headings and keys are easy to find."""
        lines: dict[Keys, int] = {}
        table: Keys = ()
        counts = Counter[Keys]()
        for number, line in enumerate(self.text.split("\n"), 1):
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

    def _syntax_error(self, message: str) -> Exception:
        lines = self.text.split("\n")
        at = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)", message)
        number = int(at[1]) if at and at[1] else len(lines)
        line = lines[number - 1]
        if re.search("[“”‘’„]", line):
            remedy = 'Use straight quotes (") around text. A word processor curls them; a plain text editor does not.'
        elif re.search("[\xa0\u200b–—]", line):
            remedy = "The line holds a special space or dash. Type it again in a plain text editor."
        elif "twice" in message or "overwrite" in message:
            remedy = "It is set twice. Merge the two into one."
        elif "\\" in line:
            remedy = "Write / in place of \\ in a file's path."
        else:
            remedy = 'Write each setting as key = value, with text and hex numbers in quotes: capital = "0116".'
        cause = f"{quoted(line)} cannot be read: {message[: at.start()] if at else message}."
        return refusal(cause, remedy, Place(str(self.path), number))


def _complaint(error: ErrorDetails, keys: Keys, model: type[BaseModel]) -> tuple[str, str]:
    key = next((key for key in reversed(keys) if isinstance(key, str)), "")
    kind, value = error["type"], error["input"]
    if isinstance(fault := error.get("ctx", {}).get("error"), FieldError):
        return fault.cause, fault.remedy
    if kind == "missing" and key == keys[-1]:
        return f"{key} is missing.", f'Add a line such as {key} = "…".'
    if kind == "extra_forbidden":
        known = list(_keys_at(model.model_json_schema(), keys[:-1]))
        remedy = did_you_mean(key, known, f"The keys here are {', '.join(known)}.")
        if len(keys) > 1 and key in _keys_at(model.model_json_schema(), ()) and key not in known:
            remedy = "It holds for the whole sector, so move it above the first heading in square brackets."
        return f"{quoted(key)} is not a key that can stand here.", remedy
    shown = (
        "a table"
        if isinstance(value, dict)
        else quoted(str(value).lower() if value is True or value is False else str(value))
    )
    expected = _EXPECTED.get(kind.split("_")[0]) if kind.endswith(("_type", "_parsing", "_float", "_number")) else None
    limit = re.sub(r"^\w+ should", "It must", error["msg"]).replace(" after validation", "")
    return f"{key} cannot be {shown}.", f"It must be {expected}." if expected else f"{limit}."


def _keys_at(schema: dict[str, Any], keys: Keys) -> Iterator[str]:
    """The keys that the table at this place may have."""

    def forms(node: dict[str, Any]) -> Iterator[dict[str, Any]]:
        yield schema["$defs"][node["$ref"].rpartition("/")[2]] if "$ref" in node else node
        for option in node.get("anyOf", ()):
            yield from forms(option)

    nodes = [schema]
    for key in keys:
        inner = (n.get("properties", {}).get(key) or n.get("items") or n.get("additionalProperties") for n in nodes)
        nodes = [form for node in inner if isinstance(node, dict) for form in forms(node)]
    for node in nodes:
        yield from node.get("properties", ())
