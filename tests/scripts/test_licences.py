"""The build fails on a native library that has no licence text."""

from importlib import metadata
from pathlib import Path

import pytest

import licences


def installed(package, pattern):
    return next(str(file.locate()) for file in metadata.files(package) if file.match(pattern))


@pytest.fixture(autouse=True)
def few_packages(monkeypatch):
    """Listing the files of all that is installed takes seconds."""
    packages = [metadata.distribution(name) for name in ("av", "soxr", "vosk")]
    monkeypatch.setattr(licences.metadata, "distributions", lambda: packages)


def test_every_listed_work_has_a_text_a_holder_and_a_source():
    works = licences.works()
    assert [each for work in works for each in work.licences if not licences.standard_text(each).is_file()] == []
    assert [work.name for work in works if not (work.text_in or (work.licences and work.copyright))] == []
    assert [work.name for work in works if not (work.source and (work.files or work.packages))] == []


def test_a_library_gets_the_text_and_the_source_of_each_work_in_it(tmp_path):
    contents = [(installed("vosk", "libvosk.*"), "BINARY"), (installed("soxr", "soxr_ext*.[sp][oy]*"), "EXTENSION")]
    licences.gather(contents, tmp_path)
    listed = (tmp_path / "README.txt").read_text("utf-8")
    assert [each in listed for each in ("github.com/alphacep/kaldi", "OpenBLAS", "x264")] == [True, True, False]
    assert {path.name for path in (tmp_path / "texts").iterdir()} == {"Apache-2.0.txt", "BSD-3-Clause.txt"}
    assert "Apache License" in (tmp_path / "texts" / "Apache-2.0.txt").read_text("utf-8")
    assert [path.parent.name.split("-")[0] for path in tmp_path.glob("*/COPYING.LGPL")] == ["soxr"]


@pytest.mark.parametrize("x264", [None, {"licences": ["No-such-licence"]}, {}], ids=["unlisted", "no text", "none"])
def test_a_packages_own_licence_does_not_cover_a_library_that_it_brings(tmp_path, monkeypatch, x264):
    library = installed("av", "libx264*")
    entries = [] if x264 is None else [licences.Work("x264", "its site", ["x264*"], **x264)]
    monkeypatch.setattr(licences, "works", lambda: entries)
    with pytest.raises(SystemExit, match="no licence text") as ended:
        licences.gather([(library, "BINARY"), (installed("av", "_core.*[od]"), "EXTENSION")], tmp_path)
    assert [Path(line.strip()) for line in str(ended.value).splitlines()[1:]] == [Path(library)]


def test_a_module_of_a_package_with_no_text_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(licences, "works", list)
    with pytest.raises(SystemExit, match="libvosk"):
        licences.gather([(installed("vosk", "libvosk.*"), "EXTENSION")], tmp_path)
