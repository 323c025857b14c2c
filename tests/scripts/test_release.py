"""A release's checksums, notes and publishing. `.ci/run` makes a real one."""

import hashlib
import re
import sys

import pytest

import release
from kakerlak.system import version


@pytest.fixture
def root(tmp_path):
    (tmp_path / "pyproject.toml").write_text('[project]\nversion = "1.2.0"\n')
    changelog = "# Changelog\n\n## 1.2.0\n\nSøren's.\n\n### More\n\n- This.\n\n## 1.1.0\n\nOld.\n"
    (tmp_path / "CHANGELOG.md").write_text(changelog, "utf-8")
    (tmp_path / "dist").mkdir()
    for system in ("linux-x86_64", "macos-arm64"):
        (tmp_path / "dist" / f"kakerlak-{system}.zip").write_text(system)
    return tmp_path


def test_this_version_is_the_programs_and_has_notes_whose_links_work_anywhere():
    release.check(release.ROOT, f"v{version.number()}")
    assert re.findall(r"\]\((?!https:).*?\)", release.notes(release.ROOT)) == []


def test_each_zip_gets_a_checksum_and_the_notes_are_this_versions_alone(root):
    release.describe(root)
    sums = [line.split("  ") for line in (root / "dist" / "SHA256SUMS").read_text().splitlines()]
    assert sums == [
        [hashlib.sha256(system.encode()).hexdigest(), f"kakerlak-{system}.zip"]
        for system in ("linux-x86_64", "macos-arm64")
    ]
    assert (root / "dist" / "NOTES.md").read_text("utf-8") == "Søren's.\n\n### More\n\n- This.\n"


def test_a_wrong_tag_a_changelog_that_lags_and_missing_zips_are_refused(root):
    with pytest.raises(SystemExit, match=r"v1\.1\.0, but .* 1\.2\.0"):
        release.check(root, "v1.1.0")
    for changelog in ("## Unreleased\n\nNew.\n\n## 1.2.0\n\nOld.\n", "## 1.2.0\n\n## 1.1.0\n\nOld.\n", ""):
        (root / "CHANGELOG.md").write_text(changelog)
        with pytest.raises(SystemExit, match="does not begin with version"):
            release.check(root, None)
    with pytest.raises(SystemExit, match="no zip"):
        release.describe(root / "elsewhere")


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for gh is a shell script")
def test_publishing_hands_gh_the_zips_and_fails_when_gh_does(root, monkeypatch):
    monkeypatch.setenv("PATH", str(root))
    with pytest.raises(SystemExit, match="needs GitHub's program"):
        release.publish(root)
    (root / "gh").write_text('#!/bin/sh\nfor each; do echo "${each##*/}"; done >asked\nexit 4\n')
    (root / "gh").chmod(0o755)
    with pytest.raises(SystemExit, match="4"):
        release.publish(root)
    assert (root / "asked").read_text().splitlines() == [
        *("release", "create", "v1.2.0", "--verify-tag", "--title=Kakerlak 1.2.0", "NOTES.md"),
        *("kakerlak-linux-x86_64.zip", "kakerlak-macos-arm64.zip", "SHA256SUMS"),
    ]
