"""kakerlak calibrate, enrol, rooms and players"""

import contextlib
from typing import Annotated

from typer import Option

from kakerlak.app.audio_thread import AudioThread
from kakerlak.app.live_guide import LiveGuide
from kakerlak.app.storage_thread import StorageThread
from kakerlak.cli.options import (
    Device,
    FamilyLang,
    From,
    Json,
    Mute,
    RoomName,
    Words,
    family_language,
    notify,
    translated,
    vocabulary,
)
from kakerlak.errors import KakerlakError, Message
from kakerlak.family import guide_files as folders
from kakerlak.family import guide_outcomes as outcomes
from kakerlak.family.hearing import Hearing
from kakerlak.family.learning import guide
from kakerlak.family.learning.words import stores_calls, stores_slurps
from kakerlak.family.memory import Memory
from kakerlak.family.rooms import chosen_microphone, chosen_room
from kakerlak.game import names
from kakerlak.game.players import Player, name_key
from kakerlak.narration.phrases import Phrases
from kakerlak.recordings.report import print_json
from kakerlak.storage import members, settings
from kakerlak.storage.files import quietly
from kakerlak.storage.rooms import ROOMS
from kakerlak.storage.voices import VOICES
from kakerlak.ui.terminal.guide import follow, show_outcome


def calibrate(
    room: Annotated[str | None, Option(metavar="NAME", help="The room's name. By default, the last one's.")] = None,
    folder: From = None,
    lang: FamilyLang = None,
    device: Device = None,
    mute: Mute = False,
    json: Json = False,
) -> None:
    """Teach the referee this room, this microphone and your slurps."""
    hearing = Hearing(vocabulary(family_language(lang).code, False, None)).load()
    _ = Phrases(hearing.vocabulary)
    name = names.checked(settings.load(notify).room or _("home") if room is None else room)
    earlier = ROOMS.load(name, notify)
    microphone = earlier.microphone if earlier else None
    notify(stores_slurps(_))
    if folder:
        gathered = folders.gather(folder, guide.CALIBRATION, hearing, notify)
        show_outcome(_, outcomes.store_room(name, device or microphone, hearing, gathered), json)
        return
    with contextlib.closing(
        AudioThread.opening(device, chosen_microphone(earlier, room is not None), mute, notify)()
    ) as audio_thread:
        follow(LiveGuide.calibration(audio_thread, StorageThread(notify), hearing, name), audio_thread, json)


def enrol(
    player: Annotated[str, Option(metavar="NAME", help="The name that the player goes by in games.")],
    folder: From = None,
    lang: FamilyLang = None,
    words: Words = None,
    room: RoomName = None,
    device: Device = None,
    mute: Mute = False,
    json: Json = False,
) -> None:
    """Teach the referee how one player says each call."""
    name, hearing = names.checked(player), Hearing(vocabulary(family_language(lang).code, False, words)).load()
    family = settings.load(notify).named(hearing.vocabulary.language.code)
    enrolled, memory = members.identified(Player(name), family), Memory(notify)
    notify(stores_calls(Phrases(hearing.vocabulary), name))
    if folder:
        gathered = folders.gather(folder, guide.ENROLMENT, hearing, notify)
        show_outcome(Phrases(hearing.vocabulary), outcomes.store_voice(enrolled, hearing, memory, gathered), json)
        return
    known = chosen_room(room, notify)
    with contextlib.closing(
        AudioThread.opening(device, chosen_microphone(known, room is not None), mute, notify)()
    ) as audio_thread:
        follow(LiveGuide.enrolment(audio_thread, StorageThread(notify), hearing, enrolled, memory), audio_thread, json)


def rooms(
    remove: Annotated[str | None, Option(metavar="NAME", help="Remove this room.")] = None,
    lang: FamilyLang = None,
    json: Json = False,
) -> None:
    """List the calibrated rooms, or remove one."""
    family_language(lang)
    if remove is not None and not ROOMS.remove(names.checked(remove)):
        raise KakerlakError("There is no room {name!r}: `kakerlak rooms` lists them.", name=remove)
    last, found = name_key(settings.load(notify).room or ""), ROOMS.all(notify)
    for room in found:
        default = name_key(room.name) == last
        if json:
            print_json(
                {"room": room.name, "microphone": room.microphone, "slurps": len(room.slurps), "default": default}
            )
        else:
            microphone = room.microphone or Message("any microphone")
            line = Message(
                "{name}: {count} slurps, {microphone}", name=room.name, count=len(room.slurps), microphone=microphone
            )
            print("*" if default else " ", translated(line))
    if not found and not json:
        print(translated(Message("No room is calibrated. `kakerlak calibrate` takes half a minute.")))


def players(
    forget: Annotated[str | None, Option(metavar="NAME", help="Forget this player's voice.")] = None,
    keep_learning: Annotated[
        bool | None,
        Option(
            help="Keep what games teach of the voices from one evening to the next, or delete it.", show_default=False
        ),
    ] = None,
    lang: FamilyLang = None,
    json: Json = False,
) -> None:
    """List the players whose voices are stored, or forget one."""
    family = settings.load(quietly).named(family_language(lang).code)
    called = {member.id: member.name for member in family}
    if forget is not None:
        name, memory = names.checked(forget), Memory(notify)
        listed = {each.id for each in VOICES.all(quietly) if name_key(called.get(each.id, each.name)) == name_key(name)}
        if not sum(memory.forget(player) for player in listed | {members.id_of(name, family)}):
            raise KakerlakError("No player {name!r} is enrolled: `kakerlak players` lists them.", name=forget)
    if keep_learning is not None:
        if keep_learning:
            notify(Message("From now on, short clips of your calls are kept on this computer."))
        Memory(notify).keep(keep_learning)
    found = VOICES.all(notify)
    for voice in found:
        name = called.get(voice.id, voice.name)
        if json:
            print_json({"player": name, "takes": voice.counts})
        else:
            print(f"{name}: {', '.join(voice.counts)}")
    if not found and not json:
        print(translated(Message("No voice is stored. `kakerlak enrol --player NAME` teaches the referee one.")))
