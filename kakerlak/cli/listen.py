"""kakerlak listen"""

import contextlib
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from kakerlak.app.application import Application, Options
from kakerlak.audio.style import FULL_VOLUME, Speed, Voice
from kakerlak.cli import modes
from kakerlak.cli.options import (
    Device,
    Insatiable,
    Json,
    Model,
    Mute,
    RoomName,
    Strict,
    Words,
    family_language,
    notify,
    show_messages_in,
    vocabulary,
)
from kakerlak.errors import KakerlakError
from kakerlak.family.belongings import unfinished
from kakerlak.game import names
from kakerlak.game.cards import DECK
from kakerlak.game.dealing import dealt
from kakerlak.game.players import Level, Player
from kakerlak.game.rules import Pace, Variant
from kakerlak.language.languages import language
from kakerlak.narration.phrases import Phrases
from kakerlak.referee.mode import OwnDeal
from kakerlak.storage import members, settings
from kakerlak.storage.files import quietly
from kakerlak.storage.games import SavedGame
from kakerlak.system.terminal import has_display
from kakerlak.ui.terminal.keyboard import has_keyboard


def listen(
    lang: Annotated[str | None, Option("--lang", help="da, en or de. By default, the start screen's last.")] = None,
    players: Annotated[
        str | None, Option(metavar="Ida:6,Bo", help="2 to 6 names. An age brings help to match.")
    ] = None,
    computer: Annotated[bool, Option("--computer", help="Add a computer player, to practise against.")] = False,
    level: Annotated[Level | None, Option(help="How well the computer plays. By default, medium.")] = None,
    cards: Annotated[int | None, Option(help="Cards each. By default, enough for about ten minutes.")] = None,
    full_deck: Annotated[bool, Option("--full-deck", help="Deal all 128 cards, as the rulebook does.")] = False,
    strict: Strict = False,
    insatiable: Insatiable = False,
    shrinking: Annotated[bool, Option("--shrinking", help="The clock shortens as the piles grow.")] = False,
    pace: Annotated[Pace, Option(help="At the calm pace, names and faults are spoken for everyone.")] = Pace.QUICK,
    words: Words = None,
    tutorial: Annotated[bool, Option("--tutorial", help="Take the first lesson before the game.")] = False,
    practice: Annotated[
        str | None, Option(metavar="[LEVEL]", help="One player practises one rule. By default, the one that she needs.")
    ] = None,
    together: Annotated[
        str | None, Option(metavar="[RECIPE]", help="Cook together against the cockroach. By default, the next recipe.")
    ] = None,
    resume: Annotated[bool, Option("--resume", help="Go on with the newest unfinished game.")] = False,
    window: Annotated[bool, Option(help="Play in a window, or in the terminal.")] = True,
    full_screen: Annotated[bool, Option("--full-screen", help="Start the window at full screen.")] = False,
    auto: Annotated[bool, Option("--auto", help="Never wait for a key.")] = False,
    room: RoomName = None,
    device: Device = None,
    source: Annotated[
        Path | None,
        Option("--input", metavar="FILE", help="Hear this file, or raw 16 kHz sound from - , not the microphone."),
    ] = None,
    model: Model = None,
    seed: Annotated[int | None, Option(help="The same number gives the same deal.")] = None,
    record: Annotated[
        Path | None, Option(metavar="DIR", resolve_path=True, help="Keep the game's sound and verdicts here.")
    ] = None,
    volume: Annotated[
        int | None, Option(min=1, max=FULL_VOLUME, metavar="PERCENT", help="How loud the referee is.")
    ] = None,
    speed: Annotated[Speed | None, Option("--speech-speed", help="How quickly the referee speaks.")] = None,
    voice: Annotated[Voice | None, Option(help="The referee's voice.")] = None,
    mute: Mute = False,
    json: Json = False,
) -> None:
    """Play. The laptop deals the cards and referees."""
    code = family_language(lang).code
    if full_deck and cards is not None:
        raise KakerlakError("--cards and --full-deck both say how much to deal: use one of them.")
    _ = Phrases(vocabulary(code, insatiable, words))
    variant, house_words = Variant(strict, insatiable, shrinking, pace), _.vocabulary.house_words

    for_a_game = {"--cards": cards, "--full-deck": full_deck, "--computer": computer, "--tutorial": tutorial}
    for_a_game |= {"--strict": strict, "--insatiable": insatiable, "--shrinking": shrinking}
    wanted = modes.wanted(practice, together, {"--resume": resume, "--record": record, **for_a_game})

    def seated(entries: str) -> tuple[Player, ...]:
        cockroach = _("Cockroach") if computer and not wanted else None
        seats = names.typed_players(entries, cockroach, level or Level.MEDIUM, may_be_alone=bool(wanted))
        family = settings.load(quietly).named(code)
        return tuple(members.identified(player, family) for player in seats)

    def new_game() -> SavedGame:
        playing = seats or seated(_ask_for_players(_))
        each = len(DECK) // len(playing) if full_deck else cards
        return SavedGame(dealt(playing, variant, seed, each), _.language.code, house_words, each)

    def new_mode(application: Application) -> OwnDeal:
        assert wanted
        return wanted.mode(application.scoreboard.records, seats or seated(_ask_for_players(_)), pace, seed)

    seats = () if resume or players is None else seated(players)
    window = window and not source and has_display()
    if not (seats or resume or window):
        if source:
            raise KakerlakError("--input needs to know who plays: add --players Ida,Bo or --resume.")
        seats = seated(_ask_for_players(_))
    saved = _resumed() if resume else new_game() if seats and not wanted else None
    if source:
        options = Options(auto=True, json=json, mute=True, room=room, model=model, record=record)
        with contextlib.closing(Application(options, notify)) as application:
            if saved:
                application.play_input(saved, tutorial, source)
            else:
                application.play_mode_from_input(new_mode(application), code, house_words, source)
        return
    auto = auto or not (window or has_keyboard())
    options = Options(auto, json, mute, device, room, model, record, volume, speed, voice)
    with contextlib.closing(Application(options, notify)) as application:
        if saved or wanted:
            application.open_microphone()
        if saved:
            application.hearing(saved.language, saved.game.variant, saved.house_words)
        if window:
            from kakerlak.ui.window.app import NoWindowError, Wishes, play_in_window

            wishes = Wishes(code, variant, house_words, seed, cards, full_deck, tutorial, full_screen, computer, level)
            try:
                play_in_window(application, saved, replace(wishes, mode=wanted and replace(wanted, players=seats)))
                return
            except NoWindowError as error:
                notify(error.message)
                application.options = replace(application.options, auto=auto or not has_keyboard())
        from kakerlak.ui.terminal.play import TerminalGame

        if wanted:
            TerminalGame(application).play_mode(new_mode(application), code, house_words)
        else:
            TerminalGame(application).play(saved or new_game(), tutorial)


def _resumed() -> SavedGame:
    saved = next(unfinished(notify), None)
    if not saved:
        raise KakerlakError("There is no unfinished game to resume: start one with `kakerlak listen`.")
    show_messages_in(language(saved.language))
    return saved


def _ask_for_players(_: Phrases) -> str:
    if not has_keyboard():
        raise KakerlakError("Nobody is playing yet: name the players, like --players Ida,Bo.")
    return str(typer.prompt(_("Who is playing? Write the names with commas between"), err=True))
