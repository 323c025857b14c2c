"""The sign that says what the table can say to the referee in place of pressing a key."""

from pygame import FRect

from kakerlak.narration.phrases import Phrases
from kakerlak.referee.messages import Phase, Scene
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
    if scene.phase == Phase.CONFIRMING:
        return _("Say “yes” or “no”")
    if scene.school and scene.phase == Phase.WINNING:
        return _("Say “yes” when you are ready")
    if scene.phase == Phase.PAUSED or (scene.phase == Phase.EXPLAINING and scene.on_table.calm):
        return _.when_ready()
    return ""
