"""Checks where output may go: never over the referee's own files, and never with secrets among the players'."""

from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from atlas.diagnostics import SourceLocation, user_error
from atlas.model.inputs.campaign import Campaign
from atlas.model.notes import NOTE_FOLDERS, PICTURE_SUFFIXES
from atlas.pipeline.output import MANIFEST, REFEREE_FOLDER, players_folder_of, read_manifest
from atlas.read.notes.load_notes import THEME
from atlas.read.sources import CONTENT

_ELSEWHERE = "Choose another with -o."


def check_folder(folder: Path, campaign: Campaign, *, referee: bool) -> None:
    place, root = SourceLocation(str(folder)), folder.resolve()
    if folder.is_file():
        raise user_error("this is a file, and the atlas needs a folder.", _ELSEWHERE, place)
    for own in {Path(name).resolve() for name in (campaign.folder, *(p.folder for p in campaign.sectors)) if name}:
        if own.is_relative_to(root):
            raise user_error("this folder holds the campaign itself, secrets and all.", _ELSEWHERE, place)
        if any(root.is_relative_to(own / name) for name in (*NOTE_FOLDERS, THEME)):
            raise user_error("this folder is for the campaign's own files.", _ELSEWHERE, place)
    _keep_out_of_vault(folder, campaign)
    if referee:
        _keep_from_players(folder)
    else:
        _refuse_referees_edition_inside(folder)


def check_file(path: Path, campaign: Campaign, *, referee: bool) -> None:
    if path.is_dir():
        raise user_error("this is a folder, and -o needs a file's name.", _ELSEWHERE, SourceLocation(str(path)))
    if path.exists() and any(path.samefile(each) for each in _inputs(campaign)):
        raise user_error(
            "the campaign is read from this file, so it is not overwritten.", _ELSEWHERE, SourceLocation(str(path))
        )
    _keep_out_of_vault(path, campaign)
    if referee:
        _keep_from_players(path)


def _inputs(campaign: Campaign) -> Iterator[Path]:
    """Yields every file that either edition reads. A picture in the campaign counts if any note has its name."""
    yield from map(Path, (*campaign.files, *(note.place.file for note in campaign.notes)))
    for folder in campaign.theme_folders:
        yield from filter(Path.is_file, Path(folder).rglob("*"))
    written = unquote(" ".join(note.text for note in campaign.notes)).replace("\\", "").casefold()
    for path in Path(campaign.folder).rglob("*") if campaign.folder else ():
        if path.suffix.lower() in PICTURE_SUFFIXES and path.name.casefold() in written and path.is_file():
            yield path


def _keep_from_players(path: Path) -> None:
    if players_folder_of(path):
        raise user_error(
            "this is the players' folder, so nothing with secrets may go in it.",
            f"Choose a place outside it, such as {REFEREE_FOLDER}.",
            SourceLocation(str(path)),
        )


def _keep_out_of_vault(path: Path, campaign: Campaign) -> None:
    if not campaign.vault:
        return
    target, vault = path.resolve(), Path(campaign.vault.folder).resolve()
    # A campaign may itself lie in the vault, and then has its output beside it.
    project = Path(campaign.folder or "").resolve()
    home = project.parent if project.name == CONTENT else project
    is_ours = vault in home.parents and target.is_relative_to(home)
    if vault.is_relative_to(target) or (target.is_relative_to(vault) and not is_ours):
        cause = "this place holds the vault, or lies in it, and the vault is never written to."
        raise user_error(cause, _ELSEWHERE, SourceLocation(str(path)))


def _refuse_referees_edition_inside(folder: Path) -> None:
    for inner in (path.parent for path in sorted(folder.glob(f"*/**/{MANIFEST}"))):
        if read_manifest(inner).referee:
            cause = f"this folder holds the referee's edition, in {inner}, so it is not safe to give to players."
            raise user_error(cause, "Move that out, or choose another folder with -o.", SourceLocation(str(folder)))
