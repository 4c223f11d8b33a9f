"""Turns the TOML of a table file into entries, and lays the referee's files over the built-in ones."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import rtoml  # compiled, and so ten times as quick as tomllib on these large files

from atlas.model.inputs.given_lore import Entry, TableFile, Tables
from atlas.rules.lore.facts import NAMED
from atlas.rules.lore.schema import PEOPLED_BLANKS

BUILT_IN_FILES = sorted(Path(__file__).with_name("tables").glob("*.toml"))

_BLANK = re.compile(r"\{([^{}]*)\}")  # several times quicker than a search for all markup
_IMPLIED_NEEDS = {blank: blank for blank in NAMED} | dict.fromkeys(PEOPLED_BLANKS, "peopled") | {"other": "pop>=1"}


def table_file(data: dict[str, Any], name: str) -> TableFile:
    """Returns the entries of a file that has been checked."""
    tables = {table: rows for table, rows in data.items() if table != "replace"}
    return TableFile(
        tables={
            table: tuple(_entry(id, row, name) for id, row in rows.items() if row is not False)
            for table, rows in tables.items()
        },
        replaces=tuple(data.get("replace", ())),
        removes=tuple((table, id) for table, rows in tables.items() for id, row in rows.items() if row is False),
    )


def _entry(id: str, row: str | dict[str, Any], file: str) -> Entry:
    """Builds a table's entry.

    An entry needs whatever its blanks name, as {giant} needs a gas giant.
    """
    keys: dict[str, Any] = {"text": row} if isinstance(row, str) else dict(row)
    needs, there = keys.pop("needs", ""), keys.pop("there", None)
    claims, assumes = keys.pop("claims", ""), keys.pop("assumes", "")
    texts = {key: text for key, text in keys.items() if isinstance(text, str)}
    lists = {key: tuple(items) for key, items in keys.items() if isinstance(items, list)}
    blanks = _BLANK.findall(" ".join((*texts.values(), *lists.get("twists", ()))))
    implied = [_IMPLIED_NEEDS[blank] for blank in blanks if blank in _IMPLIED_NEEDS]
    return Entry(
        id=id,
        file=file,
        needs=tuple(dict.fromkeys((*needs.split(), *implied))),
        there=None if there is None and "there" not in blanks else tuple((there or "").split()),
        hidden=keys.get("hidden", False),
        claims=tuple(claims.split()),
        assumes=tuple(assumes.split()),
        texts=texts,
        lists=lists,
    )


def merged(tables: Tables, files: Iterable[TableFile]) -> Tables:
    """Returns the tables with each file laid over them in turn.

    An entry takes the place of an earlier one with its id.
    """
    files = list(files)
    replaced = {table for file in files for table in file.replaces}
    by_id = {table: {entry.id: entry for entry in entries} for table, entries in tables.items()}
    by_id |= {table: {} for table in sorted(replaced)}
    for file in files:
        for table, entries in file.tables.items():
            by_id.setdefault(table, {}).update({entry.id: entry for entry in entries})
        for table, id in file.removes:
            by_id[table].pop(id, None)
    return {table: tuple(entries.values()) for table, entries in by_id.items()}


def all_tables(own: Iterable[TableFile]) -> Tables:
    """Returns the tables that we ship, with the referee's files laid over them."""
    return merged(built_in_tables(), own)


@cache
def built_in_tables() -> Tables:
    return merged({}, (table_file(rtoml.loads(path.read_text("utf-8")), path.stem) for path in BUILT_IN_FILES))
