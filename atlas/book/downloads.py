"""The printed files that a build will make, so that the site can link to them before they exist."""

from atlas.book.orders import USUAL_JUMP, Order, Wanted, take_orders
from atlas.book.wording import say
from atlas.model.atlas import Atlas
from atlas.model.notes import Address
from atlas.model.settings import Download
from atlas.theme import Theme


def plan_downloads(atlas: Atlas, wanted: Wanted, theme: Theme) -> list[Download]:
    """Raises AtlasError if a handout cannot be made."""
    volumes = [
        Download(
            path=gazetteer_path(atlas, sector.slug),
            title=say(theme, "title.volume", name=sector.name),
            part="pdf",
            about=Address("sector", sector.slug),
        )
        for sector in atlas.edition.sectors
    ]
    return volumes + [
        Download(path=order.path, title=handout_title(order, theme), part="handouts", about=order.about)
        for order in take_orders(atlas, wanted)
    ]


def gazetteer_path(atlas: Atlas, slug: str) -> str:
    return "gazetteer.pdf" if len(atlas.edition.sectors) == 1 else f"gazetteer-{slug}.pdf"


def handout_title(order: Order, theme: Theme) -> str:
    handout = order.handout
    key = "tiled" if handout.tiled else "pack_around" if handout.kind == "pack" and handout.jump else handout.kind
    return say(theme, f"handout.{key}", name=order.subject, jump=handout.jump or USUAL_JUMP)
