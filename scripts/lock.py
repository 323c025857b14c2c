#!/usr/bin/env python3
"""Renews requirements.lock, and copies its versions into pyproject.toml, where `uv run` heeds them.

Arguments are passed on to `uv pip compile`: `--upgrade`, for instance. uv's own lock file is not used, because it names
the package index that it was made with.
"""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
COMPILE = "uv pip compile -q --universal --python-version 3.11 --generate-hashes --no-header --all-extras --group dev"


def pins(lock: str) -> list[str]:
    """Each locked version, with the systems that it is for. pyobjc pins its 160 frameworks itself."""
    return re.findall(r"^(?!pyobjc-)(\w.*?) \\$", lock, re.MULTILINE)


def with_constraints(project: str, constraints: list[str]) -> str:
    listed = "".join(f'    "{each}",\n' for each in constraints)
    return re.sub(r"(?ms)^constraint-dependencies = \[\n.*?^\]", f"constraint-dependencies = [\n{listed}]", project)


def main() -> None:
    project, lock = ROOT / "pyproject.toml", ROOT / "requirements.lock"
    before = project.read_text("utf-8")
    project.write_text(with_constraints(before, []), "utf-8")  # or the old versions would bind the new ones
    try:
        subprocess.run([*COMPILE.split(), project.name, "-o", lock.name, *sys.argv[1:]], cwd=ROOT, check=True)
    finally:
        project.write_text(with_constraints(before, pins(lock.read_text("utf-8"))), "utf-8")


if __name__ == "__main__":
    main()
