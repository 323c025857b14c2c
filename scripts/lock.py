"""Renews the lock, which is `constraint-dependencies` at the end of pyproject.toml.

Arguments are passed on to `uv pip compile`: `--upgrade`, for instance. uv's own lock file is not committed, because it
gives the address of every file in the package index that it was made with.
"""

import re
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1] / "pyproject.toml"
COMPILE = "uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate --all-extras --group dev"


def pins(project: str) -> list[str]:
    return tomllib.loads(project)["tool"]["uv"]["constraint-dependencies"]


def with_pins(project: str, versions: list[str]) -> str:
    listed = "".join(f'    "{each}",\n' for each in versions)
    return re.sub(r"(?ms)^constraint-dependencies = \[\n.*?^\]", f"constraint-dependencies = [\n{listed}]", project)


def main() -> None:
    project = PROJECT.read_text("utf-8")
    versions = pins(project)
    PROJECT.write_text(with_pins(project, []), "utf-8")  # or the old versions would bind the new ones
    try:
        with tempfile.TemporaryDirectory() as scratch:
            output = Path(scratch, "requirements.txt")
            output.write_text("\n".join(versions), "utf-8")  # uv keeps those of them that still fit
            command = [*COMPILE.split(), PROJECT.name, "-o", str(output), *sys.argv[1:]]
            subprocess.run(command, cwd=PROJECT.parent, check=True)
            # pyobjc pins its 160 frameworks itself.
            versions = [line for line in output.read_text("utf-8").splitlines() if not line.startswith("pyobjc-")]
    finally:
        PROJECT.write_text(with_pins(project, versions), "utf-8")


if __name__ == "__main__":
    main()
