"""Fetch the measuring recordings from their public sources, into a data folder for the benchmarks.

Run it again to fetch what is still missing. Many of the recordings have no open licence, so do not pass them on.
"""

import argparse
import csv
import io
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import soundfile

from benchmarks.source_list import COLUMNS, LIST_FOLDER, ListedClip, Source, listed_clips
from kakerlak.audio.sound import RATE
from simulation.clips import manifest, read
from simulation.corpus.packages import FetchError, from_debian, output


def _opened(source: Source, github: str, scratch: Path) -> Callable[[str], bytes]:
    """A function that gives the bytes of a file in the source. Git fetches only the files that are read."""
    origin, _, name = source.name.partition(":")
    if origin == "debian":
        root = from_debian(scratch, name)
        return lambda file: output(root, "cat", "--", file)
    output(scratch, "git", "init", "--quiet", "--bare")
    output(scratch, "git", "--git-dir=.", "remote", "add", "origin", f"{github}/{name}")
    output(scratch, "git", "--git-dir=.", "fetch", "--depth=1", "--filter=blob:none", "origin", source.commit or "HEAD")
    return lambda file: output(scratch, "git", "--git-dir=.", "cat-file", "blob", f"FETCH_HEAD:{file}")


def _save(clip: ListedClip, content: bytes, path: Path) -> None:
    """A file gets its name only when it is whole. Resampling can overshoot full scale, and is kept from clipping."""
    try:
        sound = read(io.BytesIO(content))
    except soundfile.SoundFileError as error:
        raise FetchError("it is not a WAV, FLAC, Ogg or MP3 file") from error
    sound = sound[round(clip.cut[0] * RATE) : round(clip.cut[1] * RATE)] if clip.cut else sound
    if len(sound) == 0:
        raise FetchError("it has no sound at the listed time")
    path.parent.mkdir(exist_ok=True)
    soundfile.write(path.with_suffix(".part"), sound / max(1, np.abs(sound).max() / 0.999), RATE, format="WAV")
    path.with_suffix(".part").replace(path)
    if abs(len(sound) / RATE - clip.seconds) > 0.1:  # MP3 decoders differ by a frame or two.
        raise FetchError(f"it lasts {len(sound) / RATE:.1f} s, not {clip.seconds:.1f}, so it may have changed")


def _fetch_source(source: Source, clips: list[ListedClip], data: Path, github: str) -> None:
    """Save those of a source's clips that can be had, and report the others."""
    with tempfile.TemporaryDirectory() as scratch:
        try:
            content_of = _opened(source, github, Path(scratch))
        except FetchError as error:
            print(f"{source.name}: {error}", file=sys.stderr)
            return
        for clip in clips:
            try:
                _save(clip, content_of(clip.file), data / clip.path)
            except FetchError as error:
                print(f"{source.name}, {clip.file}: {error}", file=sys.stderr)


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fetch", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder to fill, outside the checkout")
    parser.add_argument("--only", default="", metavar="START", help="only the sources whose name starts so: debian")
    parser.add_argument("--github", default="https://github.com", metavar="URL", help="a mirror to use instead")
    parser.add_argument("--list", type=Path, default=LIST_FOLDER, metavar="DIR", help="another list of recordings")
    arguments = parser.parse_args(argv)
    data, listed = arguments.data, listed_clips(arguments.list)
    wanted = [clip for clip in listed if clip.source.name.startswith(arguments.only)]
    if not wanted:
        parser.error(f"no source in {arguments.list} has a name that starts with '{arguments.only}'")
    try:
        if (data / "manifest.csv").exists() and {row.get("path") for row in manifest(data)} - {c.path for c in listed}:
            parser.error(f"{data} has a manifest.csv of other recordings: choose an empty folder")
        data.mkdir(parents=True, exist_ok=True)
        missing = [clip for clip in wanted if not (data / clip.path).exists()]
        for source in dict.fromkeys(clip.source for clip in missing):
            print(source.name, flush=True)
            _fetch_source(source, [clip for clip in missing if clip.source == source], data, arguments.github)
        with (data / "manifest.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([COLUMNS, *(clip.row for clip in listed if (data / clip.path).exists())])
    except (OSError, UnicodeError) as error:
        parser.error(f"{error}: choose a folder that is empty and that you can write to, on a disk with room")
    missing = [clip for clip in missing if not (data / clip.path).exists()]
    print(f"{data} has {len(wanted) - len(missing)} of the {len(wanted)} recordings.")
    if missing:
        print("Run the command again to try the others. Without them, the figures will differ from those in docs/.")
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
