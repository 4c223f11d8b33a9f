"""The theme's words and colours for print."""

from atlas.diagnostics import Place, refusal
from atlas.draw.style import Palette
from atlas.model.settings import Settings
from atlas.theme import Theme

_FILE = "book/words.toml"


def say(theme: Theme, key: str, /, **values: object) -> str:
    """A phrase such as "title.index", with its {blanks} filled in."""
    table, name = key.split(".")
    try:
        return str(theme.table(_FILE)[table][name].format_map({blank: str(value) for blank, value in values.items()}))
    except (LookupError, ValueError, AttributeError, TypeError):
        blanks = ", ".join(f"{{{blank}}}" for blank in values) or "none"
        remedy = f"Write it as text in quotes, under [{table}]. Its blanks are: {blanks}."
        raise refusal(f"the phrase {name} cannot be used.", remedy, Place(str(theme.files()[_FILE]))) from None


def palette(settings: Settings) -> Palette:
    return "mono" if settings.book.monochrome else "light"
