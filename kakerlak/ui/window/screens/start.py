"""The start screen: who plays, for how long and in which language."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pygame
from pygame import FRect

from kakerlak.game.players import COCKROACH_ID, Help, Level, PlayerId
from kakerlak.game.rules import Pace
from kakerlak.language.languages import codes, language
from kakerlak.storage.games import GAMES, SavedGame
from kakerlak.storage.members import MOST_MEMBERS
from kakerlak.storage.settings import Length
from kakerlak.ui.window.choices import Choices
from kakerlak.ui.window.drawing.canvas import MIDDLE, Canvas, around
from kakerlak.ui.window.drawing.colours import CREAM, INK, SAND, SHADOW, SOFT_INK, YELLOW
from kakerlak.ui.window.drawing.widgets import Widgets
from kakerlak.ui.window.screens.parts import (
    age_stepper,
    choice_row,
    draw_narrow_band_warning,
    name_field,
    variant_names,
)
from kakerlak.ui.window.screens.screen import Next, Screen
from kakerlak.ui.window.screens.voice import can_be_fetched, fetch_button, sounds_like_a_robot
from kakerlak.ui.window.table.faces import COCKROACH, FIGURES, Mood, draw_face, draw_figure
from kakerlak.ui.window.table.level_meter import draw_level_meter

# The players' tiles lie in rows of this many.
TILES_IN_A_ROW = 4
# These are what sound systems call whichever microphone the computer is set to use.
DEFAULT_MICROPHONES = ("default", "sysdefault", "pulse", "pipewire")
# The pictures beside the title: each one's name, distance from the middle, and size.
GARLAND = (
    ("svamp", -430, 78),
    ("porre", -340, 78),
    ("kakerlak", -240, 96),
    ("slurp", 240, 96),
    ("chili", 340, 78),
    ("gulerod", 430, 78),
)


@dataclass(frozen=True)
class StartRoutes:
    """Where the start screen's buttons lead."""

    play: Next
    resume: Callable[[SavedGame], Screen]
    member: Callable[[int], Screen]
    games: Next
    rules: Next
    school: Next
    recipes: Next
    calibrate: Next
    sound: Next
    voice: Next
    records: Next
    keep_learning: Callable[[bool], Screen]


class StartScreen(Screen):
    """Shows a tile for each member of the family and for the cockroach, the choices for the game, and Play."""

    def __init__(self, choices: Choices, routes: StartRoutes) -> None:
        self._choices, self._routes = choices, routes
        self._newest, self._saved_games = next(choices.application.unfinished(), None), len(GAMES.paths())
        self._route: Next | None = None

    def frame(self, canvas: Canvas, ui: Widgets) -> Screen:
        _, self._route = self._choices.phrases, None
        canvas.text("Kakerlak", (MIDDLE, 58), 76, SHADOW)
        canvas.text("Kakerlak", (MIDDLE, 52), 76, YELLOW)
        for name, offset, size in GARLAND:
            canvas.picture(name, (MIDDLE + offset, 54), size)
        if self._choices.narrow_band:
            draw_narrow_band_warning(canvas, _, FRect(826, 8, 424, 90))
        members = len(self._choices.family.members[:MOST_MEMBERS])
        for index in range(members):
            self._member(canvas, ui, index)
        self._free_tiles(canvas, ui, members)
        self._cockroach(canvas, ui)
        self._options(canvas, ui)
        self._extras(canvas, ui)
        self._play(canvas, ui)
        self._offer_a_voice(ui)
        if ui.button(FRect(30, 58, 120, 40), _("Sound")):
            self._route = self._routes.sound
        if ui.button(FRect(30, 8, 120, 40), _("Quit")):
            pygame.event.post(pygame.Event(pygame.QUIT))
        return self._route() if self._route else self

    def _offer_a_voice(self, ui: Widgets) -> None:
        """The warning of a narrow band has the same place, and matters more."""
        choices = self._choices
        is_offered = not choices.narrow_band and can_be_fetched(choices) and sounds_like_a_robot(choices)
        if is_offered and fetch_button(ui, choices, FRect(1116, 8, 134, 90), 18):
            self._route = self._routes.voice

    def _member(self, canvas: Canvas, ui: Widgets, index: int) -> None:
        choices, _, tile = self._choices, self._choices.phrases, _tile(index)
        member = choices.family.named(_)[index]
        canvas.panel(tile, CREAM if member.playing else SAND)
        name_field(ui, FRect(tile.x + 108, tile.y + 12, 176, 46), choices, index)
        age_stepper(ui, FRect(tile.x + 108, tile.y + 64, 176, 40), choices, index)
        portrait = around((tile.x + 55, tile.y + 57), 92, 92)
        if ui.area(portrait, member.name, 46):
            self._route = partial(self._routes.member, index)
        mood = Mood.CALM if member.playing else Mood.ASLEEP
        draw_figure(canvas, FIGURES[member.animal], ui.lifted(portrait).center, 92, mood)
        canvas.picture("pencil", (portrait.right - 12, portrait.bottom - 12), 30)
        self._tally(canvas, tile, member.id)
        label = _("Playing") if member.playing else _("Sitting out")
        if ui.switch(FRect(tile.x + 12, tile.y + 111, 172, 38), label, member.playing, 19):
            choices.family = choices.family.toggled(index)
        if member.help != Help() and not choices.settings.boxed:
            canvas.text(_("gets help"), (tile.right - 14, tile.y + 130), 18, SOFT_INK, 98, anchor="midright")

    def _tally(self, canvas: Canvas, tile: FRect, player: PlayerId) -> None:
        wins = self._choices.records.wins_tonight(player)
        if wins:
            canvas.picture("crown", (tile.x + 20, tile.y + 12), 50)
            canvas.text(str(wins), (tile.x + 20, tile.y + 17), 20, CREAM, 20)

    def _free_tiles(self, canvas: Canvas, ui: Widgets, first: int) -> None:
        """Each shows the animal that would come with one more member."""
        choices, _ = self._choices, self._choices.phrases
        family = choices.family
        for index in range(first, MOST_MEMBERS):
            tile, family = _tile(index), family.with_one_more()
            figure = FIGURES[family.members[-1].animal]
            canvas.box(tile, SHADOW, 22)
            if index > first:
                draw_face(canvas, figure, tile.center, 76, Mood.ASLEEP)
                continue
            draw_face(canvas, figure, (tile.x + 58, tile.centery), 84, Mood.HAPPY)
            if ui.button(FRect(tile.x + 112, tile.centery - 33, 168, 66), "+ " + _("One more"), size=26):
                choices.family = family.changed(index, new=True)
                ui.focus = len(ui.drawn) - 1  # Her name's field takes this button's place.

    def _cockroach(self, canvas: Canvas, ui: Widgets) -> None:
        choices, _, tile = self._choices, self._choices.phrases, _tile(MOST_MEMBERS)
        family = choices.family
        plays = family.cockroach_plays(choices.settings.computer)
        canvas.panel(tile, CREAM if plays else SAND)
        draw_figure(canvas, COCKROACH, (tile.x + 55, tile.y + 57), 92, Mood.CALM if plays else Mood.ASLEEP)
        self._tally(canvas, tile, COCKROACH_ID)
        if family.needs_the_cockroach or not family.has_a_free_seat:
            text = _("Alone? Then you play against me!") if plays else _("No seat for me. Zzz!")
            canvas.text(text, (tile.x + 196, tile.y + 54), 22, INK, 176, lines=3)
        else:
            canvas.text(_("Cockroach"), (tile.x + 120, tile.y + 35), 26, INK, 164, anchor="midleft")
            if ui.switch(FRect(tile.x + 112, tile.y + 62, 172, 38), _("Playing") if plays else _("Asleep"), plays, 19):
                choices.choose(computer=not plays)
        if not plays:
            if family.has_a_free_seat:
                canvas.text(_("Wake me, and I will play too!"), (tile.centerx, tile.y + 129), 19, SOFT_INK, 272)
            return
        levels = {Level.EASY: _("Sleepy"), Level.MEDIUM: _("Sharp"), Level.HARD: _("Wild")}
        level = choice_row(ui, FRect(tile.x + 12, tile.y + 110, 272, 38), levels, choices.settings.level, 18)
        if level:
            choices.choose(level=level)

    def _options(self, canvas: Canvas, ui: Widgets) -> None:
        choices, _ = self._choices, self._choices.phrases
        rows = []
        for column, title in enumerate((_("Length"), _("Pace and rules"), _("Language"))):
            panel = FRect(30 + 412 * column, 452, 396, 104)
            canvas.panel(panel)
            canvas.text(title, (panel.centerx, panel.y + 22), 21, SOFT_INK)
            rows.append(FRect(panel.x + 14, panel.y + 42, 368, 50))
        lengths = {Length.SHORT: _("Quick game"), Length.USUAL: _("10 min"), Length.FULL: _("All cards")}
        length = choice_row(ui, rows[0], lengths, choices.length if choices.wishes.cards is None else None)
        if length:
            choices.choose(length=length, boxed=choices.settings.boxed and length == Length.FULL)
        variant = choices.variant
        pace = _("Quick pace") if variant.pace == Pace.QUICK else _("Calm pace")
        summary = [pace, *[_("As in the box")] * choices.settings.boxed, *variant_names(_, variant)]
        if ui.button(rows[1], " + ".join(summary) + " …", SAND, 20, flat=True):
            self._route = self._routes.rules
        code = choice_row(ui, rows[2], {code: language(code).name for code in codes()}, choices.settings.language)
        if code:
            choices.choose(language=code)

    def _extras(self, canvas: Canvas, ui: Widgets) -> None:
        choices, _, routes = self._choices, self._choices.phrases, self._routes
        buttons = (
            (_("Cooking school"), routes.school, YELLOW),
            (_("Cook together"), routes.recipes, YELLOW),
            (_("Listen to the room"), routes.calibrate, CREAM),
            (_("Records"), routes.records, CREAM),
        )
        for number, (label, route, fill) in enumerate(buttons):
            if ui.button(FRect(30 + 162 * number, 576, 152, 54), label, fill, 21):
                self._route = route
        keeps = bool(choices.settings.keep_learning)
        if ui.switch(FRect(30, 650, 262, 50), _("Remember our voices"), keeps, 20, CREAM):
            self._route = partial(routes.keep_learning, not keeps)
        if choices.microphone_open:
            audio_thread = choices.application.audio_thread
            draw_level_meter(canvas, (304, 675), audio_thread.level, size=36, narrow=choices.narrow_band)
            name = audio_thread.sound.device.name
            name = _("The usual microphone") if name in DEFAULT_MICROPHONES else name
            if ui.button(FRect(458, 652, 208, 46), name, SAND, 18):
                choices.next_microphone()

    def _play(self, canvas: Canvas, ui: Widgets) -> None:
        _, area = self._choices.phrases, FRect(690, 576, 560, 126)
        if self._newest:
            self._resume(canvas, ui, FRect(area.topleft, (290, 84)), self._newest)
            label = _("Saved games: {count}", count=self._saved_games)
            if ui.button(FRect(area.x, area.y + 94, 290, 34), label, SAND, 18):
                self._route = self._routes.games
            area = FRect(992, area.y, 258, area.h)
        if ui.main_button(area, _("Play!"), 52):
            self._route = self._routes.play

    def _resume(self, canvas: Canvas, ui: Widgets, area: FRect, saved: SavedGame) -> None:
        """The button says which game it resumes: who played, and how many cards each has left."""
        _, game, face = self._choices.phrases, saved.game, ui.lifted(area)
        if ui.area(area, _("Continue")):
            self._route = partial(self._routes.resume, saved)
        canvas.panel(face, YELLOW, 16)
        canvas.text(_("Continue"), (face.centerx, face.y + 18), 26)
        seats, figures = game.position.seats, self._choices.figures(game)
        who = ", ".join(game.players[seat].name for seat in seats)
        canvas.text(who, (face.centerx, face.y + 41), 16, INK, face.w - 20)
        step = math.floor(min(74, (face.w - 14) / len(seats)))
        for number, seat in enumerate(seats):
            x = face.centerx + step * (number - (len(seats) - 1) / 2)
            draw_face(canvas, figures[seat], (x - 10, face.y + 66), 26)
            canvas.text(str(len(game.position.hands[seat])), (x + 4, face.y + 67), 15, anchor="midleft")


def _tile(index: int) -> FRect:
    row, column = divmod(index, TILES_IN_A_ROW)
    return FRect(30 + 308 * column, 110 + 169 * row, 296, 156)
