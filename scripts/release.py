"""Makes a release in dist/. With no step named, it takes all but `publish`. The hosted workflow runs it for a tag."""

import argparse
import hashlib
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CHECKSUMS, NOTES = "SHA256SUMS", "NOTES.md"
STEPS = {
    "check": "the tag and the changelog agree with the version in pyproject.toml",
    "bundle": "builds this system's zip",
    "describe": f"writes {CHECKSUMS} for the zips, and {NOTES} from the changelog",
    "publish": "makes the tag's release on GitHub from those files, with the program gh",
}


def version(root: Path) -> str:
    return tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["project"]["version"]


def notes(root: Path) -> str:
    """This version's part of the changelog, which must be the first."""
    number = version(root)
    parts = re.split(r"(?m)^## (.*)\n", (root / "CHANGELOG.md").read_text("utf-8"))
    if parts[1:2] != [number] or not parts[2].strip():
        sys.exit(f'CHANGELOG.md does not begin with version {number}: write its changes under "## {number}".')
    return parts[2].strip() + "\n"


def check(root: Path, tag: str | None) -> None:
    if tag not in (None, f"v{version(root)}"):
        sys.exit(f"The tag is {tag}, but pyproject.toml has version {version(root)}: change one of them.")
    notes(root)


def zips(root: Path) -> list[Path]:
    if not (found := sorted(root.glob("dist/kakerlak-*.zip"))):
        sys.exit(f"There is no zip in {root / 'dist'}: take the step `bundle` first.")
    return found


def describe(root: Path) -> None:
    sums = "".join(f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}\n" for path in zips(root))
    for name, text in ((CHECKSUMS, sums), (NOTES, notes(root))):
        (root / "dist" / name).write_text(text, "utf-8", newline="\n")
        print(f"Wrote {root / 'dist' / name}.")


def publish(root: Path) -> None:
    """gh makes no tag, and shows the release only once every file is uploaded."""
    if not shutil.which("gh"):
        sys.exit("Publishing needs GitHub's program gh: install it, or push the tag and leave it to the workflow.")
    number, dist = version(root), root / "dist"
    options = ["--verify-tag", f"--title=Kakerlak {number}", f"--notes-file={dist / NOTES}"]
    _run(["gh", "release", "create", f"v{number}", *options, *zips(root), dist / CHECKSUMS], root)


def _run(command: list[str | Path], root: Path) -> None:
    """The command has said itself what went wrong."""
    if status := subprocess.call(command, cwd=root):
        sys.exit(status)


def main() -> None:
    steps = "\n".join(f"  {name:10}{text}" for name, text in STEPS.items())
    parser = argparse.ArgumentParser(
        description=__doc__, epilog=f"steps:\n{steps}", formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("steps", nargs="*", metavar="STEP", default=["check", "bundle", "describe"])
    parser.add_argument("--tag", help="the tag that is being released, such as v1.0.0")
    arguments = parser.parse_args()
    if unknown := [step for step in arguments.steps if step not in STEPS]:
        parser.error(f"there is no step {unknown[0]!r}: choose from {', '.join(STEPS)}")
    if "check" in arguments.steps or arguments.tag:
        check(ROOT, arguments.tag)
    if "bundle" in arguments.steps:
        _run([sys.executable, ROOT / "scripts" / "bundle.py"], ROOT)
    if "describe" in arguments.steps:
        describe(ROOT)
    if "publish" in arguments.steps:
        publish(ROOT)


if __name__ == "__main__":
    main()
