"""Installed outside the checkout. The dependencies are this environment's, not downloaded again."""

import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from lxml import html

from benchmarks.installation import Installation

ROOT = Path(__file__).resolve().parents[2]
OFFLINE = ["--quiet", "--no-index", "--no-build-isolation", "--disable-pip-version-check"]


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def installed(folder, source):
    venv.create(folder, symlinks=True)
    (packages,) = folder.glob("lib/python*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    run(folder / "bin" / "python", "-m", "pip", "install", *OFFLINE, "--no-compile", source)
    return folder


def files_in(environment):
    (packages,) = environment.glob("lib/python*/site-packages")
    files = [path for name in ("curation", "extraction") for path in (packages / name).rglob("*")]
    return {
        path.relative_to(packages): path.read_bytes()
        for path in files
        if path.is_file() and path.suffix != ".pyc"
    }


@pytest.fixture(scope="module")
def from_wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "pip", "wheel", *OFFLINE, "--no-deps", "--wheel-dir", folder, ROOT)
    return installed(folder / "venv", next(folder.glob("*.whl")))


def test_the_wheel_does_the_main_job(from_wheel, tmp_path):
    with Installation(tmp_path, [from_wheel / "bin" / "ppi-curator"]) as installation:
        installation.serve()
        assert Path(installation.processes("celery")[0].cwd()).is_relative_to(from_wheel)
        (curator,) = installation.curators(1)
        curator.post("/samples/add/")
        curator.paste("GRB2 binds SOS1.")
        installation.wait_for(installation.is_idle)
        page = html.fromstring(curator.get("/").text)
        assert page.xpath("//mark")
        assets = page.xpath("//link/@href | //script/@src")
        assert any(asset.endswith(".css") for asset in assets)
        assert {curator.get(asset).status_code for asset in assets} == {200}
        pasted = "SELECT e.id FROM curation_evidence e JOIN curation_paper p ON p.id = paper_id"
        curator.vote(installation.value(f"{pasted} WHERE NOT is_sample"))
        assert "SOS1" in curator.get("/export/interactions.csv").text


def test_a_git_url_installs_the_same(from_wheel, tmp_path):
    if not shutil.which("git") or not (ROOT / ".git").exists():
        pytest.skip("needs a git checkout")
    # A repository of the files as they are now, committed or not.
    git = ["git", "--git-dir", tmp_path / "source" / ".git", "--work-tree", ROOT]
    author = ["-c", "user.name=test", "-c", "user.email=test@localhost"]
    run("git", "init", "--quiet", tmp_path / "source")
    run(*git, "-c", "core.compression=0", "add", "--all", cwd=ROOT)
    run(*git, *author, "commit", "--quiet", "--no-gpg-sign", "--message", "All", cwd=ROOT)
    from_git = installed(tmp_path / "venv", f"git+{(tmp_path / 'source').as_uri()}")
    assert files_in(from_git) == files_in(from_wheel)
    checked = Installation(tmp_path, [from_git / "bin" / "ppi-curator"]).run("check")
    assert "no issues" in checked.stdout, checked.stderr


def test_the_documented_lines_use_the_library_without_django(from_wheel, tmp_path):
    (lines,) = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/admin/installing.md").read_text(), re.S
    )
    check = "import sys; assert not {'django', 'celery'} & set(sys.modules)"
    printed = run(from_wheel / "bin" / "python", "-c", lines + check, cwd=tmp_path)
    assert "'symbol': 'GRB2'" in printed
    assert "'claim': " in printed
