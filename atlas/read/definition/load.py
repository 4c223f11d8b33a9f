"""Reads the definition files of a campaign, and the files that they name."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from atlas.diagnostics import AtlasError, Report, SourceLocation, user_error
from atlas.model.codes.bases import EDITIONS
from atlas.model.inputs.campaign import Campaign, Imported, ImportHints, SectorPlan
from atlas.model.notes import Vault
from atlas.model.settings import BookSettings, Handout, Settings
from atlas.model.stored import frozen
from atlas.read.columns.headings import typed_columns
from atlas.read.definition.changes import read_changes
from atlas.read.definition.plan import sector_plan
from atlas.read.definition.schema import AtlasFile, SectorFile
from atlas.read.definition.ship import read_ship
from atlas.read.definition.validate_toml import TomlDocument
from atlas.read.definition.values import joined
from atlas.read.fields import FieldError
from atlas.read.text import similar_name

_SHARED_KEYS = [key for key in AtlasFile.model_fields if key not in ("format", "name", "handouts", "changes")]


class DefinitionFiles:
    """Tracks the files read so far. The first to set a key for the whole atlas, such as `paper`, decides it."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.name = ""
        self.named_files: list[Path] = []
        self.files: list[tuple[TomlDocument, AtlasFile]] = []

    def read_atlas(self, path: Path) -> None:
        document = TomlDocument(path)
        self.named_files.append(path)
        if file := document.validate(AtlasFile, self.report):
            self.files.append((document, file))
            self.name = file.name

    def read_sector(self, path: Path) -> SectorPlan | None:
        document = TomlDocument(path)
        file = document.validate(SectorFile, self.report)
        imported = _imported(document, self.named_files, self.report)  # even after a fault, to report its own too
        if not file:
            return None
        self.files.append((document, file))
        plan = sector_plan(document, file, imported, self.report)
        if not document.sound:
            return None
        if (survey := path.with_name(frozen.FILE)).is_file():
            from atlas.read.frozen import read_frozen

            self.named_files.append(survey)
            return replace(plan, frozen=read_frozen(survey))
        return plan

    def present(self, campaign: Campaign) -> Campaign:
        """Returns the campaign with its settings, theme and handouts."""
        values: dict[str, Any] = {}
        places: dict[str, SourceLocation] = {}
        for document, file in self.files:
            for key in filter(file.model_fields_set.__contains__, _SHARED_KEYS):
                places.setdefault(key, document.place(key))
                if values.setdefault(key, getattr(file, key)) != getattr(file, key):
                    cause = f"{key} holds for the whole atlas, and is already set at {places[key]}."
                    self.report.warn(document.place(key), cause, "Set it once, in atlas.toml.")
        if book := values.pop("book", None):
            values["book"] = BookSettings(
                monochrome=book.monochrome, compact=book.compact, subsectors=tuple(sorted(set(book.subsectors)))
            )
        if ship := values.pop("ship", None):
            source = next(document for document, file in self.files if file.ship)
            values["ship"] = read_ship(ship, source, self.report)
        if travel := values.pop("travel", None):
            values["stellar_limits"] = travel.stellar_limits
        if (commerce := values.pop("commerce", True)) is True:
            # A sector that players have not found must not decide what they see.
            rules = next((plan.rules for plan in campaign.sectors if plan.visibility != "hidden"), "")
            commerce = "cepheus" if rules == "cepheus" else "mongoose"
        values["commerce"] = commerce or None
        if notes := values.pop("notes", None):
            folder = Path(places["notes"].file).parent / Path(notes.vault.replace("\\", "/")).expanduser()
            vault = Vault(folder=os.path.normpath(folder), public=tuple(notes.public), place=places["notes"])
            campaign = replace(campaign, vault=vault)
        theme = self._theme_folders(values.pop("theme", "default"), places.get("theme"), Path(campaign.folder or ""))
        lists = [(document, file.handouts) for document, file in self.files if file.handouts is not None]
        handouts = tuple(
            (
                Handout(targets=tuple(table.target), **table.model_dump(exclude={"target"})),
                document.place("handouts", n),
            )
            for document, tables in lists
            for n, table in enumerate(tables)
        )
        return replace(
            campaign,
            name=self.name or campaign.name,
            changes=tuple(
                change
                for document, file in self.files
                for change in read_changes(
                    document, file.changes, file.name * isinstance(file, SectorFile), self.report
                )
            ),
            chart_parsecs=discovery.chart_parsecs if (discovery := values.pop("discovery", None)) else 0,
            publish_to=values.pop("publish_to", campaign.publish_to),
            colours=values.pop("colours", {}),
            colours_place=places.get("colours", SourceLocation()),
            settings=Settings(**values),
            theme_folders=theme + campaign.theme_folders,
            handouts=handouts if lists else None,
        )

    def _theme_folders(self, name: str, place: SourceLocation | None, project: Path) -> tuple[str, ...]:
        if name.casefold() == "default" or place is None:
            return ()
        folder = (Path(place.file).parent / name).resolve()
        if folder.is_dir() and project.resolve() in folder.parents:
            return (str(folder),)
        remedy = 'Write "default", which is dark or light as the reader chooses, or a folder inside the campaign.'
        self.report.error(place, f'there is no theme "{name}".', remedy)
        return ()


def _imported(document: TomlDocument, named_files: list[Path], report: Report) -> Imported | None:
    try:
        source, metadata = _named_file(document, "import"), _named_file(document, "metadata")
        named_files += filter(None, (source, metadata))
        if not source:
            for key in document.data.keys() & {"metadata", "columns", "base_codes"}:
                report.error(document.place(key), f"there is no import for this {key}.", "Add an import line.")
            return None
        from atlas.read.formats.sector_file import read_imports

        polities = document.data.get("polities")
        found = read_imports(source, report, metadata, polities if isinstance(polities, dict) else (), _hints(document))
    except AtlasError as error:
        report.problems += error.problems
        return None
    if len(found) > 1:
        names = ", ".join(each.sector.name for each in found)
        found = [each for each in found if each.sector.name == document.data.get("name")]
        if not found:
            report.error(
                document.place("import"), f"this survey holds {names}.", "Give this sector one of those names."
            )
    return found[0] if found else None


def _hints(document: TomlDocument) -> ImportHints:
    """Returns `columns` and `base_codes`. A faulty one is left out here, and reported with the other faults."""
    columns, edition = (str(joined(document.data.get(key, ""))) for key in ("columns", "base_codes"))
    hints = ImportHints(base_codes=edition.lower() if edition.lower() in EDITIONS else "")
    with suppress(FieldError):
        hints = replace(hints, columns=typed_columns(columns))
    return hints


def _named_file(document: TomlDocument, key: str) -> Path | None:
    if not isinstance(name := document.data.get(key), str):
        return None
    path = document.path.parent / name.replace("\\", "/")
    if not path.is_file():
        remedy = similar_name(path, f"Give its path from the folder that {document.path.name} is in.")
        raise user_error(f'there is no file "{name}".', remedy, document.place(key))
    return path
