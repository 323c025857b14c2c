"""Calibration and enrolment in a terminal."""

import time

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.table import Table
from rich.text import Text

from kakerlak.app.audio_thread import AudioThread
from kakerlak.app.live_guide import LiveGuide
from kakerlak.family.guide_outcomes import Outcome
from kakerlak.family.learning import words
from kakerlak.family.learning.guide import Asking
from kakerlak.game.cards import Call
from kakerlak.narration.phrases import Phrases
from kakerlak.recordings.report import print_json
from kakerlak.referee.messages import Command, Pause
from kakerlak.ui import controls
from kakerlak.ui.terminal.keyboard import NextKey, keyboard
from kakerlak.ui.terminal.view import bar

# The trial after a calibration ends when nobody has made a sound for this long.
TRIAL_SECONDS = 6
# An enrolment ends when the referee has been silent for this long, so that its last sentence is heard.
LAST_WORDS_SECONDS = 0.2
# A spectrum is drawn with these bars, from lowest to highest.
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


class _TerminalGuide:
    """Prints each request of a guide as it comes, under a live level meter, and passes the Space key on."""

    def __init__(self, guide: LiveGuide, audio_thread: AudioThread, live: Live, next_key: NextKey) -> None:
        self._guide, self._audio_thread, self._live, self._next_key = guide, audio_thread, live, next_key

    def ask_for_takes(self, as_json: bool) -> Outcome:
        guide = self._guide
        printed = reported = None
        while not guide.outcome:
            if guide.failure:
                raise guide.failure
            asking = guide.asking
            if asking and asking is not printed:
                printed = asking
                self._live.console.print(Text(_request(guide.phrases, asking), "bold"))
            if as_json and asking and asking is not reported and guide.listening:
                reported = asking
                print_json({"event": "ask", "ask": asking.ask, "step": asking.step + 1, "flaw": asking.flaw})
            if self._space_in_this_frame():
                self._audio_thread.send(Command.GO_ON)
        return guide.outcome

    def tell_slurps_until_silent_for(self, seconds: float) -> None:
        """Says of each sound whether it was a slurp. The referee's own speech does not count as silence."""
        _ = self._guide.phrases
        last_start, active_at = None, time.monotonic()
        while time.monotonic() < active_at + seconds and not self._space_in_this_frame():
            tried = self._guide.tried
            if tried and tried.start != last_start:
                last_start, active_at = tried.start, time.monotonic()
                self._live.console.print(Text("  " + (_("A slurp!") if tried.heard == Call.SLURP else _("No slurp."))))
            if self._audio_thread.speech.busy:
                active_at = time.monotonic()

    def _space_in_this_frame(self) -> bool:
        self._audio_thread.check()
        self._live.update(_meter(self._guide, self._audio_thread), refresh=self._live.console.is_terminal)
        return controls.KEYS.get(self._next_key()) == Command.GO_ON


def follow(live_guide: LiveGuide, audio_thread: AudioThread, as_json: bool) -> None:
    """Runs a guide to its end. After a calibration, the family can try the result."""
    _, console = live_guide.phrases, Console(stderr=as_json, highlight=False)
    audio_thread.start(live_guide)
    with (
        keyboard() as next_key,
        Live(console=console, auto_refresh=False, transient=True, redirect_stdout=False) as live,
    ):
        guide = _TerminalGuide(live_guide, audio_thread, live, next_key)
        outcome = guide.ask_for_takes(as_json)
        live.stop()
        show_outcome(_, outcome, as_json)
        if outcome.room:
            console.print(Text(_("Try a slurp, and then a word!"), "bold"))
        live.start()
        guide.tell_slurps_until_silent_for(TRIAL_SECONDS if outcome.room else LAST_WORDS_SECONDS)
