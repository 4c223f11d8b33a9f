"""Renders a theme's templates. The referee's text is only ever a value in one, never a template itself."""

import html
import re
import traceback
import zlib
from collections.abc import MutableMapping
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from jinja2 import (
    Environment,
    FileSystemBytecodeCache,
    FunctionLoader,
    StrictUndefined,
    TemplateError,
    TemplateNotFound,
    TemplateSyntaxError,
)
from jinja2.bccache import Bucket
from jinja2.sandbox import SandboxedEnvironment

from atlas.diagnostics import AtlasError, SourceLocation, user_error
from atlas.theme.lookup import Theme
from atlas.theme.words import load_words
from atlas.views import urls
from atlas.views.code_key import code_key
from atlas.views.key_links import key_link, key_links
from atlas.views.templates import compiler
from atlas.views.terminal_columns import columns

_UNITS = ("number", "people", "km", "au", "celsius", "hours", "days", "percent", "count")
_BUILT_IN = "built-in/"  # before a template's name, this reaches ours even if the referee has overridden it
_MACRO = re.compile(r"\{%-?\s*macro\s+(\w+)")
_MACRO_FILES = ("shared/macros.html", "site/parts.html", "book/macros.html")
_REMEDY = "Mend the template, or delete it to use the built-in one."


def render(theme: Theme, template: str, /, **context: Any) -> str:
    try:
        return environment(theme).get_template(template).render(context)
    except AtlasError:
        raise
    except Exception as error:
        # A template can raise anything. With no override to blame, the fault is ours, and stays an exception.
        if place := _place_in_override(error, theme):
            cause = f"there is no template {error.name}" if isinstance(error, TemplateNotFound) else _first_line(error)
            raise user_error(f"this template fails: {cause.rstrip('.')}.", _REMEDY, place) from None
        raise


@lru_cache(maxsize=4)
def environment(theme: Theme) -> Environment:
    files = theme.files() | {_BUILT_IN + name: path for name, path in theme.built_in().files().items()}
    overridden = _overrides(theme)

    def source(name: str) -> tuple[str, str, None] | None:
        if name not in files:
            return None
        try:
            text = files[name].read_text(encoding="utf-8-sig")
        except UnicodeDecodeError:
            raise user_error(
                "this template is not UTF-8 text.", "Save it as UTF-8.", SourceLocation(str(files[name]))
            ) from None
        return text + (_inherited_macros(name, text, files) if name in overridden else ""), str(files[name]), None

    # Our own templates are spared the cost of the sandbox.
    made = (_Sandbox if overridden else _Direct)(
        loader=FunctionLoader(source),
        autoescape=lambda name: not (name or "").endswith(".txt"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        bytecode_cache=None if overridden else _Compiled(),
    )
    words = load_words(theme)
    made.globals |= {"words": words, "key_groups": partial(code_key, words)}
    made.globals |= {"key_link": partial(key_link, words), "key_links": partial(key_links, words)}
    made.globals["first_template"] = lambda *names: next(name for name in names if name in files)
    made.filters |= {name: getattr(words, name) for name in _UNITS}
    made.filters |= {"anchor": urls.anchor, "columns": columns, "escaped": lru_cache(maxsize=8192)(html.escape)}
    return made


def _inherited_macros(name: str, override: str, files: dict[str, Path]) -> str:
    """Returns template text that adds the built-in file's macros which an override does not define."""
    built_in = files[_BUILT_IN + name].read_text(encoding="utf-8") if _BUILT_IN + name in files else ""
    missing = sorted(set(_MACRO.findall(built_in)) - set(_MACRO.findall(override)))
    if not missing or name not in _MACRO_FILES:
        return ""
    inherited = "".join(f"{{% set {macro} = _built_in.{macro} %}}" for macro in missing)
    return f'{{% import "{_BUILT_IN}{name}" as _built_in with context %}}{inherited}'


class _Direct(Environment):
    code_generator_class = compiler.DirectCodeGenerator

    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """Returns a plain copy, where Jinja's live view is slow to read on every import."""
        return {**self.globals, **(d or {})}


class _Sandbox(SandboxedEnvironment):
    """Keeps templates from Python and the disk, since a campaign may come from someone else."""

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        # A theme hands out paths, and a path can read or write any file.
        return not isinstance(obj, Theme) and super().is_safe_attribute(obj, attr, value)


class _Compiled(FileSystemBytecodeCache):
    """Keeps our compiled templates where Python keeps our compiled modules, and as lightly: only if it can."""

    def __init__(self) -> None:
        module = Path(__file__)
        # The settings above and our compiler shape the compiled code, so a change to either must set it aside.
        checksum = zlib.crc32(module.read_bytes() + Path(compiler.__file__).read_bytes())
        super().__init__(str(module.parent / "__pycache__"), f"%s.{checksum:08x}.jinja")

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(Exception):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def _overrides(theme: Theme) -> dict[str, Path]:
    """Returns the referee's own templates."""
    files = theme.overrides()
    return {name: path for name, path in files.items() if path.suffix in (".html", ".txt")}


def _place_in_override(error: Exception, theme: Theme) -> SourceLocation | None:
    """Returns the innermost line of the referee's own templates that led to the error."""
    places = [SourceLocation(frame.filename, frame.lineno or 0) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, TemplateSyntaxError):
        places.append(SourceLocation(error.filename or "", error.lineno))
    for place in reversed(places):
        if any(map(Path(place.file).is_relative_to, theme.folders[:-1])):
            return place
    # One of ours can also fail for want of something that an override should have defined.
    overrides = _overrides(theme)
    if overrides and isinstance(error, TemplateError | TypeError):
        suspects = [path for name, path in overrides.items() if name in str(error)] or list(overrides.values())
        return SourceLocation(str(suspects[0]) if len(suspects) == 1 else theme.folders[0])
    return None


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0] or type(error).__name__
