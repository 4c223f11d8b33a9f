"""Reads the Markdown notes of a campaign's folder and of its vault."""

from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from atlas.diagnostics import Report, SourceLocation, did_you_mean
from atlas.model.inputs.campaign import Campaign, SectorPlan
from atlas.model.names.privacy import is_referee_folder, name_privacy
from atlas.model.notes import NOTE_FOLDERS, Note, Vault
from atlas.read.notes.files import FoundFile, find_files, original_of
from atlas.read.notes.log import log_entries, with_date
from atlas.read.notes.note import read_note
from atlas.read.text import similar_name

THEME = "theme"

_OTHER_TEXT = (".txt", ".text", ".rtf", ".doc", ".docx", ".odt", ".pages", ".mdx", ".mdown", ".mkd")


def with_notes(campaign: Campaign, report: Report) -> Campaign:
    """Returns the campaign with its notes, and with the list of the files among them."""
    project, vault = Path(campaign.folder or ""), campaign.vault
    sectors = {project: ""} | {Path(plan.folder or ""): plan.slug for plan in campaign.sectors}
    others = [path.parent for path in project.glob("*/sector.toml") if not is_referee_folder(path.parent.name)]
    apart = [*sectors, *others, project / THEME / "assets", *([Path(vault.folder)] if vault else [])]
    imported = set(map(Path, campaign.files))  # a table of worlds may be in Markdown
    notes: list[Note] = []
    attachments: list[str] = []
    for plan in campaign.sectors:
        _check_sector_folder(plan, project, report)
    for folder, sector in sectors.items():
        files = [file for file in find_files(folder, apart, report) if Path(file.path) not in imported]
        notes += _campaign_notes(files, folder, sector, project, report)
        attachments += [file.path for file in files if not file.is_note]
    if vault and _is_usable(vault, project, report):
        files = find_files(Path(vault.folder), [project], report)
        notes += _vault_notes(files, vault, report)
        attachments += [file.path for file in files if not file.is_note]
    notes = [with_date(note, report) for note in notes]
    campaign = replace(
        campaign, notes=tuple(notes), attachments=tuple(attachments), log=tuple(log_entries(notes, report))
    )
    dated = [entry.note.place_of("date") for entry in campaign.log] + [change.place for change in campaign.changes]
    if dated and not campaign.settings.date:
        remedy = 'At the top of sector.toml, or of atlas.toml if there is one, add a line such as date = "120-1105".'
        report.error(dated[0], "this has a date, but the campaign does not say what today is.", remedy)
    return campaign


def _check_sector_folder(plan: SectorPlan, project: Path, report: Report) -> None:
    folder = Path(plan.folder or "")
    if folder != project and plan.visibility == "known" and name_privacy(folder.name) == "secret":
        remedy = (
            'To keep the sector from players, give it visibility = "hidden". If they may see it, rename the folder.'
        )
        report.error(plan.place, f"the folder {folder.name} is named as private, but its sector is not.", remedy)


def _campaign_notes(files: list[FoundFile], root: Path, sector: str, project: Path, report: Report) -> Iterator[Note]:
    paths = {file.path for file in files}
    for file in files:
        if not file.is_note:
            _warn_of_other_text(file, report)
        elif not _is_copy(file, paths, report):
            with report.collect_errors():
                note = read_note(file, root, project, report)
                if "excalidraw-plugin" in note.properties:
                    report.warn(note.place, "this drawing is not in the atlas.", "Export it as a picture.")
                else:
                    yield replace(note, sector=sector)


def _warn_of_other_text(file: FoundFile, report: Report) -> None:
    stem = file.name.partition(".")[0]
    among_notes = file.folders[0].casefold() in NOTE_FOLDERS if file.folders else stem.casefold() in ("index", "sector")
    is_data = not file.folders and file.name.casefold() == "sector.txt"
    if file.suffix in _OTHER_TEXT and (among_notes or file.name.lower().endswith(".md")) and not is_data:
        remedy = f"Save it as plain text, and name it {stem}.md."
        report.warn(SourceLocation(file.path), "this is not in the atlas, since a note's name ends in .md.", remedy)


def _is_copy(file: FoundFile, paths: set[str], report: Report) -> bool:
    """Returns whether it is a stray copy of the note beside it, which may hold what has since been made secret."""
    if original := original_of(file, paths):
        cause = f"this looks like a copy of {Path(original).name}, so it is not in the atlas."
        report.warn(SourceLocation(file.path), cause, "Delete it, or give it a name of its own.")
    return bool(original)


def _is_usable(vault: Vault, project: Path, report: Report) -> bool:
    folder = Path(vault.folder)
    if not folder.is_dir():
        remedy = similar_name(folder, f"Give its path from the folder that {Path(vault.place.file).name} is in.")
        report.error(vault.place, f"there is no vault at {folder}.", remedy)
    elif folder.resolve() == project.resolve():
        remedy = "Move this file into a folder of its own, and give the vault's path from there."
        report.error(vault.place, "the vault is the campaign's own folder, whose notes are public.", remedy)
    else:
        return True
    return False


def _vault_notes(files: list[FoundFile], vault: Vault, report: Report) -> Iterator[Note]:
    root, paths = Path(vault.folder), {file.path for file in files}
    public = list(_public_folders(vault, report))
    for file in (file for file in files if file.is_note):
        folders = tuple(folder.casefold() for folder in file.folders)
        depth = max((len(each) for each in public if folders[: len(each)] == each), default=None)
        own_report = Report()
        note = None
        with own_report.collect_errors():
            note = read_note(file, root, root, own_report, in_vault=True, public_depth=depth)
        # Whatever is wrong with a private note, the players' edition is built.
        lenient = depth is None and (not note or note.secret)
        report.problems += [replace(each, severity="warning") if lenient else each for each in own_report.problems]
        if note and "excalidraw-plugin" not in note.properties and (note.secret or not _is_copy(file, paths, report)):
            yield note


def _public_folders(vault: Vault, report: Report) -> Iterator[tuple[str, ...]]:
    """Yields each public folder as the names from the top of the vault down to it, in lower case."""
    for typed in vault.public:
        parts = tuple(part for part in typed.replace("\\", "/").casefold().split("/") if part not in ("", "."))
        folder = Path(vault.folder)
        for part in parts:
            inner = {path.name.casefold(): path for path in folder.iterdir() if path.is_dir()}
            if part not in inner:
                remedy = did_you_mean(
                    part, (path.name for path in inner.values()), "Give its path from the vault's top."
                )
                report.error(vault.place, f'the vault has no folder "{typed}".', remedy)
                break
            folder = inner[part]
        if typed.strip():
            yield parts
        else:
            report.error(vault.place, "a public folder's name is blank.", 'Write public = [] for none, or "/" for all.')
