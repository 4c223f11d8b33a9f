"""Names the site's files that are not pages: its data, pictures and logo."""

from functools import lru_cache

from atlas.model.notes import Address
from atlas.theme.checks import LOGO_SUFFIXES
from atlas.theme.lookup import Theme
from atlas.views.urls import beside

Files = dict[str, bytes]

ICON = "assets/icon.png"


def data(name: str) -> str:
    return f"assets/data/{name}.js"


def surface(system: Address) -> str:
    return beside(system, ".jpg")


@lru_cache(maxsize=4)
def logo(theme: Theme) -> str:
    """Returns the referee's logo, in any letter case and format, or else ours."""
    own = {name.casefold(): name for name in theme.overrides()}
    return next((own[name] for suffix in LOGO_SUFFIXES if (name := f"assets/logo{suffix}") in own), "assets/logo.svg")
