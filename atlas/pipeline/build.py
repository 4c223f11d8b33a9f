"""Builds the three parts of an atlas: the site, the gazetteer and the handouts."""

import hashlib
from collections import ChainMap
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

from msgspec import msgpack

from atlas.diagnostics import Report
from atlas.jobs.runner import Runner
from atlas.model.atlas import Atlas, Edition
from atlas.model.inputs.campaign import Campaign
from atlas.pipeline import stages
from atlas.pipeline.output import Manifest, read_manifest, write_output
from atlas.pipeline.output_path_checks import check_folder

PARTS = ("site", "pdf", "handouts")
# With these come numpy, svgwrite and Jinja.
DRAWING_MODULES = ("atlas.draw.hexmap.maps", "atlas.views.templates.render")


class Built(NamedTuple):
    atlas: Atlas
    files: Mapping[str, bytes]
    parts: dict[str, tuple[str, ...]]  # the names of the files of each, those kept from before included


def build(
    campaign: Campaign, folder: Path, only: Collection[str], runner: Runner, report: Report, *, referee: bool
) -> tuple[Built, list[str]]:
    """Builds into a folder. Also returns the parts that were there, were out of date, and have been removed."""
    previous = read_manifest(folder)
    check_folder(folder, campaign, referee=referee)
    atlas = stages.atlas(campaign, runner, report, referee=referee)
    wanted = set(only) or possible_parts(report)
    if "site" in previous.parts:
        wanted.add("site")  # it is quick, and it links to the rest
    # An older part may contradict the new ones, or hold what has since been made secret.
    content = digest(atlas.edition, campaign)
    current = previous.content == content
    others = {part: names for part, names in previous.parts.items() if part in PARTS and part not in wanted}
    kept = {part: names for part, names in others.items() if current and all((folder / n).is_file() for n in names)}
    built = render(atlas, campaign, wanted, runner, report, kept)
    write_output(folder, built.files, Manifest(referee, content, built.parts))
    return built, [part for part in others if part not in kept]


def possible_parts(report: Report) -> set[str]:
    """Returns every part, or with a warning only the site, on a machine that cannot make a PDF."""
    from atlas.pdf.pango import missing_pango

    if problem := missing_pango():
        report.warn(problem.place, f"{problem.cause} The site is built without it.", problem.remedy)
        return {"site"}
    return set(PARTS)


def render(
    atlas: Atlas,
    campaign: Campaign,
    wanted: Collection[str],
    runner: Runner,
    report: Report,
    kept: dict[str, tuple[str, ...]] | None = None,
) -> Built:
    theme = stages.theme(campaign, report)
    made: dict[str, Mapping[str, bytes]] = {}
    if "site" in wanted:
        from atlas.views.handouts.downloads import plan_downloads
        from atlas.views.site.build import build_site

        printed = {*wanted, *(kept or ())} - {"site"}
        downloads = (
            [each for each in plan_downloads(atlas, campaign.handouts, theme) if each.part in printed]
            if printed
            else []
        )
        made["site"] = build_site(atlas, theme, runner, downloads)
    if "handouts" in wanted:
        from atlas.views.handouts.build import build_handouts

        made["handouts"] = build_handouts(atlas, campaign.handouts, theme, runner, report)
    if "pdf" in wanted:
        from atlas.views.book.gazetteer import build_gazetteers

        made["pdf"] = build_gazetteers(atlas, theme, runner, report)
    parts = {part: tuple(sorted(files)) for part, files in made.items()} | (kept or {})
    files = ChainMap[str, bytes](*made.values())  # type: ignore[arg-type]
    return Built(atlas, files, dict(sorted(parts.items())))


def digest(edition: Edition, campaign: Campaign) -> str:
    """Changes with anything that a part prints."""
    articles = [(article.about, article.title, article.folder, article.html) for article in edition.articles]
    handouts = [handout for handout, _ in campaign.handouts] if campaign.handouts is not None else None
    content = (edition.name, edition.referee, edition.settings, edition.sectors, edition.history, articles, handouts)
    return hashlib.sha256(msgpack.encode((content, edition.commerce, edition.market_seeds))).hexdigest()
