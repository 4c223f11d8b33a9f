"""Writes the small campaign that `atlas new` starts."""

import json
import os
import secrets
import sys
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from msgspec.structs import replace

from atlas.diagnostics import Report, SourceLocation, user_error
from atlas.hexes import Hex
from atlas.jobs.runner import Runner
from atlas.model.inputs.campaign import ImportHints
from atlas.pipeline import stages
from atlas.pipeline.new_campaign.import_summary import import_summary
from atlas.pipeline.standalone_systems import rule_set_named
from atlas.read import fields
from atlas.read.definition.schema import SectorFile
from atlas.rules.rulesets import NAMES
from atlas.theme.lookup import THEMES

_FIRST_HEX, _FIRST_HEX_OF_SUBSECTOR = "1620", "0405"  # the middle of the sector, and of subsector A


class Choices(NamedTuple):
    """Holds what the referee says on the command line."""

    name: str | None
    seed: str | None
    data: Path | None
    rules: str
    subsector: bool
    workflow: bool
    hints: ImportHints


def start_campaign(folder: Path, choices: Choices, runner: Runner, report: Report) -> list[str]:
    """Writes the campaign's files, or none if any is there already. Returns an account of what was imported."""
    if folder.is_file():
        remedy = f'Name a new folder. To start from a sector file: atlas new my-campaign --from "{folder}"'
        raise user_error("this is a file, and a campaign needs a folder.", remedy, SourceLocation(str(folder)))
    title, copies, account = _title(folder), list[Path](), list[str]()
    first_hex = _FIRST_HEX_OF_SUBSECTOR if choices.subsector else _FIRST_HEX
    if data := choices.data:
        if data.is_dir() or data.suffix.lower() == ".toml":
            raise user_error(
                "this is not a sector data file.", "Give --from a table of worlds.", SourceLocation(str(data))
            )
        # The likely base codes are written into the definition, so the file is read by those.
        guess = stages.read(data, Report(), choices.hints).sectors[0].imported
        if guess and guess.base_codes:
            choices = choices._replace(hints=replace(choices.hints, base_codes=guess.base_codes))
        campaign = stages.read(data, report, choices.hints)
        account = import_summary(data.name, campaign.sectors[0], choices.hints)
        sector = stages.survey(campaign, runner, report)[0]
        busiest = max(sector.systems, key=lambda system: system.population or 0, default=None)
        if not busiest:
            raise user_error(
                "this file holds no systems.", "Leave --from out to roll a sector.", SourceLocation(str(data))
            )
        title, first_hex, copies = sector.name, busiest.hex, list(map(Path, campaign.files))
    try:
        title = fields.name(choices.name or "") or title
    except fields.FieldError as error:
        raise user_error(error.cause, error.remedy) from None
    files = _starter_files(title, first_hex, copies, choices)
    files |= {f"content/{path.name}": path.read_bytes() for path in copies}
    if taken := [name for name in files if os.path.lexists(folder / name)]:
        cause = f"this folder already has {', '.join(taken)}. Nothing was written."
        raise user_error(cause, "Choose a new or an empty folder.", SourceLocation(str(folder)))
    for relative, content in files.items():
        (folder / relative).parent.mkdir(parents=True, exist_ok=True)
        with (folder / relative).open("xb") as file:
            file.write(content)
    return account


def _starter_files(title: str, first_hex: str, copies: list[Path], choices: Choices) -> dict[str, bytes]:
    # A workflow has {{ and a definition has #, so the templates use other marks.
    templates = Environment(
        "<%", "%>", "<<", ">>", "<#", "#>",
        loader=FileSystemLoader(THEMES / "starter"),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )  # fmt: skip
    names = [_in_quotes(path.name) for path in copies] + ["", ""]
    seed, rules = choices.seed or secrets.token_hex(12), rule_set_named(choices.rules)
    values = {"name": _in_quotes(title), "seed": _in_quotes(seed), "data": names[0], "metadata": names[1]}
    values |= {"hex": first_hex, "origin": _origin(), "command": Path(sys.executable).with_name("atlas").as_posix()}
    values |= {"rules": rules, "other_rules": ", ".join(name for name in NAMES if name != rules)}
    values |= {"columns": " ".join(choices.hints.columns), "base_codes": choices.hints.base_codes}
    values["extent"] = Hex.parse(first_hex).subsector if choices.subsector else ""
    targets = {"gitignore": ".gitignore", "content/system.md": f"content/systems/{first_hex}.md"}
    targets["workflow.yml"] = ".github/workflows/pages.yml" if choices.workflow else ""
    files = {
        targets.get(name, name): templates.get_template(name).render(values) for name in templates.list_templates()
    }
    files["content/sector.schema.json"] = json.dumps(SectorFile.model_json_schema(), indent=1) + "\n"
    return {name: text.encode() for name, text in files.items() if name}


def _title(folder: Path) -> str:
    words = folder.resolve().name.replace("-", " ").replace("_", " ").split()
    return " ".join(word[:1].upper() + word[1:] for word in words)[:100] or "New Sector"


def _in_quotes(text: str) -> str:
    """Quotes text for TOML, in which a JSON string is valid."""
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "")


def _origin() -> str:
    """Returns what a workflow gives pip to install this same version, if it came from a public address; see PEP 610."""
    record = json.loads(metadata.distribution("sector-atlas").read_text("direct_url.json") or "{}")
    url, git = record.get("url", ""), record.get("vcs_info")
    if not url.startswith("https://"):
        return "${{ vars.SECTOR_ATLAS }}"
    return _in_quotes(f"git+{url}@{git['commit_id']}" if git else url)
