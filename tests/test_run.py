"""What `./run` does before it installs, on platforms that are only pretended."""

import platform
import runpy
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
DEBIAN = {
    "system": "Linux",
    "machine": "x86_64",
    "libc_ver": ("glibc", "2.36"),
    "python_version_tuple": ("3", "12", "1"),
}
MAC = {"system": "Darwin", "machine": "arm64", "mac_ver": ("14.0", (), "arm64")}
TOO_NEW = {"python_version_tuple": ("3", "15", "0")}


@pytest.fixture
def commands(monkeypatch):
    """They are recorded, and not run."""
    called = []
    monkeypatch.setattr(subprocess, "call", lambda command, **_: called.append(command) or 0)
    return called


@pytest.fixture
def install(tmp_path, monkeypatch, commands):
    for name in ("run", "requirements.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / ".venv").mkdir()
    monkeypatch.setenv("PATH", str(tmp_path))

    def on(differences):
        for name, value in (DEBIAN | differences).items():
            monkeypatch.setattr(platform, name, lambda value=value: value)
        runpy.run_path(tmp_path / "run")["install"]("requirements.txt")

    return on


@pytest.mark.parametrize(
    ("differences", "message"),
    [
        (MAC | {"machine": "x86_64"}, "no build for an Intel Mac"),
        (MAC | {"mac_ver": ("13.6.1", (), "arm64")}, "no build for macOS 13.6.1"),
        ({"libc_ver": ("glibc", "2.17")}, "no build for glibc 2.17"),
        ({"libc_ver": ("", "")}, "no build for Linux without glibc"),
        ({"machine": "armv7l"}, "no build for Linux on armv7l"),
        (TOO_NEW, "Python 3.11 to 3.14, and found only 3.15"),
        ({"python_version_tuple": ("3", "9", "6")}, "found only 3.9"),
    ],
)
def test_an_unsupported_platform_is_named_first(install, commands, differences, message):
    with pytest.raises(SystemExit, match=message):
        install(differences)
    assert commands == []


@pytest.mark.parametrize("differences", [{}, {"machine": "aarch64"}, MAC])
def test_a_supported_platform_installs(install, commands, differences):
    install(differences)
    assert "--requirement" in commands[-1]


def test_another_python_replaces_one_that_is_too_new(install, commands, tmp_path):
    for path in ("python3.13", ".venv/bin/python", ".venv/bin/pip", ".venv/lib/python3.15/file"):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).touch(0o755)
    install(TOO_NEW)
    assert commands[0][:4] == [str(tmp_path / "python3.13"), "-m", "venv", "--clear"]
