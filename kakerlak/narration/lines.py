"""The one sentence that a display shows with a scene, whatever is being played."""

from kakerlak.narration import cooking, lessons
from kakerlak.narration.phrases import Phrases
from kakerlak.referee.messages import Scene


def line(_: Phrases, scene: Scene) -> str:
    """It is "" where the pictures say it all."""
    if scene.school and not scene.pause:
        return lessons.line(_, scene, scene.school)
    return (scene.pot and cooking.line(_, scene, scene.pot)) or _.line(scene)
