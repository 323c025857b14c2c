"""How the players and the cockroach take what happens."""

from kakerlak.game.rules import Ruling
from kakerlak.referee.messages import Phase, Scene
from kakerlak.ui.window.table.clock import LAST_SECONDS
from kakerlak.ui.window.table.faces import Mood
from kakerlak.ui.window.table.soup import BOILS_OVER

_OWN_VERDICT = {Ruling.RIGHT: Mood.HAPPY, Ruling.FAULT: Mood.OOPS, Ruling.UNSURE: Mood.PUZZLED}
_OTHERS_VERDICT = {Ruling.RIGHT: Mood.CALM, Ruling.FAULT: Mood.HAPPY, Ruling.UNSURE: Mood.PUZZLED}


def in_last_second(scene: Scene) -> bool:
    return scene.phase == Phase.LISTENING and scene.seconds_left is not None and scene.seconds_left <= LAST_SECONDS


def player_mood(scene: Scene, seat: int) -> Mood:
    """The table laughs at any fault but a stammer, and sweats when the player whose turn it is has one card left."""
    position = scene.on_table.position
    if position.winners:
        return Mood.HAPPY if seat in position.winners else Mood.PUZZLED
    if scene.judged and scene.card_up and scene.judged.is_a_stammer:
        return Mood.CALM
    if scene.judged and scene.card_up:
        return (_OWN_VERDICT if seat == position.seat else _OTHERS_VERDICT)[scene.judged.verdict.ruling]
    if seat == position.seat:
        return Mood.NERVOUS if in_last_second(scene) else Mood.CALM
    if len(position.hands[position.seat]) == 1:
        return Mood.NERVOUS
    return Mood.HAPPY if seat == position.last_seat else Mood.CALM


def cook_mood(scene: Scene) -> Mood:
    """The cockroach loves a fault, and fears for its soup."""
    position = scene.on_table.position
    if position.winners:
        return Mood.HAPPY
    if scene.judged and scene.card_up and not scene.judged.is_a_stammer:
        return _OTHERS_VERDICT[scene.judged.verdict.ruling]
    return Mood.NERVOUS if sum(map(len, position.piles)) >= BOILS_OVER else Mood.CALM
