"""The README's two commands set everything up, at the locked versions."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import lock
import system_packages

ROOT = Path(__file__).parents[2]
TEXT = (ROOT / "pyproject.toml").read_text("utf-8")
PROJECT = tomllib.loads(TEXT)


def test_every_requirement_is_locked_and_no_index_is_named():
    project = PROJECT["project"]
    wanted = (
        *project["dependencies"],
        *project["optional-dependencies"]["voice"],
        *PROJECT["dependency-groups"]["dev"],
    )
    locked = {pin.split("==")[0] for pin in lock.pins(TEXT)}
    assert {re.match(r"[\w-]+", each)[0] for each in wanted} <= locked, "run scripts/lock.py"
    assert "://" not in TEXT


def test_python_is_pinned_to_the_version_that_the_lock_starts_from():
    pinned = (ROOT / ".python-version").read_text().strip()
    assert (PROJECT["project"]["requires-python"], pinned in lock.COMPILE.split()) == (f">={pinned}", True)


def test_no_page_names_a_script_that_is_not_there():
    pages = (ROOT / "README.md", *(ROOT / "docs").glob("*.md"))
    named = {script for page in pages for script in re.findall(r"(?:tests/)?scripts/\w+\.py", page.read_text("utf-8"))}
    assert named
    assert [script for script in named if not (ROOT / script).exists()] == []


def test_ci_runs_the_readmes_test_command_and_its_play_command_is_kakerlak():
    play, test = re.findall(r"(?m)^(uv run \S+) +# (?:play|test)", (ROOT / "README.md").read_text("utf-8"))
    assert f" {test}\n" in (ROOT / ".ci" / "run").read_text("utf-8")
    assert subprocess.check_output([sys.executable, ROOT / play.split()[-1], "--version"]).startswith(b"kakerlak ")


@pytest.mark.skipif(sys.platform != "linux", reason="the other systems' wheels bring PortAudio")
@pytest.mark.parametrize(
    ("manager", "library", "installed"),
    [("apt-get", None, ["libportaudio2"]), ("dnf", None, ["portaudio"]), ("apt-get", "libportaudio.so.2", [])],
)
def test_portaudio_is_installed_only_where_it_is_missing(monkeypatch, manager, library, installed):
    commands = []
    monkeypatch.setattr(system_packages.ctypes.util, "find_library", lambda _: library)
    monkeypatch.setattr(system_packages.shutil, "which", lambda name: name == manager)
    monkeypatch.setattr(system_packages, "_is_installed", lambda package: "portaudio" not in package)
    monkeypatch.setattr(system_packages, "_as_root", commands.append)
    system_packages.install_portaudio()
    assert [(each[0], each[-1]) for each in commands if "install" in each] == [(manager, name) for name in installed]
