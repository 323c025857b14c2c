"""Fetching the measuring recordings, from a local git repository and from Debian."""

import csv
import shutil
import subprocess

import numpy as np
import pytest
import soundfile

from benchmarks import fetch
from benchmarks.source_list import listed_clips
from simulation.recordings import Recordings

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="it needs git")


def tone(path, hertz, seconds=1.0, peak=0.5):
    """The first half second is silent."""
    time = np.arange(int(seconds * 44_100)) / 44_100
    sound = peak * np.sin(2 * np.pi * hertz * time) * (time >= 0.5)
    path.parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(path, np.stack([sound, sound], axis=1), 44_100, "FLOAT")


def pitch(sound):
    return np.abs(np.fft.rfft(sound)).argmax() * 16_000 / len(sound)


class Mirror:
    """A folder that stands in for GitHub, with one repository, and a list of recordings beside it."""

    def __init__(self, folder):
        self.folder, self.repository, self.data = folder, folder / "hub/owner/sounds", folder / "mine data på Ærø"
        self.repository.mkdir(parents=True)
        self.git("init")
        self.git("config", "uploadpack.allowFilter", "true")

    def git(self, *arguments):
        command = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org", *arguments]
        return subprocess.run(command, cwd=self.repository, check=True, capture_output=True, text=True).stdout.strip()

    def commit(self):
        self.git("add", ".")
        self.git("commit", "--no-gpg-sign", "-m", "sounds")
        return self.git("rev-parse", "HEAD")

    def list(self, *sources):
        tables = (f'[[sources]]\nlicence = "CC0"\ncredit = "Søren, and others"\n{source}\n' for source in sources)
        (self.folder / "mmm.toml").write_text("".join(tables), "utf-8")

    def fetch(self, *flags):
        return fetch.main([str(self.data), "--list", str(self.folder), "--github", self.hub.as_uri(), *flags])

    @property
    def hub(self):
        return self.folder / "hub"

    def rows(self):
        with (self.data / "manifest.csv").open(encoding="utf-8") as file:
            return list(csv.DictReader(file))

    def sounds(self):
        return [soundfile.read(self.data / row["path"])[0] for row in self.rows()]


@pytest.fixture
def mirror(tmp_path):
    return Mirror(tmp_path)


@needs_git
def test_clips_are_cut_converted_and_credited(mirror):
    tone(mirror.repository / "Audio (2 files)/Hm 1.wav", 200, peak=1.5)
    mirror.commit()
    mirror.list("""name = "github:owner/sounds"
        folder = "Audio (2 files)"
        text = "mmm"
        speaker = "a"
        clips = [{ file = "Hm 1.wav", seconds = 1.0 }, { file = "Hm 1.wav", cut = [0.5, 0.9], speaker = "b" }]""")
    assert mirror.fetch() == 0
    assert mirror.rows()[1] == {
        "path": "mmm/002_hm_1.wav",
        "kind": "mmm",
        "text": "mmm",
        "language": "",
        "speaker": "b",
        "source": "github:owner/sounds",
        "source_path": "Audio (2 files)/Hm 1.wav",
        "start": "0.50",
        "end": "0.90",
        "licence": "CC0",
        "credit": "Søren, and others",
        "label_origin": "",
    }
    whole, cut = mirror.sounds()
    assert (whole.shape, cut.shape, pitch(cut)) == ((16_000,), (6_400,), 200)
    assert np.abs(cut).max() / cut.std() == pytest.approx(2**0.5, abs=0.02)  # it is a sine still, and not clipped
    assert [each.text for each in Recordings(mirror.data).of("mmm")] == ["mmm", "mmm"]


@needs_git
def test_a_listed_commit_is_fetched_and_a_changed_file_is_reported(mirror, capsys):
    tone(mirror.repository / "a.wav", 200)
    first = mirror.commit()
    tone(mirror.repository / "a.wav", 300, seconds=2)
    mirror.commit()
    source = 'name = "github:owner/sounds"\nclips = [{ file = "a.wav", seconds = 1.0 }]'
    mirror.list(f'commit = "{first}"\n{source}', source)
    assert mirror.fetch() == 0
    assert [pitch(sound) for sound in mirror.sounds()] == [200, 300]
    assert mirror.rows()[0]["source_path"] == f"{first}:a.wav"
    assert capsys.readouterr().err.count("it lasts 2.0 s, not 1.0") == 1


@needs_git
def test_what_cannot_be_had_is_reported_and_fetched_by_the_next_run(mirror, capsys):
    tone(mirror.repository / "good.wav", 200)
    (mirror.repository / "text.wav").write_text("no sound")
    mirror.commit()
    clips = ", ".join(f'{{ file = "{name}.wav", seconds = 1.0 }}' for name in ("late", "text", "good"))
    mirror.list(
        'name = "github:owner/gone"\nclips = [{ file = "a.wav", seconds = 1.0 }]',
        f'name = "github:owner/sounds"\nclips = [{clips}, {{ file = "good.wav", cut = [3, 4] }}]',
    )
    assert mirror.fetch() == 1
    out, err = capsys.readouterr()
    assert "1 of the 5" in out
    assert all(words in err for words in ("owner/gone: ", "late.wav: ", "text.wav: it is not", "no sound at the"))
    tone(mirror.repository / "late.wav", 300)
    tone(mirror.repository / "good.wav", 400)
    mirror.commit()
    assert mirror.fetch() == 1
    assert [pitch(sound) for sound in mirror.sounds()] == [300, 200]


@needs_git
def test_bad_arguments_are_refused_and_another_manifest_is_kept(mirror, capsys):
    mirror.list('name = "github:owner/sounds"\nclips = [{ file = "a.wav", seconds = 1.0 }]')

    def refusal(*flags):
        with pytest.raises(SystemExit):
            mirror.fetch(*flags)
        return capsys.readouterr().err

    assert "'gitlab'" in refusal("--only", "gitlab")
    mirror.data.touch()
    assert "choose a folder" in refusal()
    mirror.data.unlink()
    mirror.data.mkdir()
    (mirror.data / "manifest.csv").write_text("path\nours.wav\n")
    assert "other recordings" in refusal()
    assert mirror.rows() == [{"path": "ours.wav"}]


def test_every_listed_clip_has_its_own_path_a_known_origin_and_a_credit():
    clips = listed_clips()
    assert len({clip.path for clip in clips}) == len(clips) > 600
    for clip in clips:
        assert clip.source.name.startswith(("debian:", "github:"))
        assert clip.source.licence and clip.source.credit and clip.seconds > 0


@pytest.mark.skipif(not shutil.which("apt-get"), reason="it needs Debian's package tools")
def test_the_listed_clips_of_a_real_debian_package(tmp_path, capsys):
    status = fetch.main([str(tmp_path), "--only", "debian:scratch"])
    problems = capsys.readouterr().err
    if "Unable to locate package" in problems or "Failed to fetch" in problems:
        pytest.skip("Debian's archive cannot be reached")
    assert (status, problems) == (0, "")
    data = Recordings(tmp_path)
    assert (len(data.of("noise")), len(data.of("slurp"))) == (25, 1)
