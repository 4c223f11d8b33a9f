"""Reads the referee's lore tables from `tables/`. A table's text is only ever filled in, never run."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from atlas.diagnostics import Report, SourceLocation, did_you_mean
from atlas.model.inputs.given_lore import TableFile
from atlas.model.names.privacy import names_referee
from atlas.read.commerce import table_files
from atlas.read.fields import quoted
from atlas.read.text import one_line
from atlas.rules.lore.entries import table_file
from atlas.rules.lore.facts import NUMBERS, flag_names, unknown_words
from atlas.rules.lore.schema import CHOICES, COMMON_BLANKS, LISTS, MARKUP, NAME_KEYS, SCHEMAS, TOPIC_KEYS, TOPICS

Fault = tuple[tuple[str, ...], str, str]  # the keys that lead to it, the cause and the remedy

MOST_ENTRIES = 5000  # in one table of one file
MOST_CHARACTERS = 2000  # in one text

_ID = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
_SPACED_SIGN = re.compile(r"\s*(<=|>=|[<>=|])\s*")
_NAME_BLANKS = ("name", "world")
_NAME_TABLES = ("ports", "town_names", "terms")


def lore_table_files(folder: Path) -> list[Path]:
    paths = sorted(path for path in folder.glob("[Tt]ables/**/*") if ".toml" in path.name.lower() and path.is_file())
    goods_and_fares = table_files(folder)
    # Editors keep their backups and locks under names like these.
    return [
        path
        for path in paths
        if path not in goods_and_fares and not path.name.startswith((".", "~", "#")) and not path.name.endswith("~")
    ]


def read_lore_tables(paths: list[Path], folder: Path, report: Report) -> Iterator[TableFile]:
    from atlas.read.definition.validate_toml import TomlDocument  # with it comes pydantic, which is slow to import

    for path in paths:
        place = SourceLocation(str(path))
        if path.suffix.lower() != ".toml":
            remedy = f"Save it as plain text, and name it {path.name.partition('.')[0]}.toml."
            report.warn(place, "this table is not used, since its name does not end in .toml.", remedy)
        elif not path.resolve().is_relative_to(folder.resolve()):
            report.error(place, "this is a link to a file outside the campaign.", "Copy the file here instead.")
        elif any(map(names_referee, path.relative_to(folder).parts)):
            remedy = "Rename it. To keep a feature from players, give its entry hidden = true."
            report.error(place, "a table cannot be the referee's alone: players see what is rolled from it.", remedy)
        else:
            with report.collect_errors():
                document = TomlDocument(path)
                report.problems += document.unreadable
                data = _tidied(document.data)
                faults = [] if document.unreadable else list(table_faults(data))
                for keys, cause, remedy in faults:
                    report.error(document.place(*keys), cause, remedy)
                if not faults and not document.unreadable:
                    yield table_file(data, f"tables/{path.name}")


def _tidied(value: Any, key: str = "") -> Any:
    """Returns the file as it would be if each value were typed in the usual way."""
    if isinstance(value, dict):
        return {name: _tidied(each, name) for name, each in value.items()}
    if (
        key in ("needs", "there", *TOPIC_KEYS)
        and isinstance(value, list)
        and all(isinstance(each, str) for each in value)
    ):
        value = " ".join(value)
    if isinstance(value, list):
        return [_tidied(each) for each in value]
    if key == "truth" and isinstance(value, bool):
        value = str(value)
    if not isinstance(value, str):
        return value
    if key in ("needs", "there"):
        return _SPACED_SIGN.sub(r"\1", one_line(value.replace(",", " ")))
    if key in TOPIC_KEYS:
        return one_line(value.replace(",", " ")).lower()
    if key == "replace":
        return value.replace(",", " ").split()
    return one_line(value).lower() if key in CHOICES else one_line(value)


def table_faults(data: dict[str, Any]) -> Iterator[Fault]:
    choices = f"The tables are {', '.join(SCHEMAS)}."
    for table, rows in data.items():
        if table == "replace":
            for name in rows if isinstance(rows, list) else [rows]:
                if not isinstance(name, str) or name not in SCHEMAS:
                    remedy = did_you_mean(str(name), SCHEMAS, 'Name the tables, as in replace = ["customs"].')
                    yield (table,), f"there is no table called {quoted(str(name))} to replace.", remedy
        elif table not in SCHEMAS:
            yield (table,), f"there is no table called {quoted(table)}.", did_you_mean(table, SCHEMAS, choices)
        elif not isinstance(rows, dict):
            remedy = f"Head each entry with the table and an id, in single brackets: [{table}.my-entry]."
            yield (table,), f"{table} cannot be written like this.", remedy
        elif len(rows) > MOST_ENTRIES:
            yield (table,), f"{table} is over the limit of {MOST_ENTRIES:,} entries.", "Remove some."
        else:
            for id, row in rows.items():
                yield from (((table, id, *keys), *rest) for keys, *rest in _entry_faults(table, id, row))  # type: ignore[misc]


def _entry_faults(table: str, id: str, row: object) -> Iterator[Fault]:
    schema = SCHEMAS[table]
    if not isinstance(row, dict) and id in (*schema.keys, "replace"):
        where = "Move it above the first heading." if id == "replace" else f"Head the entry [{table}.my-entry]."
        yield (), f"{id} cannot stand directly under [{table}].", where
        return
    if not _ID.fullmatch(id):
        yield (), f"{quoted(id)} is not an id.", "Write small letters and digits, with hyphens between: twilight-city."
    if row is False:
        return
    keys = {"text": row} if isinstance(row, str) else row
    if not isinstance(keys, dict):
        yield (), f"{id} is not an entry.", f"Write a text in quotes, false to remove it, or head it [{table}.{id}]."
        return
    for key in (key for key in schema.required.split() if keys.get(key) in (None, "", [])):
        yield (), f"{id} has no {key}.", f'Add a line such as {key} = "…" under [{table}.{id}].'
    for key, value in keys.items():
        if key not in schema.keys:
            remedy = did_you_mean(key, schema.keys, f"The keys here are {', '.join(schema.keys)}.")
            yield (key,), f"{quoted(key)} is not a key of {table}.", remedy
        else:
            yield from (((key,), cause, remedy) for cause, remedy in _value_faults(table, key, value))


def _value_faults(table: str, key: str, value: object) -> Iterator[tuple[str, str]]:
    if key == "hidden":
        if not isinstance(value, bool):
            yield f"{key} must be true or false.", "Write it without quotes."
    elif key in LISTS:
        if not isinstance(value, list) or not value or not all(isinstance(each, str) and each for each in value):
            yield f"{key} must be a list of texts.", f'Write it as in {key} = ["One", "Two", "Three"].'
        else:
            yield from (fault for text in value for fault in _text_faults(table, key, text))
    elif not isinstance(value, str):
        yield f"{key} must be a text.", "Put it in quotes."
    elif key in CHOICES:
        if value not in CHOICES[key]:
            yield f"{key} cannot be {quoted(value)}.", f"The choices are {', '.join(CHOICES[key])}."
    elif key in TOPIC_KEYS:
        for word in (word for word in value.split() if word not in TOPICS):
            yield f"{quoted(word)} is not a topic.", did_you_mean(word, TOPICS, f"The topics are {', '.join(TOPICS)}.")
    elif key in ("needs", "there"):
        flags = (*flag_names(neighbour=key == "there"), *["capital"] * (table == "towns"))
        for word in (word for term in value.split() for word in unknown_words(term, flags)):
            otherwise = f"Write a fact such as seas or !locked, or compare {', '.join(NUMBERS)}, as in tech>=7."
            yield f"{quoted(word)} is not something that an entry can need.", did_you_mean(word, flags, otherwise)
    else:
        yield from _text_faults(table, key, value)


def _text_faults(table: str, key: str, text: str) -> Iterator[tuple[str, str]]:
    if len(text) > MOST_CHARACTERS:
        yield f"{key} is over the limit of {MOST_CHARACTERS:,} characters.", "Shorten it."
        return
    blanks: tuple[str, ...] = (*COMMON_BLANKS, *SCHEMAS[table].blanks.split())
    if table == "names":
        blanks = ()
    elif key in NAME_KEYS or table in _NAME_TABLES or (table, key) == ("rulers", "title"):
        blanks = _NAME_BLANKS
    for blank in (blank for blank in re.findall(r"\{([^{}]*)\}", text) if blank not in blanks):
        written = [f"{{{each}}}" for each in blanks]
        remedy = did_you_mean(f"{{{blank}}}", written, f"The blanks here are {', '.join(written) or 'none'}.")
        yield f"{quoted(f'{{{blank}}}')} is not a blank that {key} can have.", remedy
    if re.search(r"[{}|]", MARKUP.sub("", text)):
        yield f"{key} has a stray bracket or bar.", "Write a blank as {world}, and a choice as [this|that]."
