"""Writes plain text for the command line."""

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

from atlas.model.lore import Lore
from atlas.model.notes import Address
from atlas.model.sector import Sector
from atlas.model.settings import Settings
from atlas.model.system import System
from atlas.model.travel.commerce import Commerce
from atlas.theme.lookup import Theme
from atlas.theme.words import load_words
from atlas.views.blocks import Block
from atlas.views.page_records import PageLink
from atlas.views.system.sections import system_sections
from atlas.views.system.view import view_without_neighbours
from atlas.views.templates.render import render
from atlas.views.terminal_columns import printable

if TYPE_CHECKING:
    from atlas.dice import Roll


def system_text(
    system: System,
    theme: Theme,
    width: int = 100,
    settings: Settings | None = None,
    commerce: Commerce | None = None,
    sector: Sector | None = None,
) -> str:
    """Returns a system as plain text.

    The sector gives the system its lore, and the names of the systems that the lore points to.
    """
    lore = (sector and sector.lore.get(system.hex)) or Lore()
    view = view_without_neighbours(system, load_words(theme), settings=settings, lore=lore)
    for each in sector.systems if sector else ():
        if each.hex in lore.hexes:
            view.named[each.hex] = PageLink(Address("system", key=each.hex), view.words.system_name(each))
    view.commerce = commerce
    return _text(theme, "system", width, view=view, page_sections=system_sections(view, "terminal"))


def dice_text(rolls: Sequence["Roll"], theme: Theme, width: int = 100) -> str:
    purposes = [(purpose, list(group)) for purpose, group in groupby(rolls, key=lambda roll: roll.purpose)]
    return _text(theme, "dice", width, purposes=purposes)


def blocks_text(title: str, blocks: Sequence[Block], theme: Theme, width: int = 100) -> str:
    return _text(theme, "blocks", width, title=title, blocks=blocks)


def _text(theme: Theme, name: str, width: int, **context: Any) -> str:
    text = render(theme, f"shared/{name}.txt", width=width, **context)
    # The lines are already broken, and an ordinary space is easier to search for.
    return "\n".join(map(printable, text.replace("\u00a0", " ").rstrip().split("\n"))) + "\n"
