"""Calibration and enrolment in a terminal."""

import time

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.table import Table
from rich.text import Text

from kakerlak import controls
from kakerlak.game.cards import Call
from kakerlak.guides import words
from kakerlak.guides.guide import Asking
from kakerlak.guides.outcomes import Outcome
from kakerlak.live.guided import Guided
from kakerlak.live.report import print_json
from kakerlak.live.session import Session
from kakerlak.phrases import Phrases
from kakerlak.referee.messages import Command, Pause
from kakerlak.terminal.keyboard import keyboard
from kakerlak.terminal.view import bar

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


def _meter(guided: Guided, session: Session) -> RenderableType:
    _ = guided.phrases
    hint = _.pause(Pause.LOST) if guided.lost else f"[{_('Space')}] {_('Skip')}"
    return Group(
        bar(session.level, "green" if guided.listening else "dim") + f" {session.sound.device.name}", Text(hint, "dim")
    )


def follow(guided: Guided, session: Session, as_json: bool) -> None:
    _, console = guided.phrases, Console(stderr=as_json, highlight=False)
    session.start(guided)
    with (
        keyboard() as next_key,
        Live(console=console, auto_refresh=False, transient=True, redirect_stdout=False) as live,
    ):

        def skipped() -> bool:
            session.check()
            live.update(_meter(guided, session), refresh=console.is_terminal)
            return controls.KEYS.get(next_key()) == Command.GO_ON

        printed = reported = None
        while not guided.outcome:
            if guided.failure:
                raise guided.failure
            if (asking := guided.asking) and asking is not printed:
                console.print(Text(_request(_, printed := asking), "bold"))
            if as_json and asking and asking is not reported and guided.listening:
                print_json(
                    {"event": "ask", "ask": asking.ask, "step": asking.step + 1, "flaw": (reported := asking).flaw}
                )
            if skipped():
                session.send(Command.GO_ON)
        live.stop()
        show_outcome(_, guided.outcome, as_json)
        if guided.outcome.room:
            console.print(Text(_("Try a slurp, and then a word!"), "bold"))
        live.start()
        patience = TRIAL_SECONDS if guided.outcome.room else 0.2
        tried, active_at = None, time.monotonic()
        while time.monotonic() < active_at + patience and not skipped():
            if guided.tried and guided.tried.start != tried:
                tried, active_at = guided.tried.start, time.monotonic()
                console.print(Text("  " + (_("A slurp!") if guided.tried.heard == Call.SLURP else _("No slurp."))))
            if session.speech.busy:
                active_at = time.monotonic()
