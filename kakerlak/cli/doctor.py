"""kakerlak doctor"""

import typer

from kakerlak.app import hearing as app_hearing
from kakerlak.app.checkup import Checkup, Health
from kakerlak.app.hearing import Hearing
from kakerlak.app.report import print_json
from kakerlak.cli.options import Device, Json, Lang, Model, notify, vocabulary


def doctor(lang: Lang = "da", device: Device = None, model: Model = None, json: Json = False) -> None:
    """Check the microphone, the speaker, the voice, the model and the display."""
    room, failed = app_hearing.room(None, notify), False
    checkup = Checkup(Hearing(vocabulary(lang, False, None), model), device, room.microphone if room else None, notify)
    for finding in checkup.findings():
        failed |= finding.health == Health.FAILED
        if json:
            print_json(vars(finding))
        else:
            print(f"{finding.health:7}{finding.part:12}{finding.text}", flush=True)
    raise typer.Exit(failed)
