"""Puts a game together from its referee, its hearing and its followers, wherever the sound comes from."""

from collections.abc import Sequence

from kakerlak.app.live_game import LiveGame
from kakerlak.family.hearing import Hearing
from kakerlak.family.learning.learner import Learner
from kakerlak.game.players import Player
from kakerlak.recordings.recording import Recorder, Start
from kakerlak.referee.lessons.school import School
from kakerlak.referee.messages import Follower
from kakerlak.referee.referee import Referee
from kakerlak.storage.games import Saver


def assemble(
    start: Start,
    hearing: Hearing,
    followers: Sequence[Follower],
    *,
    pupils: Sequence[Player] = (),
    saver: Saver | None = None,
    recorder: Recorder | None = None,
    learner: Learner | None = None,
) -> LiveGame:
    """Gives a game, or the school for `pupils`, ready for its first block. A learner that is given has begun it."""
    pipeline, learn = hearing.learning_pipeline(start.room, learner or start.learner(hearing))
    school = School(pupils) if pupils else None
    referee = Referee(school.first_game if school else start.saved.game, pipeline, start.auto, school)
    return LiveGame(referee, [learn, *followers], saver, recorder)
