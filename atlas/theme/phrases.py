"""Looks up a theme's phrases by dotted key, and fills in their blanks."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from atlas.diagnostics import SourceLocation, user_error
from atlas.theme.lookup import Theme

FIGURE_WORDS, BOOK_WORDS = "words/figures.toml", "book/words.toml"


class Phrases:
    """Holds the phrases of some files. `port.A` is the entry A of the table [port]; `steps.0` is a list's first."""

    def __init__(self, theme: Theme, files: Iterable[str]) -> None:
        self.theme = theme
        self._by_file = {file: _read(theme, file) for file in files}
        self._phrases = {key: text for phrases in self._by_file.values() for key, text in phrases.items()}
        self.get = self._phrases.get
        self.table = lru_cache(maxsize=None)(self._table)

    def __getitem__(self, key: str) -> str:
        return self._phrases[key]

    def say(self, key: str, /, **values: object) -> str:
        """Returns a phrase with its {blanks} filled in."""
        phrase = self._phrases[key]
        for name, value in values.items():
            values[name] = str(value)  # so that a blank can reach nothing but text
        try:
            return phrase.format_map(values)
        except (LookupError, ValueError, AttributeError, TypeError):
            file = next(file for file, phrases in self._by_file.items() if key in phrases)
            known = ", ".join(f"{{{name}}}" for name in sorted(values)) or "none"
            cause = f'the phrase "{phrase}" has a blank that cannot be filled.'
            raise user_error(cause, f"Its blanks are: {known}.", find_in_file(self.theme, file, phrase)) from None

    def _table(self, name: str) -> dict[str, str]:
        start = f"{name}."
        return {key.removeprefix(start): text for key, text in self._phrases.items() if key.startswith(start)}


@lru_cache(maxsize=8)
def load_phrases(theme: Theme, file: str) -> Phrases:
    """Returns the phrases of one file that has its own set of keys: FIGURE_WORDS or BOOK_WORDS."""
    return Phrases(theme, [file])


def find_in_file(theme: Theme, file: str, text: str) -> SourceLocation:
    """Returns the first line of a theme's file that holds the text."""
    path = theme.files()[file]
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    return SourceLocation(str(path), next((number for number, line in enumerate(lines, 1) if text in line), 0))


def _read(theme: Theme, file: str) -> dict[str, str]:
    phrases = dict(flattened(theme.table(file)))
    wrong = [key for key, value in phrases.items() if not isinstance(value, str) or "." not in key]
    if file in theme.overrides():
        wrong += [key for key, _ in flattened(theme.built_in().table(file)) if key not in phrases]
    if wrong:
        remedy = "Write it as text in quotes, under the same [heading] as in the built-in file."
        name = next((part for part in reversed(wrong[0].split(".")) if not part.isdigit()), "")
        line = find_in_file(theme, file, f"{wrong[0].rpartition('.')[2]} =")
        raise user_error(f"{wrong[0]} is not a phrase.", remedy, line if line.line else find_in_file(theme, file, name))
    return phrases


def flattened(table: dict[str, Any] | list[Any], start: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items() if isinstance(table, dict) else enumerate(table):
        if isinstance(value, dict | list):
            yield from flattened(value, f"{start}{key}.")
        else:
            yield f"{start}{key}", value
