"""The optional Piper voice, and its download."""

import os

import pytest

from kakerlak import paths
from kakerlak.audio import piper, voices
from kakerlak.audio.sound import RATE
from kakerlak.audio.voices import Engine, Synthesiser
from kakerlak.language.languages import language
from simulation import sounds
from tests.support.cli import kakerlak
from tests.support.voice_mirror import FILES


def test_a_voice_that_does_not_load_gives_way_to_the_systems(mirror, with_a_system_voice, monkeypatch):
    assert kakerlak("voice", "download", "--list-url", mirror.list_url).status == 0
    assert {path.name for path in piper.folder(language("da")).iterdir()} == set(FILES)
    monkeypatch.setattr(voices, "system_voice", lambda texts, _language: [sounds.hum()])
    chosen = Synthesiser(print)
    assert chosen.render(["Bo"], language("da"))[0].any()
    assert chosen.engine(language("da")) == Engine.SYSTEM


def test_a_download_that_fails_leaves_nothing_behind(mirror):
    assert kakerlak("voice", "download", "--list-url", mirror.list_url, "--lang", "de").refused("no voice for Deutsch")
    mirror.pages[f"/da/{FILES[0]}"] = b"other bytes"
    assert kakerlak("voice", "download", "--list-url", mirror.list_url).refused("checksum")
    assert list((paths.home() / "piper").iterdir()) == []


def test_without_the_extra_the_download_says_how_to_get_it(mirror, monkeypatch):
    monkeypatch.setattr(piper, "is_installed", lambda: False)
    assert kakerlak("voice", "download", "--list-url", mirror.list_url).refused(".[voice]")


@pytest.mark.skipif(not os.environ.get("KAKERLAK_TEST_DOWNLOADS"), reason="set KAKERLAK_TEST_DOWNLOADS to fetch 63 MB")
def test_the_publishers_english_voice_is_fetched_and_speaks():
    assert kakerlak("voice", "download", "--lang", "en").status == 0
    chosen = Synthesiser(print)
    word, sentences, mark = chosen.render(["Mushroom.", "Oops! That was a mushroom, Ida.", "?"], language("en"))
    assert (chosen.engine(language("en")), len(sentences) > 1.5 * RATE > len(word), len(mark) > 0) == (
        Engine.PIPER,
        True,
        True,
    )
