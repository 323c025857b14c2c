"""Calibration and enrolment in a terminal."""

import time

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.table import Table
from rich.text import Text

from kakerlak.app.audio_thread import AudioThread
from kakerlak.app.guide_outcomes import Outcome
from kakerlak.app.live_guide import LiveGuide
from kakerlak.app.report import print_json
from kakerlak.game.cards import Call
from kakerlak.learning import words
from kakerlak.learning.guide import Asking
from kakerlak.referee.messages import Command, Pause
from kakerlak.referee.phrases import Phrases
from kakerlak.ui import controls
from kakerlak.ui.terminal.keyboard import keyboard
from kakerlak.ui.terminal.view import bar

TRIAL_SECONDS = 6  # without a sound, and the trial is over
_HEIGHTS = " ▁▂▃▄▅▆▇█"


def show_outcome(_: Phrases, outcome: Outcome, as_json: bool) -> None:
    if as_json:
        print_json({"event": "stored", "sentences": outcome.sentences})
        return
    picture = Table.grid(padding=(0, 2))
    for ask, spectrum in outcome.spectra.items():
        picture.add_row(words.label(_, ask), "".join(2 * _HEIGHTS[round(8 * height)] for height in spectrum))
    if outcome.spectra:
        picture.add_row("", Text(_("deep").ljust(20) + _("high").rjust(20), "dim"))
    Console(highlight=False).print(picture, Text("\n".join(outcome.sentences)), soft_wrap=False)


def _request(_: Phrases, asking: Asking) -> str:
    flaw = words.flaw(_, asking.flaw) + " " if asking.flaw else ""
    return f"{asking.step + 1}/{asking.steps}  {flaw}{words.request(_, asking.ask)}"


def _meter(live_guide: LiveGuide, audio_thread: AudioThread) -> RenderableType:
    _ = live_guide.phrases
    hint = _.pause(Pause.LOST) if live_guide.lost else f"[{_('Space')}] {_('Skip')}"
    return Group(
        bar(audio_thread.level, "green" if live_guide.listening else "dim") + f" {audio_thread.sound.device.name}",
        Text(hint, "dim"),
    )


def follow(live_guide: LiveGuide, audio_thread: AudioThread, as_json: bool) -> None:
    _, console = live_guide.phrases, Console(stderr=as_json, highlight=False)
    audio_thread.start(live_guide)
    with (
        keyboard() as next_key,
        Live(console=console, auto_refresh=False, transient=True, redirect_stdout=False) as live,
    ):

        def skipped() -> bool:
            audio_thread.check()
            live.update(_meter(live_guide, audio_thread), refresh=console.is_terminal)
            return controls.KEYS.get(next_key()) == Command.GO_ON

        printed = reported = None
        while not live_guide.outcome:
            if live_guide.failure:
                raise live_guide.failure
            if (asking := live_guide.asking) and asking is not printed:
                console.print(Text(_request(_, printed := asking), "bold"))
            if as_json and asking and asking is not reported and live_guide.listening:
                print_json(
                    {"event": "ask", "ask": asking.ask, "step": asking.step + 1, "flaw": (reported := asking).flaw}
                )
            if skipped():
                audio_thread.send(Command.GO_ON)
        live.stop()
        show_outcome(_, live_guide.outcome, as_json)
        if live_guide.outcome.room:
            console.print(Text(_("Try a slurp, and then a word!"), "bold"))
        live.start()
        patience = TRIAL_SECONDS if live_guide.outcome.room else 0.2
        tried, active_at = None, time.monotonic()
        while time.monotonic() < active_at + patience and not skipped():
            if live_guide.tried and live_guide.tried.start != tried:
                tried, active_at = live_guide.tried.start, time.monotonic()
                console.print(Text("  " + (_("A slurp!") if live_guide.tried.heard == Call.SLURP else _("No slurp."))))
            if audio_thread.speech.busy:
                active_at = time.monotonic()
