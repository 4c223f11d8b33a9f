"""Reads a SOURCE: a content folder, a sector.toml, or a bare sector file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from atlas import limits
from atlas.diagnostics import AtlasError, Place, Report, did_you_mean, refusal
from atlas.model.campaign import Campaign, SectorPlan
from atlas.model.notes import Note, is_secret_path, slug
from atlas.read.notes import read_notes

SECTOR_FILE, ATLAS_FILE, CONTENT, THEME = "sector.toml", "atlas.toml", "content", "theme"

_DATA_SUFFIXES = (".tab", ".sec", ".csv", ".txt")
_SITE_FOLDERS = ("assets", "handouts", "pages", "pictures", "polities")


def read_campaign(source: Path, report: Report) -> Campaign:
    if not source.exists():
        beside = [path.name for path in source.parent.iterdir()] if source.parent.is_dir() else []
        remedy = "Name a campaign's folder or a sector file, or start a campaign with: atlas new my-campaign"
        raise refusal("there is no such file or folder.", did_you_mean(source.name, beside, remedy), Place(str(source)))
    if source.is_file() and source.suffix.lower() != ".toml":
        plans = _settled(_bare_plans(source, report), report)
        return Campaign(name=_atlas_name(plans), sectors=plans, files=(str(source),))
    folder = campaign_folder(source)
    files = [source] if source.is_file() and source.name != ATLAS_FILE else _sector_files(folder)
    if not files:
        remedy = f'Write one that holds the line name = "My Sector", or run: atlas new {source}'
        raise refusal(f"this folder has no {SECTOR_FILE}.", remedy, Place(str(source)))
    if len(files) > limits.SECTORS:
        raise refusal(f"an atlas has at most {limits.SECTORS} sectors.", "Split it in two.", Place(str(source)))
    return _read_folder(folder, files, report)


def campaign_folder(source: Path) -> Path:
    """Where a SOURCE keeps its files. A folder made by `atlas new` keeps them one level down."""
    if source.is_file():
        return source.parent
    defined = (source / SECTOR_FILE).is_file() or (source / ATLAS_FILE).is_file()
    return source / CONTENT if not defined and (source / CONTENT).is_dir() else source


def _sector_files(folder: Path) -> list[Path]:
    """The definition of each sector; or where there is none at the top, a folder's one data file."""
    inner = sorted(path for path in folder.iterdir() if path.is_dir() and not path.name.startswith("."))
    own = (folder / SECTOR_FILE).is_file()
    files = []
    for each in (folder, *(path for path in inner if not is_secret_path(Path(path.name)))):
        if (each / SECTOR_FILE).is_file():
            files.append(each / SECTOR_FILE)
        elif not own:
            data = sorted(path for path in each.iterdir() if path.suffix.lower() in _DATA_SUFFIXES and path.is_file())
            files += [path for path in data if not path.stem.lower().startswith(("readme", "licen", "sector.toml"))]
    return files


def _read_folder(folder: Path, files: list[Path], report: Report) -> Campaign:
    from atlas.read.definition.folders import Definitions

    definitions = Definitions(report)
    if (folder / ATLAS_FILE).is_file():
        with _reporting(report):
            definitions.read_atlas(folder / ATLAS_FILE)
    found: list[SectorPlan] = []
    for path in files:
        with _reporting(report):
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
        files=tuple(map(str, (*files, *definitions.named_files))),
        theme_folders=(str(theme),) if theme.is_dir() and folder.resolve() in theme.parents else (),
    )
    report.stop_on_errors()
    return replace(definitions.present(campaign), notes=tuple(_notes(folder, plans, report)))


def _notes(folder: Path, plans: tuple[SectorPlan, ...], report: Report) -> Iterator[Note]:
    sectors: dict[Path, str | None] = {folder: None} | {Path(plan.folder or ""): plan.slug for plan in plans}
    others = [path.parent for path in folder.glob(f"*/{SECTOR_FILE}")]
    for each, sector in sectors.items():
        yield from read_notes(each, sector, folder, {*sectors, *others, folder / THEME}, report)


def _bare_plans(path: Path, report: Report) -> list[SectorPlan]:
    from atlas.read.imports import read_imports

    return [
        SectorPlan(
            name=each.sector.name,
            slug=slug(each.sector.name),
            seed=each.sector.name,
            position=each.sector.position,
            imported=each,
            place=Place(str(path)),
        )
        for each in read_imports(path, report)
    ]


def _settled(plans: list[SectorPlan], report: Report) -> tuple[SectorPlan, ...]:
    """The sectors in reading order, each with a folder in the site and a place in space of its own."""
    plans = [replace(plan, slug=f"{plan.slug}-sector") if plan.slug in _SITE_FOLDERS else plan for plan in plans]
    by_slug: dict[str, SectorPlan] = {}
    by_position: dict[tuple[int, int], SectorPlan] = {}
    for plan in plans:
        x, y = plan.position
        if (other := by_slug.setdefault(plan.slug, plan)) is not plan:
            report.error(plan.place, f"the sector in {other.place} is also called {plan.name}.", "Rename one of them.")
        elif (other := by_position.setdefault(plan.position, plan)) is not plan:
            remedy = f"Say where it is in its {SECTOR_FILE}: position = [{x + 1}, {y}] is the next sector to trailing."
            report.error(plan.place, f"{plan.name} and {other.name} both lie at [{x}, {y}].", remedy)
    return tuple(sorted(plans, key=lambda plan: plan.position[::-1]))


def _atlas_name(plans: tuple[SectorPlan, ...]) -> str:
    """The name of a sector that players have not found is a secret."""
    names = [plan.name for plan in plans if plan.visibility != "hidden"] or [plan.name for plan in plans[:1]]
    return " and ".join(names) if len(names) <= 2 else f"{names[0]} and its neighbours"


@contextmanager
def _reporting(report: Report) -> Iterator[None]:
    """Carry on to the next file after one that cannot be read."""
    try:
        yield
    except AtlasError as error:
        report.problems += error.problems
