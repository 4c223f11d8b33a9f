import subprocess

import pytest
import yaml

from atlas.pipeline.publish.exposure import public_address
from atlas.pipeline.publish.push_site import _github_address
from tests.cli.git_server import SIGN_IN, git_server
from tests.support import read_files, run, write_files

CAMPAIGN = {
    "content/sector.toml": 'name = "Varn"\nseed = "XYZZY"\ndensity = 0\nhandouts = []\nsystems.0101.name = "Orlith"\n',
    "content/index.md": "Welcome. PLUGH\n\n::: referee\nXYZZY\n:::",
    "content/referee/plot.md": "XYZZY",
}


def git(folder, *arguments):
    who = ["-c", "user.name=Referee", "-c", "user.email=referee@example.org"]
    return subprocess.run(["git", *who, *map(str, arguments)], cwd=folder, check=True, capture_output=True).stdout


@pytest.fixture
def remote(tmp_path):
    git(tmp_path, "init", "--quiet", "--bare", "remote.git")
    return tmp_path / "remote.git"


@pytest.fixture
def campaign(tmp_path, remote):
    folder = write_files(tmp_path / "campaign", CAMPAIGN)
    git(folder, "init", "--quiet", "--initial-branch=main")
    git(folder, "add", ".")
    git(folder, "commit", "--quiet", "--message", "XYZZY")
    git(folder, "remote", "add", "origin", "../remote.git")
    return folder


def push_branch(tmp_path, remote, files):
    folder = write_files(tmp_path / "other", files)
    git(folder, "init", "--quiet")
    git(folder, "add", ".")
    git(folder, "commit", "--quiet", "--message", "Mine")
    git(folder, "push", "--quiet", remote, "HEAD:refs/heads/gh-pages")


def history(remote):
    return git(remote, "log", "--patch", "--text", "gh-pages")


def test_only_the_players_edition_is_pushed_and_the_campaign_is_untouched(campaign, remote):
    before = read_files(campaign)
    assert run("publish", campaign).exit_code == 0
    assert read_files(campaign) == before
    names = git(remote, "ls-tree", "-r", "--name-only", "gh-pages").decode().split()
    assert {"index.html", ".nojekyll", "varn/0101.html", "gazetteer.pdf"} <= set(names)
    assert b"PLUGH" in history(remote)
    assert b"XYZZY" not in git(remote, "cat-file", "--batch-all-objects", "--batch")
    assert "Nothing has changed" in run("publish", campaign).stderr

    write_files(campaign, {"content/index.md": "Welcome.\n\n::: referee\nPLUGH\n:::"})
    assert run("publish", campaign).exit_code == 0
    assert b"PLUGH" not in history(remote)


def test_a_cname_is_kept_and_gives_the_address(tmp_path, remote):
    push_branch(tmp_path, remote, {"CNAME": "atlas.example.org\n"})
    result = run("publish", write_files(tmp_path / "no-repository", CAMPAIGN), "--to", remote)
    assert "Open https://atlas.example.org/" in result.stderr
    assert git(remote, "show", "gh-pages:CNAME") == b"atlas.example.org\n"


def test_a_branch_that_holds_something_else_is_left_alone(tmp_path, campaign, remote):
    push_branch(tmp_path, remote, {"index.html": "My blog"})
    before = history(remote)
    result = run("publish", campaign)
    assert (result.exit_code, "holds index.html" in result.stderr, history(remote)) == (1, True, before)


def test_the_referees_edition_cannot_be_published(campaign):
    assert run("publish", campaign, "--referee").exit_code == 2


def test_a_missing_remote_is_explained(campaign):
    result = run("publish", campaign, "--to", "upstream")
    assert (result.exit_code, "atlas publish --to https://" in result.stderr) == (1, True)


@pytest.mark.parametrize(
    ("url", "address"),
    [
        ("git@github.com:Me/varn.git", "https://me.github.io/varn/"),
        ("https://token@github.com/me/me.github.io", "https://me.github.io/"),
        ("https://example.org/me/varn.git", ""),
    ],
)
def test_the_address_follows_from_the_repository(url, address):
    assert _github_address(url) == address


@pytest.fixture
def host(tmp_path, monkeypatch):
    """Returns a function that makes a repository on a host of our own, to which the referee is signed in."""
    with git_server(tmp_path) as address:
        store = write_files(tmp_path, {"passwords": address.replace("//", f"//{SIGN_IN}@") + "\n"}) / "passwords"
        settings = f"[credential]\nhelper = store --file={store.as_posix()}\n[http]\npostBuffer = 99999999\n"
        monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(write_files(tmp_path, {"settings": settings}) / "settings"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr("atlas.pipeline.build.possible_parts", lambda _: {"site"})  # the book is slow

        def repository(name, pushed_from=None):
            git(tmp_path, "init", "--quiet", "--bare", name)
            if pushed_from:
                git(pushed_from, "push", "--quiet", tmp_path / name, "main")
            return f"{address}/{name}"

        yield repository


def has_site(repository):
    return b"gh-pages" in git(repository, "branch")


def test_the_site_does_not_go_beside_secrets_that_anyone_can_read(tmp_path, campaign, host):
    git(campaign, "remote", "set-url", "origin", host("public.git", campaign))
    result = run("publish", campaign)
    assert (result.exit_code, has_site(tmp_path / "public.git")) == (1, False)
    assert "holds a campaign with secrets (content/referee/plot.md), and anyone can read it" in result.stderr

    definition = campaign / "content/sector.toml"
    definition.write_text(f'publish_to = "{host("public-site.git")}"\n{definition.read_text()}')
    assert run("publish", campaign).exit_code == 0
    assert (has_site(tmp_path / "public.git"), has_site(tmp_path / "public-site.git")) == (False, True)
    assert b"public-site" not in history(tmp_path / "public-site.git")


def test_a_private_repository_may_hold_both(tmp_path, campaign, host):
    assert run("publish", campaign, "--to", host("private.git", campaign)).exit_code == 0
    assert has_site(tmp_path / "private.git")


def test_secrets_count_in_the_history_and_in_another_campaign(tmp_path, campaign, host):
    plain = write_files(tmp_path / "plain", {"sector.toml": CAMPAIGN["content/sector.toml"]})
    assert "anyone can read it" in run("publish", plain, "--to", host("public.git", campaign)).stderr
    git(campaign, "rm", "--quiet", "-r", "--cached", "content")
    git(campaign, "commit", "--quiet", "--message", "Hide it")
    assert "anyone can read it" in run("publish", campaign, "--to", host("public-2.git", campaign)).stderr


def test_a_campaign_without_secrets_may_share_a_public_repository(tmp_path, campaign, host):
    assert "secret" in run("check", campaign, "--no-secrets").stderr
    git(campaign, "rm", "--quiet", "content/index.md", "content/referee/plot.md")
    git(campaign, "commit", "--quiet", "--amend", "--message", "Start")
    assert run("check", campaign, "--no-secrets").exit_code == 0
    assert run("publish", campaign, "--to", host("public.git", campaign)).exit_code == 0


def test_the_workflow_looks_for_secrets_before_it_builds_in_a_public_repository(tmp_path):
    run("new", tmp_path, "--workflow")
    steps = yaml.safe_load((tmp_path / ".github/workflows/pages.yml").read_text())["jobs"]["build"]["steps"]
    guard = steps[[step.get("run") for step in steps].index("atlas build") - 1]
    assert guard["if"] == "${{ !github.event.repository.private }}"
    result = run(*guard["run"].split()[1:], tmp_path)
    assert (result.exit_code, "publish_to" in result.stderr) == (1, True)


@pytest.mark.parametrize(
    ("url", "address"),
    [
        ("git@example.org:me/varn.git", "https://example.org/me/varn.git"),
        ("ssh://git@example.org:22/me/varn", "https://example.org/me/varn"),
        ("https://me:token@example.org/varn", "https://example.org/varn"),
        ("C:\\\\varn.git", None),
        ("file:///varn.git", None),
    ],
)
def test_where_a_stranger_would_look(url, address):
    assert public_address(url) == address
