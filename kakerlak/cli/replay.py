"""kakerlak replay, and kakerlak export"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from kakerlak.cli.options import Json, Model, family_language, notify, translated
from kakerlak.errors import Message
from kakerlak.family.hearing import Hearing
from kakerlak.game import names
from kakerlak.game.players import name_key
from kakerlak.language.languages import language
from kakerlak.language.vocabulary import Vocabulary
from kakerlak.recordings import reading, recording
from kakerlak.recordings.export import export_clips
from kakerlak.recordings.replay import Rejudged, Replay
from kakerlak.recordings.report import print_as_text, print_json
from kakerlak.storage import settings


def replay(
    folder: Annotated[Path, Argument(metavar="DIR", help="A folder made by `listen --record`.")],
    model: Model = None,
    json: Json = False,
) -> None:
    """Judge each turn of a recorded game again, and list those on which today's verdict differs."""
    recorded, judged = reading.opened(folder), []
    for item in Replay(recorded, _hearing(recorded.start, model)):
        if not isinstance(item, Rejudged):
            (print_json if json else print_as_text)(item)
            continue
        judged.append(item)
        if json and item.differs:
            print_json(_difference(item))
    differences = [_difference(item) for item in judged if item.differs]
    say = notify if json else print
    say(
        Message(
            "Calls judged again: {count}. Verdicts that differ today: {other}.",
            count=len(judged),
            other=len(differences),
        )
    )
    for each in () if json else differences:
        then, today = (" ".join(filter(None, each[when].values())) for when in ("recorded", "today"))
        print(f"{each['at']:7.2f} s  turn {each['turn']}, {each['player']}, {each['card']}: was {then}, is now {today}")


def _difference(item: Rejudged) -> recording.Event:
    return {
        "event": "differs",
        "at": item.recorded["at"],
        **{name: item.card[name] for name in ("turn", "player", "card")},
        "recorded": {name: item.recorded[name] for name in ("verdict", "heard", "reason")},
        "today": {"verdict": item.today.ruling, "heard": item.today.heard, "reason": item.today.reason},
    }


def export(
    folder: Annotated[Path, Argument(metavar="DIR", help="A folder made by `listen --record`.")],
    to: Annotated[Path, Argument(metavar="CLIPS", help="A new folder for the clips.")],
    players: Annotated[
        str | None, Option(metavar="Ida:6,Bo", help="Ages for the manifest. By default, those on the start screen.")
    ] = None,
    json: Json = False,
) -> None:
    """Cut a recorded game into labelled clips, for measuring or training."""
    family_language(None)
    recorded = reading.opened(folder)
    people = settings.load(notify).named() if players is None else names.typed_players(players)
    clips = export_clips(
        recorded, _hearing(recorded.start, None), to, {name_key(each.name): each.age for each in people}
    )
    if json:
        print_json({"folder": str(to), "clips": clips})
    else:
        print(translated(Message("{count} labelled clips are in {folder}.", count=clips, folder=to)))


def _hearing(start: recording.Start, model: Path | None) -> Hearing:
    saved = start.saved
    return Hearing(Vocabulary.of(language(saved.language), saved.game.variant.insatiable, saved.house_words), model)
