"""Makes every file of the site."""

from collections.abc import Mapping, Sequence

from atlas.jobs.graph import run_jobs
from atlas.jobs.runner import Runner
from atlas.jobs.spool import SpooledFiles
from atlas.model.atlas import Atlas
from atlas.model.settings import Download
from atlas.theme.lookup import Theme
from atlas.views.site.hosting import hosting_files
from atlas.views.site.jobs_by_path import SiteRoutes

_FILES_A_ROUND = 1500  # a sector's worth, so that memory holds the arguments and results of no more than that


def build_site(atlas: Atlas, theme: Theme, runner: Runner, downloads: Sequence[Download]) -> Mapping[str, bytes]:
    """Runs the job of every route, and returns the files by path."""
    site, files = SiteRoutes(atlas, theme, downloads), SpooledFiles()
    routes = site.table()
    # Jobs that need others all go in the first round, so that what they share is made once.
    first = [path for number, (path, job) in enumerate(routes.items()) if job.needs or number < _FILES_A_ROUND]
    rest = [path for path in list(routes)[_FILES_A_ROUND:] if not routes[path].needs]
    for paths in (first, *(rest[start : start + _FILES_A_ROUND] for start in range(0, len(rest), _FILES_A_ROUND))):
        files.add(zip(paths, run_jobs(map(routes.__getitem__, paths), runner), strict=True))
    files.add(hosting_files(site.frame, files).items())
    return files
