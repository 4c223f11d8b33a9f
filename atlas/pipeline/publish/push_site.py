"""Runs `atlas publish`: makes a Pages branch hold the players' edition.

The branch is one commit with no parents, so nothing of the campaign's history can ride along, and what was published
by mistake is gone after the next push. The commit is made in a scratch repository, so the referee's own is untouched.
"""

import re
import shutil
import tempfile
from pathlib import Path
from typing import NamedTuple

from atlas.diagnostics import Report, user_error
from atlas.jobs.runner import Runner
from atlas.model.inputs.campaign import Campaign
from atlas.pipeline import build, stages
from atlas.pipeline.output import MANIFEST, Manifest, parse_manifest
from atlas.pipeline.publish.exposure import refuse_exposed_campaign
from atlas.pipeline.publish.git import Remote, run_git, without_password

_PAGES_SETTINGS = {"CNAME", ".nojekyll"}
_GITHUB = re.compile(r"github\.com[:/]([\w.-]+)/([\w.-]+?)(?:\.git)?/?$")
_OLD, _NEW = "refs/atlas/old", "refs/atlas/new"


class Published(NamedTuple):
    repository: str
    address: str
    changed: bool


def publish(campaign: Campaign, folder: Path, to: str | None, branch: str, runner: Runner, report: Report) -> Published:
    if not shutil.which("git"):
        raise user_error("publishing needs git, which is not installed.", "Install it from https://git-scm.com")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        remote = Remote(folder, Path(scratch), to or campaign.publish_to)
        pages = _Branch(remote, branch)
        refuse_exposed_campaign(remote, pages.ref, campaign, runner)
        kept = pages.files_to_keep()
        atlas = stages.atlas(campaign, runner, report, referee=False)
        built = build.render(atlas, campaign, build.possible_parts(report), runner, report)
        manifest = Manifest(content=build.digest(atlas.edition, campaign), parts=built.parts)
        changed = pages.replace({**built.files, MANIFEST: manifest.encode()}, kept)
        domain = pages.git("show", f"{_OLD}:CNAME").split()[:1] if "CNAME" in kept else []
    address = f"https://{domain[0]}/" if domain else campaign.settings.site_url or _github_address(pages.url)
    return Published(without_password(pages.url), address, changed)


class _Branch:
    def __init__(self, remote: Remote, name: str) -> None:
        self.scratch, self.git, self.url, self.ref = remote.scratch, remote.git, remote.url, f"refs/heads/{name}"
        if run_git(self.scratch, "check-ref-format", self.ref).returncode:
            raise user_error(f'"{name}" cannot be the name of a branch.', "Leave --branch out to use gh-pages.")
        self.old = ""
        if self.ref in remote.refs:
            self.git("fetch", "--quiet", "--no-tags", "--depth=1", "--", self.url, f"{self.ref}:{_OLD}")
            self.old = self.git("rev-parse", _OLD).strip()

    def files_to_keep(self) -> dict[str, str]:
        """Returns the mode and hash of each file on the branch that we did not put there.

        A branch with no atlas is refused.
        """
        lines = filter(None, self.git("ls-tree", "-r", "-z", _OLD).split("\0")) if self.old else ()
        files = {path: entry.replace(" blob", "") for entry, path in (line.split("\t", 1) for line in lines)}
        ours = parse_manifest(self.git("show", f"{_OLD}:{MANIFEST}").encode()).files if MANIFEST in files else set()
        others = {path: entry for path, entry in files.items() if path not in ours and path != MANIFEST}
        if strangers := sorted(others.keys() - _PAGES_SETTINGS):
            raise user_error(
                f"the branch holds {', '.join(strangers[:3])}, which we did not put there. Nothing was pushed.",
                "Choose another branch with --branch, or another repository with --to.",
            )
        return others

    def replace(self, files: dict[str, bytes], kept: dict[str, str]) -> bool:
        """Pushes a commit of these files, unless the branch has just these already."""
        who = run_git(self.scratch, "--git-dir=.", "var", "GIT_COMMITTER_IDENT").stdout.rpartition(b">")[0]
        message = b"Publish the atlas\n"
        stream = [b"commit %b\ncommitter %b> now\n" % (_NEW.encode(), who or b"Sector Atlas <"), _block(message)]
        stream += [f"M {entry} {path}\n".encode() for path, entry in kept.items()]
        stream += [f"M 100644 inline {path}\n".encode() + _block(data) for path, data in files.items()]
        self.git("fast-import", "--quiet", "--date-format=now", data=b"".join(stream))
        if self.old and len(set(self.git("rev-parse", f"{_OLD}^{{tree}}", f"{_NEW}^{{tree}}").split())) == 1:
            return False
        # The lease refuses the push if someone has changed the branch since we looked at it.
        lease = f"--force-with-lease={self.ref}:{self.old}"
        self.git("push", "--quiet", "--no-verify", "--no-follow-tags", lease, "--", self.url, f"{_NEW}:{self.ref}")
        return True


def _block(data: bytes) -> bytes:
    return b"data %d\n%b\n" % (len(data), data)


def _github_address(url: str) -> str:
    if not (match := _GITHUB.search(url)):
        return ""
    host = f"{match[1].lower()}.github.io"
    return f"https://{host}/" if match[2].lower() == host else f"https://{host}/{match[2]}/"
