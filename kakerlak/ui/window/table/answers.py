"""The sign that says what the table can say to the referee in place of pressing a key."""

from pygame import FRect

from kakerlak.referee.messages import Phase, Scene
from kakerlak.referee.phrases import Phrases
from kakerlak.ui.window.drawing.canvas import Canvas
from kakerlak.ui.window.drawing.colours import CREAM, SHADOW


def draw_answers(canvas: Canvas, _: Phrases, scene: Scene, area: FRect) -> None:
    """Draws nothing where there is nothing to answer."""
    text = _invitation(_, scene)
    if text:
        canvas.box(area, SHADOW, area.h / 2)
        canvas.picture("talk", (area.x + area.h * 0.7, area.centery), area.h * 0.75)
        words = FRect(area.x + area.h * 1.2, area.y, area.w - area.h * 1.6, area.h)
        canvas.text(text, words.center, area.h * 0.52, CREAM, words.w)


def _invitation(_: Phrases, scene: Scene) -> str:
    if scene.phase in (Phase.DECIDING, Phase.DISPUTED, Phase.CONFIRMING):
        return _("Say “yes” or “no”")
    if scene.phase == Phase.PAUSED:
        return _("Say “go on” to carry on")
    can_object = scene.last is not None and not scene.last.game.player.computer and not scene.lesson
    if scene.phase in (Phase.WAITING, Phase.WINNING) and can_object:
        return _("Was I wrong? Say “no”")
    return ""
