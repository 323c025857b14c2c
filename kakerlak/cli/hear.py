"""kakerlak hear"""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from kakerlak.audio.blocks import file_blocks
from kakerlak.cli.options import Insatiable, Json, Lang, Model, RoomName, Words, notify, vocabulary
from kakerlak.errors import KakerlakError
from kakerlak.family.hearing import Hearing
from kakerlak.family.rooms import chosen_room
from kakerlak.game import names
from kakerlak.hearing.explanation import explanation
from kakerlak.hearing.heard import Heard, as_the_players
from kakerlak.hearing.recording import hear_recording
from kakerlak.language.vocabulary import Vocabulary
from kakerlak.recordings.report import print_json
from kakerlak.storage import members, settings
from kakerlak.storage.voices import VOICES, takes_of

NO_SOUND = "nothing in it rises clearly above the background"


def hear(
    files: Annotated[list[Path], Argument(metavar="FILE...", help="Any sound files.")],
    lang: Lang = "da",
    insatiable: Insatiable = False,
    words: Words = None,
    room: RoomName = None,
    player: Annotated[str | None, Option(metavar="NAME", help="Listen as on this enrolled player's turn.")] = None,
    model: Model = None,
    explain: Annotated[bool, Option("--explain", help="Say why each sound was or was not a call.")] = False,
    json: Json = False,
) -> None:
    """Print what the referee hears in recordings."""
    hearing, calibrated = Hearing(vocabulary(lang, insatiable, words), model), chosen_room(room, notify)
    voices = VOICES.all(notify) if player else []
    hers = members.id_of(names.checked(player), settings.load(notify).named()) if player else None
    if player and not any(voice.id == hers for voice in voices):
        raise KakerlakError(
            "No player {player!r} is enrolled: see `kakerlak players`, or use `kakerlak enrol`.", player=player
        )
    hearing.load()
    takes, failed = takes_of(voices), False
    for path in files:
        heard = None
        try:
            for heard in hear_recording(hearing.pipeline(calibrated, takes, hers), file_blocks(path)):
                _print(path, as_the_players(heard), hearing.vocabulary, explain, json)
        except KakerlakError as error:
            notify(error.message)
            failed = True
        else:
            if heard is None and (explain or not json):
                (notify if json else print)(f"{path}: {NO_SOUND}")
    raise typer.Exit(failed)


def _print(path: Path, heard: Heard, words: Vocabulary, explain: bool, json: bool) -> None:
    if json:
        times = {name: round(getattr(heard, name), 2) for name in ("start", "end", "decided_at")}
        probabilities = {kind: round(probability, 4) for kind, probability in heard.probabilities.items()}
        answer = {"heard": heard.heard, "sure": heard.sure, "probabilities": probabilities}
        print_json(
            {"file": str(path), **times, **answer, **({"explanation": explanation(heard, words)} if explain else {})}
        )
    else:
        print(f"{path}: {heard.start:.2f}-{heard.end:.2f} s  {heard.heard}{'' if heard.sure else ' (unsure)'}")
        if explain:
            print(f"    {explanation(heard, words)}")
