"""A running copy of the program, whose games are made of made-up takes, so that no test of storage rests on hearing."""

import contextlib
import errno
import itertools
import os
from unittest import mock

import numpy as np

from kakerlak.app.application import Application, Options
from kakerlak.family.learning.learner import Example
from kakerlak.game.cards import Call
from kakerlak.game.game import Finished, Right
from kakerlak.hearing.take import Take
from kakerlak.hearing.takes import Known
from kakerlak.storage import files
from kakerlak.storage.games import Saver
from kakerlak.storage.voices import VOICES
from kakerlak.ui.window.choices import Choices, Wishes

WORDS = {str(call): call for call in Call}
_numbers = itertools.count()


def new_take():
    """Its pitch tells it from all others."""
    return Take(np.full((4, 80), 9.0), np.full(80, 7.0), 100 + next(_numbers) / 64)


def pitches_on_disk():
    return {take.pitch_hz for voice in VOICES.all(print) for _, _, take in voice.filed}


@contextlib.contextmanager
def unreadable(pattern="*.json"):
    def content(path):
        if path.match(pattern) and path.exists():
            raise PermissionError(errno.EACCES, "Permission denied")
        return real(path)

    real = files._content
    with mock.patch.object(files, "_content", content):
        yield


def full_disk():
    return mock.patch.object(os, "fsync", side_effect=OSError(errno.ENOSPC, "No space left on device"))


class Copy:
    def __init__(self, language="da"):
        self.notices = []
        self.application = Application(Options(), self.notices.append)
        self.memory = self.application.memory
        self.choices = Choices(self.application, Wishes(language))
        self.choices.choose_the_start_screen()
        self.memory.load(member.player for member in self.choices.family.named(self.choices.phrases))
        self.game = self._saver = None

    @property
    def pitches(self):
        return {entry.take.pitch_hz for entry in self.memory.takes.entries}

    def change_member(self, index, **changes):
        self.choices.family = self.choices.family.changed(index, **changes)
        self.choices.store()
        self.application.storage.wait()

    @property
    def playing(self):
        return self.game is not None and not self.game.position.winners

    def start(self, saved=None):
        self.saved = saved or self.choices.new_game()
        self.game, self._saver = self.saved.game, Saver(self.saved, self.notices.append)
        self.memory.begin(self.game.players, WORDS)
        self.save()
        return self

    def save(self):
        if self._saver:
            self.application.storage.wait()
            self._saver.save(self.game)

    def turn(self, call=Call.SVAMP, take=None):
        """A right call, which teaches this take."""
        take, game = take or new_take(), self.game
        self.memory.revise(game.position.turn, Example(Known(game.player.id, call, take)))
        self.game = game.then(Right(game.expected.calls[0]))
        self.save()
        return take.pitch_hz

    def overrule(self):
        self.game = self.game.undone(1)
        self.memory.revise(self.game.position.turn, None)
        self.save()

    def win(self):
        self.game = self.game.then(Finished())
        self.save()
        self.application.scoreboard.count_in(self.game)
        self.application.storage.wait()

    def close(self):
        """As at the end of the program, where a live game saves once more."""
        self.save()
        self.choices.store()
        self.application.close()
