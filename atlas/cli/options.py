"""Arguments and options that several commands share."""

from pathlib import Path

import click

PATH = click.Path(path_type=Path)


def usual_source() -> Path:
    here = Path("sector.toml").is_file() or Path("atlas.toml").is_file()
    return Path() if here else Path("content")


source = click.argument("source", type=PATH, default=usual_source, required=False)
referee = click.option("--referee", is_flag=True, help="Include the secrets.")
jobs = click.option(
    "--jobs", "-j", type=click.IntRange(1, 60), metavar="N", help="Processes to use. [default: all cores]"
)
no_cache = click.option("--no-cache", is_flag=True, help="Work everything out afresh.")


def example(*lines: str) -> str:
    return "\b\nExample:\n" + "\n".join(f"  {line}" for line in lines)
