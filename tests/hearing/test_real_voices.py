"""Real Danish recordings from Debian's packages, which no network was trained on. A worse model fails here."""

from pathlib import Path

import numpy as np
import pytest

from kakerlak.audio.sound import RATE, at_level, resampled
from kakerlak.family.hearing import Hearing
from kakerlak.game.cards import VEGETABLES
from kakerlak.hearing.recording import hear_recording
from kakerlak.language.languages import language
from kakerlak.language.vocabulary import Vocabulary
from simulation import sounds
from simulation.recordings import Recording
from simulation.rooms import echoed

POTATO_GUY = Path("/usr/share/ktuberling/sounds/da")
STAMPS = Path("/usr/share/tuxpaint/stamps/food/vegetables")
# Each line is a game's four house words, by the names of their files. A name's last part is its word.
GAMES = [
    "blomst moon_hotel pizza_ananas tv_cykel",
    "bold moon_planet pizza_salami overskaeg",
    "moon_raket pizza_tomat solbriller moon_uhyre",
    "moon_stjerne pizza_agurk paraply slips",
    "moon_satellit pizza_oliven naese stok",
    "moon_jorden pizza_broccoli nederdel moon_skilt",
]
PACES = (1, 1.25)
# Of 48 words in the game and 48 that are not, in a kitchen with much echo.
LEAST_FOUND = 44
MOST_WRONGLY_SURE = 1


def word(path):
    if not path.exists():
        pytest.skip("the real voices come from Debian's ktuberling-data and tuxpaint-stamps-default")
    return Recording(path, "word", path.stem.split("_")[-1].replace("ae", "æ"), "")


def in_a_kitchen(recording, pace):
    response = sounds.noise(0.5, seed=3) * np.geomspace(1, 0.002, RATE // 2)
    response[0] = 1
    return sounds.in_a_room(at_level(echoed(resampled(recording.sound, RATE * pace), response, -6), -30), dbfs=-48)


def calls_in(hearing, sound):
    return [each for each in hear_recording(hearing.pipeline(), sounds.blocks(sound)) if each.heard != "other"]


@pytest.mark.parametrize("pace", PACES)
@pytest.mark.parametrize(("stamp", "call"), [("carrot", "gulerod"), ("mushroom", "svamp")])
def test_the_games_own_words(hearing, stamp, call, pace):
    sound = in_a_kitchen(word(STAMPS / f"{stamp}_desc_da.ogg"), pace)
    assert [each.heard for each in calls_in(hearing, sound)] == [call]


@pytest.fixture(scope="module")
def found_and_wrongly_sure():
    games = [[word(POTATO_GUY / f"{name}.ogg") for name in line.split()] for line in GAMES]
    found, wrongly_sure = 0, 0
    for words, others in zip(games, [*games[1:], games[0]], strict=True):
        hearing = Hearing(Vocabulary.of(language("da"), house_words=[each.text for each in words]))
        for pace in PACES:
            for call, own, other in zip(VEGETABLES, words, others, strict=True):
                found += [each.heard for each in calls_in(hearing, in_a_kitchen(own, pace))] == [call]
                wrongly_sure += any(each.sure for each in calls_in(hearing, in_a_kitchen(other, pace)))
    return found, wrongly_sure


def test_house_words_are_heard(found_and_wrongly_sure):
    assert found_and_wrongly_sure[0] >= LEAST_FOUND


def test_other_words_are_not(found_and_wrongly_sure):
    assert found_and_wrongly_sure[1] <= MOST_WRONGLY_SURE
