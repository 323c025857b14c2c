"""kakerlak doctor"""

import typer

from kakerlak import ears
from kakerlak.checkup import Checkup, Health
from kakerlak.cli.options import Device, Json, Lang, Model, notify, vocabulary
from kakerlak.ears import Ears
from kakerlak.live.report import print_json


def doctor(lang: Lang = "da", device: Device = None, model: Model = None, json: Json = False) -> None:
    """Check the microphone, the speaker, the voice, the model and the display."""
    room, failed = ears.room(None, notify), False
    checkup = Checkup(Ears(vocabulary(lang, False, None), model), device, room.microphone if room else None, notify)
    for finding in checkup.findings():
        failed |= finding.health == Health.FAILED
        if json:
            print_json(vars(finding))
        else:
            print(f"{finding.health:7}{finding.part:12}{finding.text}", flush=True)
    raise typer.Exit(failed)
