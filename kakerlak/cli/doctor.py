"""kakerlak doctor"""

import typer

from kakerlak.cli.checkup import Checkup, Finding, Health
from kakerlak.cli.options import Device, FamilyLang, Json, Model, family_language, notify, translated, vocabulary
from kakerlak.errors import Message
from kakerlak.family.hearing import Hearing
from kakerlak.family.rooms import chosen_room
from kakerlak.recordings.report import print_json

_WORDS = {
    "microphone": Message("microphone"),
    "level": Message("level"),
    "speaker": Message("speaker"),
    "voice": Message("voice"),
    "model": Message("model"),
    "display": Message("display"),
    "storage": Message("storage"),
    "version": Message("version"),
    Health.OK: Message("ok"),
    Health.NOTE: Message("note"),
    Health.FAILED: Message("failed"),
}


def doctor(lang: FamilyLang = None, device: Device = None, model: Model = None, json: Json = False) -> None:
    """Check the microphone, the speaker, the voice, the model and the display."""
    hearing = Hearing(vocabulary(family_language(lang).code, False, None), model)
    room, failed = chosen_room(None, notify), False
    for finding in Checkup(hearing, device, room.microphone if room else None, notify, _start_display).findings():
        failed |= finding.health == Health.FAILED
        _print(finding, json)
    raise typer.Exit(failed)


def _start_display() -> str:
    from kakerlak.ui.window.app import start_display  # late, so that other commands start without pygame

    return start_display()


def _print(finding: Finding, json: bool) -> None:
    text = translated(finding.text)
    if json:
        print_json({"part": finding.part, "health": finding.health, "text": text})
    else:
        health, part = (translated(_WORDS.get(word, word)) for word in (finding.health, finding.part))
        print(f"{health:8}{part:14}{text}", flush=True)
