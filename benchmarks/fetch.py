"""Fetch the measuring recordings from their public sources, into a data folder for the benchmarks.

Run it again to fetch what is still missing. Many of the recordings have no open licence, so do not pass them on.
"""

import argparse
import csv
import io
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import soundfile

from benchmarks.source_list import LIST_FOLDER, ListedClip, Source, listed_clips
from kakerlak.audio.sound import RATE, Sound, resampled

# A function that gives the bytes of a file in a source.
Reader = Callable[[str], bytes]

GITHUB = "https://github.com"
COLUMNS = (
    "path",
    "kind",
    "text",
    "language",
    "speaker",
    "source",
    "source_path",
    "start",
    "end",
    "licence",
    "credit",
    "label_origin",
)
# Decoding and resampling can overshoot full scale. Such a sound is scaled down to this peak, so that it does not clip.
HIGHEST_PEAK = 0.999
# MP3 decoders differ by a frame or two in the length that they give, so only a larger difference is reported.
LENGTH_TOLERANCE_SECONDS = 0.1


class FetchError(Exception):
    """A source or one of its files could not be had. The message says why."""


def _output(folder: Path, *command: str) -> bytes:
    """Run a command in the folder. Git is kept from asking for a password where a repository is gone."""
    environment = os.environ | {"GIT_TERMINAL_PROMPT": "0"}
    try:
        done = subprocess.run(command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, capture_output=True)
    except FileNotFoundError as error:
        raise FetchError(f"it needs the program {command[0]}, which is not installed") from error
    if done.returncode != 0:
        raise FetchError(" ".join(done.stderr.decode(errors="replace").split()))
    return done.stdout


def _debian_package(package: str, scratch: Path) -> Reader:
    """Download the package and unpack it. Nothing is installed."""
    _output(scratch, "apt-get", "download", package)
    _output(scratch, "dpkg-deb", "--extract", next(scratch.glob("*.deb")).name, "files")

    def read(file: str) -> bytes:
        if not (scratch / "files" / file).is_file():
            raise FetchError("this version of the package does not have it")
        return (scratch / "files" / file).read_bytes()

    return read


def _git_repository(address: str, commit: str | None, scratch: Path) -> Reader:
    """Fetch the names of one commit's files. Git then fetches only the files that are read."""
    _output(scratch, "git", "init", "--quiet", "--bare")
    _output(scratch, "git", "--git-dir=.", "remote", "add", "origin", address)
    _output(scratch, "git", "--git-dir=.", "fetch", "--depth=1", "--filter=blob:none", "origin", commit or "HEAD")
    return lambda file: _output(scratch, "git", "--git-dir=.", "cat-file", "blob", f"FETCH_HEAD:{file}")


def _opened(source: Source, github: str, scratch: Path) -> Reader:
    origin, _, name = source.name.partition(":")
    if origin == "debian":
        return _debian_package(name, scratch)
    return _git_repository(f"{github}/{name}", source.commit, scratch)


def _decoded(content: bytes, cut: tuple[float, float] | None) -> Sound:
    """Give the cut of a sound file, as mono at the game's sample rate."""
    try:
        channels, rate = soundfile.read(io.BytesIO(content), dtype="float32", always_2d=True)
    except soundfile.SoundFileError as error:
        raise FetchError("it is not a WAV, FLAC, Ogg or MP3 file") from error
    sound = resampled(channels.mean(axis=1), rate)
    if cut:
        sound = sound[round(cut[0] * RATE) : round(cut[1] * RATE)]
    if len(sound) == 0:
        raise FetchError("it has no sound at the listed time")
    peak = np.abs(sound).max()
    return sound * (HIGHEST_PEAK / peak) if peak > HIGHEST_PEAK else sound


def _save(clip: ListedClip, sound: Sound, data: Path) -> None:
    """A file gets its name only when it is whole, so a run that was stopped leaves no half of a clip."""
    path = data / clip.path
    path.parent.mkdir(exist_ok=True)
    soundfile.write(path.with_suffix(".part"), sound, RATE, "PCM_16", format="WAV")
    path.with_suffix(".part").replace(path)


def _warn(subject: str, problem: object) -> None:
    print(f"{subject}: {problem}", file=sys.stderr)


def _fetch_source(source: Source, clips: list[ListedClip], data: Path, github: str) -> None:
    """Save those of a source's clips that can be had, and report the others."""
    with tempfile.TemporaryDirectory() as scratch:
        try:
            read = _opened(source, github, Path(scratch))
        except FetchError as error:
            _warn(source.name, error)
            return
        for clip in clips:
            subject = f"{source.name}, {clip.file}"
            try:
                sound = _decoded(read(clip.file), clip.cut)
            except FetchError as error:
                _warn(subject, error)
                continue
            _save(clip, sound, data)
            if abs(len(sound) / RATE - clip.seconds) > LENGTH_TOLERANCE_SECONDS:
                _warn(subject, f"it lasts {len(sound) / RATE:.1f} s, not {clip.seconds:.1f}, so it may have changed")


def _missing(clips: list[ListedClip], data: Path) -> list[ListedClip]:
    return [clip for clip in clips if not (data / clip.path).exists()]


def _write_manifest(clips: list[ListedClip], data: Path) -> None:
    with (data / "manifest.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, COLUMNS)
        writer.writeheader()
        writer.writerows(clip.manifest_row() for clip in clips if (data / clip.path).exists())


def _is_another_folder(data: Path, clips: list[ListedClip]) -> bool:
    """Whether the folder has a manifest of recordings that are not the list's, which would be overwritten."""
    if not (data / "manifest.csv").exists():
        return False
    with (data / "manifest.csv").open(encoding="utf-8", errors="replace") as rows:
        return not {row.get("path") for row in csv.DictReader(rows)} <= {clip.path for clip in clips}


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fetch", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder to fill, outside the checkout")
    parser.add_argument("--only", default="", metavar="START", help="only the sources whose name starts so: debian")
    parser.add_argument("--github", default=GITHUB, metavar="URL", help="a mirror to use in GitHub's place")
    parser.add_argument("--list", type=Path, default=LIST_FOLDER, metavar="DIR", help="another list of recordings")
    arguments = parser.parse_args(argv)
    data, listed = arguments.data, listed_clips(arguments.list)
    wanted = [clip for clip in listed if clip.source.name.startswith(arguments.only)]
    if not wanted:
        parser.error(f"no source in {arguments.list} has a name that starts with '{arguments.only}'")
    if _is_another_folder(data, listed):
        parser.error(f"{data} has a manifest.csv of other recordings: choose an empty folder")
    try:
        data.mkdir(parents=True, exist_ok=True)
        missing = _missing(wanted, data)
        for source in dict.fromkeys(clip.source for clip in missing):
            print(source.name, flush=True)
            _fetch_source(source, [clip for clip in missing if clip.source == source], data, arguments.github)
        _write_manifest(listed, data)
    except OSError as error:
        parser.error(f"{error}: choose a folder that you can write to, on a disk with room")
    missing = _missing(wanted, data)
    print(f"{data} has {len(wanted) - len(missing)} of the {len(wanted)} recordings.")
    if missing:
        print("Run the command again to try the others. Without them, the figures will differ from those in docs/.")
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
