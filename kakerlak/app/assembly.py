"""The one place where a game is put together, be its sound from a microphone, a file or a recorded game."""

from collections.abc import Sequence

from kakerlak.app.hearing import Hearing
from kakerlak.app.learning import Memory
from kakerlak.app.live_game import Follower, LiveGame
from kakerlak.app.recording import Recorder, Start
from kakerlak.learning.learner import Learner
from kakerlak.referee.referee import Referee
from kakerlak.referee.tutorial import Tutorial
from kakerlak.referee.version_1 import Version1Referee
from kakerlak.storage.games import Saver


def assemble(
    start: Start,
    hearing: Hearing,
    followers: Sequence[Follower],
    *,
    teaching: bool = False,
    saver: Saver | None = None,
    recorder: Recorder | None = None,
    memory: Memory | None = None,
) -> LiveGame:
    """Gives a game that is ready for its first block of sound. Its verdicts depend on nothing but `start`."""
    game = start.saved.game
    pipeline = hearing.pipeline(start.room, start.voices)
    referee: Referee
    if teaching:
        referee = Tutorial(game.players, pipeline)
    elif start.version == 1:
        referee = Version1Referee(game, pipeline, start.auto)
    else:
        referee = Referee(game, pipeline, start.auto)
    learner = Learner(pipeline.classifier)
    if memory:
        memory.follow(learner, hearing)
    return LiveGame(referee, [learner.follow, *followers], saver, recorder)
