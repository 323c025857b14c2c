"""Random turns, rulings, clicks, renames, damaged files and a full disk, in the real window."""

import contextlib
import os
import random
import re
from dataclasses import replace

import pytest

from kakerlak.app.application import Application
from kakerlak.errors import KakerlakError
from kakerlak.game.players import Help
from kakerlak.hearing.takes import MOST_LEARNT
from kakerlak.referee.messages import Command, Phase
from kakerlak.storage.games import Saver
from simulation import sounds
from tests.support.copies import WORDS, full_disk, new_take
from tests.support.screens import remember_family
from tests.support.table import ScriptedGame

STEPS = 70


class Evening:
    """A child clicks anything, and only a grown-up answers a sum. It keeps its own account of the takes, by pitch."""

    def __init__(self, seed, home, open_window):
        self.rng, self.home, self._open_window = random.Random(seed), home, open_window
        self.consent = False
        self.calls = {}  # each take that was a call, with its player and its word
        self.enrolled, self.forgotten, self.deleted_members = set(), set(), set()
        self.stored, self.may_go = set(), set()
        self.damaged = set()  # Nobody can tell which of these were enrolled, so all go with what games have taught.
        self.disk_is_full = False
        self.restart()

    def restart(self):
        self.driver = self._open_window(seed=self.rng.getrandbits(32))
        self.driver.audio.hear = lambda _block: None  # The turns are scripted.

    def play(self):
        choices, memory, rng = self.driver.choices, self.driver.application.memory, self.rng
        saved = choices.new_game()
        on_the_clock = tuple(replace(player, help=Help()) for player in saved.game.players)
        table, saver = ScriptedGame(replace(saved.game, players=on_the_clock)), Saver(saved, print)
        memory.begin(saved.game.players, WORDS)
        table.followers.append(lambda item, _at: memory.follow(item))
        for _ in range(rng.randint(2, 9)):
            if table.game.position.winners:
                break
            take, player, call = new_take(), table.game.player, table.game.expected.calls[0]
            what = rng.choice(["call"] * 4 + ["overruled call", "talk", "call by another"])
            if player.computer:
                table.silent_turn()
                continue
            if what == "talk":
                table.doubted_turn("other", sure=False, take=take)
            else:
                table.doubted_turn(take=take, own_voice=0.001) if what == "call by another" else table.turn(take=take)
                self.calls[take.pitch_hz] = player.id, call
            if what != "call":
                table.press(Command.OVERRULE)
            self.driver.application.storage.wait()
            saver.save(table.game)
        if rng.random() < 0.3:
            table.press(Command.FINISH, Command.FINISH)
            self.driver.application.scoreboard.count_in(table.game)

    def child_clicks(self):
        driver = self.driver
        for _ in range(6):
            label = self.rng.choice(driver.labels)
            driver.click(label, self.rng.randrange(driver.labels.count(label)))
            if self.rng.random() < 0.3:
                driver.press(self.rng.choice(["return", "space", "y", "j"]))

    def child_says_yes_at_the_win(self):
        driver = self._at_the_menu()
        driver.click(driver.choices.phrases("Play!"))
        for key in "ff":
            driver.press(key)
        if driver.audio.activity and driver.scene.phase == Phase.OVER:
            deaf = vars(driver.audio).pop("hear")
            driver.say(sounds.in_a_room(sounds.said("ja", "da+f3"), dbfs=-100))
            driver.audio.hear = deaf

    def rename(self):
        choices = self.driver.choices
        choices.family = choices.family.changed(self._member()[0], name=f"Navn{self.rng.getrandbits(30)}")
        choices.store()

    def damage_a_file(self):
        with (path := self.rng.choice(sorted(self.home.rglob("*.json")))).open("ab") as file:
            self.damaged |= self._in_files(path.name)
            file.write(b"}")

    def grown_up_enrols(self):
        member, take = self._member()[1], new_take()
        self.enrolled.add(take.pitch_hz)
        self.calls[take.pitch_hz] = member.id, None
        with contextlib.suppress(KakerlakError):
            self.driver.application.memory.enrol(member.player, {f"ord{take.pitch_hz}": [take]})

    def grown_up_flips_the_switch(self):
        driver = self._at_the_menu()
        _, keep = driver.choices.phrases, not driver.choices.settings.keep_learning
        driver.click(_("Remember our voices"))
        if keep or _("Yes, forget") in driver.labels:
            self._confirm(_("Remember") if keep else _("Yes, forget"))
        if keep:
            self.consent = True
        else:
            self.may_go |= self.damaged | (self.stored - self.enrolled)
            if not self._was_told("could be deleted"):
                self.consent = False
                assert self._in_files() <= self.enrolled

    def grown_up_deletes(self):
        driver, (index, member) = self._at_the_menu(), self._member()
        _, removes = driver.choices.phrases, self.rng.random() < 0.4 and len(driver.choices.family.members) > 2
        driver.screen = driver.navigator.member(index)
        driver.step()
        driver.click(_("Remove the player") if removes else _("Forget my voice"))
        self._confirm(_("Yes, remove") if removes else _("Yes, forget"))
        self.forgotten |= {pitch for pitch, (player, _word) in self.calls.items() if player == member.id}
        if removes and not self.disk_is_full:
            self.deleted_members.add(member.id)

    def step(self):
        child = [self.child_clicks, self.child_clicks, self.child_says_yes_at_the_win]
        grown_up = [self.grown_up_enrols, self.grown_up_flips_the_switch, self.grown_up_deletes, self.rename]
        action = self.rng.choice([*[self.play] * 5, *child, *grown_up, self.damage_a_file, self.restart])
        self.disk_is_full = self.rng.random() < 0.15 and action != self.restart
        with full_disk() if self.disk_is_full else contextlib.nullcontext():
            action()
            self.driver.application.storage.wait()

    def check(self):
        before, self.stored = self.stored, self._in_files()
        new = self.stored - before
        assert new <= (self.calls.keys() if self.consent else self.enrolled), "stored without consent"
        assert not self.stored & self.forgotten
        assert [each for each in self.deleted_members if f'"{each}"' in self._text()] == []
        for pitch in before - self.stored - self.forgotten - self.may_go:
            newer = [each for each, what in self.calls.items() if what == self.calls[pitch] and each > pitch]
            assert (pitch in self.enrolled, len(newer) >= MOST_LEARNT) == (False, True), "a take is lost"

    def _at_the_menu(self):
        self.driver.screen = self.driver.navigator.menu()
        self.driver.step()
        return self.driver

    def _member(self):
        return self.rng.choice(list(enumerate(self.driver.choices.family.named(self.driver.choices.phrases))))

    def _confirm(self, label):
        self.driver.notices.clear()
        self.driver.confirm(label)

    def _was_told(self, words):
        return any(words in notice for notice in self.driver.notices)

    def _text(self, pattern="*"):
        return "".join(path.read_text("utf-8") for path in self.home.rglob(pattern) if path.is_file())

    def _in_files(self, pattern="*"):
        return set(map(float, re.findall(r'"pitch_hz": ([0-9.]+)', self._text(pattern))))


@pytest.mark.parametrize("seed", range(4))
def test_no_clip_without_consent_no_forgotten_voice_and_no_take_lost(
    seed, home, open_window, hearing, portaudio, monkeypatch
):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    monkeypatch.setattr(Application, "hearing", lambda *_: hearing)
    remember_family({"Ida": 6, "Bo": None, "Åse": 9})
    evening, ever_stored = Evening(seed, home, open_window), set()
    for _ in range(STEPS):
        evening.step()
        evening.check()
        ever_stored |= evening.stored
    assert ever_stored - evening.enrolled
