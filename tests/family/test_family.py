"""The remembered family, its names and faces, and its records and awards."""

import json
import shutil
from pathlib import Path

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kakerlak.family.family import Family
from kakerlak.game import names
from kakerlak.game.awards import Award, Feats, awards, feats
from kakerlak.game.cards import Call
from kakerlak.game.game import Finished, Reason, Right
from kakerlak.game.players import MOST_PLAYERS, Help, Level, Player, name_key
from kakerlak.language.languages import language
from kakerlak.language.vocabulary import Vocabulary
from kakerlak.narration.phrases import Phrases
from kakerlak.storage import records, settings
from kakerlak.storage.members import MOST_MEMBERS, Animal, Member
from kakerlak.storage.records import Record, Records, Results
from kakerlak.ui.window.drawing import lettering
from kakerlak.ui.window.drawing.canvas import Canvas
from kakerlak.ui.window.table.faces import COCKROACH, FIGURES, Mood, draw_face, figures_of
from tests.support.table import game_of

_ = Phrases(Vocabulary.of(language("da")))
CLASHING = ["", " ", "\u200b", "Kat", "kat", "Kat 2", "Bjørn", "Bo", "Bo 2", "Bo 3", _("Cockroach"), "x" * 60]


def family_of(*called):
    return Family(
        tuple(Member(name, animal=animal, id=name_key(name)) for name, animal in zip(called, Animal, strict=False))
    )


@given(st.lists(st.sampled_from(CLASHING), min_size=1, max_size=5))
def test_two_players_never_have_one_name(called):
    players = family_of(*called).players(_, True, Level.EASY)
    assert len({name_key(names.checked(player.name)) for player in players}) == len(called) + 1


def test_a_typed_name_goes_before_an_animals():
    assert [member.name for member in family_of("", "Kat").named(_)] == ["Kat 2", "Kat"]


def test_someone_who_sits_out_is_kept_and_the_cockroach_fills_in():
    family = family_of("Ida", "Bo").toggled(1)
    assert [(each.name, each.computer) for each in family.players(_, False, Level.EASY)] == [
        ("Ida", False),
        (_("Cockroach"), True),
    ]
    assert family.toggled(0) == family
    assert family.toggled(1) == family_of("Ida", "Bo")
    assert family.without(0).playing == 1


def test_a_seventh_member_waits_for_a_seat():
    family = Family(())
    for _member in range(MOST_MEMBERS):
        family = family.with_one_more()
    assert len(family.players(_, True, Level.EASY)) == family.toggled(6).playing == MOST_PLAYERS
    assert family.toggled(0).toggled(6).members[6].playing


def test_an_animal_is_swapped_and_follows_its_player_to_any_seat():
    family = family_of("Ida", "Bo", "Åse").with_animal(0, Animal.BEAR).with_animal(2, Animal.FOX)
    table = [Player("Gæst"), Player("åse"), Player("Bo"), Player("Ida"), Player("Kakerlak", computer=True)]
    drawings = [figure.drawing for figure in figures_of(table, family.members)]
    assert drawings == ["rabbit", "fox", "cat", "bear", "kakerlak"]


@pytest.mark.parametrize(
    ("age", "step", "after"), [(None, -1, 6), (None, 1, None), (17, 1, None), (4, -1, 4), (6, 1, 7), (40, -1, 6)]
)
def test_ages(age, step, after):
    [member] = Family((Member(age=age, help=Help.for_age(age)),)).with_age_stepped(0, step).members
    assert (member.age, member.help) == (after, Help.for_age(after))


def test_settings_of_version_1_are_migrated_whole(home):
    shutil.copytree(Path(__file__).parents[1] / "stored-1", home)
    old = json.loads((path := next(home.glob("settings*"))).read_bytes())
    settings.remember(keep_learning=True)
    new = json.loads(path.read_bytes())
    assert [(each["animal"], each["playing"]) for each in new["players"]] == [
        ("cat", True),
        ("bear", True),
        ("rabbit", True),
    ]
    for before, after in zip(old.pop("players"), new["players"], strict=True):
        assert all(after[field] == before[field] for field in ("name", "age", "help"))
    assert old.pop("variant").items() <= new["variant"].items()
    assert (old | {"version": 4}).items() <= new.items()


@pytest.mark.parametrize("name", ["Ayşe", "Мария", "Łukasz", "Nguyễn", "Σοφία", "Åse"])
def test_names_are_drawn_whole(name):
    assert lettering.has_letters(lettering.font_file(name), name)
    assert (lettering.font_file(name) == lettering.font_file("Ida")) == (name in ("Åse", "Łukasz"))


@pytest.mark.parametrize("figure", [COCKROACH, *FIGURES.values()], ids=lambda figure: figure.drawing)
def test_each_face_looks_different_in_each_mood(figure):
    canvas = Canvas((1280, 720), 0)
    for mood in Mood:
        draw_face(canvas, figure, (0, 0), 100, mood)
    assert len({pygame.image.tobytes(sprite.image, "RGBA") for sprite in canvas.sprites}) == len(Mood)
    assert all(sprite.image.get_at((50, 60)).a == 255 for sprite in canvas.sprites)


def played(quickest=0.5):
    """Ida is quickest, Bo lies and then takes five cards, and Åse slurps."""
    game = game_of("svamp porre svamp", "svamp gulerod porre", "namnam-chili svamp porre")
    for call, seconds in (("svamp", quickest), ("chili", 1), ("slurp", 2), ("porre", 1.5)):
        game = game.then(Right(Call(call), seconds=seconds))
    return game.then(game.fault(Reason.WRONG)).then(Finished())


def test_everyone_gets_an_award_that_is_true():
    assert feats(played(), 1) == Feats(faults=1, biggest_pile=5, lies=1, noises=0)
    assert awards(played()) == {0: Award.QUICKEST, 1: Award.BIGGEST_PILE, 2: Award.MOST_NOISES}
    assert awards(played(quickest=3)) == {0: Award.NO_FAULTS, 1: Award.QUICKEST, 2: Award.MOST_NOISES}


def test_records_are_kept_broken_and_removed():
    assert Records().broken_in(played()) == {}
    records.change(lambda before: before.after(played()), pytest.fail)
    known = records.load(pytest.fail)
    assert known.of("ida") == Results(1, 1, {Record.QUICKEST: 0.5, Record.LONGEST_STREAK: 2})
    assert (known.broken_in(played()), known.broken_in(played(0.4))) == ({}, {Record.QUICKEST: 0})
    assert known.after(played(0.9)).of("ida") == Results(2, 2, known.of("ida").bests)
    assert known.without("ida").best(Record.QUICKEST) == 1
