"""The polities of an imported sector: those that its metadata declares, and the standard ones that it relies on."""

from collections import Counter

from msgspec.structs import replace

from atlas.model.allegiances import STANDARD
from atlas.model.campaign import Imported
from atlas.model.given import Given
from atlas.model.sector import Polity
from atlas.read.oddities import Oddities, listed


def settle_polities(imported: Imported, oddities: Oddities) -> Imported:
    sector = imported.sector
    polities = {polity.code: polity for polity in sector.polities}
    spellings = {code.casefold(): code for code in (*STANDARD, *polities)}
    rows = tuple(_respelt(row, polities, spellings) for row in imported.rows)
    borders = [border for border in sector.borders if border.allegiance and not border.region]
    labels = {border.allegiance: border.label for border in reversed(borders) if border.label}
    colours = {border.allegiance: border.colour for border in reversed(borders) if border.colour}

    used = Counter(row.allegiance for row in rows if row.allegiance)
    for code in sorted({*used, *(border.allegiance for border in borders)} - set(polities)):
        if known := STANDARD.get(code):
            polities[code] = Polity(code=code, name=known.name, parent=known.parent)
        elif code in labels:
            polities[code] = Polity(code=code, name=labels[code])
    if unknown := [code for code in used if code not in polities]:
        oddities.note(
            next(row.place.line for row in rows if row.allegiance == unknown[0]),
            f"nothing says who {listed(unknown)} {'is' if len(unknown) == 1 else 'are'} in the allegiance column.",
            "Pages show the code. To name it, add an Allegiance to the metadata XML, or a polity to sector.toml.",
        )
    coloured = tuple(replace(polity, colour=colours.get(code)) for code, polity in sorted(polities.items()))
    return replace(imported, rows=rows, sector=replace(sector, polities=coloured))


def _respelt(row: Given, declared: dict[str, Polity], spellings: dict[str, str]) -> Given:
    """A code typed all in one case is the known code with those letters."""
    code = row.allegiance
    if not code or code in declared or code in STANDARD or not (code.islower() or code.isupper()):
        return row
    return replace(row, allegiance=spellings.get(code.casefold(), code))
