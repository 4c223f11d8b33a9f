"""Reads a SOURCE: a content folder, a sector.toml, or a bare sector file."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from atlas import limits
from atlas.diagnostics import AtlasError, Place, Report, refusal
from atlas.model.campaign import Campaign, SectorPlan
from atlas.model.notes import Note, is_secret_path, slug
from atlas.read.notes import NOTE_FOLDERS, read_notes
from atlas.read.text import similar_name

SECTOR_FILE, ATLAS_FILE, CONTENT, THEME = "sector.toml", "atlas.toml", "content", "theme"

_DATA_SUFFIXES = (".tab", ".sec", ".csv", ".tsv", ".txt")
_NOT_DATA = re.compile(r"readme|licen|sector\.toml|[.~]", re.IGNORECASE)
_MISNAMED = re.compile(r"(?:(?P<sector>sectors?)|atlas)\.(?:toml(?:\.(?:txt|rtf|toml))?|tml|tmol|ya?ml)", re.IGNORECASE)
_SITE_FOLDERS = ("assets", "handouts", "pages", "pictures", "polities")


def read_campaign(source: Path, report: Report) -> Campaign:
    if not source.exists():
        raise _missing(source)
    if not source.is_file() and not source.is_dir():
        raise refusal("this is a pipe or a device.", "Save the sector in a file, and name that.", Place(str(source)))
    if source.is_file() and source.suffix.lower() != ".toml":
        _refuse_misnamed([source])
        plans = _settled(_bare_plans(source, report), report)
        return Campaign(name=_atlas_name(plans), sectors=plans, files=(str(source),))
    folder = campaign_folder(source)
    files = [source] if source.is_file() and source.name != ATLAS_FILE else _sector_files(folder)
    if not files:
        remedy = 'Write one that holds the line name = "My Sector", or start afresh with: atlas new my-campaign'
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


def _missing(source: Path) -> AtlasError:
    start = "start a campaign with: atlas new my-campaign"
    if source == Path(CONTENT):
        remedy = f"Go to your campaign's folder with cd, or name it at the end of the command, or {start}"
        return refusal(f"there is no campaign here: this folder has no {CONTENT}/ and no {SECTOR_FILE}.", remedy)
    remedy = similar_name(source, f"Name a campaign's folder or a sector file, or {start}")
    return refusal("there is no such file or folder.", remedy, Place(str(source)))


def _sector_files(folder: Path) -> list[Path]:
    """The definition of each sector; or where there is none at the top, a folder's data files."""
    inner = sorted(path for path in folder.iterdir() if path.is_dir() and not path.name.startswith("."))
    own = (folder / SECTOR_FILE).is_file()
    files = []
    for each in (folder, *(path for path in inner if not is_secret_path(Path(path.name)))):
        paths = sorted(path for path in each.iterdir() if path.is_file())
        _refuse_misnamed(paths)
        if (each / SECTOR_FILE).is_file():
            files.append(each / SECTOR_FILE)
        elif not own and (each == folder or each.name not in NOTE_FOLDERS):
            files += [
                path for path in paths if path.suffix.lower() in _DATA_SUFFIXES and not _NOT_DATA.match(path.name)
            ]
    # Beside the sectors' folders, a text file is the referee's own.
    loose = [path for path in files if path.parent == folder and path.suffix.lower() == ".txt"]
    return [path for path in files if path not in loose] or loose


def _refuse_misnamed(paths: list[Path]) -> None:
    """To build without a definition that was saved under the wrong name would show what it hides."""
    for path in paths:
        if match := _MISNAMED.fullmatch(path.name):
            right = SECTOR_FILE if match["sector"] else ATLAS_FILE
            if not path.with_name(right).is_file():
                remedy = f"Rename it {right}." + " Your computer may hide the ending." * (path.suffix != ".toml")
                raise refusal(f"this looks like {right} under another name.", remedy, Place(str(path)))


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
    campaign = definitions.present(campaign)
    report.stop_on_errors()
    return replace(campaign, notes=tuple(_notes(folder, plans, report)))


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
