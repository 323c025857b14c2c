"""The documented ways to install give the versions that CI tests. `.ci/run` does a real install."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from scripts import lock

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
LOCK = (ROOT / "requirements.lock").read_text("utf-8")
AS_TESTED = "--compile-bytecode --constraints requirements.lock"


def test_uv_run_is_held_to_the_lock_which_names_no_index():
    assert PROJECT["tool"]["uv"]["constraint-dependencies"] == lock.pins(LOCK), "run scripts/lock.py"
    assert "://" not in LOCK


def test_every_requirement_is_locked():
    project = PROJECT["project"]
    wanted = (
        *project["dependencies"],
        *project["optional-dependencies"]["voice"],
        *PROJECT["dependency-groups"]["dev"],
    )
    locked = {pin.split("==")[0] for pin in lock.pins(LOCK)}
    assert {re.match(r"[\w-]+", each)[0] for each in wanted} <= locked, "run scripts/lock.py"


def test_every_install_line_in_the_docs_uses_the_lock():
    pages = (ROOT / "README.md", *(ROOT / "docs").glob("*.md"))
    lines = [line for page in pages for line in page.read_text("utf-8").splitlines() if "tool install" in line]
    assert lines
    assert [line for line in lines if AS_TESTED not in line] == []


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins for uv and kakerlak are shell scripts")
@pytest.mark.parametrize("folder", ["kakerlak", "kakerlak-main (1)/kakerlak-main"])
@pytest.mark.parametrize(("block", "shell", "separator"), [("sh", "sh", " && "), ("powershell", "pwsh", "; ")])
def test_the_danish_line_finds_the_project_though_the_zip_unpacks_deeper(tmp_path, folder, block, shell, separator):
    if not shutil.which(shell):
        pytest.skip(f"there is no {shell}")
    home = tmp_path / "Søren Å"
    (project := home / "Downloads" / folder).mkdir(parents=True)
    (project / "requirements.lock").touch()
    (home / "Downloads" / "kakerlak.zip").touch()
    (programs := home / ".local" / "bin").mkdir(parents=True)
    for name in ("uv", "kakerlak"):
        (programs / name).write_text(f'#!/bin/sh\necho "{name} $1 in $(pwd -P)"\n')
        (programs / name).chmod(0o755)
    line = re.search(rf"```{block}\n(.*)\n", (ROOT / "docs" / "dansk.md").read_text("utf-8"))[1]
    after_fetching_uv = line.split(separator, 1)[1]
    environment = os.environ | {"HOME": str(home), "POWERSHELL_TELEMETRY_OPTOUT": "1"}
    printed = subprocess.check_output([shell, "-c", after_fetching_uv], env=environment, encoding="utf-8")
    assert printed.splitlines() == [f"{each} in {project.resolve()}" for each in ("uv tool", "kakerlak shortcut")]
