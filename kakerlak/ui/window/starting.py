"""The start screen: who plays, for how long, by which rules and in which language."""

from dataclasses import replace
from typing import TYPE_CHECKING

import pygame
from pygame import FRect

from kakerlak.game.players import MOST_PLAYERS, Help, Player
from kakerlak.language import languages as language
from kakerlak.storage import games
from kakerlak.storage.settings import Length
from kakerlak.ui.window import pieces
from kakerlak.ui.window.canvas import CREAM, DEEP, INK, SAND, SOFT_INK, YELLOW, Canvas
from kakerlak.ui.window.help_table import help_table
from kakerlak.ui.window.screen import Screen
from kakerlak.ui.window.widgets import Widgets

if TYPE_CHECKING:
    pass

AGES = (*range(4, 18), None)  # None: a grown-up


class Starting(Screen):
    def __init__(self, navigator: "Navigator") -> None:
        self._navigator = navigator
        self._unfinished = games.unfinished(navigator.application.notify)

    def frame(self, canvas: Canvas, ui: Widgets) -> Screen:
        navigator, _ = self._navigator, self._navigator.phrases
        canvas.text("Kakerlak", (640, 68), 84, DEEP)
        canvas.text("Kakerlak", (640, 62), 84, YELLOW)
        for x, name in (
            (190, "svamp"),
            (285, "porre"),
            (392, "kakerlak"),
            (888, "slurp"),
            (995, "chili"),
            (1090, "gulerod"),
        ):
            canvas.picture(name, (x, 62), 104 if name in ("kakerlak", "slurp") else 84)
        chosen = self._players(canvas, ui)
        self._options(canvas, ui)
        actions = [
            (_("Learn the rules"), navigator.tutorial),
            (_("Teach me the room"), navigator.calibrate),
            (_("Help for players"), lambda: Helping(navigator)),
        ]
        for number, (label, action) in enumerate(actions):
            chosen = action() if ui.button(FRect(30 + 236 * number, 580, 224, 54), label, size=21) else chosen
        if navigator.microphone_open:
            audio_thread = navigator.application.audio_thread
            pieces.ear_sign(canvas, (30, 676), audio_thread.level)
            if ui.button(
                FRect(218, 650, 508, 52), _("Microphone: {name}", name=audio_thread.sound.device.name), SAND, 19
            ):
                navigator.next_microphone()
        saved = self._unfinished
        if saved and ui.button(FRect(750, 580, 230, 122), _("Continue"), YELLOW, 34):
            return navigator.resume(saved)
        if ui.main_button(FRect(992, 580, 258, 122) if saved else FRect(750, 580, 500, 122), _("Play!"), 52):
            return navigator.play()
        return chosen

    def _players(self, canvas: Canvas, ui: Widgets) -> Screen:
        navigator, _ = self._navigator, self._navigator.phrases
        chosen: Screen = self
        players = list(navigator.settings.players)
        for seat in range(MOST_PLAYERS):
            tile = FRect(30 + 412 * (seat % 3), 130 + 150 * (seat // 3), 396, 134)
            if seat >= len(navigator.settings.players):
                canvas.box(tile, DEEP, 22)
                canvas.picture(pieces.FIGURES[seat], (tile.x + 60, tile.centery), 76)
                free = FRect(tile.x + 118, tile.y + 34, 250, 66)
                if seat == len(navigator.settings.players) and ui.button(free, "+ " + _("One more"), size=26):
                    players.append(Player(""))
                continue
            player = navigator.settings.players[seat]
            canvas.panel(tile)
            pieces.figure(canvas, seat, player, (tile.x + 60, tile.centery), 96)
            name = ui.name_field(FRect(tile.x + 118, tile.y + 14, 218, 50), player.name, pieces.figure_names(_)[seat])
            player = replace(player, name=name)
            for step, x in ((-1, 118), (1, 240)):
                if ui.button(FRect(tile.x + x, tile.y + 76, 40, 44), "+" if step > 0 else "–", SAND, 28, flat=True):
                    place = AGES.index(player.age if player.age in AGES else None)
                    age = 6 if player.age is None and step < 0 else AGES[max(0, min(len(AGES) - 1, place + step))]
                    player = replace(player, age=age, help=Help.for_age(age))
            years = _("{age} years", age=player.age) if player.age else _("grown-up")
            canvas.text(years, (tile.x + 199, tile.y + 98), 22, INK, 70)
            players[seat] = player
            if ui.button(FRect(tile.x + 288, tile.y + 76, 96, 44), _("Voice"), SAND, 19, flat=True):
                chosen = navigator.enrol(seat)
            if len(players) > 1 and ui.button(FRect(tile.x + 344, tile.y + 19, 40, 40), "×", SAND, 26, flat=True):
                del players[seat]
                break
        if len(players) == 1:
            canvas.box(FRect(854, 130, 396, 134), DEEP, 22)
            canvas.picture("kakerlak", (920, 196), 110)
            canvas.text(_("Alone? Then you play against me!"), (1110, 196), 24, CREAM, 240, lines=3)
        navigator.choose(players=tuple(players))
        return chosen

    def _options(self, canvas: Canvas, ui: Widgets) -> None:
        navigator, _, now = self._navigator, self._navigator.phrases, self._navigator.settings
        lengths = {Length.SHORT: _("Short"), Length.USUAL: _("10 min"), Length.FULL: _("All cards")}
        strict, insatiable = now.variant.strict, now.variant.insatiable
        groups: dict[str, list[tuple[str, bool, dict[str, object]]]] = {
            _("Length"): [(label, now.length == length, {"length": length}) for length, label in lengths.items()],
            _("Variant"): [
                (_("Strict"), strict, {"variant": replace(now.variant, strict=not strict)}),
                (_("Insatiable"), insatiable, {"variant": replace(now.variant, insatiable=not insatiable)}),
            ],
            _("Language"): [
                (language.language(code).name, now.language == code, {"language": code}) for code in language.codes()
            ],
        }
        for column, (title, choices) in enumerate(groups.items()):
            panel = FRect(30 + 412 * column, 438, 396, 120)
            canvas.panel(panel)
            canvas.text(title, (panel.centerx, panel.y + 26), 22, SOFT_INK)
            width = 376 / len(choices)
            for number, (label, chosen, changes) in enumerate(choices):
                if ui.choice(FRect(panel.x + 14 + width * number, panel.y + 52, width - 8, 54), label, chosen):
                    navigator.choose(**changes)


class Helping(Screen):
    def __init__(self, navigator: "Navigator") -> None:
        self._navigator = navigator

    def frame(self, canvas: Canvas, ui: Widgets) -> Screen:
        navigator, _ = self._navigator, self._navigator.phrases
        canvas.text(_("Help for players"), (640, 52), 56, CREAM)
        players = list(navigator.settings.players)
        for seat, help in help_table(canvas, ui, _, dict(enumerate(navigator.named_players())), in_game=False):
            players[seat] = replace(players[seat], help=help or Help())
        navigator.choose(players=tuple(players))
        canvas.text(_("Gentle: a stammer or an uhh is no fault."), (40, 676), 22, CREAM, 820, anchor="midleft")
        return (
            navigator.menu()
            if ui.main_button(FRect(900, 644, 340, 62), _("Done")) or ui.pressed(pygame.K_ESCAPE)
            else self
        )
