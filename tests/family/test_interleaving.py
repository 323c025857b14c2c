"""Two copies of the program play, rename, forget and are killed, while files are unreadable now and then."""

import contextlib
import os
import random
from collections import Counter
from pathlib import Path
from unittest import mock

import pytest

from kakerlak import KakerlakError
from kakerlak.family.belongings import unfinished
from kakerlak.game.cards import Call
from kakerlak.hearing.takes import MOST_LEARNT
from kakerlak.storage import records, settings
from kakerlak.storage.games import GAMES
from kakerlak.storage.voices import VOICES
from kakerlak.ui.window.choices import Wishes
from tests.support.copies import Copy, new_take, unreadable

STEPS = 90


class Killed(BaseException):
    pass


class Evening:
    """Does what a family does, and keeps its own account of what has to be on disk."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.copies = [Copy()]
        self.copies[0].choices.store()
        self.copies[0].memory.keep(True)
        self.copies.append(Copy())
        self.names = {member.id: member.name for member in self.copies[0].choices.family.members}
        self.kept = {}  # the player of each take, and whether it was enrolled, by its pitch
        self.removed, self.games, self.played = set(), set(), Counter()
        self.taught = Counter()
        self.last_take, self.unheard = {}, set()  # by copy; who was forgotten during a copy's game

    def start(self, copy):
        free = [saved for saved in unfinished(print) if saved.game.hands not in self._being_played()]
        copy.choices.wishes = Wishes("da", seed=self.rng.getrandbits(32))
        copy.start(self.rng.choice(free) if free and self.rng.random() < 0.5 else None)
        self.unheard -= {(copy, player) for player in self.names}
        self.last_take.pop(copy, None)
        self._note_game(copy)

    def turn(self, copy):
        if not copy.playing:
            return
        player = copy.game.player.id
        call = min(Call, key=lambda each: self.taught[player, each])
        if self.taught[player, call] < MOST_LEARNT:  # Beyond that, the rule itself drops takes.
            self.taught[player, call] += 1
            pitch = self.last_take[copy] = copy.turn(call)
            if (copy, player) in self.unheard:
                self.removed.add(pitch)
            else:
                self.kept[pitch] = player, False
            self._note_game(copy)

    def overrule(self, copy):
        if copy in self.last_take:
            copy.overrule()
            self._remove([self.last_take.pop(copy)])
            self._note_game(copy)

    def win(self, copy):
        if copy.playing:
            copy.win()
            self.played.update(player.id for player in copy.game.players)
            self._drop_game(copy.game.hands)
            self.last_take.pop(copy, None)

    def discard(self, _copy):
        for saved in [saved for saved in unfinished(print) if saved.game.hands not in self._being_played()][:1]:
            GAMES.remove(saved.id)
            self._drop_game(saved.game.hands)

    def rename(self, copy):
        index = self.rng.randrange(2)
        name = self.names[copy.choices.family.members[index].id] = f"Navn{self.rng.getrandbits(30)}"
        copy.change_member(index, name=name)

    def enrol(self, copy):
        member, take = self.rng.choice(copy.choices.family.named(copy.choices.phrases)), new_take()
        with contextlib.suppress(KakerlakError):
            copy.memory.enrol(member.player, {f"word{take.pitch_hz}": [take]})
        self.kept[take.pitch_hz] = member.id, True

    def forget(self, copy):
        player = self.rng.choice(list(self.names))
        copy.memory.forget(player)
        self._remove([pitch for pitch, (whose, _) in self.kept.items() if whose == player])
        self.unheard |= {(each, player) for each in self.copies}

    def switch_learning_off_and_on(self, copy):
        copy.memory.keep(False)
        self._remove([pitch for pitch, (_, enrolled) in self.kept.items() if not enrolled])
        copy.memory.keep(True)

    def kill(self, copy):
        """It dies in the middle of writing a take, or between two turns, and is started again."""
        if copy.playing and self.rng.random() < 0.5:
            with (
                mock.patch.object(Path, "replace", side_effect=Killed),
                mock.patch.object(Path, "unlink", side_effect=Killed),
                contextlib.suppress(Killed),
            ):
                copy.turn()
        self.copies[self.copies.index(copy)] = Copy()

    def step(self, home):
        copy = self.rng.choice(self.copies)
        at_any_time = [self.turn] * 6 + [self.overrule, self.win, self.rename, self.enrol, self.forget]
        if self.rng.random() < 0.25:
            pattern = self.rng.choice(["*.json", "voices/*", "games/*", "settings*", "records*"])
            before = {path: path.read_bytes() for path in home.rglob("*.json") if path.match(pattern)}
            action = self.rng.choice(at_any_time)
            with unreadable(pattern):
                action(copy)
            if action != self.forget:
                assert {path: path.read_bytes() for path in before} == before
            copy.close()  # which tries again to save all that waits
        else:
            others = [self.start, self.start, self.start, self.discard, self.kill, self.switch_learning_off_and_on]
            self.rng.choice(at_any_time + others)(copy)

    def check(self):
        on_disk = {take.pitch_hz: voice.id for voice in VOICES.all(pytest.fail) for _, _, take in voice.filed}
        assert on_disk == {pitch: player for pitch, (player, _) in self.kept.items()}
        assert {member.id: member.name for member in settings.load(pytest.fail).players} == self.names
        games = [(saved.game.hands, saved.game.log) for saved in unfinished(pytest.fail)]
        assert Counter(games) == Counter(self.games)
        assert {player: each.games for player, each in records.load(pytest.fail).players.items()} == self.played

    def check_memories(self):
        for copy in self.copies:
            copy.memory.refresh()
            assert (copy.pitches, copy.pitches & self.removed) == (set(self.kept), set())

    def _being_played(self):
        return [copy.game.hands for copy in self.copies if copy.playing]

    def _note_game(self, copy):
        self._drop_game(copy.game.hands)
        if copy.game.has_turns:
            self.games.add((copy.game.hands, copy.game.log))

    def _drop_game(self, hands):
        self.games = {game for game in self.games if game[0] != hands}

    def _remove(self, pitches):
        self.removed |= set(pitches)
        self.kept = {pitch: each for pitch, each in self.kept.items() if pitch not in self.removed}


@pytest.mark.parametrize("seed", range(8))
def test_nothing_that_was_kept_is_lost_and_nothing_that_was_removed_comes_back(seed, home, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    evening = Evening(seed)
    for step in range(STEPS):
        evening.step(home)
        evening.check()
        if step % 15 == 0:
            evening.check_memories()
