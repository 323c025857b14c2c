"""Every screen of the window, in a state worth looking at."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np

from kakerlak.app.guide_outcomes import Outcome
from kakerlak.game import names
from kakerlak.game.cards import Call
from kakerlak.game.game import Game, Reason, Right
from kakerlak.game.players import Help
from kakerlak.game.rules import Ruling, Variant, Why
from kakerlak.learning.guide import Asking
from kakerlak.learning.samples import Ask, Flaw
from kakerlak.referee.judge import Doubt, Verdict
from kakerlak.referee.messages import Command, Judged, Pause, Phase, Scene
from kakerlak.storage.games import GAMES, SavedGame
from kakerlak.ui.window.guide_screen import GuideScreen
from kakerlak.ui.window.navigator import Navigator, Wishes
from kakerlak.ui.window.playing import Playing
from kakerlak.ui.window.starting import Helping
from kakerlak.ui.window.winning import Winning

TWO = "Ida:6,Bo"
SIX = (
    "Anne-Sophie Østergård:6,Frederik Christian:8,Bedstemor Åse,"
    "Valdemar-Emil:10,Marie-Louise Kjærsgaard,Bedstefar Søren"
)


def played_until(players, wanted):
    for seed in range(100):
        game = Game.deal(players, Variant(), seed, 12)
        while not (wanted(game) or game.position.winners):
            game = game.then(Right(game.expected.calls[-1], seconds=0.5 + (game.position.turn * 7 % 13) / 9))
        if wanted(game):
            return game
    raise AssertionError("no such game")


def screens(application, entries, language):
    navigator, players = Navigator(application, Wishes(language)), names.players(entries.split(","))
    navigator.choose(players=players)
    _, audio_thread = navigator.phrases, SimpleNamespace(level=0.6, send=print, start=lambda _: None)

    def playing(game, phase, verdict=None, pause=None, teaching=False):
        left = 0.7 * (game.player.help.seconds or 0) if phase == Phase.LISTENING else None
        scene = Scene(game, phase, verdict and Judged(game, verdict), left, pause, 1, commands=frozenset(Command))
        return Playing(audio_thread, SimpleNamespace(scene=scene), _, navigator.menu, navigator.menu, teaching)

    def guiding(**state):
        usual = {"phrases": _, "outcome": None, "failure": None, "tried": None, "listening": True, "lost": False}
        return GuideScreen(audio_thread, SimpleNamespace(**usual | state), _("Sound check"), navigator.menu)

    def needing(why):
        return played_until(
            players, lambda g: not g.position.winners and g.expected.why == why and all(g.position.piles)
        )

    lie, taboo = needing(Why.JUST_SAID), needing(Why.TABOO)
    hinted = taboo.with_help(taboo.position.seat, Help(seconds=None, hints=True))
    yield "start", navigator.menu()
    yield "help", Helping(navigator)
    yield "permission", navigator.play()
    yield "asking", guiding(asking=Asking(Call.SLURP, 4, 18, False, Flaw.SOFT))
    spectra = {Call.SLURP: np.hanning(30)[:20], Ask.TALK: np.linspace(1, 0.4, 20), Ask.QUIET: np.linspace(0.4, 0.2, 20)}
    yield "calibrated", guiding(outcome=Outcome([_("The room {name} is saved.", name=_("home"))], spectra, room=True))
    yield "lesson", playing(hinted, Phase.LISTENING, teaching=True)
    yield "turn", playing(lie.with_help(lie.position.seat, Help()), Phase.LISTENING)
    yield "fault", playing(lie, Phase.WAITING, Verdict(Ruling.FAULT, lie.position.card.vegetable, Reason.WRONG))
    yield "deciding", playing(taboo, Phase.DECIDING, Verdict(Ruling.UNSURE, Call.CHILI, doubt=Doubt.UNCLEAR))
    yield "muted", playing(lie, Phase.PAUSED, pause=Pause.MUTED)
    yield "pause", playing(lie, Phase.PAUSED, pause=Pause.KEY)
    yield "won", Winning(played_until(players, lambda game: game.position.winners), _, navigator.menu, navigator.menu)
    GAMES.save("x", SavedGame(lie, language))
    navigator.settings = replace(
        navigator.settings, sound_checked=True, players=players[:1] if len(players) == 2 else players
    )
    yield "start-again", navigator.first(None)
