"""Devices that come and go, gaps in the sound, and the channel with the voice.

tests/app/test_live.py has a real server.
"""

import contextlib
import time

import numpy as np
import pytest

from kakerlak import KakerlakError
from kakerlak.audio import chimes, devices, sound_system
from kakerlak.audio.blocks import Blocks
from kakerlak.audio.gaps import Gaps
from kakerlak.audio.sound import RATE, at_level
from kakerlak.audio.sound_system import DeviceFault, SoundSystem
from kakerlak.system import device_changes
from simulation import sounds
from tests.support.cli import kakerlak
from tests.support.fake_portaudio import device
from tests.support.waiting import until


@pytest.fixture
def opened(portaudio, monkeypatch):
    """Opens a sound system that looks after its devices several times as often. Its `notices` are kept."""
    for name in ("WATCH_SECONDS", "CHANGES_SECONDS", "REOPEN_SECONDS"):
        monkeypatch.setattr(sound_system, name, 0.01)

    def present():
        names = [each["name"] for each in portaudio.plugged.get("devices", portaudio.devices)]
        speaker = portaudio.plugged.get("speaker", portaudio.speaker)
        return device_changes.Devices(frozenset(names), "".join(names[:1]), speaker or "")

    monkeypatch.setattr(device_changes, "present", present)

    def open_one(remembered=None, mute=False):
        notices = []
        sound = stack.enter_context(contextlib.closing(SoundSystem(None, remembered, mute, notices.append)))
        sound.notices = notices
        return sound

    with contextlib.ExitStack() as stack:
        yield open_one
    assert portaudio.misuses == []


def faults(sound):
    items = [sound.inbox.get() for _ in range(sound.inbox.qsize())]
    return [item for item in items if isinstance(item, DeviceFault)]


def assert_plays_on(name, sound, portaudio):
    until(lambda: sound.speaker.connected and sound.speaker.stream and portaudio.speaker_streams[-1].name == name)
    sound.speaker.play(chimes.RIGHT)
    until(lambda: portaudio.speaker_streams[-1].has_sounded)


def test_a_speaker_that_stops_is_reopened_and_the_microphone_is_left_alone(opened, portaudio):
    portaudio.speaker = "Laptop"
    sound = opened()
    portaudio.speaker_streams[0].asleep = True
    until(lambda: len(portaudio.speaker_streams) == 2)
    assert_plays_on("Laptop", sound, portaudio)
    assert (len(portaudio.streams), portaudio.speaker_streams[0].closed, sound.notices) == (1, True, [])


def test_a_speaker_that_is_plugged_in_late_replaced_and_unplugged_is_followed(opened, portaudio):
    sound = opened()
    for name in ("Headphones", "Television"):
        portaudio.plugged["speaker"] = name
        assert_plays_on(name, sound, portaudio)
    portaudio.plugged["speaker"] = None
    until(lambda: len(sound.notices) == 2 and len(portaudio.streams) == 4)
    time.sleep(0.2)
    assert ["no speaker" in notice for notice in sound.notices] == [True, True]
    assert (len(portaudio.streams), faults(sound).count(DeviceFault.INTERRUPTED) >= 3) == (4, True)


def test_the_chosen_microphone_is_taken_when_it_is_plugged_in_and_given_up_when_it_goes(opened, portaudio):
    sound = opened(remembered="USB Mic")
    portaudio.plugged["devices"] = [device(), device("USB Mic")]
    until(lambda: sound.device.name == "USB Mic")
    portaudio.plugged["devices"] = [device()]
    until(lambda: "now listens through 'Microphone'" in sound.notices[-1])


def test_with_none_chosen_the_systems_new_default_is_followed(opened, portaudio):
    sound = opened()
    portaudio.plugged["devices"] = [device("Headset"), device()]
    until(lambda: sound.device.name == "Headset")


@pytest.mark.parametrize(
    ("settings", "change"),
    [
        ({}, {"devices": [device(), device("USB Mic"), device("Webcam"), device("Phone")]}),
        ({}, {"devices": [device()]}),
        ({"remembered": "USB Mic"}, {"devices": [device("Headset"), device(), device("USB Mic")]}),
        ({"remembered": "Unplugged"}, {"devices": [device(), device("USB Mic")]}),
        ({"mute": True}, {"speaker": "Television"}),
    ],
)
def test_a_change_of_other_devices_restarts_nothing(opened, portaudio, settings, change):
    portaudio.devices += [device("USB Mic"), device("Webcam")]
    portaudio.speaker = "Laptop"
    sound = opened(**settings)
    portaudio.plugged |= change
    changed, changed_at = device_changes.present(), time.monotonic()
    until(lambda: sound._devices_last_seen == changed and sound._compared_at > changed_at + 0.1)
    assert [stream.closed for stream in portaudio.streams] == [False]


def test_a_microphone_that_came_without_a_restart_is_there_to_be_chosen(opened, portaudio, monkeypatch):
    monkeypatch.setattr(sound_system, "LISTING_SECONDS", 30)
    sound = opened()
    assert ([each.name for each in sound.microphones()], len(portaudio.streams)) == (["Microphone"], 1)
    portaudio.plugged["devices"] = [device(), device("USB Mic")]
    assert [each.name for each in sound.microphones()] == ["Microphone", "USB Mic"]


def test_trying_again_finds_a_microphone_that_was_just_plugged_in(opened, portaudio):
    portaudio.devices.clear()
    with pytest.raises(KakerlakError, match="no microphone"):
        opened()
    portaudio.plugged["devices"] = [device("USB Mic")]
    assert opened().device.name == "USB Mic"


def test_clicking_the_microphones_button_again_and_again_is_safe(opened, portaudio):
    portaudio.devices.append(device("USB Mic"))
    sound = opened()
    while len(portaudio.streams) < 10:
        first, second = (each.name for each in devices.microphones())
        sound.change_microphone(second if sound.device.name == first else first)
        time.sleep(0.001)
    assert portaudio.misuses == []


def test_a_second_sound_system_ends_the_first_before_it_restarts_portaudio(opened, portaudio):
    opened(), opened()
    assert [stream.closed for stream in portaudio.streams] == [True, False]


def gaps_in(waits, overflow_after=None):
    """How many gaps are found where callbacks of 20 ms come after these waits, with a steady second on each side."""
    gaps, waits = Gaps(), [*[0.02] * 50, *waits, *[0.02] * 50]
    return sum(gaps.found(now, 0.02, wait == overflow_after) for now, wait in zip(np.cumsum(waits), waits, strict=True))


@pytest.mark.parametrize("is_reported", [True, False], ids=["macOS", "Windows"])
@pytest.mark.parametrize(("lost", "found"), [(0.005, 0), (0.02, 0), (0.05, 0), (0.08, 1), (0.3, 1), (5, 1)])
def test_only_a_long_gap_counts_whether_or_not_the_system_reports_it(is_reported, lost, found):
    assert gaps_in([0.02 + lost], 0.02 + lost if is_reported else None) == found


def test_sound_that_is_late_but_whole_is_no_gap_nor_are_a_slow_clock_and_many_short_gaps():
    assert gaps_in([0.26, *[0] * 12]) == 0
    assert gaps_in([0.02002] * 30_000) == 0
    assert gaps_in([0.05, *[0.02] * 50] * 20) == 0


CALLS = ["svamp", "chili", "gulerod", "porre"] * 2


def calls(noise_dbfs=-56):
    return sounds.in_a_room(*(part for call in CALLS for part in (sounds.said(call), 1)), dbfs=noise_dbfs)


def buzz(samples, hertz=50):
    return at_level(np.arange(samples) * hertz / RATE % 1 - 0.5, -23)


@pytest.mark.parametrize(
    ("channels", "voice", "noise_dbfs", "other"),
    [
        (2, 0, -56, buzz),
        (2, 1, -56, lambda samples: buzz(samples, 60)),
        (2, 1, -150, buzz),
        (4, 2, -56, np.zeros),
        (10, 9, -56, lambda samples: sounds.noise(20, -50, seed=1)[:samples]),
    ],
)
def test_the_calls_are_heard_on_any_channel_whatever_the_others_have(tmp_path, channels, voice, noise_dbfs, other):
    sound = calls(noise_dbfs)
    frames = np.stack([sound if number == voice else other(len(sound)) for number in range(channels)], axis=1)
    path = sounds.saved(tmp_path / "a.wav", frames.astype(np.float32))
    assert [line["heard"] for line in kakerlak("hear", path, "--json").lines] == CALLS


def followed(*channels):
    """The channel that is listened to after each block."""
    blocks, frames = Blocks(RATE, len(channels)), np.stack(channels, axis=1)
    return np.array([blocks.channel for step in np.split(frames, len(frames) // 320) if blocks.cut(step)])


def test_two_players_on_a_channel_each_are_followed_in_turn():
    word = sounds.said("gulerod")
    first, second = sounds.noise(4), sounds.noise(4, seed=1)
    first[RATE:][: len(word)] += word
    second[2 * RATE :][: len(word)] += word
    first[3 * RATE :][: len(word)] += word
    assert list(followed(first, second)[[60, 110, 160]]) == [0, 1, 0]


def test_a_buzz_that_starts_late_or_clicks_is_left_again_and_a_loud_room_is_kept():
    sound, noisy = calls()[: 6 * RATE], buzz(6 * RATE)
    noisy[: RATE // 10] = 0
    noisy[4 * RATE :][:200] *= 20
    assert not followed(sound, noisy)[[*range(100, 200), *range(225, 300)]].any()
    loud_room = calls(-150)[: 6 * RATE] * 4 + sounds.noise(6, -32)
    assert followed(sounds.noise(6, -85, seed=1), loud_room)[40:].all()
