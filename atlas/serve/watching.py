"""Watches a campaign, the files that it imports, its vault and our theme for changes."""

import os
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from watchfiles import watch

from atlas.pipeline.output import PLAYERS_FOLDER, REFEREE_FOLDER
from atlas.read.sources import campaign_folder, is_bare_file
from atlas.theme.lookup import THEMES

_SETTLE_MS = 15  # an editor saves in several steps
_POLL_MS = 50


def watch_campaign(source: Path, known: set[Path], rebuild: Callable[[], set[Path]]) -> None:
    """Rebuilds now, and after each change in the known folders or in those that `rebuild` says it read from."""
    here, bare = Path.cwd(), is_bare_file(source)
    outputs = (PLAYERS_FOLDER.resolve(), REFEREE_FOLDER.resolve())
    folders = {campaign_folder(source).resolve(), *([] if bare else [THEMES])}
    folders |= _outside(folders, known)

    def matters(_change: object, name: str) -> bool:
        path = Path(name)
        inside = min(
            (path.relative_to(each).parts for each in folders if path.is_relative_to(each)), key=len, default=()
        )
        scratch = any(part.startswith((".", "#")) or part.endswith("~") for part in inside)
        return not scratch and not any(map(path.is_relative_to, outputs))

    while True:
        # A watch follows the folder and not its name, so it starts again when one is replaced, as by a backup.
        with suppress(FileNotFoundError):
            os.chdir(here)
        watched = _identities(folders)
        if not watched:
            time.sleep(_POLL_MS / 1000)
            continue
        changes = watch(
            *watched,
            watch_filter=matters,
            step=_SETTLE_MS,
            recursive=not bare,  # a bare file may lie in a huge folder, such as Downloads
            rust_timeout=_POLL_MS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        with suppress(FileNotFoundError):  # a folder went while the watch was being set
            # The first round comes once the watch is in place, so no save can slip between a build and the watch.
            for number, changed in enumerate(changes):
                if _identities(folders) != watched or any(Path(name) in folders for _, name in changed):
                    break
                if number and not changed:
                    continue
                if unwatched := _outside(folders, rebuild()):
                    folders |= unwatched
                    break


def _outside(folders: set[Path], others: set[Path]) -> set[Path]:
    return {each for each in others if not any(map(each.is_relative_to, folders))}


def _identities(folders: Iterable[Path]) -> dict[Path, int]:
    """Returns the number that the disk knows each folder by, for those that are there."""
    found = {}
    for folder in folders:
        with suppress(OSError):
            found[folder] = folder.stat().st_ino
    return found
