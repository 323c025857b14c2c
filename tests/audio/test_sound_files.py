"""A sound file is read to its real end. One that is cut off gives what there is, and says so."""

import struct

import av
import numpy as np
import pytest
import soundfile

from kakerlak import KakerlakError
from kakerlak.audio import files
from kakerlak.audio.blocks import file_blocks
from kakerlak.audio.sound import BLOCK, RATE
from simulation import sounds
from tests.support.cli import kakerlak

CALLS = ["svamp", "chili", "gulerod", "chili"]
VARIABLE = {"bitrate_mode": "VARIABLE", "compression_level": 0.4}


@pytest.fixture(scope="module")
def four_calls():
    return sounds.in_a_room(*(part for call in CALLS for part in (sounds.said(call), 1)))


def seconds_in(path):
    return sum(1 for _ in file_blocks(path)) * BLOCK / RATE


def heard_in(path):
    result = kakerlak("hear", path, "--json")
    return result.status, [line["heard"] for line in result.lines if line["heard"] != "other"]


def with_sizes(wav, data_bytes, trailer=b""):
    """A plain WAV, with another length in its header."""
    riff = struct.pack("<I", min(36 + data_bytes + len(trailer), 2**32 - 1))
    wav.write_bytes(
        b"RIFF" + riff + wav.read_bytes()[8:40] + struct.pack("<I", data_bytes) + wav.read_bytes()[44:] + trailer
    )
    return wav


def test_an_mp3_with_no_length_is_heard_to_its_end(tmp_path, four_calls):
    """An encoder that writes to a pipe cannot go back to put the length into its first frame."""
    path = sounds.saved(tmp_path / "a.mp3", four_calls, 44_100, **VARIABLE)
    path.write_bytes(path.read_bytes().replace(b"Xing", bytes(4), 1))
    assert soundfile.info(path).duration < 0.9 * len(four_calls) / RATE
    assert heard_in(path) == (0, CALLS)


def test_an_mp3_of_a_low_rate_gives_no_decoder_errors(tmp_path, four_calls, capfd):
    path = sounds.saved(tmp_path / "a.mp3", four_calls, 22_050, bitrate_mode="CONSTANT", compression_level=0.85)
    assert (heard_in(path), capfd.readouterr().err) == ((0, CALLS), "")


@pytest.mark.parametrize(
    ("name", "rate", "options"),
    [
        ("a.mp3", 32_000, {"bitrate_mode": "CONSTANT", "compression_level": 0}),
        ("a.mp3", 8_000, {}),
        ("a.ogg", 44_100, {}),
        ("a.ogg", 48_000, {"subtype": "OPUS"}),
        ("a.flac", 96_000, {"subtype": "PCM_24"}),
        ("a.aiff", 11_025, {}),
        ("a.wav", 8_000, {"subtype": "ULAW"}),
        ("a.wav", 48_000, {"subtype": "FLOAT"}),
        ("a.raw", 16_000, {"format": "WAV"}),
        ("Søren ved Ærø.m4a", 44_100, {"format": "MP3"}),
    ],
)
def test_a_file_is_read_whole_by_its_content(tmp_path, four_calls, name, rate, options):
    path = sounds.saved(tmp_path / name, four_calls, rate, **options)
    assert seconds_in(path) == pytest.approx(len(four_calls) / RATE, abs=0.03)


def test_a_flac_with_no_length_is_read_whole(tmp_path, four_calls):
    content = (path := sounds.saved(tmp_path / "a.flac", four_calls)).read_bytes()
    path.write_bytes(content[:22] + bytes(4) + content[26:])
    assert seconds_in(path) == pytest.approx(len(four_calls) / RATE, abs=0.03)


def test_a_wav_from_a_pipe_or_with_a_cover_picture_is_read_whole(tmp_path, four_calls):
    cover = b"id3 " + struct.pack("<I", 100_000) + bytes(100_000)
    for sizes in ((2**32 - 1,), (2 * len(four_calls), cover)):
        path = with_sizes(sounds.saved(tmp_path / "a.wav", four_calls), *sizes)
        assert seconds_in(path) == pytest.approx(len(four_calls) / RATE, abs=0.03)


@pytest.mark.parametrize("data_bytes", [0, 2 * RATE])
@pytest.mark.parametrize("silence", [0, 2])
def test_a_wav_whose_header_was_never_finished_is_read_whole(tmp_path, four_calls, data_bytes, silence):
    path = sounds.saved(tmp_path / "a.wav", np.concatenate([sounds.silence(silence), four_calls]))
    assert seconds_in(with_sizes(path, data_bytes)) == pytest.approx(silence + len(four_calls) / RATE, abs=0.03)


@pytest.mark.parametrize("name", ["a.mp3", "a.ogg"])
def test_two_files_joined_are_both_heard(tmp_path, four_calls, name):
    one_more = sounds.in_a_room(sounds.said("chili"))
    parts = [sounds.saved(tmp_path / name, part, 44_100).read_bytes() for part in (four_calls, one_more)]
    (tmp_path / name).write_bytes(b"".join(parts))
    assert heard_in(tmp_path / name) == (0, [*CALLS, "chili"])


def voice_memo(path, sound, **options):
    """AAC in an MP4 container, as phones record."""
    with av.open(str(path), "w", options=options) as container:
        stream = container.add_stream("aac", rate=44_100, layout="mono")
        frame = av.AudioFrame.from_ndarray(sound[None].astype(np.float32), "fltp", "mono")
        frame.rate, frame.pts = RATE, 0
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return path


def test_a_phones_voice_memo_is_heard(tmp_path, four_calls):
    assert heard_in(voice_memo(tmp_path / "Søren.m4a", four_calls)) == (0, CALLS)


def without_its_length(path, sound):
    content = sounds.saved(path, sound, 48_000, bitrate_mode="CONSTANT", compression_level=0.5).read_bytes()
    path.write_bytes(content.replace(b"Info", bytes(4), 1))


@pytest.mark.parametrize(
    ("name", "save"),
    [
        *((f"a.{kind}", sounds.saved) for kind in ("wav", "aiff", "flac", "mp3", "ogg")),
        ("opus.ogg", lambda path, sound: sounds.saved(path, sound, subtype="OPUS")),
        ("piped.mp3", without_its_length),
        ("a.m4a", lambda path, sound: voice_memo(path, sound, movflags="faststart")),
    ],
)
def test_a_file_that_is_cut_short_gives_what_there_is_and_says_so(tmp_path, four_calls, name, save):
    save(path := tmp_path / name, np.concatenate([four_calls, sounds.noise(4)]))
    assert seconds_in(path) == pytest.approx(len(four_calls) / RATE + 4, abs=0.1)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 9 // 10 + 7])
    result = kakerlak("hear", path, "--json")
    assert (result.refused(name, "cut off"), [line["heard"] for line in result.lines]) == (True, CALLS)


def test_a_call_just_before_the_cut_is_heard(tmp_path):
    word = sounds.said("gulerod")
    path = sounds.saved(tmp_path / "a.wav", sounds.in_a_room(word))
    path.write_bytes(path.read_bytes()[: 44 + 2 * (RATE // 2 + len(word))])
    assert heard_in(path) == (1, ["gulerod"])


def test_a_playlist_leads_to_no_other_file(tmp_path, four_calls, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sounds.saved(tmp_path / "a.wav", four_calls)
    (tmp_path / "list").write_text("ffconcat version 1.0\nfile a.wav\n")
    assert kakerlak("hear", "list").refused("no sound")


@pytest.mark.parametrize(("name", "content"), [("notes.txt", b"svamp "), ("x.raw", b"\1\2"), ("empty", b"")])
def test_what_is_no_sound_is_refused_as_that_and_not_as_damaged(tmp_path, name, content):
    (tmp_path / name).write_bytes(content * 99)
    result = kakerlak("hear", tmp_path / name)
    assert (result.refused(name, "holds no sound"), "damaged" in result.err) == (True, False)


def test_a_folder_is_refused_as_that_and_not_as_missing(tmp_path):
    assert kakerlak("hear", tmp_path).refused("is a folder")


def test_a_flac_that_is_cut_off_says_where(tmp_path, four_calls):
    content = (path := sounds.saved(tmp_path / "a.flac", four_calls)).read_bytes()
    path.write_bytes(content[: len(content) // 2])
    with pytest.raises(KakerlakError, match=r"cut off or damaged after [23]\.\d s"):
        seconds_in(path)


def test_a_flac_that_is_cut_off_leaves_nothing_in_the_next_file(tmp_path):
    """The cuts fall all over a run of calls, so some of them fall in mid-word."""
    calls = sounds.in_a_room(*(part for _ in range(4) for part in (sounds.said("gulerod"), 0.2)))
    content = sounds.saved(tmp_path / "whole.flac", calls).read_bytes()
    following = sounds.saved(tmp_path / "next.wav", sounds.in_a_room(sounds.said("chili")))
    alone = kakerlak("hear", following, "--json").lines
    assert [line["heard"] for line in alone] == ["chili"]
    for tenths in range(3, 9):
        (cut := tmp_path / "cut.flac").write_bytes(content[: len(content) * tenths // 10])
        result = kakerlak("hear", cut, following, "--json")
        assert result.refused("cut.flac", "cut off")
        assert [line for line in result.lines if line["file"] == str(following)] == alone


def test_a_recording_past_the_limit_is_refused_from_its_header(tmp_path, four_calls, monkeypatch):
    monkeypatch.setattr(files, "LONGEST_HOURS", 5 / 3600)
    with pytest.raises(KakerlakError, match="longer than"):
        next(file_blocks(sounds.saved(tmp_path / "a.flac", four_calls)))


def with_tracks(path, codec, *tracks):
    with av.open(str(path), "w") as container:
        streams = [container.add_stream(codec, RATE, layout="mono") for _ in tracks]
        for stream, sound in zip(streams, tracks, strict=True):
            frame = av.AudioFrame.from_ndarray(sound[None].astype(np.float32), "flt", "mono")
            frame.rate, frame.pts = RATE, 0
            container.mux([*stream.encode(frame), *stream.encode(None)])
    return path


@pytest.mark.parametrize("kind", ["webm", "rf64"])
def test_a_webm_or_an_rf64_that_is_cut_short_says_so(tmp_path, four_calls, kind):
    path = tmp_path / f"calls.{kind}"
    with_tracks(path, "libopus", four_calls) if kind == "webm" else sounds.saved(path, four_calls, format="RF64")
    assert heard_in(path) == (0, CALLS)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    result = kakerlak("hear", path, "--json")
    assert (result.refused("cut off"), result.lines[0]["heard"]) == (True, CALLS[0])


@pytest.mark.parametrize("other_dbfs", [-150, -20])
@pytest.mark.parametrize("place", [0, 1])
def test_of_two_tracks_the_one_with_the_voice_is_heard(tmp_path, four_calls, other_dbfs, place):
    tracks = [sounds.noise(len(four_calls) / RATE, other_dbfs)]
    tracks.insert(place, four_calls)
    assert heard_in(with_tracks(tmp_path / "film.mp4", "aac", *tracks)) == (0, CALLS)
