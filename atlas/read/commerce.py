"""Reads a rule book's goods and fares, and the referee's changes to them in tables/."""

import re
import tomllib
from importlib.resources import files
from pathlib import Path
from typing import Any

from atlas.diagnostics import Report, SourceLocation, did_you_mean
from atlas.model.travel.commerce import FARES, Commerce, CommerceBook, Good
from atlas.model.travel.ship import LONGEST_JUMP
from atlas.read.fields import DASHES, FieldError, quoted

TABLE_FILES = ("goods.toml", "fares.toml")
CODES = "Ag As Ba De Fl Ga Hi Ht Ic In Lo Lt Na Ni Po Ri Va Wa amber red".split()  # noqa: SIM905

_CODE_SPELLINGS = {code.casefold(): code for code in (*CODES, "all")}
_MOST_DICE, _MOST_MODIFIER, _MOST_GOODS = 20, 20, 200


def read_commerce(book: CommerceBook, tables: list[Path], report: Report) -> Commerce:
    """Returns the book's tables, changed by each of the referee's files in turn."""
    built_in = tomllib.loads(files("atlas.rules.commerce").joinpath(f"{book}.toml").read_text(encoding="utf-8"))
    goods: dict[str, dict[str, Any]] = built_in["goods"]
    fares: dict[str, Any] = built_in["fares"]
    for path in tables:
        with report.collect_errors():
            _apply_file(path, goods, fares, report)
    rates = [fares[name] for name in FARES]
    return Commerce(
        book=book,
        goods=tuple(_good(name, **values) for name, values in goods.items()),
        fares=tuple(tuple(cr) if isinstance(cr, list) else (cr,) * LONGEST_JUMP for cr in rates),
        mail_cr=fares["mail"],
        refined_cr=fares["refined"],
        unrefined_cr=fares["unrefined"],
    )


def table_files(folder: Path) -> list[Path]:
    """Returns the files of goods and fares in a campaign's tables/ folder."""
    return sorted(path for path in folder.glob("[Tt]ables/*") if path.name.casefold() in TABLE_FILES)


def _apply_file(path: Path, goods: dict[str, dict[str, Any]], fares: dict[str, Any], report: Report) -> None:
    from atlas.read.definition.commerce_schema import CommerceFile  # pydantic is slow to import
    from atlas.read.definition.validate_toml import TomlDocument

    document = TomlDocument(path)
    if not (file := document.validate(CommerceFile, report)) or not document.sound:
        return
    fares |= file.fares.model_dump(exclude_none=True)
    if file.replace:
        goods.clear()
    for typed, table in file.goods.items():
        name = next((known for known in goods if known.casefold() == typed.casefold()), typed)
        values = goods.get(name, {}) | table.model_dump(exclude_none=True, exclude={"remove"})
        if table.remove and name in goods:
            del goods[name]
        elif table.remove or not values.keys() >= {"price_cr", "tons"}:
            remedy = did_you_mean(typed, goods) or 'A new good needs a price_cr, and tons such as "2Dx10".'
            report.error(document.place("goods", typed), f"there is no good called {quoted(typed)} to change.", remedy)
        else:
            goods[name] = values
    if len(goods) > _MOST_GOODS:
        report.error(SourceLocation(str(path)), f"there are over {_MOST_GOODS} goods.", "Remove some.")


def _good(name: str, tons: str, stocked_on: str = "", purchase: str = "", sale: str = "", **values: Any) -> Good:
    dice, multiplier = lot_size(tons)
    values |= {"stocked_on": trade_codes(stocked_on), "purchase": modifiers(purchase), "sale": modifiers(sale)}
    return Good(name=name, dice=dice, multiplier=multiplier, **values)


def lot_size(text: str) -> tuple[int, int]:
    """Returns the dice and the multiplier of a text such as 2Dx10."""
    match = re.fullmatch(r"([1-9]\d?)?d6?(?:[x×*]([1-9]\d{0,3}))?", text.replace(" ", "").casefold(), re.ASCII)
    if not match or int(match[1] or 1) > _MOST_DICE:
        raise FieldError(f"{quoted(text)} is not a throw for tons.", f'Write up to {_MOST_DICE} dice, as in "2Dx10".')
    return int(match[1] or 1), int(match[2] or 1)


def trade_codes(text: str) -> tuple[str, ...]:
    """Returns the codes in a text such as "In Ht"."""
    words = text.replace(",", " ").split()
    if wrong := [word for word in words if word.casefold() not in _CODE_SPELLINGS]:
        raise FieldError(f"{quoted(wrong[0])} is not a trade code.", f"The codes are {' '.join(CODES)}.")
    return tuple(_CODE_SPELLINGS[word.casefold()] for word in words)


def modifiers(text: str) -> tuple[tuple[str, int], ...]:
    """Returns the modifier for each code in a text such as "In+2 As-4"."""
    found = {}
    for word in re.sub(r"\s*([+-])\s*", r"\1", text.translate(DASHES)).replace(",", " ").split():
        match = re.fullmatch(r"([A-Za-z]+)([+-][0-9]{1,2})", word)
        if not match or abs(int(match[2])) > _MOST_MODIFIER or match[1].casefold() == "all":
            remedy = f'Write a trade code and a number up to {_MOST_MODIFIER}, as in "In+2 As-4".'
            raise FieldError(f"{quoted(word)} is not a modifier.", remedy)
        found[trade_codes(match[1])[0]] = int(match[2])
    return tuple(found.items())
