"""Runs `atlas serve`: reads the campaign again whenever a file is saved, and makes each page when it is asked for."""

import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from atlas.diagnostics import AtlasError, Problem, Report, file_problem
from atlas.jobs.graph import Job, run_jobs
from atlas.jobs.runner import Runner
from atlas.model.dates import Date
from atlas.model.inputs.campaign import NO_HINTS, Campaign, ImportHints
from atlas.pipeline import build, stages
from atlas.serve.on_demand import JobThread
from atlas.serve.server import Preview
from atlas.serve.watching import watch_campaign
from atlas.theme.lookup import Theme
from atlas.views import urls
from atlas.views.site.jobs_by_path import Routes, SiteRoutes


def serve(
    source: Path,
    port: int,
    runner: Runner,
    say: Callable[[str], None],
    tell: Callable[[Iterable[Problem]], None],
    *,
    referee: bool,
    date: Date | None = None,
    hints: ImportHints = NO_HINTS,
) -> None:
    """Runs until Ctrl-C."""
    if not source.exists():
        stages.read(source, Report())  # says what is wrong
    runner.warm_up(*build.DRAWING_MODULES)  # now, since forking is not safe once there are threads
    with JobThread(runner.cache) as jobs, Preview(port, jobs.run, tell) as preview, suppress(KeyboardInterrupt):
        threading.Thread(target=preview.serve_forever, daemon=True).start()
        shown_first: list[tuple[Campaign, Theme]] = []

        def read(report: Report) -> Campaign:
            runner.remember_from_now()
            return stages.on_day(stages.read(source, report, hints), date, referee=referee)

        def rebuild() -> set[Path]:
            """Returns the folders that the campaign's files are in."""
            started, report, folders = time.perf_counter(), Report(), set[Path]()
            try:
                folders = _folders_of(campaign := read(report))
                atlas = stages.atlas(campaign, runner, report, referee=referee)
                theme = stages.theme(campaign, report)
                digest = f"{build.digest(atlas.edition, campaign)}{hash(theme):x}"
                if shown_first and shown_first.pop() == (campaign, theme):
                    digest = preview.build  # nothing was saved meanwhile, so the open map need not reload
                preview.show(SiteRoutes(atlas, theme, ()).table(), digest, report.problems)
                tell(report.problems)
                say(f"Built in {time.perf_counter() - started:.2f} s.")
            except (AtlasError, OSError) as error:
                more = error.problems if isinstance(error, AtlasError) else [file_problem(error)]
                shown_first.clear()
                preview.show_failed_build(problems := [*report.problems, *more])
                tell(problems)
                folders |= {path.resolve().parent for each in problems if (path := Path(each.place.file)).is_file()}
            return folders

        known = set[Path]()
        with suppress(AtlasError, OSError):  # the first whole build reports these
            known = _folders_of(campaign := read(Report()))
            theme = stages.theme(campaign, Report())
            preview.show_first(_map_routes(campaign, theme, runner, referee=referee))
            shown_first.append((campaign, theme))
        say(f"Open {preview.address} (Ctrl-C stops)")
        watch_campaign(source, known, rebuild)


def _folders_of(campaign: Campaign) -> set[Path]:
    vault = {Path(campaign.vault.folder).resolve()} if campaign.vault else set()
    return vault | {Path(file).resolve().parent for file in campaign.files}


def _map_routes(campaign: Campaign, theme: Theme, runner: Runner, *, referee: bool) -> Routes:
    """Returns the routes of the map, with the front page made. They show no lore, so they need not wait for it."""
    if any(name.endswith(".html") for name in theme.overrides()):  # which might show anything
        return {}
    atlas = stages.atlas(campaign, runner, Report(), referee=referee, scope=stages.Scope(lore=()))
    routes = SiteRoutes(atlas, theme, ()).map_table()
    front = urls.path(urls.HOME)
    return routes | {front: Job.of(None, *run_jobs([routes[front]], runner))}
