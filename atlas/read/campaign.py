"""Reads a SOURCE: a content folder, a sector.toml, or a bare sector file."""

from pathlib import Path

from msgspec.structs import replace

from atlas.diagnostics import Report, SourceLocation, user_error
from atlas.limits import WINDOWS_DEVICES
from atlas.model.inputs.campaign import NO_HINTS, Campaign, ImportHints, SectorPlan
from atlas.model.notes import slug
from atlas.read.commerce import read_commerce, table_files
from atlas.read.extent import with_extents
from atlas.read.lore_tables import lore_table_files, read_lore_tables
from atlas.read.notes.load_notes import THEME, with_notes
from atlas.read.sources import ATLAS_FILE, CONTENT, SECTOR_FILE, campaign_folder, is_bare_file, source_files

_SITE_FOLDERS = ("assets", "handouts", "pages", "pictures", "polities")


def read_campaign(source: Path, report: Report, hints: ImportHints = NO_HINTS) -> Campaign:
    files = source_files(source)
    if is_bare_file(source):
        plans = _settled(_bare_plans(source, report, hints), report)
        campaign = Campaign(name=_atlas_name(plans), sectors=plans, files=_files_read([source], plans))
    elif hints != NO_HINTS:
        remedy = f"In a campaign, set base_codes and columns beside import, in {SECTOR_FILE}."
        raise user_error("--base-codes and --columns are for a bare sector file.", remedy, SourceLocation(str(source)))
    else:
        campaign = _read_folder(campaign_folder(source), files, report)
    if book := campaign.settings.commerce:
        tables = table_files(Path(campaign.folder)) if campaign.folder else []
        commerce = read_commerce(book, tables, report)
        campaign = replace(campaign, commerce=commerce, files=(*campaign.files, *map(str, tables)))
    if campaign.folder and (paths := lore_table_files(Path(campaign.folder))):
        lore_tables = tuple(read_lore_tables(paths, Path(campaign.folder), report))
        campaign = replace(campaign, lore_tables=lore_tables, files=(*campaign.files, *map(str, paths)))
    return with_extents(campaign)


def _read_folder(folder: Path, files: list[Path], report: Report) -> Campaign:
    from atlas.read.definition.load import DefinitionFiles

    definitions = DefinitionFiles(report)
    if (folder / ATLAS_FILE).is_file():
        with report.collect_errors():
            definitions.read_atlas(folder / ATLAS_FILE)
    found: list[SectorPlan] = []
    for path in files:
        with report.collect_errors():
            if path.suffix.lower() == ".toml":
                found += filter(None, [definitions.read_sector(path)])
            else:
                found += [replace(plan, folder=str(path.parent)) for plan in _bare_plans(path, report)]
    plans = _settled(found, report)
    theme = (folder / THEME).resolve()
    campaign = Campaign(
        name=_atlas_name(plans),
        folder=str(folder),
        sectors=plans,
        files=_files_read([*files, *definitions.named_files], plans),
        theme_folders=(str(theme),) if theme.is_dir() and folder.resolve() in theme.parents else (),
    )
    campaign = definitions.present(campaign)
    _warn_of_folders_outside(folder, report)
    report.stop_on_errors()
    return with_notes(campaign, report)


def _warn_of_folders_outside(folder: Path, report: Report) -> None:
    """Warns of tables or a theme that were put beside content/, and not in it."""
    folder = folder.resolve()
    for path in folder.parent.glob("[Tt]*") if folder.name == CONTENT else ():
        if path.name.casefold() in ("tables", THEME) and path.is_dir():
            cause = f"this folder is not read, since it is outside {CONTENT}/."
            report.warn(SourceLocation(str(path)), cause, f"Move it into {CONTENT}/.")


def _files_read(paths: list[Path], plans: tuple[SectorPlan, ...]) -> tuple[str, ...]:
    metadata = (file for plan in plans if plan.imported for file in plan.imported.metadata_files)
    return tuple(dict.fromkeys((*map(str, paths), *metadata)))


def _bare_plans(path: Path, report: Report, hints: ImportHints = NO_HINTS) -> list[SectorPlan]:
    from atlas.read.formats.sector_file import read_imports

    return [
        SectorPlan(
            name=each.sector.name,
            slug=slug(each.sector.name),
            seed=each.sector.name,
            position=each.sector.position,
            imported=each,
            place=SourceLocation(str(path)),
        )
        for each in read_imports(path, report, hints=hints)
    ]


def _settled(plans: list[SectorPlan], report: Report) -> tuple[SectorPlan, ...]:
    """Returns the sectors in reading order, each with a folder in the site and a place in space of its own."""
    reserved = WINDOWS_DEVICES.union(_SITE_FOLDERS)
    plans = [replace(plan, slug=f"{plan.slug}-sector") if plan.slug in reserved else plan for plan in plans]
    by_slug: dict[str, SectorPlan] = {}
    by_position: dict[tuple[int, int], SectorPlan] = {}
    for plan in plans:
        x, y = plan.position
        if (other := by_slug.setdefault(plan.slug, plan)) is not plan:
            report.error(plan.place, f"the sector in {other.place} is also called {plan.name}.", "Rename one of them.")
        elif (other := by_position.setdefault(plan.position, plan)) is not plan:
            cause = f"{plan.name} and {other.name} both lie at [{x}, {y}]."
            report.error(plan.place, cause, _how_to_place(plan, other))
    return tuple(sorted(plans, key=lambda plan: plan.position[::-1]))


def _how_to_place(plan: SectorPlan, other: SectorPlan) -> str:
    x, y = plan.position
    file, others = Path(plan.place.file), Path(other.place.file)
    where = f"Add a line to its {SECTOR_FILE}"
    if file.suffix.lower() != ".toml":
        where = f'Give it a folder with a {SECTOR_FILE} that has its name, import = "{file.name}" and a position'
    remedy = f"{where}: position = [{x + 1}, {y}] is the next sector to the right, and [{x}, {y + 1}] the one below."
    if others.suffix == ".toml" and others.parent == file.parent.parent:
        remedy += f" If {others} is no sector but speaks for them all, rename it {ATLAS_FILE}."
    return remedy


def _atlas_name(plans: tuple[SectorPlan, ...]) -> str:
    """Returns a name for the atlas that gives away no sector that players have not found."""
    names = [plan.name for plan in plans if plan.visibility != "hidden"] or [plan.name for plan in plans[:1]]
    return " and ".join(names) if len(names) <= 2 else f"{names[0]} and its neighbours"
