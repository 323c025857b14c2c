"""What each release has really written opens whole, and its recorded games replay to their end."""

import json
import shutil
from pathlib import Path

import pytest

from kakerlak.family.belongings import unfinished
from kakerlak.family.memory import Memory
from kakerlak.recordings import reading
from kakerlak.recordings.replay import Rejudged, Replay
from kakerlak.storage import records, settings
from kakerlak.storage.games import GAMES, Saver
from kakerlak.storage.rooms import ROOMS
from kakerlak.storage.voices import VOICES
from tests.support.cli import kakerlak

RELEASED = Path(__file__).parents[1] / "released"


@pytest.fixture(params=["7f0c2b0", "4c2dd68", "5ee470f"])
def release(request, home):
    shutil.copytree(RELEASED / request.param / "home", home)
    return RELEASED / request.param


def contents(folder, pattern):
    return {path.name: json.loads(path.read_bytes()) for path in folder.glob(pattern)}


def holds(new, old):
    """Whether everything in the old content is in the new."""
    if isinstance(old, dict):
        return all(name in new and holds(new[name], value) for name, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_every_file_is_whole_after_it_has_been_saved_again(release, home):
    before = contents(home, "**/*.json")
    settings.remember(microphone="USB")
    for saved in unfinished(pytest.fail):
        Saver(saved, pytest.fail).save(saved.game)
    if any(name.startswith("records") for name in before):
        records.STORE.save(records.NAME, records.load(pytest.fail))
    for voice in VOICES.all(pytest.fail):
        VOICES.save(voice.id, voice)
    assert not kakerlak("rooms").err
    after = contents(home, "**/*.json")
    assert after.keys() == before.keys()
    for name, old in before.items():
        assert after[name]["version"] == (
            2 if name.startswith("k-kken") else 4 if name.startswith("settings") else 3
        ), name
        del old["version"]
        if name.startswith("settings"):
            old.pop("microphone", None)
        old.pop("others", None)
        for member in old["players"] if name.startswith("settings") else ():
            member.pop("computer", None)  # It was false for everyone on version 1's start screen.
        assert holds(after[name], old), name


def test_the_family_has_its_voices_and_records_and_keeps_them_under_new_names(release, home):
    old = {voice["name"]: voice for voice in contents(home, "voices/*").values()}
    results = next(iter(contents(home, "records*").values()), {"players": {}})["players"]
    settings.remember(language="en")
    ida, bear = settings.load(pytest.fail).named()
    assert (ida.name, ida.age, bear.name) == ("Ida", 6, "Bear")
    (memory := Memory(pytest.fail)).load([ida.player, bear.player])
    takes = memory.takes
    for member, name in ((ida, "Ida"), (bear, "Bjørn")):
        stored = [take for kind in ("takes", "learnt") for own in old[name].get(kind, {}).values() for take in own]
        assert len(takes.of(member.id)) == len(stored) > 0
        own, expected = records.load(pytest.fail).of(member.id), results.get(member.id, {"games": 0, "bests": {}})
        assert (own.games, own.bests) == (expected["games"], expected["bests"])
    assert bool(results) == (release.name != "7f0c2b0")


def test_the_unfinished_game_goes_on_in_its_own_file(release):
    result = kakerlak("listen", "--resume", "--json", "--input", release / "recorded" / "audio.wav")
    card = next(line for line in result.lines if line["event"] == "card")
    assert (result.err, card["turn"], list(card["left"])) == ("", 2, ["Ida", "Bo", "Åse"])
    assert len(GAMES.paths()) <= 1


@pytest.mark.parametrize("release", ["7f0c2b0", "4c2dd68"], indirect=True)
def test_any_command_removes_the_talk_from_rooms_and_from_their_damaged_copies(release, home):
    (path,) = ROOMS.paths()
    talk = json.loads(path.read_bytes())["others"][0]["log_mel"].encode()
    path.with_suffix(".damaged1").write_bytes(path.read_bytes()[:-9])
    assert kakerlak("players").status == 0
    assert [each for each in home.rglob("*") if each.is_file() and talk[:400] in each.read_bytes()] == []
    assert len(ROOMS.load("Køkken", pytest.fail).slurps) == 2


def test_the_recorded_game_replays_to_its_end_with_every_turn_judged(release, hearing):
    recorded = reading.opened(release / "recorded")
    judged = [item for item in Replay(recorded, hearing) if isinstance(item, Rejudged)]
    assert [item.card["turn"] for item in judged] == [1, 2, 3, 4]
    result = kakerlak("replay", release / "recorded", "--json")
    assert [line for line in result.lines if line["event"] != "differs"] == recorded.events
    assert (result.status, result.lines[-1]["event"]) == (0, "won")
